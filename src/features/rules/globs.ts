import { asStrings, unique } from "../../base/data.ts";
import { isPlainPath } from "../../base/paths.ts";

/** Splits at the commas outside `{}` and `[]`, so that `*.{ts,tsx}` stays whole. */
function splitOutsideGroups(list: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of list.matchAll(/\\.|[{}[\],]/g)) {
    if (mark === "{" || mark === "[") depth++;
    else if (mark === "}" || mark === "]") depth = Math.max(depth - 1, 0);
    else if (mark === "," && depth === 0) [start] = [index + 1, parts.push(list.slice(start, index))];
  }
  return [...parts, list.slice(start)];
}

/** The globs in one string, also where it was typed like a list: `["*.ts", *.css]`. */
export function splitGlobs(list: string): string[] {
  return splitOutsideGroups(list.trim().replace(/^\[([^[\]]*)\]$/, "$1"))
    .map((glob) => glob.trim().replace(/^(["'])(.*)\1$/, "$2"))
    .filter(Boolean);
}

/** A tool's value, which may be a list or one string. `undefined` when it is not set. */
export function globsIn(value: unknown): string[] | undefined {
  if (typeof value === "string") return splitGlobs(value);
  return Array.isArray(value) ? asStrings(value) : undefined;
}

/** The folder that every glob starts in, or `""` when they name none or disagree. */
export function folderOfGlobs(globs: readonly string[]): string {
  const folders = unique(globs.map((glob) => {
    const segments = glob.replace(/^(\.\/)+/, "").split("/");
    if (glob.startsWith("!") || segments.includes("..")) return "";
    // The last segment is a file's name, even without a wildcard.
    return segments.slice(0, segments.findIndex((segment) => /[*?[\]{}()]/.test(segment))).join("/");
  }));
  return folders.length === 1 && isPlainPath(folders[0]) ? folders[0] : "";
}
