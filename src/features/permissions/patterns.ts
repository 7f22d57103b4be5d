import { expandBraces } from "../../base/braces.ts";

// The source's syntax for commands, hosts and paths.

/** What a category's patterns are matched against. */
export type Subject = "command" | "path" | "host" | "name";

const MOST_FOLDER_CHOICES = 16;

export function isCatchAll(pattern: string): boolean {
  return pattern === "*" || pattern === "**";
}

/** `npm run:*` is an older spelling of `npm run *`. */
export function spaced(command: string): string {
  return command.replace(/(?<=\S):\*$/, " *");
}

/** Without Claude Code's `domain:` prefix, which the source accepts. */
export function bareHost(pattern: string): string {
  return pattern.replace(/^domain:/, "");
}

/** The host that a `webfetch` pattern names, and whether the pattern means all of that host. */
export function hostOf(pattern: string): { host: string; whole: boolean } {
  const [, host, path = ""] = /^(?:[\w*]+:\/\/)?([^/]*)(\/.*)?$/s.exec(bareHost(pattern))!;
  return { host, whole: /^\/?\**$/.test(path) };
}

interface CommandPrefix {
  /** The text before the first wildcard, without the space that leads to a final one. */
  text: string;
  /** What follows: nothing (`ls`), any arguments (`git *`), any text (`git*`), or more pattern (`curl * | sh`). */
  rest: "none" | "arguments" | "text" | "pattern";
}

export function prefixOf(pattern: string): CommandPrefix {
  const command = spaced(pattern);
  const star = command.indexOf("*");
  if (star < 0) return { text: command, rest: "none" };
  const text = command.slice(0, star);
  if (/[^*]/.test(command.slice(star))) return { text, rest: "pattern" };
  return text.endsWith(" ") ? { text: text.slice(0, -1), rest: "arguments" } : { text, rest: "text" };
}

/** The source of a regular expression, without anchors, for the commands that a pattern matches. */
export function commandRegex(pattern: string): string {
  const escaped = spaced(pattern).replace(/[\\^$.|?+()[\]{}]/g, "\\$&");
  return escaped.replace(/\*+/g, ".*").replace(/ \.\*$/, "( .*)?");
}

/** `secrets/` stands for all that is in the folder. */
export function withContents(pattern: string): string {
  return pattern.endsWith("/") ? `${pattern}**` : pattern;
}

export const CHARACTER_CLASS = /\[[^[\]]+\]/g;

/** A path for each choice of its `{a,b}`. Past a limit the groups become `*` if it `mayWiden`, or else stay. */
export function braceChoices(path: string, mayWiden: boolean): string[] {
  const choices = expandBraces(path);
  const isWhole = choices[0] === path && /\{[^{}]*,/.test(path);
  return isWhole && mayWiden ? [path.replace(/\{.*\}/s, "*")] : choices;
}

/** The path with and without each run of folders. */
function folderChoices(path: string, mayWiden: boolean): string[] {
  const [first, ...parts] = path.split("**/");
  const unexpanded = mayWiden ? "*" : "**/";
  return parts.reduce((texts, part) => {
    const choices = texts.length * 2 > MOST_FOLDER_CHOICES ? [unexpanded] : ["", "**/"];
    return texts.flatMap((text) => choices.map((choice) => text + choice + part));
  }, [first]);
}

/** The path without its `./`, for each choice of `{a,b}`, and with and without each run of folders. */
export function expandPath(path: string, mayWiden: boolean): string[] {
  return folderChoices(withContents(path).replace(/^\.\//, ""), mayWiden)
    .flatMap((text) => braceChoices(text, mayWiden));
}
