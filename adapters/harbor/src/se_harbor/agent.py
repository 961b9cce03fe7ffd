"""Harbor's own agent installs pi, runs it and reads its usage. This one adds the extension, and nothing else."""

import json
from pathlib import Path, PurePosixPath
from typing import Any, Literal, Self, override

from harbor.agents.installed.pi import Pi, PiOptions
from harbor.environments.base import BaseEnvironment
from harbor.models.agent.context import AgentContext
from harbor.models.trial.result import AgentInfo
from pydantic import Field, model_validator

# The version that the harness is tested with. Both arms get it, however far apart they are run.
PI_VERSION = "1.10.0"

REMOTE = PurePosixPath("/installed-agent/self-evolve")
ENTRY = "src/self-evolve.ts"


def packed_files(extension: Path) -> list[str]:
    """Every file that the extension's manifest packs, so that a trial has just what an installation has."""
    manifest = extension / "package.json"
    names: list[str] = json.loads(manifest.read_text("utf-8"))["files"] if manifest.is_file() else [manifest.name]
    paths = [extension / name for name in names]
    for path in paths:
        if not path.exists():
            raise ValueError(
                f"{path} is missing. Run scripts/pnpm build in the clone, "
                "or name its adapters/pi folder with --ak extension=FOLDER"
            )
    found = (file for path in paths for file in (path, *sorted(path.rglob("*"))) if file.is_file())
    return [file.relative_to(extension).as_posix() for file in found]


class Options(PiOptions):
    harness: bool = Field(default=True, description="Whether pi loads the harness.")
    profile: Literal["balanced", "lean", "append-only"] | None = Field(
        default=None, description="The harness's profile."
    )
    extension: Path = Field(
        default_factory=lambda: Path(__file__).resolve().parents[3] / "pi",
        description="The folder of the built extension. By default, adapters/pi of this clone.",
    )

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        """Harbor checks options before it builds a container."""
        if self.profile and not self.harness:
            raise ValueError("a profile needs harness=true")
        self.extension = self.extension.expanduser()
        if self.harness:
            packed_files(self.extension)
        return self


class SelfEvolvePi(Pi):
    options_model = Options
    options: Options

    def __init__(self, *args: Any, version: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, version=version or PI_VERSION, **kwargs)

    @override
    def to_agent_info(self) -> AgentInfo:
        """Harbor groups results by this name, so each arm has its own."""
        parts = [self.name(), "self-evolve" if self.options.harness else None, self.options.profile]
        return super().to_agent_info().model_copy(update={"name": "-".join(filter(None, parts))})

    @override
    async def configure(self, environment: BaseEnvironment) -> None:
        await super().configure(environment)
        if not self.options.harness:
            return
        files = packed_files(self.options.extension)
        await self.exec_as_root(environment, "mkdir -p " + " ".join(str((REMOTE / name).parent) for name in files))
        for name in files:
            await environment.upload_file(self.options.extension / name, str(REMOTE / name))
        # A task may run its agent as another user.
        await self.exec_as_root(environment, f"chmod -R a+rX {REMOTE}")

    @override
    def build_cli_flags(self) -> str:
        extension = f" --extension {REMOTE / ENTRY}" if self.options.harness else ""
        return (super().build_cli_flags() + extension).strip()

    @override
    async def run(self, instruction: str, environment: BaseEnvironment, context: AgentContext) -> None:
        # Among the agent's logs the archive is kept with the trial, and is out of the task's way.
        variables = {"SE_STATE_DIR": str(self.environment_logs_dir / "self-evolve")}
        if self.options.profile:
            variables["SE_PROFILE"] = self.options.profile
        with environment.scoped_exec_env(variables if self.options.harness else {}):
            await super().run(instruction, environment, context)
