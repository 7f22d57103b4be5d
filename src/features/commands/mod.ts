import * as v from "valibot";
import type { Frontmatter, Item, ItemFeature } from "../feature.ts";
import { names, text } from "../fields.ts";
import { words } from "../name-lists.ts";
import { misplacedKeys } from "../slips.ts";

/** A slash command. Its body may hold `$ARGUMENTS` and `` !`shell` ``. */
export type Command = Item<Frontmatter & { description?: string }>;

const BLOCK_KEYS = words("allowed-tools argument-hint model disable-model-invocation agent tools");

export const commands: ItemFeature<Command> = {
  kind: "items",
  schema: v.looseObject({ targets: v.optional(names), description: v.optional(text) }),
  review: (frontmatter) => misplacedKeys(frontmatter, BLOCK_KEYS),
};
