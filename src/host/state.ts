import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { RulesyncError, systemCodeOf } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";
import { exists, loseTrail, lstat, stat, wholeFile } from "./probes.ts";

export const STATE_DIR = ".rulesync-state";
export const JOURNAL_FILE = "pending";

/** Creates the state folder, private to the user and ignored by Git. */
export function openState(cwd: string): void {
  // Every run that writes comes here first, for its lock.
  loseTrail();
  const dir = childOf(cwd, STATE_DIR);
  const found = lstat(dir);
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
  return `${cwd}:${stat(childOf(cwd, STATE_DIR))?.ino}`;
}

/** Whether a run is writing here, or was killed while it did. */
export function hasJournal(cwd: string): boolean {
  return exists(childOf(cwd, `${STATE_DIR}/${JOURNAL_FILE}`));
}

/** A value that is only a convenience. One that is absent, damaged or from another checkout is `undefined`. */
export function readCache(cwd: string, name: string): unknown {
  const path = childOf(cwd, `${STATE_DIR}/${name}`);
  try {
    if (!lstat(path)?.isFile()) return undefined;
    const { identity, value } = JSON.parse(String(wholeFile(path)));
    return identity === stateIdentity(cwd) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** It takes no lock and follows no link, and does nothing where there is no state folder to write in. */
export function writeCache(cwd: string, name: string, value: unknown): void {
  const dir = childOf(cwd, STATE_DIR);
  try {
    if (!lstat(dir)?.isDirectory()) return;
    loseTrail();
    rmSync(childOf(dir, name), { force: true });
    createFile(childOf(dir, name), JSON.stringify({ identity: stateIdentity(cwd), value }));
  } catch {
    // A read-only checkout does without.
  }
}
