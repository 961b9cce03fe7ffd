import asyncio
import json
from unittest.mock import AsyncMock

import pytest
from bubblewrap import CLONE, PI
from harbor.environments.base import ExecResult

from se_harbor import SelfEvolvePi
from se_harbor.agent import packed_files


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"profile": "tiny"}, "append-only"),
        ({"profile": "lean", "harness": False}, "a profile needs harness=true"),
        ({"harnes": False}, "harnes"),
        ({"extension": "no-such-folder"}, "Run scripts/pnpm build"),
    ],
)
def test_a_bad_option_is_refused_before_a_container_is_built(options, cause):
    with pytest.raises(ValueError, match=cause):
        SelfEvolvePi.preflight(options)


def test_every_built_part_of_the_extension_is_uploaded():
    extension = CLONE / "adapters/pi"
    built = {f"dist/{path.name}" for path in (extension / "dist").iterdir()}
    assert "dist/shell.cjs" in built and {*built, "src/self-evolve.ts"} <= set(packed_files(extension))


def test_plain_pi_needs_no_build(tmp_path):
    agent = SelfEvolvePi(tmp_path, harness=False, extension="no-such-folder", thinking="low")
    assert agent.build_cli_flags() == "--thinking low"


@pytest.mark.parametrize("harness", [True, False])
def test_both_arms_install_the_pi_that_the_harness_is_tested_with(tmp_path, harness):
    environment = AsyncMock()
    environment.exec.return_value = ExecResult(return_code=0)
    asyncio.run(SelfEvolvePi(tmp_path, harness=harness).install(environment))
    version = json.loads((PI / "package.json").read_text())["version"]
    assert f"pi-coding-agent@{version} " in environment.exec.call_args.kwargs["command"]


def test_the_profiles_are_the_harness_s_own():
    def profiles(schema):
        choices = schema["properties"]["profile"]
        return {name for choice in choices.get("anyOf", [choices]) for name in choice.get("enum", [])}

    theirs = profiles(json.loads((CLONE / "adapters/pi/config.schema.json").read_text()))
    assert theirs and profiles(SelfEvolvePi.options_model.model_json_schema()) == theirs
