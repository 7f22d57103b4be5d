import * as v from "valibot";
import { type Data, isData } from "../../base/data.ts";
import { nameOf } from "../../base/paths.ts";
import type { Frontmatter, Item, ItemFeature } from "../feature.ts";
import { names, text } from "../fields.ts";
import { shapesSchema } from "../shape.ts";
import { words } from "../name-lists.ts";
import { misplacedKeys } from "../slips.ts";
import { readAttachments, SKILL_FILE } from "./attachments.ts";

export interface SkillFrontmatter extends Frontmatter {
  name?: string;
  description?: string;
}

export type Skill = Item<SkillFrontmatter>;

/** `true` keeps the model from starting a skill by itself. */
export const MANUAL_ONLY = "disable-model-invocation";
/** `false` hides a skill from the user's menu. */
export const USER_INVOCABLE = "user-invocable";
/** In a tool's block, `true` makes the skill a scheduled task of that tool alone. */
export const SCHEDULED = "scheduled-task";

export const PACKAGING = ["license", "compatibility", "metadata"];
export const DESCRIPTION_LIMIT = 1024;

/** Top-level keys that reach each tool that documents them. */
export const STANDARD_KEYS = words(
  "allowed-tools disallowed-tools argument-hint arguments when_to_use paths context agent effort",
);

/** A model's name is one tool's, and hooks run code, so an installed skill brings neither by itself. */
const BLOCK_KEYS = ["model", "hooks"];

export const flag: v.GenericSchema<unknown, boolean> = v.union([
  v.boolean(),
  v.pipe(
    text,
    v.regex(/^(?:true|yes|on|1|false|no|off|0)$/i, "Use true or false"),
    v.transform((word) => /^(?:true|yes|on|1)$/i.test(word)),
  ),
]);

/** What a flag says, in any spelling that tools accept. */
export function readFlag(value: unknown): boolean | undefined {
  const { success, output } = v.safeParse(flag, value);
  return success ? output : undefined;
}

/** The first paragraph that is not a heading. */
function openingOf(body: string): string | undefined {
  const prose = body.replace(/^ {0,3}#{1,6}(?:[ \t].*)?$/gm, "").trim();
  const paragraph = prose.split(/\n[ \t]*\n/, 1)[0].slice(0, DESCRIPTION_LIMIT);
  return paragraph.split("\n").map((line) => line.trim()).join(" ") || undefined;
}

/** Most tools skip a skill that lacks a name or a description, so both are derived. */
export function completed(skill: Skill): Skill {
  const { name, description } = skill.frontmatter;
  if (name && description !== undefined) return skill;
  const title = name || nameOf(skill.name);
  const summary = description ?? openingOf(skill.body) ?? title;
  return { ...skill, frontmatter: { ...skill.frontmatter, name: title, description: summary } };
}

function isScheduledElsewhere(frontmatter: Data, block: string): boolean {
  let found = false;
  for (const key in frontmatter) {
    const value = frontmatter[key];
    if (key === "metadata" || !isData(value) || value[SCHEDULED] !== true) continue;
    if (key === block) return false;
    found = true;
  }
  return found;
}

export const skills: ItemFeature<Skill> = {
  kind: "items",
  schema: v.looseObject({
    name: v.optional(text),
    description: v.optional(text),
    targets: v.optional(names),
    output: shapesSchema,
    [MANUAL_ONLY]: v.optional(flag),
    [USER_INVOCABLE]: v.optional(flag),
    license: v.optional(text),
    compatibility: v.optional(v.unknown()),
    metadata: v.optional(v.unknown()),
  }),
  folder: { main: SKILL_FILE, attachments: readAttachments },
  review: (frontmatter) => misplacedKeys(frontmatter, BLOCK_KEYS),
  prepare: (items) => items.map(completed),
  select: (items, at) => items.filter(({ frontmatter }) => !isScheduledElsewhere(frontmatter, at.block)),
};
