import { type Data, isData, mapValues, omit } from "../../base/data.ts";
import { DESCRIPTION_LIMIT, type Skill } from "./mod.ts";

// The forms that the Agent Skills specification asks for.

const TOOLS = "allowed-tools";

function asScalar(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  return typeof value === "string" ? value : JSON.stringify(value);
}

function stringValues(data: Data): Record<string, string> {
  return mapValues(omit(data, Object.keys(data).filter((key) => data[key] === null)), asScalar);
}

export function joinTools(frontmatter: Data): void {
  const tools = frontmatter[TOOLS];
  if (Array.isArray(tools)) frontmatter[TOOLS] = tools.join(" ") || undefined;
}

/** A space inside parentheses, as in `Bash(git add:*)`, belongs to the entry. */
export function splitTools(frontmatter: Data): void {
  const tools = frontmatter[TOOLS];
  if (typeof tools === "string") frontmatter[TOOLS] = tools.match(/(?:[^\s(]|\([^()]*\)|\()+/g) ?? undefined;
}

export function flattenCompatibility(frontmatter: Data): void {
  const { compatibility } = frontmatter;
  if (!isData(compatibility) && compatibility !== "") return;
  const pairs = Object.entries(stringValues(compatibility || {}));
  frontmatter.compatibility = pairs.map(([key, value]) => `${key}: ${value}`).join(", ") || undefined;
}

/** `compatibility` as text, and `metadata` as a map of texts. */
export function flattenPackaging(frontmatter: Data): void {
  flattenCompatibility(frontmatter);
  if (isData(frontmatter.metadata)) frontmatter.metadata = stringValues(frontmatter.metadata);
}

export function nameMismatch({ name, frontmatter }: Skill): string | undefined {
  return frontmatter.name === name ? undefined : "its name differs from its folder's";
}

export function nameViolation(name: string): string | undefined {
  const isStandard = name.length <= 64 && /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name);
  return isStandard ? undefined : "its name is not 1 to 64 lower-case letters, digits and single hyphens";
}

export function descriptionViolation(description: string): string | undefined {
  const isStandard = description !== "" && description.length <= DESCRIPTION_LIMIT;
  return isStandard ? undefined : `its description is not 1 to ${DESCRIPTION_LIMIT} characters`;
}

/** Why a client that enforces the specification would not load a skill. */
export function standardViolation(skill: Skill): string | undefined {
  const { name = "", description = "" } = skill.frontmatter;
  return nameViolation(name) ?? descriptionViolation(description) ?? nameMismatch(skill);
}
