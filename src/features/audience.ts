// Which tools an item is for. Its `targets` may hold ids, `*` for every tool, and `!id` to leave one out.
import type { Item } from "./feature.ts";

export const EVERY_TOOL = "*";

export function without(id: string): string {
  return `!${id}`;
}

/** The id that an entry of `targets` speaks of. */
export function idIn(entry: string): string {
  return entry.replace(/^!/, "");
}

/** `aliases` are other ids that select the tool. */
export function isFor(
  { frontmatter: { targets } }: Pick<Item, "frontmatter">,
  id: string,
  aliases: readonly string[] = [],
): boolean {
  if (!targets) return true;
  let isNamed = false;
  let hasOnlyExceptions = targets.length > 0;
  for (const entry of targets) {
    if (entry[0] !== "!") {
      hasOnlyExceptions = false;
      isNamed ||= entry === EVERY_TOOL || entry === id || aliases.includes(entry);
    } else if (idIn(entry) === id) return false;
  }
  return isNamed || hasOnlyExceptions;
}

/** The item's `targets`, with one more tool. */
export function targetsWith({ frontmatter: { targets = [EVERY_TOOL] } }: Item, id: string): string[] {
  const rest = targets.filter((entry) => entry !== without(id));
  if (rest.length === 0 && targets.length > 0) return [EVERY_TOOL];
  return isFor({ frontmatter: { targets: rest } }, id) ? rest : [...rest, id];
}
