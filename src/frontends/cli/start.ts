import { commandLine } from "../../host/terminal.ts";

/** With these, the output holds the time, or the run does not end. They may stand in a group of short flags. */
const UNREPEATABLE = /^(?:--json|--watch|-[a-zA-Z]*[jw])/;

/** Runs the command line. Little is loaded before it is known that there is work to do. */
export async function start(leading: readonly string[] = []): Promise<void> {
  const words = [...leading, ...commandLine()];
  const run = async (): Promise<void> => await (await import("./main.ts")).main(words);
  if (words[0] !== "generate" || words.some((word) => UNREPEATABLE.test(word))) return await run();
  await (await import("../../host/replay.ts")).replaying(words, run);
}

/**
 * Whether a host started the npm package as `npx @rulesync/mcp`, with no command. A second executable for
 * that would have to be named `mcp`, and other programs have that name.
 */
export async function meansServer(): Promise<boolean> {
  const [first] = commandLine();
  if (first === undefined) return (await import("../../host/stdio.ts")).isInputPiped();
  if (!first.startsWith("--")) return false;
  const [{ SERVER_FIELDS }, { flagOf }] = await Promise.all([
    import("../mcp/options.ts"),
    import("../../operations/operation.ts"),
  ]);
  return SERVER_FIELDS.some((field) => first.split("=")[0] === `--${flagOf(field)}`);
}
