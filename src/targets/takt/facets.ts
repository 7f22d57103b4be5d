import { blockOf, type Item, placeOf, RulesyncError } from "../kit.ts";

const FACET_NAME = /^(?!.*\.\.)(?!\.$)[\w.-]+$/;

function facetSetting(item: Item, key: "name" | "extends"): string | undefined {
  const value = blockOf(item, "takt")[key];
  if (value === undefined || value === "") return undefined;
  if (typeof value !== "object" && FACET_NAME.test(String(value))) return String(value);
  throw new RulesyncError(`"takt.${key}" cannot be ${JSON.stringify(value)}`, {
    ...placeOf(item, "takt", key),
    hint: 'Use ASCII letters, digits, "_", "-" and single dots',
  });
}

/** The name of an item's facet file: `takt.name`, or else its own name in the letters that Takt allows. */
export function facetStem(item: Item, name: string): string {
  return facetSetting(item, "name") ?? name.replace(/[^\w.-]+|\.{2,}/g, "-");
}

/** A facet is plain Markdown, after a directive that names the facet which it extends. */
export function facetText(item: Item): string {
  const parent = facetSetting(item, "extends");
  return `${(parent ? `{extends:${parent}}\n\n${item.body}` : item.body).trimEnd()}\n`;
}
