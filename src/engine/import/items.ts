// What the steps of merging items share.
import { Buffer } from "node:buffer";
import { sameData } from "../../base/data.ts";
import { foldName } from "../../base/paths.ts";
import type { Attachment, Item } from "../../features/feature.ts";
import { compacted } from "../state/base.ts";

/** An item to write, and the existing one that it replaces. */
export interface Revision {
  item: Item;
  replaces?: Item;
}

export function onlyFor(item: Item, id: string): Item {
  return { ...item, frontmatter: { ...item.frontmatter, targets: [id] } };
}

export function filesOf(item: Item): Map<string, Attachment> {
  return new Map(item.files?.map((file) => [file.path, file]));
}

export function sameBytes(a: Attachment | undefined, b: Attachment | undefined): boolean {
  if (!a || !b) return a === b;
  const [one, other] = a.content.length === b.content.length
    ? [a.content, b.content]
    : [compacted(a.content), compacted(b.content)];
  return Buffer.compare(one, other) === 0;
}

export function sameFile(a: Attachment | undefined, b: Attachment | undefined): boolean {
  return a?.executable === b?.executable && sameBytes(a, b);
}

export function isSameItem(a: Item, b: Item): boolean {
  const files = filesOf(b);
  return a.body === b.body && sameData(a.frontmatter, b.frontmatter) &&
    (a.files?.length ?? 0) === files.size &&
    (a.files ?? []).every((file) => sameFile(file, files.get(file.path)));
}

/** A feature's sources while an import changes them. */
export class ItemEditor {
  readonly existing: readonly Item[];
  readonly #byName: Map<string, Item>;
  readonly #bySource: Map<string, Item>;
  readonly #revisions = new Map<string, Revision>();

  constructor(existing: readonly Item[]) {
    this.existing = existing;
    this.#byName = new Map(existing.map((item) => [foldName(item.name), item]));
    this.#bySource = new Map(existing.map((item) => [item.source, item]));
  }

  get revisions(): Revision[] {
    return [...this.#revisions.values()];
  }

  named(name: string): Item | undefined {
    const item = this.#byName.get(foldName(name));
    return item && this.latest(item);
  }

  at(source: string): Item | undefined {
    const item = this.#bySource.get(source);
    return item && this.latest(item);
  }

  latest(item: Item): Item {
    return this.#revisions.get(item.name)?.item ?? item;
  }

  revise(old: Item, changes: Partial<Item>): void {
    const item = { ...this.latest(old), ...changes };
    if (isSameItem(item, this.latest(old))) return;
    this.#revisions.set(old.name, { replaces: old, ...this.#revisions.get(old.name), item });
  }

  add(item: Item): void {
    this.#revisions.set(item.name, { item, replaces: undefined });
    this.#byName.set(foldName(item.name), item);
  }
}
