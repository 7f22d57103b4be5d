// Finds the words of a command that name a script of the project, so that the script can travel with it.
import { asStrings, type Data } from "../base/data.ts";
import { isPlainPath } from "../base/paths.ts";
import { SOURCE_DIR } from "../config/load.ts";

/** The keys of a hook or a server that hold a command. */
const COMMAND_KEYS = ["command", "commandWindows", "windows", "linux", "osx", "bash", "powershell"];

/** Splitting at this leaves the words of a shell command at the odd places. */
const WORD = /((?:"[^"]*"|'[^']*'|\$\([^()]*\)|[^\s;&|()<>"'])+)/;
const PROJECT_DIR = String
  .raw`\$\{?(?:\w*PROJECT_(?:DIR|ROOT)|PWD|workspaceFolder)(?::-\.)?\}?|\$\(git rev-parse --show-toplevel\)`;
/** What may stand before a path from the project's root. */
const LEAD = new RegExp(String.raw`^["']?(?:(?:${PROJECT_DIR})["']?[\\/]["']?)?(?:\.[\\/])?`);
const INTERPRETER =
  /(?:^|\/)(?:(?:ba|da|z|fi|pw)?sh|powershell|node|deno|bun|tsx|python[\d.]*|py|uv|ruby|perl|php|env|exec|source|\.)(?:\.exe)?$/;
const SCRIPT_NAME = /\.(?:(?:ba|z|fi)?sh|ps1|[cm]?[jt]s|py|rb|pl|php)$/;

export interface ScriptWord {
  /** From the project's root. */
  path: string;
  /** The word as written: what stands before the path, and the rest. */
  lead: string;
  rest: string;
  /** A shell reads it, and not a list of arguments. */
  isInLine: boolean;
}

export interface Scripts {
  /** The file at a path from the project's root. */
  find(path: string): { executable?: boolean } | undefined;
  /** The word that takes the place of one that names a script. */
  move(word: ScriptWord): string;
}

/**
 * The words of one program's call, with those that name its script moved. Any other file that it names, such as
 * a `package.json`, means the project's own, unless it is in `.rulesync/`.
 */
function relocateCall(words: readonly string[], scripts: Scripts, isInLine: boolean): string[] {
  const program = words.findIndex((word) => !/^\w+=/.test(word));
  const moved = [...words];
  let awaitsScript = false;
  for (const [index, word] of words.entries()) {
    if (awaitsScript && /^-\w*c$/.test(words[index - 1])) {
      const [, quote, inner] = /^(["']?)([^]*)\1$/.exec(word)!;
      moved[index] = quote + relocateLine(inner, scripts) + quote;
      continue;
    }
    const [lead] = LEAD.exec(word)!;
    const path = word.slice(lead.length).replace(/["']/g, "").replaceAll("\\", "/");
    const isProgram = index === program && /[\\/]/.test(word);
    const isOurs = path.startsWith(`${SOURCE_DIR}/`);
    const file = (isProgram || isOurs || awaitsScript) && isPlainPath(path) ? scripts.find(path) : undefined;
    if (file && (isProgram || isOurs || file.executable || SCRIPT_NAME.test(path))) {
      moved[index] = scripts.move({ path, lead, rest: word.slice(lead.length), isInLine });
      awaitsScript = false;
    } else awaitsScript ||= INTERPRETER.test(word);
  }
  return moved;
}

function relocateLine(line: string, scripts: Scripts): string {
  const parts = line.split(WORD);
  const calls: number[][] = [];
  for (let at = 1; at < parts.length; at += 2) {
    if (at === 1 || /[;&|(\n]/.test(parts[at - 1])) calls.push([]);
    calls.at(-1)!.push(at);
  }
  for (const places of calls) {
    const moved = relocateCall(places.map((at) => parts[at]), scripts, true);
    places.forEach((at, index) => parts.splice(at, 1, moved[index]));
  }
  return parts.join("");
}

/** Changes the commands of a hook or a server in place. */
export function relocateCommands(runner: Data, scripts: Scripts): void {
  const { command, args } = runner;
  const isList = Array.isArray(command) || Array.isArray(args);
  for (const key of COMMAND_KEYS) {
    const line = runner[key];
    if (typeof line === "string" && !(isList && key === "command")) {
      runner[key] = relocateLine(line, scripts);
    }
  }
  if (!isList) return;
  const head = asStrings(command);
  const tail = Array.isArray(args) ? args : [];
  const moved = relocateCall([...head, ...tail.map(String)], scripts, false);
  if (head.length > 0) runner.command = Array.isArray(command) ? moved.slice(0, head.length) : moved[0];
  if (tail.length > 0) {
    runner.args = tail.map((word, index) => typeof word === "string" ? moved[head.length + index] : word);
  }
}
