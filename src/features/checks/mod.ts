import * as v from "valibot";
import { listed } from "../../base/words.ts";
import type { Notes } from "../adapter.ts";
import type { Frontmatter, Item, ItemFeature } from "../feature.ts";
import { names, text } from "../fields.ts";
import { shapesSchema } from "../shape.ts";
import { reportLeftOut } from "../prompt-files.ts";

const SEVERITIES = ["low", "medium", "high", "critical"] as const;

interface CheckFrontmatter extends Frontmatter {
  description?: string;
  severity?: typeof SEVERITIES[number];
  tools?: string[];
}

export type Check = Item<CheckFrontmatter>;

/** Subfolders may hold drafts and retired files: one there must ask to be used. */
function withoutSubfolders(items: readonly Check[], notes: Notes): Check[] {
  const isUsed = ({ name, frontmatter }: Check): boolean =>
    !name.includes("/") || frontmatter.nested === true;
  const skipped = items.filter((item) => !isUsed(item) && item.frontmatter.nested !== false);
  if (skipped.length > 0) {
    const files = listed(skipped.map(({ source }) => source), 3);
    notes.note(
      "notice",
      `${files}: Skipped in a subfolder. Set "nested" to true to use it, or false to keep it out`,
    );
  }
  return items.filter(isUsed);
}

/** Marks what a tool loads from a subfolder, so that it is generated again. */
function markNested(item: Check): Check {
  return item.name.includes("/") ? { ...item, frontmatter: { ...item.frontmatter, nested: true } } : item;
}

export const checks: ItemFeature<Check> = {
  kind: "items",
  schema: v.looseObject({
    targets: v.optional(names),
    output: shapesSchema,
    description: v.optional(text),
    severity: v.optional(v.picklist(SEVERITIES)),
    tools: v.optional(names),
    nested: v.optional(v.boolean()),
  }),
  adopt: markNested,
  prepare: (items, _settings, notes) => withoutSubfolders(items, notes),
};

/** What a check asks of the reviewer, for a tool that takes nothing but text. */
export function instructionOf({ body, frontmatter }: Check): string {
  return body || frontmatter.description?.trim() || "";
}

/** Hands out each name once: a repeat gets `-2`, `-3` and so on. */
export function distinctNames(reserved: Iterable<string> = []): (name: string) => string {
  const taken = new Set(reserved);
  const repeats = new Map<string, number>();
  return (name) => {
    let free = name;
    while (taken.has(free)) free = `${name}-${repeats.set(name, (repeats.get(name) ?? 1) + 1).get(name)}`;
    taken.add(free);
    return free;
  };
}

/** Names the checks that set a field which the tool lacks. */
export function reportUnused(items: readonly Check[], fields: readonly string[], notes: Notes): void {
  reportLeftOut(items, ({ frontmatter }) => fields.filter((key) => frontmatter[key] !== undefined), notes);
}
