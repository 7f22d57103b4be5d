import * as v from "valibot";
import type { Frontmatter, Item, ItemFeature } from "../feature.ts";
import { names, text } from "../fields.ts";
import { shapesSchema } from "../shape.ts";
import { nameFiles } from "../file-names.ts";
import { words } from "../name-lists.ts";
import { misplacedKeys } from "../slips.ts";

/** An agent to delegate to. Its body is its system prompt, and `prepare` gives each one a `name`. */
export type Subagent = Item<Frontmatter & { name: string; description?: string }>;

/** A file that documents the agents: a README, or a file in a subfolder, with no frontmatter. */
export function isDocumentation({ name, frontmatter }: Pick<Item, "name" | "frontmatter">): boolean {
  return Object.keys(frontmatter).length === 0 && /\/|^readme$/i.test(name);
}

const LIMITS = words(`
  tools disallowedTools allowed-tools enabled_tools disabled_tools groups allowedMcpServers
  permission permissions readonly sandbox_mode`);
const BLOCK_KEYS = [
  ...LIMITS.filter((key) => key !== "tools"),
  ...words("model permissionMode maxTurns skills mcpServers hooks"),
];

const TOOLS_EXPECTED = "must be a list of tools, as in [Read, Grep]";

export const subagents: ItemFeature<Subagent> = {
  kind: "items",
  schema: v.looseObject({
    targets: v.optional(names),
    output: shapesSchema,
    name: v.optional(text),
    description: v.optional(text),
    tools: v.optional(v.union([v.array(v.string(TOOLS_EXPECTED)), v.string()], TOOLS_EXPECTED)),
  }),
  limits: LIMITS,
  review: (frontmatter) => misplacedKeys(frontmatter, BLOCK_KEYS),
  prepare(items, _settings, notes) {
    const agents = items.filter((item) => !isDocumentation(item));
    if (agents.every(({ frontmatter }) => frontmatter.name)) return agents;
    return nameFiles(agents, {}, notes).map(({ item, stem }) =>
      item.frontmatter.name ? item : { ...item, frontmatter: { ...item.frontmatter, name: stem } }
    );
  },
};
