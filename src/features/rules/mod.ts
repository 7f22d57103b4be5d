import * as v from "valibot";
import { RulesyncError } from "../../base/errors.ts";
import { listed, suggest } from "../../base/words.ts";
import type { Notes, Place, Settings } from "../adapter.ts";
import type { Frontmatter, Item, ItemFeature } from "../feature.ts";
import { names, text } from "../fields.ts";
import { shapesSchema } from "../shape.ts";
import type { Slip } from "../slips.ts";
import { scopeOf } from "./activation.ts";
import { folderOfGlobs, splitGlobs } from "./globs.ts";
import { PASTED_KEYS, restateScope } from "./pasted-keys.ts";
import { SUBFOLDER_HINT, subfolderOf } from "./subfolders.ts";
import { ruleWithin } from "./within.ts";

export interface RuleFrontmatter extends Frontmatter {
  root?: boolean;
  localRoot?: boolean;
  description?: string;
  globs?: string[];
  activation?: "requested" | "manual";
  agentsmd?: { subprojectPath?: string };
}

export type Rule = Item<RuleFrontmatter>;

const AUTO = "auto";
const OPTIONS: Record<string, readonly unknown[]> = {
  includeRoot: [true, false],
  includeLocalRoot: [true, false],
  ruleDiscoveryMode: ["none", "explicit"],
};

export const rules: ItemFeature<Rule> = {
  kind: "items",
  schema: v.looseObject({
    root: v.optional(v.boolean()),
    localRoot: v.optional(v.boolean()),
    targets: v.optional(names),
    output: shapesSchema,
    description: v.optional(text),
    globs: v.optional(v.union([v.array(text), v.pipe(v.string(), v.transform(splitGlobs))])),
    activation: v.optional(v.picklist(["requested", "manual"])),
    agentsmd: v.optional(v.looseObject({
      subprojectPath: v.nullish(
        v.pipe(text, v.check((path) => subfolderOf(path) !== undefined, SUBFOLDER_HINT)),
      ),
    })),
  }),
  otherEnding: ".mdc",
  restate: restateScope,
  review,
  prepare: (items, settings, notes) => items.map((rule) => withSubproject(rule, settings, notes)),
  identity: (rule) => `${scopeOf(rule)}\n${rule.body}`,
  within: ruleWithin,
  personal: {
    is: ({ name, frontmatter }) => Boolean(frontmatter.localRoot) || name.endsWith(".local"),
    make: (rule) => ({ ...rule, frontmatter: { ...rule.frontmatter, localRoot: true } }),
  },
  select,
};

function review(frontmatter: RuleFrontmatter): Slip[] {
  const slips: Slip[] = PASTED_KEYS.filter((key) => key in frontmatter).map((key) => ({
    code: "misplaced-key",
    path: [key],
    reason: `"${key}" has no effect here: "globs" and "activation" say when the rule is active`,
    hint: "Keep only those, or move it into the block of its tool",
  }));
  if (frontmatter.activation === "requested" && !frontmatter.description) {
    slips.push({
      code: "missing-description",
      path: ["activation"],
      reason: "Without a description the agent cannot request this rule, so it is manual",
      hint: 'Add a "description"',
    });
  }
  return slips;
}

/** Fills in the folder of a rule that takes it from its globs. */
function withSubproject(rule: Rule, settings: Settings, notes: Notes): Rule {
  const { root, globs, agentsmd } = rule.frontmatter;
  const isAsked = agentsmd?.subprojectPath === AUTO;
  if (!isAsked && !(settings.deriveSubprojectPathFromGlobs && (agentsmd?.subprojectPath ?? null) === null)) {
    return rule;
  }
  const subprojectPath = root ? "" : folderOfGlobs(globs ?? []);
  if (isAsked && !root && !subprojectPath) {
    notes.note(
      "notice",
      `${rule.source}: "auto" needs globs that share one folder, so the rule is not nested`,
    );
  }
  return { ...rule, frontmatter: { ...rule.frontmatter, agentsmd: { ...agentsmd, subprojectPath } } };
}

function select(items: Rule[], at: Place, notes: Notes): Rule[] {
  for (const [key, values] of Object.entries(OPTIONS)) {
    const value = at.options[key];
    if (value === undefined || values.includes(value)) continue;
    throw new RulesyncError(`"targets.${at.id}.rules.${key}" cannot be ${JSON.stringify(value)}`, {
      code: "VALIDATION_FAILED",
      hint: suggest(String(value), values.map(String)),
    });
  }
  const isExcluded = at.options.includeLocalRoot === false;
  if (!isExcluded && !at.global) return items;
  const personal = items.filter(({ frontmatter }) => frontmatter.localRoot).map(({ name }) => name);
  if (!isExcluded && personal.length > 0) {
    notes.note(
      "dropped",
      `A localRoot rule belongs to one project, so these are skipped: ${listed(personal)}`,
    );
  }
  return items.filter(({ frontmatter }) => !frontmatter.localRoot);
}
