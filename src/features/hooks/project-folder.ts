// How a command finds the project's files, wherever the tool starts it.
import { omit } from "../../base/data.ts";
import { childOf, parentOf } from "../../base/paths.ts";
import type { Place } from "../adapter.ts";
import { type Words, words } from "../name-lists.ts";
import { commandLine, FOLDER_VARIABLE, quoted, variablesIn } from "./commands.ts";
import type { Hook } from "./schema.ts";

export interface FolderFacts {
  /** The variable that names the folder where dot-relative commands start. */
  projectDir?: string;
  /** The other variables that it sets to the project's or a plugin's folder. */
  sets?: Words;
  /** Where a project's hooks start, if not in the project: wherever the user is, or beside the hooks' file. */
  startsIn?: "any folder" | "its own folder";
  /** No variable can be set ahead of a command. */
  cannotExport?: boolean;
}

/** The variable by which the sources name the project's folder. */
export const PROJECT_DIR = "CLAUDE_PROJECT_DIR";

const QUOTED = `"[^"]*"|'[^']*'`;
const INTERPRETER = String
  .raw`(?:(?:ba|z)?sh|node|bun|deno|tsx|python3?|uv|ruby|perl|php|pwsh)\s+(?:(?:run|--\S+)\s+)*`;
/** A program or a script that is run. Quoted text matches too, so that nothing inside it does. */
const RUN_WORD = new RegExp(
  `((?:^|[;&|])\\s*(?:${INTERPRETER})?)((?:${QUOTED}|[^\\s;&|"'])+)|${QUOTED}`,
  "g",
);
const RELATIVE_PATH = /(?<=^|[\s"'=])(?:\.{1,2}|\.?[\w-]+)\/[\w./-]+/;
const GIT_TOP = '"$(git rev-parse --show-toplevel 2>/dev/null || pwd)"';

function mapRunWords(command: string, change: (word: string) => string): string {
  // After a change of folder or a here-document, a later path may mean something else.
  const isPlain = !/\b(?:cd|pushd)\s|\n/.test(command);
  return command.replace(
    RUN_WORD,
    (text, lead, word, index) => word && (isPlain || index === 0) ? lead + change(word) : text,
  );
}

/** With `args` there is no shell to quote for. */
function anchored(command: string, variable: string, hasArgs: boolean): string {
  const start = hasArgs ? `\${${variable}}` : `"$${variable}"`;
  const anchor = (word: string): string =>
    word.replace(/^(["']?)(?:\.\/|(?=\.\S))/, (_, quote) => `${start}/${quote}`);
  return hasArgs ? anchor(command) : mapRunWords(command, anchor);
}

function unanchored(command: string, variable: string): string {
  const forms = [`"$${variable}"/`, `$${variable}/`, `\${${variable}}/`];
  const relative = (word: string): string => {
    const prefix = forms.find((form) => word.startsWith(form));
    return prefix ? `./${word.slice(prefix.length)}` : word;
  };
  // Further on, the project's variable can stay, as every tool is given it. A plugin's cannot.
  return variable.endsWith("_PLUGIN_ROOT") ? mapRunWords(command, relative) : relative(command);
}

/** The folder variables that a hook may use in this tool. */
export function variablesOf({ projectDir, sets, cannotExport }: FolderFacts): string[] {
  return words([projectDir, ...words(sets), cannotExport ? undefined : PROJECT_DIR].join(" "));
}

/** Respells one tool's commands, in one scope. */
export class ProjectFolder {
  readonly #at: Place;
  readonly #file: string;
  readonly #facts: FolderFacts;
  /** The tool's variables for the project's folder. */
  readonly #own: string[];

  constructor(at: Place, file: string, facts: FolderFacts) {
    this.#at = at;
    this.#file = file;
    this.#facts = facts;
    this.#own = [...words(facts.sets), ...words(facts.projectDir)].filter((name) =>
      name.endsWith("_PROJECT_DIR")
    );
  }

  write(hook: Hook): Hook {
    const { command, args } = hook;
    if (hook.asTyped) return omit(hook, ["verbatim"]) as Hook;
    if (!command) return hook;
    const needsVariable = variablesIn(hook).includes(PROJECT_DIR);
    const prefix = args ? "" : this.#prefixFor(command, needsVariable);
    // The prefix is for a POSIX shell, as a command with the variable is anyway.
    if (prefix) {
      return { commandWindows: needsVariable ? undefined : command, ...hook, command: prefix + command };
    }
    const { projectDir } = this.#facts;
    const placed = projectDir ? { ...hook, command: anchored(command, projectDir, Boolean(args)) } : hook;
    return needsVariable && this.#own[0] ? renamed(placed, [PROJECT_DIR], this.#own[0]) : placed;
  }

  read(hook: Hook): Hook {
    if (!hook.command) return hook;
    const { projectDir } = this.#facts;
    const bare = hook.command.slice(
      this.#prefixes().find((prefix) => hook.command!.startsWith(prefix))?.length,
    );
    const read: Hook = { ...hook, command: projectDir ? unanchored(bare, projectDir) : bare };
    if (bare !== hook.command && hook.commandWindows === bare) delete read.commandWindows;
    const portable = renamed(read, this.#own, PROJECT_DIR);
    const wouldChange = this.#at.options.asTyped && this.write(portable).command !== hook.command;
    return wouldChange ? { ...hook, asTyped: true } : portable;
  }

  #prefixFor(command: string, needsVariable: boolean): string {
    if (this.#facts.startsIn && !this.#at.global) {
      if (needsVariable) return `${this.#moving()}${exporting('"$PWD"')}`;
      return this.#namesProjectFile(command) ? this.#moving() : "";
    }
    const isMissing = needsVariable && this.#own.length === 0 && !this.#facts.cannotExport;
    return isMissing ? exporting(this.#search()) : "";
  }

  /** All that `write` may put ahead of a command, the longest first. The last is what it once wrote. */
  #prefixes(): string[] {
    const moving = this.#facts.startsIn ? [this.#moving() + exporting('"$PWD"'), this.#moving()] : [];
    return [...moving, exporting(this.#search()), `export ${PROJECT_DIR}=${GIT_TOP}; `];
  }

  #namesProjectFile(command: string): boolean {
    const [path] = RELATIVE_PATH.exec(command) ?? [];
    if (!path || this.#facts.startsIn === "any folder") return Boolean(path);
    // A path that works from the tool's folder was written for this tool.
    return !path.includes("..") &&
      !this.#at.tree.kind(childOf(parentOf(this.#file), path.replace(/^\.\//, "")));
  }

  #moving(): string {
    if (this.#facts.startsIn === "any folder") return `cd ${this.#search()} && `;
    return `cd ${parentOf(this.#file).replace(/[^/]+/g, "..") || "."} && `;
  }

  /** The nearest folder with the hooks' file, since a project need not be the top of its repository. */
  #search(): string {
    if (this.#at.global) return GIT_TOP;
    const script = `until [ -e ${commandLine([this.#file])} -o -e .git -o "$PWD" = / ]; do cd ..; done; pwd`;
    return `"$(sh -c ${quoted(script)})"`;
  }
}

function exporting(value: string): string {
  return `export ${PROJECT_DIR}=${value} && `;
}

function renamed(hook: Hook, from: readonly string[], to: string): Hook {
  const rename = (text: string): string =>
    text.replace(FOLDER_VARIABLE, (found, braced, bare) => {
      return from.includes(braced ?? bare) ? found.replace(/\w+/, to) : found;
    });
  const { command, args } = hook;
  return { ...hook, command: rename(command!), ...Array.isArray(args) && { args: args.map(rename) } };
}
