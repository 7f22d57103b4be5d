import { foldName, nameOf } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import type { Notes } from "./adapter.ts";
import type { Item } from "./feature.ts";

/** How a tool names its files or entries. */
export interface Naming<T extends Item = Item> {
  /** The tool reads subfolders. Otherwise a nested item goes by its last name, unless that is taken. */
  nests?: boolean;
  /** Every nested item is named with its folders, as in `ops-deploy`. */
  joinsFolders?: boolean;
  /** The tool's spelling of a name, or the name that the item asks for. */
  stem?(item: T, name: string): string;
  /** Stems that something else holds, and the word added to an item that would take one. */
  reserved?: { stems: readonly string[]; ending: string };
}

export interface Named<T extends Item = Item> {
  item: T;
  /** The item's name, nested, flattened or joined, before the tool's spelling. */
  name: string;
  /** No other item has it, in any letter case. */
  stem: string;
}

/** Gives each item a stem of its own, so that none replaces another. */
export function nameFiles<T extends Item>(items: readonly T[], naming: Naming<T>, notes: Notes): Named<T>[] {
  const { nests, joinsFolders, reserved } = naming;
  const called = (item: T, name: string): Named<T> => ({
    item,
    name,
    stem: naming.stem?.(item, name) ?? name,
  });
  const joined = (item: T): Named<T> => called(item, item.name.replaceAll("/", "-"));
  const flat = (item: T): Named<T> => joinsFolders ? joined(item) : called(item, nameOf(item.name));
  let named = items.map((item) => nests ? called(item, item.name) : flat(item));
  if (!nests) {
    const rivals = Map.groupBy(named, ({ stem }) => foldName(stem));
    named = named.map((one) => rivals.get(foldName(one.stem))!.length > 1 ? joined(one.item) : one);
  }

  const held = new Set(reserved?.stems.map(foldName));
  const taken = new Set(held);
  const claims = (stem: string): boolean => taken.size < taken.add(foldName(stem)).size;
  // Top-level items choose first: their names are the ones that were typed.
  const isNested = ({ item }: Named<T>): boolean => item.name.includes("/");
  const displaced = [...named.filter((one) => !isNested(one)), ...named.filter(isNested)]
    .filter(({ stem }) => !claims(stem));
  const counters = new Map<string, number>();
  for (const one of displaced) {
    const base = held.has(foldName(one.stem)) ? `${one.stem}-${reserved!.ending}` : one.stem;
    let number = counters.get(foldName(base)) ?? 1;
    one.stem = base;
    while (!claims(one.stem)) {
      number++;
      one.stem = `${base}-${number}`;
    }
    counters.set(foldName(base), number);
  }
  if (displaced.length > 0) {
    const moves = displaced.map(({ item, stem }) => `${item.source} as "${stem}"`);
    notes.note("notice", `The name is taken, so another is used: ${listed(moves)}`);
  }
  return named;
}

/** Finds the source of an item that a tool's file holds, whose name may have been flattened. */
export function namesakesIn<T extends Item>(sources: readonly T[]): (found: T) => T | undefined {
  const byName = new Map(sources.map((source) => [source.name, source]));
  for (const source of sources) {
    byName.getOrInsert(source.name.replaceAll("/", "-"), source);
    byName.getOrInsert(nameOf(source.name), source);
  }
  return ({ name }) => byName.get(name);
}

/** Lowercase letters and digits, with single hyphens between. */
export function kebabCase(name: string, fallback: string): string {
  return name.toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? fallback;
}

/** A name with a hyphen for each run of anything but letters, digits and these `marks`. */
export function inLetters(name: string, marks: string | undefined): string {
  if (marks === undefined) return name;
  return name.match(new RegExp(`[\\p{L}\\p{N}${RegExp.escape(marks)}]+`, "gu"))?.join("-") ?? name;
}
