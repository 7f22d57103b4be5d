import { messageOf, RulesyncError, systemCodeOf } from "../base/errors.ts";
import { nameOf } from "../base/paths.ts";
import { realLocation } from "./links.ts";
import { bytesOf, entriesOf, stat } from "./probes.ts";
import { sandboxRefusal } from "./sandbox.ts";
import { STATE_DIR } from "./state.ts";
import type { Kind } from "./tree.ts";

export interface FolderEntry {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/** An entry that is not on the disk as such. */
export function folderEntry(name: string, kind: "file" | "dir" | "link"): FolderEntry {
  return {
    name,
    isFile: () => kind === "file",
    isDirectory: () => kind === "dir",
    isSymbolicLink: () => kind === "link",
  };
}

/** The reads that planning needs, by absolute path. */
export interface Storage {
  real(path: string): string;
  kind(path: string): Kind | undefined;
  list(dir: string): FolderEntry[];
  read(path: string, label: () => string, expected?: Uint8Array): Uint8Array | undefined;
  mode(path: string): number;
}

export const SYSTEM: Storage = {
  real: realLocation,
  kind: kindAt,
  list: listFolder,
  read: readFile,
  mode: modeOf,
};

function listFolder(dir: string): FolderEntry[] {
  try {
    return entriesOf(dir);
  } catch (error) {
    if (isAbsence(error)) return [];
    // Another user's state is closed to us. Reading goes on as in a fresh clone, and a write says what is wrong.
    if (systemCodeOf(error) === "EACCES" && nameOf(dir) === STATE_DIR) return [];
    throw systemFailure(error, dir);
  }
}

export function kindOf(entry: { isFile(): boolean; isDirectory(): boolean }): Kind {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "dir" : "other";
}

function kindAt(path: string): Kind | undefined {
  try {
    const found = stat(path);
    return found && kindOf(found);
  } catch (error) {
    return isAbsence(error) ? undefined : "other";
  }
}

function isAbsence(error: unknown): boolean {
  return systemCodeOf(error) === "ENOENT" || systemCodeOf(error) === "ENOTDIR";
}

export function modeOf(path: string): number {
  return (stat(path)?.mode ?? 0) & 0o777;
}

/** `undefined` when the file does not exist. One that holds exactly `expected` is given back as that, with no copy. */
export function readFile(
  path: string,
  label: () => string = () => path,
  expected?: Uint8Array,
): Uint8Array | undefined {
  try {
    const bytes = bytesOf(path, expected);
    if (bytes) return bytes;
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return undefined;
    throw systemFailure(error, label());
  }
  throw new RulesyncError("The file is larger than the limit of 100 MiB", {
    file: label(),
    hint: "Split it or move it",
  });
}

const HINTS: Record<string, string> = {
  EACCES: "Check its owner and permissions, and those of its folder",
  EBUSY: "Close the program that has it open, or unmount it",
  EPERM: "Check its permissions, and that no program has it open",
  ENOSPC: "Free some disk space and run again",
  EROFS: "Run on a writable disk",
};

/** A system error as a message that names the file. */
export function systemFailure(error: unknown, file: string): RulesyncError {
  if (error instanceof RulesyncError) return error;
  const reason = messageOf(error).replace(/, \w+(?: '.*)?$/s, "");
  return sandboxRefusal(error) ??
    new RulesyncError(reason, { file, code: "IO_ERROR", hint: HINTS[systemCodeOf(error) ?? ""] });
}
