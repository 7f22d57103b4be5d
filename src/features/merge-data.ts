// The one three-way merge of data: servers, hooks, permissions, settings and frontmatter all go through it.
import { asData, asList, canonical, type Data, isData, sameData, unique } from "../base/data.ts";

/** One value as it was, as the sources have it, and as the tool's file has it. `undefined` is absent. */
export interface Sides<T = unknown> {
  base: T;
  ours: T;
  theirs: T;
}

/** Decides a value that both sides changed in different ways. */
export type Settle = (sides: Sides, path: readonly string[]) => unknown;

/** Takes each change that only one side made. Maps merge by key, and `settle` decides the rest. */
export function mergeData(sides: Sides, settle: Settle, path: readonly string[] = []): unknown {
  const { base, ours, theirs } = sides;
  if (sameData(base, theirs) || sameData(ours, theirs)) return ours;
  if (isData(ours) && isData(theirs)) return mergeMaps(sides, settle, path);
  return sameData(base, ours) ? theirs : settle(sides, path);
}

export function areMaps({ base, ours, theirs }: Sides): boolean {
  return [base, ours, theirs].every((side) => side === undefined || isData(side));
}

export function areLists({ base, ours, theirs }: Sides): boolean {
  return [base, ours, theirs].every((side) => side === undefined || Array.isArray(side));
}

/** Merges by key, an absent map counting as empty. A map that one side removed goes with its last key. */
export function mergeMaps(sides: Sides, settle: Settle, path: readonly string[]): Data | undefined {
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map(asData);
  const own = (data: Data, key: string): unknown => Object.hasOwn(data, key) ? data[key] : undefined;
  const entries = unique([...Object.keys(ours), ...Object.keys(theirs)]).flatMap((key) => {
    const inner = { base: own(base, key), ours: own(ours, key), theirs: own(theirs, key) };
    const value = mergeData(inner, settle, [...path, key]);
    return value === undefined ? [] : [[key, value]];
  });
  const wasRemoved = sides.ours === undefined || sides.theirs === undefined;
  return entries.length === 0 && wasRemoved ? undefined : Object.fromEntries(entries);
}

export interface MergedList {
  items: unknown[];
  /** Each side put something else in the place of one item. The list holds both. */
  hasRivals: boolean;
}

/** Merges lists item by item. `keyOf` is equal for two versions of one item. */
export function mergeLists(
  sides: Sides,
  settle: Settle,
  path: readonly string[],
  keyOf: (item: unknown) => string = canonical,
): MergedList {
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map((side) => keyed(side, keyOf));
  const settleItem: Settle = (item, below) => settle(item, [...path, ...below]);
  const items = interleaved(ours, theirs)
    .map((key) =>
      mergeData({ base: base.get(key), ours: ours.get(key), theirs: theirs.get(key) }, settleItem)
    )
    .filter((item) => item !== undefined);
  const hasOnly = (side: Keyed, other: Keyed): boolean =>
    side.keys().some((key) => !base.has(key) && !other.has(key));
  const isDroppedByBoth = base.keys().some((key) => !ours.has(key) && !theirs.has(key));
  return { items, hasRivals: isDroppedByBoth && hasOnly(ours, theirs) && hasOnly(theirs, ours) };
}

type Keyed = Map<string, unknown>;

function keyed(list: unknown, keyOf: (item: unknown) => string): Keyed {
  const repeats = new Map<string, number>();
  return new Map(
    asList(list).map((item) => {
      const key = keyOf(item);
      const repeat = repeats.get(key) ?? 0;
      repeats.set(key, repeat + 1);
      return [`${repeat} ${key}`, item];
    }),
  );
}

/** Our keys in order. One that only they have goes before the next key that both have, or else last. */
function interleaved(ours: Keyed, theirs: Keyed): string[] {
  const before = new Map<string, string[]>();
  let waiting: string[] = [];
  for (const key of theirs.keys()) {
    if (ours.has(key)) {
      before.set(key, waiting);
      waiting = [];
    } else waiting.push(key);
  }
  return [...ours.keys().flatMap((key) => [...before.get(key) ?? [], key]), ...waiting];
}

/** `authored`, changed as `now` changes `was`. What the tool does not show, or spells its own way, stays. */
export function carryData(authored: Data, was: Data, now: Data): Data {
  return asData(mergeData({ base: was, ours: authored, theirs: now }, takeEdit));
}

const takeEdit: Settle = (sides, path) => {
  if (areMaps(sides)) return mergeMaps(sides, takeEdit, path);
  const { base, ours, theirs } = sides;
  if (!Array.isArray(base) || !Array.isArray(ours) || !Array.isArray(theirs)) return theirs;
  if (ours.length !== base.length) return theirs;
  const authored = new Set(ours);
  const spellings = new Map(base.map((item, index) => [item, ours[index]]));
  return theirs.map((item) => authored.has(item) ? item : spellings.get(item) ?? item);
};
