import { asData, asList, asStrings, canonical, type Data, isData, omit } from "../../base/data.ts";
import type { Collection, Member } from "../../features/artifact.ts";
import { fingerprint } from "../state/record.ts";

// The maps and lists of a shared file, taken apart into members and put together again.

export type ContainerKind = "map" | "list";

export interface Placed extends Member {
  /** For a list item, the readable text from which its key is made. */
  name?: string;
  /** The index of the group that the entry stood in, or for a new entry the negative of its place in the patch. */
  group?: number;
}

const REPEAT = "\n#";

export function kindOf(value: unknown): ContainerKind | undefined {
  if (Array.isArray(value)) return "list";
  return isData(value) ? "map" : undefined;
}

/** The key of the list item with this name. */
export function itemKey(name: string): string {
  const repeat = name.lastIndexOf(REPEAT);
  return repeat < 0 ? fingerprint(name) : fingerprint(name.slice(0, repeat)) + name.slice(repeat + 1);
}

export function membersOf(container: unknown, collection: Collection | undefined): Placed[] {
  if (!Array.isArray(container)) {
    return Object.entries(container as Data).map(([key, value]) => ({ key, value }));
  }
  const seen = new Map<string, number>();
  return container.flatMap((item, group) =>
    ungroup(item, collection?.groupKey).map((value) => {
      const identity = collection?.identify?.(value) ?? canonical(value);
      const repeats = seen.get(identity) ?? 0;
      seen.set(identity, repeats + 1);
      const name = repeats > 0 ? identity + REPEAT + repeats : identity;
      return { key: itemKey(name), name, value, group };
    })
  );
}

/** Each inner item of a group, as a group that holds it alone. */
function ungroup(item: unknown, groupKey: Collection["groupKey"]): unknown[] {
  const keys = innerLists(item, groupKey);
  const emptied = { ...asData(item), ...Object.fromEntries(keys.map((key) => [key, []])) };
  const alone = keys.flatMap((key) => asList(asData(item)[key]).map((one) => ({ ...emptied, [key]: [one] })));
  return alone.length > 0 ? alone : [item];
}

/** The keys of a group's inner lists. None for an item that is no group. */
function innerLists(item: unknown, groupKey: Collection["groupKey"]): string[] {
  const keys = asStrings(groupKey);
  return keys.some((key) => Array.isArray(asData(item)[key])) ? keys : [];
}

/** Entries keep their places. A new one of ours goes before the next of ours that is there, or else last. */
export function inPlace(
  before: readonly Member[],
  foreign: Member[],
  ours: Member[],
  interleaves: boolean,
): Member[] {
  const known = new Set(before.map(({ key }) => key));
  const runs = new Map(foreign.map((member) => [member.key, [member]]));
  let pending: Member[] = [];
  for (const member of ours) {
    if (!known.has(member.key)) {
      pending.push(member);
    } else if (interleaves) {
      runs.set(member.key, [...pending, member]);
      pending = [];
    } else {
      runs.set(member.key, [member]);
    }
  }
  return [...before.flatMap(({ key }) => runs.get(key) ?? []), ...pending];
}

/** Joins neighbours that share a group's own keys, unless the file or the patch had them in different groups. */
export function regroup(members: readonly Placed[], groupKey: Collection["groupKey"]): unknown[] {
  if (!groupKey) return members.map(({ value }) => value);
  const groups: unknown[] = [];
  let open: { head: string; lists: Record<string, unknown[]>; from: Map<boolean, number> } | undefined;
  for (const { value, group = 0 } of members) {
    const keys = innerLists(value, groupKey);
    const head = canonical(omit(asData(value), keys));
    if (keys.length === 0) {
      groups.push(value);
      open = undefined;
      continue;
    }
    const isNew = group < 0;
    if (open?.head !== head || (open.from.get(isNew) ?? group) !== group) {
      open = { head, lists: Object.fromEntries(keys.map((key) => [key, []])), from: new Map() };
      groups.push({ ...value as Data, ...open.lists });
    }
    for (const key of keys) open.lists[key].push(...asList(asData(value)[key]));
    open.from.set(isNew, group);
  }
  return groups;
}
