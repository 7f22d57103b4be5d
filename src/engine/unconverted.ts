import { asData, type Data, isData, omit, sameData } from "../base/data.ts";
import type { Notes } from "../features/adapter.ts";
import type { Item } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import { noteNames } from "../features/notes.ts";
import type { Emission } from "./emit.ts";

// Related tools read each other's blocks, so a key counts as lost only if the files are the same without it.

/** Notes the settings in the source tool's block that a conversion leaves behind. */
export function noteUnconverted(emission: Emission, block: string): void {
  const { job, input } = emission;
  // What a rule's block says is translated into its activation.
  if (!input || job.feature === "rules") return;
  const feature = FEATURES[job.feature];
  const notes: Notes = { note: (kind, message, about) => void emission.notes.push({ kind, message, about }) };
  const lost = feature.kind === "items" ? lostOfItems(emission, block) : lostOfDocument(emission, block);
  noteNames(notes, "dropped", `Not converted from the ${job.feature} of ${block}`, lost);
  if (feature.kind === "document") return;
  const freed = namesSetting(input as Item[], block, lost.filter((key) => feature.limits?.includes(key)));
  noteNames(notes, "widened", `These ${job.feature} lose their limit on tools`, freed, "restriction");
}

/** The names of the items whose block sets one of these limits, and that have no shared one. */
export function namesSetting(items: readonly Item[], block: string, keys: readonly string[]): string[] {
  return items
    .filter(({ frontmatter }) => !frontmatter.tools && keys.some((key) => asData(frontmatter[block])[key]))
    .map(({ name }) => name);
}

function without(data: Data, block: string, key: string): Data {
  return { ...data, [block]: omit(asData(data[block]), [key]) };
}

/** One item stands for all that have a key. */
function lostOfItems({ input, again }: Emission, block: string): string[] {
  const samples = new Map<string, Item>();
  for (const item of input as Item[]) {
    for (const key in asData(item.frontmatter[block])) if (!(key in item.frontmatter)) samples.set(key, item);
  }
  return [...samples].filter(([key, whole]) => {
    const item = { ...whole, files: whole.files && [] };
    return sameData(again([item]), again([{ ...item, frontmatter: without(item.frontmatter, block, key) }]));
  }).map(([key]) => key);
}

function lostOfDocument({ input, again, artifacts }: Emission, block: string): string[] {
  const document = input as Data;
  return Object.entries(asData(document[block]))
    .filter(([key]) => sameData(artifacts, again(without(document, block, key))))
    .flatMap(([key, value]) => isData(value) ? Object.keys(value).map((inner) => `${key}.${inner}`) : key);
}
