import { Buffer } from "node:buffer";
import { asData, type Data, defined, isData, omit, sameData } from "../../base/data.ts";
import { foldName } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { Notes } from "../../features/adapter.ts";
import type { Attachment, Item, ItemFeature } from "../../features/feature.ts";
import { carryBodies, carryData, holdsLines, resembles } from "./carry.ts";

/** What is known of the tool file that an item was read from. */
export interface Provenance {
  /** The `source` of each item that generating this file would use. */
  sources: readonly string[];
  /** We generated it from the sources as they are now, so any difference is someone's edit. */
  isCurrent: boolean;
}

export interface ItemMerge {
  feature: ItemFeature<Item>;
  existing: readonly Item[];
  imported: readonly Item[];
  /** What importing freshly generated files would give. */
  expected: readonly Item[];
  provenanceOf(item: Item): Provenance | undefined;
  /** The tool's id and the key of its block. */
  id: string;
  block: string;
}

/** An item to write, and the existing one that it replaces. */
export interface Revision {
  item: Item;
  replaces?: Item;
}

const sameBytes = (a: Attachment, b: Attachment | undefined): boolean =>
  b !== undefined && Buffer.compare(a.content, b.content) === 0;
const filesOf = (item: Item): Map<string, Attachment> =>
  new Map(item.files?.map((file) => [file.path, file]));

export const isFor = ({ frontmatter }: Item, id: string): boolean =>
  frontmatter.targets?.some((target) => target === "*" || target === id) ?? true;

/** A root file is no version of the other rules that would be folded into it. */
const isAlike = (a: Item, b: Item): boolean => !a.frontmatter.root === !b.frontmatter.root;

function isSameItem(a: Item, b: Item): boolean {
  const files = filesOf(b);
  return a.body === b.body && sameData(a.frontmatter, b.frontmatter) &&
    (a.files?.length ?? 0) === files.size &&
    (a.files ?? []).every((file) => sameBytes(file, files.get(file.path)));
}

/** Whether an item has no setting and no file that `known` lacks. */
function saysNoMore(item: Item, known: Item): boolean {
  const files = filesOf(known);
  const isSet = (value: unknown): boolean =>
    typeof value === "object" ? Object.keys(value ?? {}).length > 0 : value !== undefined;
  return Object.entries(item.frontmatter).every(([key, value]) =>
    !isSet(value) || sameData(value, known.frontmatter[key])
  ) &&
    (item.files ?? []).every((file) => sameBytes(file, files.get(file.path)));
}

/** Merges a tool's items into the sources: equal content once, edits carried back, and both sides of a conflict. */
export function mergeItems(merge: ItemMerge, notes: Notes): Revision[] {
  const { feature, existing, imported, id } = merge;
  const revisions = new Map<string, Revision>();
  const byName = new Map(existing.map((item) => [foldName(item.name), item]));
  const bySource = new Map(existing.map((item) => [item.source, item]));
  const byIdentity = new Map(feature.identity ? existing.map((item) => [feature.identity!(item), item]) : []);
  const expectedIn = Map.groupBy(merge.expected, ({ source }) => source);
  const importedIn = Map.groupBy(imported, ({ source }) => source);
  const latest = (item: Item): Item => revisions.get(item.name)?.item ?? item;
  const revise = (old: Item, changes: Partial<Item>): void => {
    const item = { ...latest(old), ...changes };
    if (!isSameItem(item, latest(old))) {
      revisions.set(old.name, {
        item,
        replaces: revisions.has(old.name) ? revisions.get(old.name)!.replaces : old,
      });
    }
  };

  /** Whether the item is a generated file's, edited or not. If so, its edits are now in the sources. */
  const carryBack = (item: Item, provenance: Provenance | undefined): boolean => {
    const siblings = expectedIn.get(item.source) ?? [];
    const isAlone = siblings.length === 1 && importedIn.get(item.source)!.length === 1;
    const expected = isAlone ? siblings[0] : siblings.find(({ name }) => name === item.name);
    if (!expected) return false;
    if (isSameItem(expected, item)) return true;
    const made = (provenance?.sources ?? []).flatMap((source) => bySource.get(source) ?? []);
    const namesake = made.find(({ frontmatter }) => frontmatter.replaces === item.name) ??
      byName.get(foldName(item.name));
    const owners = isAlone && made.length > 0 ? made : namesake ? [namesake] : [];
    if (owners.length === 0) return false;
    if (!provenance?.isCurrent) {
      // With nothing to say which side changed, only an addition is certain to lose nothing.
      if (!saysNoMore(item, expected)) return false;
      const own = new Set(owners);
      // The file may be another tool's variant, with more rules folded in.
      const body = item.frontmatter.root
        ? withoutFolded(item.body, existing.filter((other) => !own.has(other)))
        : item.body;
      if (holdsLines(expected.body, body)) return true;
      if (!isAlike(owners[0], item) || !holdsLines(body, expected.body)) return false;
      item = { ...expected, body };
    }
    const bodies = carryBodies(owners.map((owner) => latest(owner).body), expected.body, item.body);
    owners.forEach((owner, index) => revise(owner, { body: bodies[index] }));
    const { frontmatter } = latest(owners[0]);
    revise(owners[0], {
      frontmatter: carryData(
        frontmatter,
        omit(expected.frontmatter, ["targets"]),
        omit(item.frontmatter, ["targets"]),
      ),
      files: carryFiles(owners[0], expected, item),
    });
    return true;
  };

  for (let item of imported) {
    const provenance = merge.provenanceOf(item);
    if (carryBack(item, provenance)) continue;
    const rivals = (provenance?.sources ?? []).flatMap((source) => bySource.get(source) ?? []).filter((
      other,
    ) => isAlike(other, item));
    if (feature.identity && !byIdentity.has(feature.identity(item)) && item.frontmatter.root) {
      const body = withoutFolded(item.body, existing.filter((other) => isFor(other, id)));
      if (body === "" && item.body !== "") continue;
      item = { ...item, body };
    }
    let twin = feature.identity && byIdentity.get(feature.identity(item));
    let name = item.name;
    for (let attempt = 1; !twin && byName.has(foldName(name)); attempt++) {
      const namesake = byName.get(foldName(name))!;
      if (!feature.identity && canJoin(latest(namesake), item, merge.block)) twin = namesake;
      else name = `${item.name}-${id}${attempt > 1 ? `-${attempt}` : ""}`;
    }
    if (twin) {
      revise(twin, join(latest(twin), item, merge));
      continue;
    }
    const against = name === item.name ? rivals : [byName.get(foldName(item.name))!];
    if (against.length > 0) {
      // Each tool goes on reading its own version, under the old name. Unrelated root rules add up instead.
      const replaces = item.frontmatter.root
        ? [...rivals, ...against].find(({ body }) => resembles(item.body, body))?.name
        : name === item.name
        ? undefined
        : against[0].name;
      item = { ...item, name, frontmatter: defined({ ...item.frontmatter, targets: [id], replaces }) };
      notes.note(
        "notice",
        `${item.source} conflicts with ${
          listed(against.map(({ source }) => source))
        }. Both are kept: the new one is "${name}", for ${id} only`,
      );
    }
    revisions.set(name, { item });
    byName.set(foldName(name), item);
  }
  return [...revisions.values()];
}

