import type { Notes } from "../../features/adapter.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import type { Section } from "../state/base.ts";
import { type Adoption, adoptItem, type Competition } from "./adopt-item.ts";
import { carryBody, type Span } from "./carry-body.ts";
import { carryFiles } from "./carry-files.ts";
import { carryFrontmatter } from "./carry-frontmatter.ts";
import { isSameItem, ItemEditor, type Revision } from "./items.ts";

/** What is known of the tool's file that an item was read from. */
export interface FileHistory {
  /** The sources that made its base. */
  sections: readonly Section[];
  /** The sources that would make it now. */
  sources: readonly string[];
  /** The ids of the tools that it is generated for. */
  readers: readonly string[];
}

export interface ItemMerge {
  feature: ItemFeature<Item>;
  existing: readonly Item[];
  /** What the tool's files say, what their bases say, and what freshly generated ones would. */
  imported: readonly Item[];
  base: readonly Item[];
  expected: readonly Item[];
  historyOf(item: Item): FileHistory;
  /** What importing the file that an item generates would give. */
  readBack(item: Item): Item | undefined;
  /** Where a new item's source will be. */
  sourceFor(item: Item): string;
  /** A text of one source file, with its links leading from another. */
  moved(text: string, from: string, to: string): string;
  /** The tool's id and the key of its block. */
  id: string;
  block: string;
}

export interface MergedItems {
  revisions: Revision[];
  /** For each of the tool's files that brought news, the sections that it is made of from now on. */
  sections: Map<string, Section[]>;
}

interface Run extends ItemMerge, Adoption {}

/** An item of the tool, with its other two versions. */
interface Versions {
  now: Item;
  was: Item | undefined;
  expected: Item | undefined;
  /** Its file holds no other item. */
  isAlone: boolean;
}

/** Merges a tool's items into the sources: an edit goes to the source that made it, and anything else is adopted. */
export function mergeItems(merge: ItemMerge, notes: Notes): MergedItems {
  const { feature: { identity }, existing } = merge;
  const byIdentity = new Map(identity ? existing.map((item) => [identity(item), item]) : []);
  const run: Run = { ...merge, editor: new ItemEditor(existing), byIdentity, notes };
  const sections = new Map<string, Section[]>();
  for (const versions of versionsOf(merge)) {
    const { now, was, expected } = versions;
    if ([was, expected].some((other) => other && isSameItem(other, now))) continue;
    const made = was ? carryItem(run, { ...versions, was }) : adopt(run, now);
    sections.getOrInsert(now.source, []).push(...made);
  }
  return { revisions: run.editor.revisions, sections };
}

function versionsOf({ imported, base, expected }: ItemMerge): Versions[] {
  const [importedIn, baseIn, expectedIn] = [imported, base, expected].map((items) =>
    Map.groupBy(items, ({ source }) => source)
  );
  return imported.map((now) => {
    const isAlone = [importedIn, baseIn].every((files) => (files.get(now.source)?.length ?? 0) <= 1);
    const among = (items: readonly Item[] = []): Item | undefined =>
      isAlone && items.length === 1 ? items[0] : items.find(({ name }) => name === now.name);
    return { now, was: among(baseIn.get(now.source)), expected: among(expectedIn.get(now.source)), isAlone };
  });
}

function adopt(run: Run, item: Item, competition: Partial<Competition> = {}): Section[] {
  const { sources, readers } = run.historyOf(item);
  const rivals = sources.flatMap((source) => run.editor.at(source) ?? []);
  return adoptItem(run, item, { rivals, readers, ...competition }).map((holder) => ({
    source: run.editor.at(holder.source) ? holder.source : run.sourceFor(holder),
    body: holder.body,
  }));
}

function carryItem(run: Run, versions: Versions & { was: Item }): Section[] {
  const { editor, notes, block, readBack } = run;
  const { now, was, expected } = versions;
  const spans = spansOf(run, versions);
  const owner = spans.find(({ owner }) => owner)?.owner;
  if (!owner) {
    notes.note("notice", `Conflict: ${now.source} was edited, and its source removed. It is imported again`);
    return adopt(run, now);
  }
  const carried = carryBody(run, spans, { was, now }, notes);
  if (!carried) return adopt(run, now, { isRewrite: true });
  editor.revise(owner, {
    frontmatter: carryFrontmatter(
      { owner: editor.latest(owner), was, now, expected, block, readBack },
      notes,
    ),
    files: carryFiles({ base: was, ours: editor.latest(owner), theirs: now }, run.id, notes),
  });
  if (carried.rest === "") return carried.sections;
  return [...carried.sections, ...adopt(run, { ...now, body: carried.rest }, { rivals: [] })];
}

/** The sections of an item's base, each with the source that has its text now. */
function spansOf({ editor, historyOf }: Run, { now, was, isAlone }: Versions & { was: Item }): Span[] {
  const { sections, sources } = historyOf(now);
  if (!isAlone || sections.length === 0) {
    const standIn = editor.existing.find(({ frontmatter, source }) =>
      frontmatter.replaces === now.name && sources.includes(source)
    );
    const owner = standIn ?? editor.named(now.name);
    const known = sections.find(({ source }) => source === owner?.source);
    return owner ? [{ source: owner.source, body: known?.body ?? was.body, owner }] : [];
  }
  const current = new Set(sources);
  const known = new Set(sections.map(({ source }) => source));
  const newcomers = [...current.difference(known)].flatMap((source) => editor.at(source) ?? []);
  const renamed = new Map(newcomers.map((item) => [item.body, item]));
  // Another source, such as a later layer's, may have taken over the whole file.
  const heir = sections.length === 1 && sources.length === 1 ? newcomers[0] : undefined;
  return sections.map((section) => ({
    ...section,
    owner: editor.at(section.source) ?? renamed.get(section.body) ?? heir,
  }));
}
