import manifest from "../package.json" with { type: "json" };
import { command } from "./arguments.ts";

interface Subcommand {
  summary: string;
  /** `run` gets the arguments after the command's name, prints its own help, and resolves with the exit code. */
  load(): Promise<{ run(args: string[]): Promise<number> }>;
}

/** A command of an optional package, whose `main` takes all the arguments after `se`. */
const forwarded = (name: string, home: string, summary: string): Subcommand => ({
  summary: `${summary} (needs ${home})`,
  async load() {
    let entry: string;
    // Resolved apart from the import, so that a fault inside the package is not taken for its absence.
    try {
      entry = import.meta.resolve(`${home}/cli`);
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
      const advice = `Install it beside ${manifest.name}, or run scripts/se ${name} in a clone of self-evolve.`;
      throw new Error(`${name} needs the package ${home}, which is not installed. ${advice}`, { cause });
    }
    const { main } = (await import(entry)) as { main(argv: string[]): Promise<number> };
    return { run: (args) => main([name, ...args]) };
  },
});

/** Only the command that is asked for is loaded, so one that lives in another package costs the others nothing. */
const COMMANDS: Record<string, Subcommand> = {
  replay: {
    summary: "show what the harness would have saved on your own sessions",
    load: () => import("./commands/replay.ts"),
  },
  wrap: { summary: "start your coding agent with the harness", load: () => import("./commands/wrap.ts") },
  proxy: { summary: "serve any agent that takes a base URL", load: () => import("./commands/proxy.ts") },
  mcp: { summary: "give an agent behind se proxy the recall tool", load: () => import("./commands/mcp.ts") },
  reduce: { summary: "turn a build or test log into a short receipt", load: () => import("./commands/reduce.ts") },
  recall: { summary: "print archived text by its se:// handle", load: () => import("./commands/recall.ts") },
  stats: { summary: "show what the harness has saved over time", load: () => import("./commands/stats.ts") },
  gc: { summary: "shrink the archive, or remove all that is stored", load: () => import("./commands/gc.ts") },
  doctor: { summary: "check your agents, the settings and the state", load: () => import("./commands/doctor.ts") },
  task: forwarded("task", "@se/tasks", "run a task in a sandbox"),
  compare: forwarded("compare", "@se/tasks", "compare two setups on tasks"),
  trajectory: forwarded("trajectory", "@se/trajectory", "turn runs into training data"),
};

export async function dispatch(args: string[]): Promise<number> {
  // npm only warns of an old Node, on which a command would fail half way for want of a built-in.
  if (Number.parseInt(process.versions.node, 10) < 22) {
    throw new Error(`It needs Node ${manifest.engines.node}, and this is ${process.versions.node}.`);
  }
  const [name = "", ...rest] = args[0] === "help" ? [...args.slice(1), "--help"] : args;
  const chosen = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (chosen) return (await chosen.load()).run(rest);

  const examples = ["se replay --html report.html", "se reduce --run 'npm test'", "se help replay"];
  const program = command("", "A context harness for coding agents.", examples).version(manifest.version);
  for (const [name, { summary }] of Object.entries(COMMANDS)) program.command(name).description(summary);
  // Only the first word is parsed, or a --help after a mistyped command would hide the mistake.
  program.parse([args.length > 0 ? name : "--help"], { from: "user" });
  return 2;
}
