import { RulesyncError } from "../base/errors.ts";
import { isWithin, join } from "../base/paths.ts";

// A package's sources speak from its folder, and the tools' files from the project's root. What already starts
// with the folder is left as it is, so that a line which `import` carried back is not moved twice.

/** One package of a monorepo. */
export interface PackageScope {
  /** From the project's root. */
  folder: string;
  /** What the tools call one of its MCP servers. */
  serverName(name: string): string;
}

export function escapeGlob(text: string): string {
  return text.replace(/[*?[\]{}()!]/g, "\\$&");
}

export function pathWithin(folder: string, path: string): string {
  return isWithin(folder, join(path)) ? path : join(folder, path);
}

/** As in `.gitignore`, a glob without a slash matches at any depth. */
export function globWithin(folder: string, glob: string): string {
  if (glob.startsWith("!")) return `!${globWithin(folder, glob.slice(1))}`;
  const base = escapeGlob(folder);
  if (glob.startsWith(`${base}/`)) return glob;
  if (glob === "**") return `${base}/**`;
  if (!/\/./.test(glob)) return `${base}/**/${glob}`;
  // Not `join`, which would take an escape's backslash for a separator.
  const steps = base.split("/");
  let rest = glob.replace(/^(?:\.?\/)+/, "");
  for (; rest.startsWith("../") && steps.length > 0; rest = rest.slice(3)) steps.pop();
  return [...steps, rest].join("/");
}

const DOT_PATH = /(?<=^|[\s"'=])(?:\.\.?\/|\.rulesync\/)[^\s"';&|)]*/g;

/** A shell command, with each word that starts with `./`, `../` or `.rulesync/` starting at the project's root. */
export function commandWithin(folder: string, command: string): string {
  return command.replace(DOT_PATH, (path) => {
    if (/[^\p{L}\p{N}_@+./-]/u.test(folder)) {
      throw new RulesyncError(`A shell would misread the name of this folder in ${JSON.stringify(command)}`, {
        file: folder,
        hint: "Rename the folder, or move the hook to the project's own sources",
      });
    }
    return wordWithin(folder, path);
  });
}

/** The same for one argument that no shell reads. */
export function wordWithin(folder: string, word: string): string {
  return /^(?:\.\.?|\.rulesync)\//.test(word) ? `./${pathWithin(folder, join(word))}` : word;
}

/** A tool's name or a matcher, with each `mcp__<server>` as the tools call that server. */
export function serversWithin({ serverName }: PackageScope, text: string): string {
  return text.replace(/(?<=mcp__)[\w-]+?(?=__|[^\w-]|$)/g, serverName);
}
