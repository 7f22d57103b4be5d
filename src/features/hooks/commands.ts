import { canonical } from "../../base/data.ts";
import type { Hook } from "./schema.ts";

/** A reference to a variable by which some tool names the project's or a plugin's folder. */
export const FOLDER_VARIABLE =
  /\$\{([A-Z]+_(?:PROJECT_DIR|PLUGIN_ROOT))\}|\$([A-Z]+_(?:PROJECT_DIR|PLUGIN_ROOT))\b/g;

/** Makes any failure of a command the status that blocks. */
export const OR_BLOCK = " || exit 2";

/** One word of a POSIX shell command, whatever it holds. */
export function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** An executable and its arguments as a shell command. */
export function commandLine(argv: readonly string[]): string {
  return argv.map((word) => /^[\w@%+:,./-]+$/.test(word) ? word : quoted(word)).join(" ");
}

/** The folder variables that a hook's command and arguments use. */
export function variablesIn({ command, args }: Hook): string[] {
  const text = [command, args].flat().join(" ");
  return Array.from(text.matchAll(FOLDER_VARIABLE), ([, braced, bare]) => braced ?? bare);
}

/** `commandLine`, but a folder variable stays outside the quotes, where the shell expands it. */
export function expandingLine(argv: readonly string[]): string {
  const spell = (part: string | undefined, index: number): string => {
    if (!part) return "";
    return index % 3 === 0 ? commandLine([part]) : `"$${part}"`;
  };
  return argv.map((word) => word.split(FOLDER_VARIABLE).map(spell).join("") || "''").join(" ");
}

/** What may stand ahead of a path, and still name the same file. */
const PATH_START = String
  .raw`(?:"\$\w+_(?:DIR|ROOT)"/)?(["']?)(?:\$\{?[A-Z]+_(?:PROJECT_DIR|PLUGIN_ROOT)\}?/)?(?:\./)?`;
const FIRST_PATH = new RegExp(`^${PATH_START}`);
const EVERY_PATH = new RegExp(`(?<=^|\\s)${PATH_START}`, "g");

/** Equal for hooks that do the same thing, however their first word spells the project's folder. It is stored. */
export function entryKey(hook: Hook): string {
  const { type = "command", command, args, prompt, url, server, tool, input, windows, linux, osx } = hook;
  if (type !== "command") return canonical([type, prompt, url, server, tool, input]);
  if (command === undefined) return canonical([windows, linux, osx]);
  const start = command.trim().replace(FIRST_PATH, "$1");
  const line = Array.isArray(args) ? expandingLine([start, ...args]) : start;
  return line.endsWith(OR_BLOCK) ? line.slice(0, -OR_BLOCK.length) : line;
}

/** The same, however any word spells it. */
export function actionKey(hook: Hook): string {
  return entryKey(hook).replace(EVERY_PATH, "$1");
}
