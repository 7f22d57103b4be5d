import { childOf, parentOf, resolve, upwardFrom } from "../base/paths.ts";
import { exists, lstat, wholeFile } from "./probes.ts";

// What Git's folder tells without a process. A sandbox may forbid looking, which counts as finding nothing.

/** What Git leaves in its folder while a merge or the like waits for a commit, and the other side's revision. */
const UNFINISHED = {
  MERGE_HEAD: "MERGE_HEAD",
  CHERRY_PICK_HEAD: "CHERRY_PICK_HEAD",
  REVERT_HEAD: "REVERT_HEAD^",
  "rebase-merge": "REBASE_HEAD",
};

/** A sandbox may leave a `.git` folder with no `HEAD`, as a place to mount on. Git passes over it. */
export function isPlaceholder(dotGit: string): boolean {
  try {
    return lstat(dotGit)?.isDirectory() === true && !lstat(childOf(dotGit, "HEAD"));
  } catch {
    return false;
  }
}

/** The nearest `.git`. In a linked worktree or a submodule it is a file that names the folder. */
export function findDotGit(from: string): { path: string; isFolder: boolean } | undefined {
  try {
    for (const dir of upwardFrom(from)) {
      const path = childOf(dir, ".git");
      const found = lstat(path);
      if (found && !isPlaceholder(path)) return { path, isFolder: found.isDirectory() };
    }
  } catch {
    return undefined;
  }
}

/** The folder that the text of a `.git` file names. */
export function folderNamedIn(dotGit: string, text: string): string {
  return resolve(parentOf(dotGit), text.replace(/^gitdir:/, "").trim());
}

/** The revision that an unfinished merge, rebase, cherry-pick or revert is bringing in. */
export function incomingRevision(dir: string): string | undefined {
  const dotGit = findDotGit(dir);
  if (!dotGit) return undefined;
  try {
    const { path, isFolder } = dotGit;
    const folder = isFolder ? path : folderNamedIn(path, String(wholeFile(path)));
    return Object.entries(UNFINISHED).find(([name]) => exists(childOf(folder, name)))?.[1];
  } catch {
    return undefined;
  }
}
