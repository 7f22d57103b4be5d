// A document of servers, hooks or permissions, as the entries that can be taken or left one by one.
import { asData, asList, type Data, isData } from "../base/data.ts";
import type { FeatureName } from "../config/features.ts";

/** A server, a hook, a permission, or one of a tool's other settings. */
export interface DocumentEntry {
  /** From the top of the document or of a block. */
  keys: string[];
  value: unknown;
  /** It is an item of the list at `keys`. */
  isItem?: boolean;
}

/** The key that holds a feature's entries, at the top and in each block. There, a block replaces each slot whole. */
export const ENTRY_KEYS: Partial<Record<FeatureName, string>> = {
  mcp: "mcpServers",
  hooks: "hooks",
  permissions: "permission",
};

/** The entries in one slot: a server, an event's hooks, or a category's patterns. */
export function entriesInSlot(feature: FeatureName, slot: string, value: unknown): DocumentEntry[] {
  const keys = [ENTRY_KEYS[feature]!, slot];
  if (feature === "hooks") return asList(value).map((hook) => ({ keys, value: hook, isItem: true }));
  if (feature !== "permissions" || !isData(value)) return [{ keys, value }];
  return Object.entries(value).map(([pattern, action]) => ({ keys: [...keys, pattern], value: action }));
}

/** All that a tool gets from a document. */
export function entriesFor(feature: FeatureName, document: Data, block: string): DocumentEntry[] {
  const key = ENTRY_KEYS[feature]!;
  const { [key]: own, ...settings } = asData(document[block]);
  const slots = Object.entries({ ...asData(document[key]), ...asData(own) });
  return [
    ...slots.flatMap(([slot, value]) => entriesInSlot(feature, slot, value)),
    ...Object.entries(settings).map(([name, value]) => ({ keys: [name], value })),
  ];
}

export function dataOf(entries: readonly DocumentEntry[]): Data {
  const data: Data = {};
  for (const { keys, value, isItem } of entries) {
    let holder = data;
    for (const key of keys.slice(0, -1)) {
      if (!Object.hasOwn(holder, key)) holder[key] = {};
      holder = holder[key] as Data;
    }
    const last = keys.at(-1)!;
    holder[last] = isItem ? [...asList(holder[last]), value] : value;
  }
  return data;
}
