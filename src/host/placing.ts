// The steps that change what the user sees.
import {
  closeSync,
  fchmodSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  writeSync,
} from "node:fs";
import process from "node:process";
import { systemCodeOf } from "../base/errors.ts";
import { childOf, isWithin, nameOf, parentOf } from "../base/paths.ts";
import { modeOf } from "./storage.ts";

/** How Windows refuses a file that an editor, an indexer or a virus scanner has open. */
const BUSY_CODES = process.platform === "win32" ? ["EBUSY", "EPERM", "EACCES"] : [];
/** How a system refuses to rename over a file that is mounted on its own, or still open. */
const UNMOVABLE_CODES = ["EBUSY", "EXDEV", ...BUSY_CODES];
const RETRY_PAUSES_MS = [10, 20, 40, 80, 150, 300, 400];

/** Tries again for a second while the failure is one of `codes`. */
export function retryWhileBusy(action: () => void, codes: readonly string[] = BUSY_CODES): void {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return action();
    } catch (error) {
      if (!codes.includes(systemCodeOf(error)!)) throw error;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
  }
  action();
}

export function moveIntoPlace(staged: string, real: string): void {
  try {
    retryWhileBusy(() => renameSync(staged, real));
  } catch (error) {
    const isFile = statSync(real, { throwIfNoEntry: false })?.isFile();
    if (!isFile || !UNMOVABLE_CODES.includes(systemCodeOf(error)!)) throw error;
    overwrite(staged, real);
  }
}

/** Moves the staged content into the existing file, which stays the same file. */
export function overwrite(staged: string, real: string): void {
  const file = openSync(real, "r+");
  try {
    const before = readFileSync(file);
    try {
      fill(file, readFileSync(staged));
      if ((fstatSync(file).mode & 0o777) !== modeOf(staged)) fchmodSync(file, modeOf(staged));
    } catch (error) {
      fill(file, before);
      throw error;
    }
  } finally {
    closeSync(file);
  }
  rmSync(staged);
}

/** Truncates last, so that the file is never empty and its old content needs no new space. */
function fill(file: number, content: Uint8Array): void {
  let written = 0;
  while (written < content.length) {
    written += writeSync(file, content, written, content.length - written, written);
  }
  ftruncateSync(file, content.length);
}

export function removeFile(real: string): void {
  try {
    retryWhileBusy(() => unlinkSync(real));
  } catch (error) {
    if (systemCodeOf(error) !== "ENOENT") throw error;
  }
}

/** Removes the folders that a file's removal has emptied, below `limit`. */
export function pruneEmptyFolders(removed: string, limit: string | undefined): void {
  if (limit === undefined) return;
  try {
    for (let dir = parentOf(removed); dir !== limit && isWithin(limit, dir); dir = parentOf(dir)) {
      rmdirSync(dir);
    }
  } catch {
    // The folder holds something else, so it stays.
  }
}

/** On a disk that ignores case, renames each part of `real` that `spelling` writes otherwise. */
export function respell(real: string, spelling: string): void {
  if (real === spelling) return;
  if (nameOf(real) !== nameOf(spelling)) {
    retryWhileBusy(() => renameSync(real, childOf(parentOf(real), nameOf(spelling))));
  }
  respell(parentOf(real), parentOf(spelling));
}
