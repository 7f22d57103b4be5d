import { RulesyncError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { childOf, isPlainPath } from "../../base/paths.ts";
import { type LoadedConfig, SOURCE_DIR } from "../../config/load.ts";
import { expandBraces } from "../../base/braces.ts";
import { positionOf } from "../../formats/data.ts";
import type { Tree } from "../../host/tree.ts";

export function hasWildcard(pattern: string): boolean {
  return /\*|\{.*,.*\}/.test(pattern);
}

/** The folders that a pattern with `*`, `**` or `{a,b}` matches, sorted. It lists only the folders on the way. */
export function matchingFolders(tree: Tree, pattern: string): string[] {
  const found = new Set<string>();
  const visit = (dir: string, [step, ...rest]: string[], depth: number): void => {
    if (step === undefined) return void found.add(dir);
    if (!step.includes("*")) {
      if (tree.kind(childOf(dir, step)) === "dir") visit(childOf(dir, step), rest, depth + 1);
      return;
    }
    const isDeep = step === "**";
    if (isDeep) visit(dir, rest, depth);
    if (depth >= LIMITS.folderDepth) return;
    for (const { name, kind, link } of tree.list(dir)) {
      // A wildcard leads into no one else's code, and `**` into no circle.
      if (kind !== "dir" || name[0] === "." || name === "node_modules" || (link && isDeep)) continue;
      if (fits(step, name)) visit(childOf(dir, name), isDeep ? [step, ...rest] : rest, depth + 1);
    }
  };
  for (const branch of expandBraces(pattern)) {
    visit("", branch.split(/[\\/]/).filter((step) => step !== "" && step !== "."), 0);
  }
  return [...found].sort();
}

function fits(wildcard: string, name: string): boolean {
  const [first, ...others] = wildcard.split("*");
  const last = others.pop()!;
  let at = first.length;
  for (const part of others) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.startsWith(first) && name.slice(at).endsWith(last);
}

/** The folders that the config's `packages` name and that hold a source tree. `!` takes folders out again. */
export function packageFolders(
  tree: Tree,
  { config, files }: LoadedConfig,
  warn: (message: string) => void,
): string[] {
  const folders = new Set<string>();
  for (const [index, entry] of (config.packages ?? []).entries()) {
    const { file, text } = files.findLast((file) => file.config.packages)!;
    const lineOf = (): number => positionOf(text, "json", ["packages", index]).line;
    const pattern = entry.replace(/^!/, "").replaceAll("\\", "/").replace(/^\.\/|\/+$/g, "");
    if (!isPlainPath(pattern)) {
      throw new RulesyncError(`A package cannot be at ${JSON.stringify(entry)}`, {
        file,
        line: lineOf(),
        code: "VALIDATION_FAILED",
        hint: 'Name folders inside the project, as in "packages/*"',
      });
    }
    const matches = matchingFolders(tree, pattern);
    if (entry.startsWith("!")) matches.forEach((folder) => folders.delete(folder));
    else if (matches.length === 0) warn(`${file}:${lineOf()}: No folder matches ${JSON.stringify(entry)}`);
    else matches.forEach((folder) => folders.add(folder));
  }
  return [...folders].filter((folder) => folder !== "" && tree.kind(childOf(folder, SOURCE_DIR)) === "dir");
}
