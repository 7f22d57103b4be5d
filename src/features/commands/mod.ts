import * as v from "valibot";
import type { Frontmatter, Item, ItemFeature } from "../feature.ts";
import { names, text } from "../fields.ts";
import { shapesSchema } from "../shape.ts";
import { words } from "../name-lists.ts";
import { flag, MANUAL_ONLY } from "../skills/mod.ts";
import { misplacedKeys } from "../slips.ts";

/** A slash command. Its body may hold `$ARGUMENTS`, `$ARGUMENTS[0]` and `` !`shell` ``. */
export type Command = Item<Frontmatter & { description?: string }>;

/** Top-level keys that reach each tool that documents them. */
export const STANDARD_KEYS = ["allowed-tools", "argument-hint"];

const BLOCK_KEYS = words("model agent tools");

export const commands: ItemFeature<Command> = {
  kind: "items",
  schema: v.looseObject({
    targets: v.optional(names),
    output: shapesSchema,
    description: v.optional(text),
    [MANUAL_ONLY]: v.optional(flag),
  }),
  review: (frontmatter) => misplacedKeys(frontmatter, BLOCK_KEYS),
};
