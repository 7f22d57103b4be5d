// New content under a temporary name, with the mode and owner that it is to have.
import { chmodSync, lchownSync, lstatSync, readdirSync, type Stats, writeFileSync } from "node:fs";
import { childOf } from "../base/paths.ts";

export interface Content {
  content: string | Uint8Array;
  /** Sets or clears the executable bits. Otherwise an existing file keeps its mode. */
  executable?: boolean;
  /** The mode of a new file. */
  mode?: number;
  /** Permission bits that the file must not have, because its source does not. */
  withheld?: number;
}

type Owner = Pick<Stats, "uid" | "gid">;

/**
 * Writes the file that is to replace `previous`, if there is one. False when it could not be given that
 * file's owner. `user` is the owner that new files get, if known.
 */
export function stageFile(path: string, wanted: Content, previous?: Stats, user?: Owner): boolean {
  const { content, executable, withheld = 0 } = wanted;
  if (!previous) {
    const mode = wanted.mode ?? (executable ? 0o777 : 0o666);
    writeFileSync(path, content, { flag: "wx", mode: mode & ~withheld });
    return true;
  }
  writeFileSync(path, content, { flag: "wx", mode: 0o600 });
  const keepsOwner = isSameOwner(previous, user) || give(path, previous);
  chmodSync(path, withExecutable(previous.mode & 0o7777, executable) & ~withheld);
  return keepsOwner;
}

/** Hands a new file, or a new folder with all that it holds, to `owner` if the system allows it. */
export function giveTree(path: string, owner: Owner, user: Owner): void {
  if (isSameOwner(owner, user)) return;
  if (lstatSync(path).isDirectory()) {
    for (const name of readdirSync(path)) giveTree(childOf(path, name), owner, user);
  }
  give(path, owner);
}

function withExecutable(mode: number, executable: boolean | undefined): number {
  if (executable === undefined) return mode;
  return executable ? mode | (mode & 0o444) >> 2 : mode & ~0o111;
}

function isSameOwner(one: Owner, other?: Owner): boolean {
  return one.uid === other?.uid && one.gid === other.gid;
}

function give(path: string, { uid, gid }: Owner): boolean {
  try {
    lchownSync(path, uid, gid);
    return true;
  } catch {
    return false;
  }
}
