// Takes in an item that has no base. Nothing tells which side changed, so whatever differs is kept twice.
import { asData, type Data, defined, isData, omit, sameData } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import type { Notes } from "../../features/adapter.ts";
import { isFor, targetsWith } from "../../features/audience.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import { isScopeLabel } from "../../features/rules/scope-labels.ts";
import { filesOf, type ItemEditor, sameBytes } from "./items.ts";

export interface Adoption {
  feature: ItemFeature<Item>;
  editor: ItemEditor;
  /** The existing items, by `ItemFeature.identity`. */
  byIdentity: ReadonlyMap<string, Item>;
  /** The tool's id and the key of its block. */
  id: string;
  block: string;
  notes: Notes;
}

/** What would be written to the item's file. */
export interface Competition {
  /** The sources that generate it. */
  rivals: readonly Item[];
  /** The ids of the tools that it is generated for. */
  readers: readonly string[];
  /** It was written anew over what the rivals made. */
  isRewrite?: boolean;
}

/** Gives the sources that hold the item's text from now on. */
export function adoptItem(adoption: Adoption, found: Item, competition: Competition): Item[] {
  const { feature, editor, byIdentity, id } = adoption;
  const isKnown = (item: Item): Item | undefined =>
    feature.identity && byIdentity.get(feature.identity(item));
  const mayBeFolded = found.frontmatter.root && !isKnown(found);
  const candidates = mayBeFolded
    ? [...editor.existing.filter((other) => isFor(other, id)), ...competition.rivals]
    : [];
  const { rest, folded } = unfold(found.body, candidates);
  if (rest === "" && folded.length > 0) return folded;

  const item = { ...found, body: rest };
  const { name, twin = isKnown(item) } = placeFor(adoption, item);
  if (twin) {
    editor.revise(twin, joined(editor.latest(twin), item, adoption));
    return [twin, ...folded];
  }
  const added = besideRivals(adoption, item, name, competition);
  editor.add(added);
  return [added, ...folded];
}

/** A free name for the item, or the namesake that it is one with. */
function placeFor({ feature, editor, id, block }: Adoption, item: Item): { name: string; twin?: Item } {
  let { name } = item;
  for (let attempt = 1; editor.named(name); attempt++) {
    const namesake = editor.named(name)!;
    if (!feature.identity && canJoin(namesake, item, block)) return { name, twin: namesake };
    name = `${item.name}-${id}${attempt > 1 ? `-${attempt}` : ""}`;
  }
  return { name };
}

/** Where the sources have another version, each tool goes on reading its own, under the old name. */
function besideRivals(
  { editor, id, notes }: Adoption,
  item: Item,
  name: string,
  competition: Competition,
): Item {
  // A root file is no version of the other rules that would be folded into it.
  const rivals = competition.rivals.filter(({ frontmatter }) => !frontmatter.root === !item.frontmatter.root);
  const namesake = editor.named(item.name);
  const against = namesake ? [namesake] : rivals;
  if (against.length === 0) return item;
  // Unrelated root rules add up instead.
  const replaced = item.frontmatter.root
    ? [...rivals, ...against].find(({ body }) => competition.isRewrite || resembles(item.body, body))
    : namesake;
  const targets = [...new Set([id, ...competition.readers])];
  notes.note(
    "notice",
    `${item.source} conflicts with ${listed(against.map(({ source }) => source))}. ` +
      `Both are kept: the new one is "${name}", for ${listed(targets)} only`,
  );
  return { ...item, name, frontmatter: defined({ ...item.frontmatter, targets, replaces: replaced?.name }) };
}

/** Whether `text` has at least half the lines of `original`, and so is a version of it. */
function resembles(text: string, original: string): boolean {
  const lines = new Set(text.split("\n"));
  const wanted = original.split("\n").filter((line) => line.trim());
  return wanted.filter((line) => lines.has(line)).length * 2 >= wanted.length;
}

/** Takes out of a root file the rules that it holds word for word. */
export function unfold(body: string, rules: readonly Item[]): { rest: string; folded: Item[] } {
  if (rules.length === 0) return { rest: body, folded: [] };
  const paragraphEnd = (text: string, from: number): number => {
    const end = text.indexOf("\n\n", from);
    return end < 0 ? text.length : end;
  };
  const longestFirst = rules.filter((rule) => rule.body).sort((a, b) => b.body.length - a.body.length);
  const byOpening = Map.groupBy(longestFirst, (rule) => rule.body.slice(0, paragraphEnd(rule.body, 0)));
  const kept: string[] = [];
  const folded = new Set<Item>();
  for (let at = 0; at < body.length;) {
    const paragraph = body.slice(at, paragraphEnd(body, at));
    const rule = byOpening.get(paragraph)?.find((rule) =>
      body.startsWith(rule.body, at) && paragraphEnd(body, at + rule.body.length) === at + rule.body.length
    );
    if (rule && isScopeLabel(kept.at(-1) ?? "")) kept.pop();
    if (rule) folded.add(rule);
    else kept.push(paragraph);
    at += (rule?.body ?? paragraph).length + 2;
  }
  return { rest: kept.join("\n\n").trim(), folded: [...folded] };
}

/** Whether two items of one name can be one: the same text, and no setting or file that says otherwise. */
export function canJoin(known: Item, item: Item, block: string): boolean {
  const files = filesOf(known);
  const agrees = (a: Data, b: Data): boolean =>
    Object.keys(b).every((key) => a[key] === undefined || b[key] === undefined || sameData(a[key], b[key]));
  return known.body === item.body &&
    agrees(known.frontmatter, omit(item.frontmatter, ["targets", "name", "description", block])) &&
    agrees(asData(known.frontmatter[block]), asData(item.frontmatter[block])) &&
    (item.files ?? []).every((file) => !files.has(file.path) || sameBytes(file, files.get(file.path)));
}

/** Adds what one tool says of an item that the sources already have. */
export function joined(
  known: Item,
  item: Item,
  { id, block, feature }: Pick<Adoption, "id" | "block" | "feature">,
): Partial<Item> {
  const frontmatter = { ...known.frontmatter };
  for (const [key, value] of Object.entries(omit(item.frontmatter, ["targets"]))) {
    if (isData(value)) {
      if (Object.keys(defined(value)).length > 0) {
        frontmatter[key] = { ...value, ...asData(frontmatter[key]) };
      }
      continue;
    }
    // A rule's other keys say when it is active, and its identity has settled that.
    if (value && (!feature.identity || key === "description")) frontmatter[key] ??= value;
  }
  const { description } = item.frontmatter;
  if (description && description !== frontmatter.description) {
    frontmatter[block] = { description, ...asData(frontmatter[block]) };
  }
  if (!isFor(known, id)) frontmatter.targets = targetsWith(known, id);
  return { frontmatter, files: known.files && [...new Map([...filesOf(item), ...filesOf(known)]).values()] };
}
