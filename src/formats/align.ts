import { canonical, type Data } from "../base/data.ts";
import type { Entry } from "./syntax.ts";
import { identical, ownValue } from "./values.ts";

/** An entry of the edited collection. `index` is that of the entry in the file which it continues. */
export interface Member {
  index?: number;
  key?: string;
  before?: unknown;
  after?: unknown;
}

/** Equal items are paired wherever they stand; any other takes over a removed one at its place. */
export function alignList(before: readonly unknown[], after: readonly unknown[]): Member[] {
  const waiting = Map.groupBy([...before.keys()].reverse(), (index) => canonical(before[index]));
  const equals = after.map((item) => waiting.get(canonical(item))?.pop());
  const taken = new Set(equals);
  let previous = -1;
  return after.map((item, place) => {
    const index = equals[place] ??
      (previous + 1 < before.length && !taken.has(previous + 1) ? previous + 1 : undefined);
    if (index === undefined) return { after: item };
    previous = index;
    taken.add(index);
    return { index, before: before[index], after: item };
  });
}

/** Entries that the data does not show, such as YAML's `<<` and the reserved keys, stay as they are. */
export function alignMap(entries: readonly Entry[], before: Data, after: Data, ordered: boolean): Member[] {
  const indexes = new Map(entries.map(({ key }, index) => [key!, index]));
  const memberOf = (key: string): Member => ({
    index: indexes.get(key),
    key,
    before: ownValue(before, key),
    after: ownValue(after, key),
  });
  const kept = [...indexes.keys()].map(memberOf).filter((old) =>
    old.after !== undefined || old.before === undefined
  );
  // A key that `<<` brings in needs no entry while its value holds.
  const wanted = Object.keys(after).map(memberOf).filter((member) =>
    member.index !== undefined || !identical(member.before, member.after)
  );
  const sharedKeys = (data: Data, other: Data): string[] =>
    Object.keys(data).filter((key) => indexes.has(key) && Object.hasOwn(other, key));
  if (ordered && !identical(sharedKeys(before, after), sharedKeys(after, before))) {
    return [...kept.filter((member) => member.after === undefined), ...wanted];
  }
  // An object lists its numeric keys first, whatever the file's order, so they are no guide to a new key's place.
  let anchor = -1;
  const added = Map.groupBy(wanted, ({ index, key }) => {
    if (index === undefined) return anchor;
    if (!/^\d+$/.test(key!)) anchor = index;
  });
  return [...added.get(-1) ?? [], ...kept.flatMap((member) => [member, ...added.get(member.index) ?? []])];
}
