import type * as v from "valibot";
import type { Data } from "../base/data.ts";
import type { Format } from "../formats/data.ts";
import type { Tree } from "../host/tree.ts";
import type { Notes, Place, Settings } from "./adapter.ts";
import type { PackageScope } from "./package-scope.ts";
import type { Review } from "./slips.ts";

export interface Frontmatter {
  /** Absent means every tool. */
  targets?: string[];
  /** For its own targets, this item stands in for the one of that name, and is written under that name. */
  replaces?: unknown;
  [key: string]: unknown;
}

/** A file carried beside a skill's `SKILL.md`. */
export interface Attachment {
  /** Relative to the item's folder. */
  path: string;
  content: Uint8Array;
  executable: boolean;
}

/** One Markdown source. */
export interface Item<F extends Frontmatter = Frontmatter> {
  /** Its path below the feature's folder, without `.md`: `backend/mailer`. For a skill, its folder. */
  name: string;
  /** The file that it was read from, as `Tree.label` gives it. */
  source: string;
  frontmatter: F;
  /** Trimmed. */
  body: string;
  files?: Attachment[];
}

/** A feature whose sources are a folder of Markdown files, named as the feature is. */
export interface ItemFeature<T extends Item> extends Review {
  kind: "items";
  /** A loose object. Its output replaces the authored values, so it is the place for coercions. */
  schema: v.GenericSchema<unknown, Data> & { entries: Data };
  /** Set when each item is a folder: the name of its Markdown file, and the reader of its other files. */
  folder?: { main: string; attachments(tree: Tree, dir: string, notes: Notes): Attachment[] };
  /** Runs once over all items, loaded or ingested, before any is emitted: fills defaults and checks the set. */
  prepare?(items: T[], settings: Settings, notes: Notes): T[];
  /** The keys of a tool's block that limit what an item may do. */
  limits?: readonly string[];
  /** Makes an ingested item a source. */
  adopt?(item: T): T;
  /** For items that the tools do not call by name: equal for two that `import` should keep once. */
  identity?(item: T): string;
  /** Makes a package's item speak from the project's root. */
  within?(item: T, scope: PackageScope): T;
  /** Where tools have a personal file for such items: whether an item is personal, and one that asks for that file. */
  personal?: { is(item: T): boolean; make(item: T): T };
  /** Narrows the items whose `targets` admit a tool. */
  select?(items: T[], at: Place, notes: Notes): T[];
}

/** What `import` knows when a source document already exists. */
export interface Merge<T> {
  /** The existing source. */
  source: T;
  /** What the tool's files say. */
  imported: T;
  /** What they would say if they were freshly generated from `source`: whatever is equal here is not news. */
  expected: T | undefined;
  /**
   * What they said before anyone edited them. Each difference from it is an edit, to be carried back.
   * Without it, whatever differs from the source is a conflict, and both sides are kept.
   */
  base?: T;
  /** The keys of a server that only one tool reads. */
  privateServerKeys?: readonly string[];
  /** The key of the tool's own block. */
  block: string;
}

export interface OverlayContext extends Notes {
  /** The later layer is the project's own, and so may lift a restriction by naming it. */
  mayLift: boolean;
}

/** A feature whose source is one file. */
export interface DocumentFeature<T> extends Pick<Review, "review"> {
  kind: "document";
  /** Relative to a source tree: the first that exists is read, and the first is created. */
  files: readonly string[];
  format: Format;
  /** Checks only: the authored data is what adapters get, since its key order has meaning. */
  schema: v.GenericSchema;
  /** Joins a later layer's document onto the earlier ones', entry by entry. It lifts no restriction of theirs. */
  overlay(earlier: T, later: T, context: OverlayContext): T;
  /** Makes a package's document speak from the project's root. */
  within(source: T, scope: PackageScope): T;
  /** Runs once on a loaded or ingested document, before it is emitted. */
  prepare?(source: T, notes: Notes): T;
  /** Whether it restricts the tool with this block, which then loses something by lacking the feature. */
  restricts?(source: T, block: string): boolean;
  /** Makes an ingested document fit to commit, as by turning credentials into variable references. */
  sanitize?(imported: T, notes: Notes): T;
  merge(merge: Merge<T>, notes: Notes): T;
}
