import { RulesyncError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { quoted } from "./names.ts";

/** What one source may bring. The manual states them. */
export const SOURCE_LIMITS = { files: 10_000, bytes: LIMITS.fileBytes } as const;

/** One exact revision of a source. */
export interface Pin {
  /** The branch, tag or version that was asked for. */
  ref: string;
  /** The commit, or the package's version. */
  id: string;
  /** The checksum of a package's archive. */
  integrity?: string;
}

export interface ListedFile {
  /** From the root of the repository or package. */
  path: string;
  size: number;
  executable: boolean;
  /** False for a link, a submodule or a device. */
  isRegular: boolean;
  /** Reading a link gives its target. */
  isLink?: boolean;
  /** Where the file really is, when a link leads to it. */
  real?: string;
  /** GitHub's name for its content. */
  blob?: string;
}

export interface FileContent {
  path: string;
  content: Uint8Array;
  executable?: boolean;
}

/** A repository or package, whatever its transport. */
export interface Origin {
  /** Without a ref, the default branch or the latest version. */
  resolve(ref?: string): Promise<Pin>;
  /** The tags, or a package's versions. */
  tags(): Promise<Pin[]>;
  /** The file at `path`, or every file below it. `""` is the root. */
  list(pin: Pin, path: string): Promise<ListedFile[]>;
  /** The contents of listed files, in their order. */
  read(pin: Pin, files: readonly ListedFile[]): Promise<Uint8Array[]>;
  close?(): void;
}

export function isBelow(dir: string, path: string): boolean {
  return dir === "" || path === dir || path.startsWith(`${dir}/`);
}

/** A server would give only part of a folder's listing. */
export class ListingTooLarge extends RulesyncError {}

/** An entry of a Git tree. */
export function listedByMode(path: string, mode: string, size: number): ListedFile {
  return {
    path,
    size,
    executable: mode === "100755",
    isRegular: mode.startsWith("100"),
    isLink: mode === "120000",
  };
}

export function ambiguousRef(ref: string): RulesyncError {
  return new RulesyncError(`${quoted(ref)} is both a branch and a tag, at different commits`, {
    hint: `Write refs/tags/${ref} or refs/heads/${ref}`,
  });
}
