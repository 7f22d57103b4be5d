import { appendFileSync, lstatSync, mkdirSync, readFileSync } from "node:fs";
import { childOf, isWithin, parentOf } from "../base/paths.ts";
import type { Context } from "./context.ts";
import { findDotGit } from "./git-folder.ts";

/**
 * Tells this clone to keep the lines of both sides when it merges files of this name. Git would otherwise call
 * two lines that were added at one place a conflict. It starts no process, and changes no tracked file.
 */
export function mergeByUnion({ cwd, boundary }: Context, pattern: string): void {
  const line = `${pattern} merge=union\n`;
  const dotGit = findDotGit(cwd);
  // A linked worktree shares the attributes of its main one.
  if (!dotGit?.isFolder || (boundary && !boundary.some((allowed) => isWithin(allowed, dotGit.path)))) return;
  try {
    const file = childOf(dotGit.path, "info/attributes");
    mkdirSync(parentOf(file), { recursive: true });
    const found = lstatSync(file, { throwIfNoEntry: false });
    if (lstatSync(parentOf(file)).isSymbolicLink() || (found && !found.isFile())) return;
    const text = found ? readFileSync(file, "utf8") : "";
    if (text.includes(line)) return;
    appendFileSync(file, text === "" || text.endsWith("\n") ? line : `\n${line}`);
  } catch {
    // Sandboxes often close Git's folder. A conflict that then arises is settled by the next `generate`.
  }
}
