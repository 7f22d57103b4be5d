// Finds the files of a source that a command runs, and points the command at where they are installed.
import { asStrings, type Data } from "../base/data.ts";
import { isPlainPath } from "../base/paths.ts";
import { SOURCE_DIR } from "../config/load.ts";
import type { ListedFile } from "./origin.ts";
import { TREES_DIR } from "./trees.ts";

/** Below a source's tree. Scripts keep their paths in it, so that they still find each other. */
export const SCRIPTS_DIR = "files";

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

/** The paths from the project's root that commands may name. */
export interface Scripts {
  /** The source's file for such a path. */
  find(path: string): Promise<ListedFile | undefined>;
  /** Has that file installed, and gives the folder that the path then starts from. */
  carry(path: string, file: ListedFile): Promise<string>;
}

/** An installed command as its source has it. */
export function asInSource(command: string): string {
  const inserted = new RegExp(`${RegExp.escape(TREES_DIR)}/[\\w-]+/${SCRIPTS_DIR}/`, "g");
  return command.replace(inserted, "");
}

/**
 * The words of one program's call, with those that name its script moved. Any other file that it names, such as
 * a `package.json`, means the project's own, unless it is in `.rulesync/`.
 */
async function relocateCall(words: readonly string[], scripts: Scripts): Promise<string[]> {
  const program = words.findIndex((word) => !/^\w+=/.test(word));
  const moved = [...words];
  let awaitsScript = false;
  for (const [index, word] of words.entries()) {
    if (awaitsScript && /^-\w*c$/.test(words[index - 1])) {
      const [, quote, inner] = /^(["']?)([^]*)\1$/.exec(word)!;
      moved[index] = quote + await relocateLine(inner, scripts) + quote;
      continue;
    }
    const [lead] = LEAD.exec(word)!;
    const path = word.slice(lead.length).replace(/["']/g, "").replaceAll("\\", "/");
    const isProgram = index === program && /[\\/]/.test(word);
    const isOurs = path.startsWith(`${SOURCE_DIR}/`);
    const file = (isProgram || isOurs || awaitsScript) && isPlainPath(path)
      ? await scripts.find(path)
      : undefined;
    if (file && (isProgram || isOurs || file.executable || SCRIPT_NAME.test(path))) {
      moved[index] = `${lead}${await scripts.carry(path, file)}/${word.slice(lead.length)}`;
      awaitsScript = false;
    } else awaitsScript ||= INTERPRETER.test(word);
  }
  return moved;
}

export async function relocateLine(line: string, scripts: Scripts): Promise<string> {
  const parts = line.split(WORD);
  const calls: number[][] = [];
  for (let at = 1; at < parts.length; at += 2) {
    if (at === 1 || /[;&|(\n]/.test(parts[at - 1])) calls.push([]);
    calls.at(-1)!.push(at);
  }
  for (const places of calls) {
    const moved = await relocateCall(places.map((at) => parts[at]), scripts);
    places.forEach((at, index) => parts.splice(at, 1, moved[index]));
  }
  return parts.join("");
}

/** Changes the commands of a hook or a server in place. */
export async function relocateCommands(runner: Data, scripts: Scripts): Promise<void> {
  const { command, args } = runner;
  const isList = Array.isArray(command) || Array.isArray(args);
  for (const key of COMMAND_KEYS) {
    const line = runner[key];
    if (typeof line === "string" && !(isList && key === "command")) {
      runner[key] = await relocateLine(line, scripts);
    }
  }
  if (!isList) return;
  const head = asStrings(command);
  const tail = Array.isArray(args) ? args : [];
  const moved = await relocateCall([...head, ...tail.map(String)], scripts);
  if (head.length > 0) runner.command = Array.isArray(command) ? moved.slice(0, head.length) : moved[0];
  if (tail.length > 0) {
    runner.args = tail.map((word, index) => typeof word === "string" ? moved[head.length + index] : word);
  }
}