/** A folded root file, less the rules that the sources already hold. */
export function withoutFolded(body: string, existing: readonly Item[]): string {
  const paragraphEnd = (text: string, from: number): number =>
    (text.indexOf("\n\n", from) + 1 || text.length + 1) - 1;
  const bodies = existing.map((item) => item.body).filter(Boolean).sort((a, b) => b.length - a.length);
  const byOpening = Map.groupBy(bodies, (known) => known.slice(0, paragraphEnd(known, 0)));
  const kept: string[] = [];
  for (let at = 0; at < body.length;) {
    const paragraph = body.slice(at, paragraphEnd(body, at));
    const folded = byOpening.get(paragraph)?.find((known) =>
      body.startsWith(known, at) && paragraphEnd(body, at + known.length) === at + known.length
    );
    if (!folded) kept.push(paragraph);
    at += (folded ?? paragraph).length + 2;
  }
  return kept.join("\n\n").trim();
}

function carryFiles(source: Item, expected: Item, edited: Item): Attachment[] | undefined {
  const [files, before, after] = [filesOf(source), filesOf(expected), filesOf(edited)];
  for (const path of before.keys()) if (!after.has(path)) files.delete(path);
  for (const [path, file] of after) if (!sameBytes(file, before.get(path))) files.set(path, file);
  return source.files && [...files.values()];
}

/** Whether two items of one name can be one: the same text, and no setting or file that says otherwise. */
function canJoin(known: Item, item: Item, block: string): boolean {
  const files = filesOf(known);
  const agrees = (a: Data, b: Data): boolean =>
    Object.keys(b).every((key) => a[key] === undefined || b[key] === undefined || sameData(a[key], b[key]));
  return known.body === item.body &&
    agrees(known.frontmatter, omit(item.frontmatter, ["targets", "name", "description", block])) &&
    agrees(asData(known.frontmatter[block]), asData(item.frontmatter[block])) &&
    (item.files ?? []).every((file) => !files.has(file.path) || sameBytes(file, files.get(file.path)));
}

/** Adds what one tool says of an item that the sources already have. */
function join(known: Item, item: Item, { id, block, feature }: ItemMerge): Partial<Item> {
  const frontmatter = { ...known.frontmatter };
  for (const [key, value] of Object.entries(omit(item.frontmatter, ["targets"]))) {
    if (isData(value) && Object.values(value).some((inner) => inner !== undefined)) {
      frontmatter[key] = { ...value, ...asData(frontmatter[key]) };
    } // A rule's other keys say when it is active, and its identity has settled that.
    else if (!isData(value) && value && (!feature.identity || key === "description")) {
      frontmatter[key] ??= value;
    }
  }
  const { description } = item.frontmatter;
  if (description && description !== frontmatter.description) {
    frontmatter[block] = { description, ...asData(frontmatter[block]) };
  }
  if (!isFor(known, id)) {
    frontmatter.targets = [...frontmatter.targets!, id];
  }
  return { frontmatter, files: known.files && [...new Map([...filesOf(known), ...filesOf(item)]).values()] };
}
