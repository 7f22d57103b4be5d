import type { Data } from "../base/data.ts";
import type { Format } from "../formats/data.ts";
import type { Preamble } from "./rules/preamble.ts";

// A path is relative to the output root, with `/`. It is absolute only below one of `Target.homes`.

/** A file that is wholly ours. */
export interface FileArtifact {
  path: string;
  content: string | Uint8Array;
  executable?: boolean;
  /**
   * The `source` of each item whose text the file holds. Among targets that write one path, the variant
   * that holds the most wins, and `import` carries an edit back along this list.
   */
  sources?: readonly string[];
  /** The `source` of each item that the file only points at. It breaks a tie between variants. */
  mentions?: readonly string[];
  /** What a root file tells its tool to read, and must go on telling when another tool's variant is written. */
  preamble?: Preamble;
}

/**
 * Our part of a shared file. In the claim's collections each entry is owned on its own. Elsewhere in
 * `data`, objects merge, and each scalar or list is one entry. What we leave out of `data` is retracted
 * if we wrote it, and stays if we did not, so `data` never repeats what the file already holds.
 */
export interface PatchArtifact {
  path: string;
  data: Data;
  /** Top-level keys that the file needs, such as `version`: written first when absent, and never retracted. */
  defaults?: Data;
  /** The file is written even when `data` holds nothing. */
  creates?: boolean;
}

export type Artifact = FileArtifact | PatchArtifact;

/** An entry of a map (`key` is its key) or of a list (`key` is its identity). */
export interface Member {
  key: string;
  value: unknown;
}

/** A map or list in a shared file, where our entries stand beside other people's, or one guarded value. */
export interface Collection {
  /** The keys that lead to it; `*` stands for any key. */
  at: readonly string[];
  kind: "map" | "list" | "value";
  /** For a `value`: whether someone else's stays in place of the one that we would write. */
  overrules?(found: unknown, wanted: unknown): boolean;
  /** What makes two list items the same entry. By default, their whole value. */
  identify?(item: unknown): string;
  /**
   * For a list of groups, the key of each group's inner list, or of several. Every inner item is then an entry, seen by
   * the other callbacks as a group that holds it alone.
   */
  groupKey?: string | readonly string[];
  /** Someone else's entries that even `delete: true` leaves, such as deny rules. */
  protects?(member: Member): boolean;
  /** Someone else's entries that would cancel one of ours, and so are replaced by it. */
  cancels?(member: Member, isWanted: (keys: readonly string[]) => boolean): boolean;
  /** Entries known to be ours without the record, so that they are retracted on any machine. */
  owns?(member: Member, path: readonly string[]): boolean;
  /** Keys that the tool itself adds to an entry of ours, such as its approvals. They stay unless we set them. */
  keeps?: readonly string[];
  /** They stay only while these keys are unchanged, as a login holds for one address. */
  keepsWhile?: readonly string[];
  /** Other projects rely on the same entries, so none is ever retracted or swept. */
  additive?: boolean;
  /** The final order, where order has meaning. Without one, entries stay where they are. */
  arrange?(foreign: Member[], ours: Member[]): Member[] | undefined;
}

interface ClaimBase {
  path: string;
  /** Read by `import` but never written or swept, such as an older location. */
  importOnly?: boolean;
  /** With `importOnly`: the tool no longer reads it, so what we once wrote there is retracted in every clone. */
  retired?: boolean;
  /** One person's file: always ignored by Git, and never removed unless we wrote it. */
  personal?: boolean;
  /** Overrides whether `gitignore` lists it. By default it lists all but settings and import-only paths. */
  gitignore?: boolean;
}

interface FileClaim extends ClaimBase {
  kind: "file";
  /** The same name is also written in subfolders of the project. */
  nested?: boolean;
}

interface FolderClaim extends ClaimBase {
  kind: "folder";
  /** Which files below it are this feature's, by relative path. `delete: true` sweeps only these. */
  holds?(path: string): boolean;
  /** The folder is another feature's or the user's: we write into it, and `delete: true` never sweeps it. */
  borrowed?: boolean;
  /** The same folder is also written in subfolders of the project. */
  nested?: boolean;
}

export interface SharedClaim extends ClaimBase {
  kind: "shared";
  /** By default it follows from the file's ending. */
  format?: Format;
  /** `false` keeps YAML's long lines whole in a new file. */
  fold?: false;
  collections?: readonly Collection[];
  /** The file serves this feature alone: it is written even when empty, and `gitignore` lists it. */
  dedicated?: boolean;
}

/** A path that an adapter manages. Every artifact falls within one. */
export type Claim = FileClaim | FolderClaim | SharedClaim;
