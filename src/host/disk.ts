import { RulesyncError } from "../base/errors.ts";
import {
  childOf,
  foldName,
  isRooted,
  isWithin,
  nameOf,
  parentOf,
  shorten,
  upwardFrom,
} from "../base/paths.ts";
import type { Context } from "./context.ts";
import { storageFor } from "./link-stubs.ts";
import { assertInBoundary } from "./links.ts";
import { type FolderEntry, kindOf, type Storage } from "./storage.ts";
import { byName, type Entry, type Kind, type Tree } from "./tree.ts";

export interface Location {
  real: string;
  kind: Kind | undefined;
  /** A link was followed on the way from the tree's root. */
  linked: boolean;
}

const KIND_NAMES = { file: "a file", dir: "a folder", other: "a broken link or a special file" };

interface Listing {
  entries: Map<string, FolderEntry>;
  folded?: Map<string, string>;
}

/**
 * One run's view of the disk. Each folder is listed once, and the listing answers whether a path exists
 * and whether it is a link, so that a file costs one read and no `stat`. Make a new one after writing.
 */
export class Disk {
  readonly context: Context;
  /** A name was found only under another case, which this disk ignores. */
  hasMetOtherSpelling = false;
  #folders = new Map<string, Location>();
  #listings = new Map<string, Listing>();
  #storage: Storage;

  constructor(context: Context, storage: Storage = storageFor(context)) {
    this.#storage = storage;
    this.context = context;
  }

  /** `trusted` is for a root that our own code chose, such as the home folder: the boundary extends to it. */
  tree(root: string = this.context.cwd, trusted = false): Tree {
    const anchor = this.anchor(root);
    if (!trusted) assertInBoundary(this.context, anchor.real, root);
    const absolute = (path: string): string => isRooted(path) ? path : childOf(root, path);
    const label = (path: string): string => this.label(absolute(path));
    const locate = (path: string): Location => {
      if (isRooted(path)) this.anchor(parentOf(path));
      const found = this.locate(absolute(path));
      if (found.linked && !isWithin(anchor.real, found.real)) {
        assertInBoundary(this.context, found.real, absolute(path));
      }
      return found;
    };
    return {
      root,
      label,
      kind: (path) => locate(path).kind,
      real: (path) => locate(path).real,
      list: (dir) => this.#list(locate(dir), absolute(dir)),
      bytes: (path) => this.read(locate(path), absolute(path)),
      isExecutable: (path) => this.isExecutable(locate(path).real),
    };
  }

  label(path: string): string {
    return shorten(this.context.cwd, path) || ".";
  }

  /** Locates a folder directly, so that nothing above it needs to be readable. */
  anchor(root: string): Location {
    let found = this.#folders.get(root);
    if (!found) {
      const real = this.#storage.real(root);
      found = { real, kind: this.#storage.kind(real), linked: false };
      this.#folders.set(root, found);
    }
    return found;
  }

  /** `path` is absolute and below an anchor. */
  locate(path: string): Location {
    const known = this.#folders.get(path);
    if (known) return known;
    const above = parentOf(path);
    if (above === path || above === "") return this.anchor(path);
    let parent = this.#folders.get(above);
    if (!parent) {
      parent = this.locate(above);
      this.#folders.set(above, parent);
    }
    const entry = parent.kind === "dir" ? this.#find(parent.real, nameOf(path)) : undefined;
    const place = childOf(parent.real, entry?.name ?? nameOf(path));
    if (entry?.isSymbolicLink()) {
      const real = this.#storage.real(place);
      return { real, kind: this.#storage.kind(real) ?? "other", linked: true };
    }
    const kindIfAbsent = parent.kind === "other" ? "other" : undefined;
    return { real: place, kind: entry ? kindOf(entry) : kindIfAbsent, linked: parent.linked };
  }

  /** The real location of a path below an anchor. Any other is given back as it is, and not looked at. */
  locateKnown(path: string): string {
    const isKnown = upwardFrom(parentOf(path)).some((dir) => dir.length > 1 && this.#folders.has(dir));
    return isKnown ? this.locate(path).real : path;
  }

  /** False where a sandbox keeps the runtime from looking. */
  mayRead(path: string): boolean {
    return this.#storage.kind(path) !== "other";
  }

  /** The permission bits, or 0 when nothing is there. */
  mode(path: string): number {
    return this.#storage.mode(path);
  }

  isExecutable(real: string): boolean {
    return (this.mode(real) & 0o100) !== 0;
  }

  /** Whether anything is at a real location. */
  exists(real: string): boolean {
    const dir = parentOf(real);
    return this.#listing(dir).entries.has(nameOf(real));
  }

  read({ real, kind }: Location, path: string, expected?: Uint8Array): Uint8Array | undefined {
    if (kind === undefined) return undefined;
    if (kind !== "file") throw this.#unreadable(path, kind);
    return this.#storage.read(real, () => this.label(path), expected);
  }

  #unreadable(path: string, kind: Kind): RulesyncError {
    return new RulesyncError(`Cannot be read: it is ${KIND_NAMES[kind]}`, {
      file: this.label(path),
      hint: "Fix or remove it",
    });
  }

  #list({ real, kind }: Location, path: string): Entry[] {
    if (kind === "other") throw this.#unreadable(path, kind);
    if (kind !== "dir") return [];
    return Array.from(this.#listing(real).entries.values(), (entry): Entry => {
      const link = entry.isSymbolicLink();
      const kind = link ? this.#storage.kind(childOf(real, entry.name)) ?? "other" : kindOf(entry);
      return { name: entry.name, kind, link };
    }).sort(byName);
  }

  #listing(dir: string): Listing {
    let listing = this.#listings.get(dir);
    if (!listing) {
      listing = { entries: new Map() };
      this.#listings.set(dir, listing);
      for (const entry of this.#storage.list(dir)) listing.entries.set(entry.name, entry);
    }
    return listing;
  }

  #find(dir: string, name: string): FolderEntry | undefined {
    const listing = this.#listing(dir);
    const exact = listing.entries.get(name);
    if (exact) return exact;
    // On macOS and Windows another spelling is the same file, which must not pass for absent.
    listing.folded ??= new Map(Array.from(listing.entries.keys(), (key) => [foldName(key), key]));
    const alike = listing.folded.get(foldName(name));
    if (!alike || !this.#storage.kind(childOf(dir, name))) return undefined;
    this.hasMetOtherSpelling = true;
    return listing.entries.get(alike);
  }
}
