import { unique } from "../../base/data.ts";
import type { Rule, RuleFrontmatter } from "./mod.ts";
import { subfolderOf } from "./subfolders.ts";

/** With `requested` the agent decides from the description. With `manual` the user attaches the rule. */
export type When = "always" | "globs" | "requested" | "manual";

/** When a rule is active: the one idea behind every tool's frontmatter. */
export interface Activation {
  when: When;
  /** As authored, so an always-on rule may have one that matches everything. None for an on-demand rule. */
  globs: string[];
  /** The subproject that it is for. Only tools with nested files can limit it to that. */
  folder?: string;
}

export const EVERYTHING = "**/*";

/** The two spellings that a tool's "always" setting stands for. */
export function isUniversal(glob: string): boolean {
  return glob === EVERYTHING || glob === "*";
}

export function globBelow(folder: string): string {
  return `${folder}/${EVERYTHING}`;
}

export function activationOf({ frontmatter }: Rule): Activation {
  const { root, localRoot, activation, description, globs = [], agentsmd } = frontmatter;
  if (root || localRoot) return { when: "always", globs };
  const folder = agentsmd?.subprojectPath ? subfolderOf(agentsmd.subprojectPath) || undefined : undefined;
  if (activation) return { when: description ? activation : "manual", globs: [], folder };
  const isLimited = globs.length > 0 && !globs.some((glob) => isUniversal(glob) || glob === "**");
  return { when: isLimited ? "globs" : "always", globs, folder };
}

/** The `activation` of a rule that a tool loads only on demand. */
export function onDemand(description: string | undefined): RuleFrontmatter["activation"] {
  return description ? "requested" : "manual";
}

/** Equal for rules that are active at the same times. A root rule is one more that is always on. */
export function scopeOf(rule: Rule): string {
  if (rule.frontmatter.localRoot) return "personal";
  const { when, globs, folder } = activationOf(rule);
  const below = when === "always" && folder ? [globBelow(folder)] : undefined;
  const limits = when === "globs" ? globs : below;
  return limits ? JSON.stringify(unique(limits.map((glob) => glob.replace(/\*\*\/\*$/, "**"))).sort()) : when;
}
