import { appendFileSync, lstatSync, mkdirSync, readFileSync } from "node:fs";
import { childOf, isWithin, parentOf, upwardFrom } from "../base/paths.ts";
import type { Context } from "./context.ts";

/**
 * Tells this clone to keep the lines of both sides when it merges files of this name. Git would otherwise call
 * two lines that were added at one place a conflict. It starts no process, and changes no tracked file.
 */
export function mergeByUnion(context: Context, pattern: string): void {
  const line = `${pattern} merge=union\n`;
  try {
    const gitDir = findGitFolder(context);
    if (!gitDir) return;
    const file = childOf(gitDir, "info/attributes");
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

/** None for a linked worktree, which shares the attributes of its main one. */
function findGitFolder({ cwd, boundary }: Context): string | undefined {
  for (const dir of upwardFrom(cwd)) {
    if (boundary && !boundary.some((allowed) => isWithin(allowed, dir))) return undefined;
    const found = lstatSync(childOf(dir, ".git"), { throwIfNoEntry: false });
    if (found) return found.isDirectory() ? childOf(dir, ".git") : undefined;
  }
}
