import type { Data } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { VERSION } from "../../base/version.ts";
import { createContext } from "../../host/context.ts";
import { askLine, isTerminal, print, setExitCode } from "../../host/terminal.ts";
import { findProjectAbove } from "../../operations/find-project.ts";
import { invoke } from "../../operations/invoke.ts";
import type { Operation } from "../../operations/operation.ts";
import { type Command, COMMANDS } from "./commands.ts";
import { parseFlags } from "./flags.ts";
import { commandHint } from "./hints.ts";
import { type Display, failureOf, inert, present } from "./output.ts";

/** Runs the command line, and sets the exit code. */
export async function main(words: readonly string[]): Promise<void> {
  const context = createContext();
  let display: Display = { json: words.includes("--json") || words.includes("-j") };
  let name = "";
  try {
    const start = words.findIndex((word) => !word.startsWith("-"));
    const before = start === -1 ? words : words.slice(0, start);
    if (before.includes("--version") || before.includes("-v")) return print(1, `${VERSION}\n`);
    const wantsHelp = words[start] === "help";
    const after = start === -1 ? [] : words.slice(start + Number(wantsHelp));
    const command = findCommand(after);
    if (!("name" in command)) return await showHelp(command);
    name = command.name;
    const { json, verbose, silent, help, ...input } = wantsHelp
      ? { help: true } as Data
      : parseFlags([...before, ...after.slice(name.split(" ").length)], command.fields);
    if (help) return await showHelp(command);
    display = { json, verbose, silent } as Display;
    if (!command.operation) return await command.start!(input, context);
    setExitCode(await run(command.operation, input, context, display));
  } catch (error) {
    setExitCode(await present({ name }, { failure: failureOf(error) }, context, display));
  }
}

/** The command that the words start with, or the commands of a group that they stop at. */
function findCommand([first, second]: readonly string[]): Command | readonly Command[] {
  if (first === undefined) return COMMANDS;
  const exact = COMMANDS.find(({ name }) => name === `${first} ${second}`) ??
    COMMANDS.find(({ name }) => name === first);
  if (exact) return exact;
  const group = COMMANDS.filter(({ name }) => name.startsWith(`${first} `));
  if (group.length > 0 && (second === undefined || second.startsWith("-"))) return group;
  const typed = group.length > 0 ? `${first} ${second}` : first;
  const known = (group.length > 0 ? group : COMMANDS).map(({ name }) => name);
  throw new RulesyncError(`Unknown command "${typed}"`, {
    code: "VALIDATION_FAILED",
    hint: commandHint(typed, known),
  });
}

async function showHelp(subject: Command | readonly Command[]): Promise<void> {
  print(1, (await import("./help.ts")).helpFor(subject));
}

async function run(
  operation: Operation,
  given: Data,
  context: ReturnType<typeof createContext>,
  flags: Display,
): Promise<number> {
  const display = { ...flags };
  context.configure = ({ verbose, silent }) => {
    display.verbose = flags.verbose ?? verbose;
    display.silent = flags.silent ?? (silent && !flags.verbose);
  };
  if (!flags.json && !flags.silent) context.announce = (text) => print(2, `${inert(text)}\n`);
  const above = findProjectAbove(operation, given, context);
  const input = above?.input ?? given;
  if (above) {
    context.cwd = above.dir;
    if (operation.writes) context.announce?.(`Using the project in ${above.dir}`);
  }
  if (!flags.json && await isTerminal(2)) {
    let shown = "";
    context.progress = (text) => {
      if (!flags.silent && text !== shown) print(2, `\r\x1b[K${text}`);
      shown = text;
    };
    if (await isTerminal(0)) context.ask = askLine;
  }
  const once = async (): Promise<number> => {
    const outcome = await invoke(operation, input, context).catch((error) => ({ failure: failureOf(error) }));
    context.progress?.("");
    return present(operation, outcome, context, display);
  };
  if (!input.watch) return await once();
  if (flags.json || operation.previews?.(input) || input.retireTargets) {
    const reason = "--watch cannot be combined with --check, --dry-run, --diff, --retire-targets or --json";
    throw new RulesyncError(reason, { code: "VALIDATION_FAILED" });
  }
  const [{ watchFolders }, { watchedFolders }] = await Promise.all([
    import("../../host/watch.ts"),
    import("../../engine/watched.ts"),
  ]);
  if (!flags.silent) print(1, "Watching the sources. Press Ctrl+C to stop\n");
  await watchFolders(() => watchedFolders(context, input), once);
  return 0;
}
