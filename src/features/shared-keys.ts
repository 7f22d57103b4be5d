import { asData, nonEmpty, pick } from "../base/data.ts";
import type { Adapter, Notes } from "./adapter.ts";
import type { Item } from "./feature.ts";
import { type Words, words } from "./name-lists.ts";
import { withFrontmatter } from "./origins.ts";
import { blockOf, reportLeftOut } from "./prompt-files.ts";

/** How one tool takes the standard keys at the top level of a skill or a command. */
export interface KeySharing {
  block?: string;
  /** Fields with a standard name that mean something else to it. Only its own block sets them. */
  unshared?: Words;
}

/** The items with each of these keys that the tool documents in its block. Any other is reported. */
export function withSharedKeys<T extends Item>(
  items: T[],
  keys: readonly string[],
  { block, unshared, fields = [] }: KeySharing & Pick<Adapter<"skills">, "fields"> & { block: string },
  notes: Notes,
): T[] {
  const setIn = ({ frontmatter }: T): string[] => keys.filter((key) => (frontmatter[key] ?? null) !== null);
  if (!items.some((item) => setIn(item).length > 0)) return items;
  const isTaken = (key: string): boolean => fields.includes(key) && !words(unshared).includes(key);
  const leftOut = (item: T): string[] =>
    setIn(item).filter((key) => !isTaken(key) && !(key in asData(item.frontmatter[block])));
  reportLeftOut(items, leftOut, notes);
  return items.map((item) => {
    const taken = nonEmpty(pick(item.frontmatter, setIn(item).filter(isTaken)));
    if (!taken) return item;
    return withFrontmatter(item, { ...item.frontmatter, [block]: { ...taken, ...blockOf(item, block) } });
  });
}
