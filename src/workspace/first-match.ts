import { childOf, isPlainPath } from "../base/paths.ts";
import { folderOfGlobs } from "../features/rules/globs.ts";
import type { Tree } from "../host/tree.ts";
import { ruleMatcher, withoutDots } from "./globs.ts";

const MOST_ENTRIES = 5000;

/**
 * Whether a short search, nearest folders first, finds a file that a rule's glob matches. Most globs are
 * settled so, without a scan of the repository. False proves nothing.
 */
export function matchesNearby(tree: Tree, glob: string): boolean {
  const matches = ruleMatcher(glob);
  const plain = withoutDots(glob);
  if (!matches || !isPlainPath(plain)) return false;
  const folders = [folderOfGlobs([plain])];
  let seen = 0;
  for (const folder of folders) {
    for (const { name, kind, link } of tree.list(folder)) {
      const path = childOf(folder, name);
      if (kind === "file" && matches(path)) return true;
      if (kind === "dir" && !link && name !== ".git" && name !== "node_modules") folders.push(path);
      seen++;
    }
    if (seen > MOST_ENTRIES) break;
  }
  return false;
}
