import { existsSync, lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { RulesyncError, systemCodeOf } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";

export const STATE_DIR = ".rulesync-state";
export const JOURNAL_FILE = "pending";

/** Creates the state folder, private to the user and ignored by Git. */
export function openState(cwd: string): void {
  const dir = childOf(cwd, STATE_DIR);
  const found = lstatSync(dir, { throwIfNoEntry: false });
  if (found && !found.isDirectory()) {
    throw new RulesyncError("Expected a folder, and not a file or a link", {
      file: STATE_DIR,
      hint: "Remove it",
    });
  }
  if (!found) mkdirSync(dir, { recursive: true, mode: 0o700 });
  createFile(childOf(dir, ".gitignore"), "*\n");
}

/** False when it already exists. */
export function createFile(path: string, content: string): boolean {
  try {
    writeFileSync(path, content, { flag: "wx" });
    return true;
  } catch (error) {
    if (systemCodeOf(error) === "EEXIST") return false;
    rmSync(path, { force: true });
    throw error;
  }
}

/** Tells this folder from a copy of it, such as one that came with a checkout. */
export function stateIdentity(cwd: string): string {
  return `${cwd}:${statSync(childOf(cwd, STATE_DIR)).ino}`;
}

/** Whether a run is writing here, or was killed while it did. */
export function hasJournal(cwd: string): boolean {
  return existsSync(childOf(cwd, `${STATE_DIR}/${JOURNAL_FILE}`));
}
