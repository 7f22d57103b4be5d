import { isPlainPath } from "../base/paths.ts";
import type { Notes } from "../features/adapter.ts";
import { isFor } from "../features/audience.ts";
import type { Item } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import type { Binding } from "./emit.ts";
import type { Source } from "./sources.ts";

/** The part of a feature's sources that is for one tool. */
export function select({ job, at, adapter }: Binding, source: Source, notes: Notes): Source {
  const feature = FEATURES[job.feature];
  if (feature.kind === "document") return source;
  const items = (source as Item[] ?? []).filter((item) => isFor(item, at.id, adapter.answersTo));
  const chosen = items.some(standsIn) ? withStandIns(items) : items;
  return feature.select?.(chosen, at, notes) ?? chosen;
}

function standsIn({ frontmatter: { replaces } }: Item): boolean {
  return typeof replaces === "string" && isPlainPath(replaces);
}

function withStandIns(items: readonly Item[]): Item[] {
  const byName = new Map(items.filter((item) => !standsIn(item)).map((item) => [item.name, item]));
  for (const { frontmatter: { replaces, ...frontmatter }, ...item } of items.filter(standsIn)) {
    byName.set(replaces as string, { ...item, frontmatter, name: replaces as string });
  }
  return [...byName.values()];
}
