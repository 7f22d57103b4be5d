import { asData, asText } from "../../base/data.ts";
import { nameOf } from "../../base/paths.ts";
import { findTarget } from "../../engine/names.ts";
import { words } from "../../features/name-lists.ts";
import { completed, type Skill } from "../../features/skills/mod.ts";
import { descriptionViolation, nameMismatch, nameViolation } from "../../features/skills/standard.ts";
import type { Slip } from "../../features/slips.ts";
import type { Checkup } from "./checkup.ts";
import type { SourceFile } from "./sources.ts";

export function checkSkill(checkup: Checkup, { item, data }: SourceFile): Slip[] {
  const folder = nameOf(asText(data.replaces) ?? item!.name);
  const skill = completed({ ...item as Skill, name: folder });
  return [...checkName(checkup, skill), ...checkDescriptions(skill)];
}

function checkName({ project }: Checkup, skill: Skill): Slip[] {
  const { name = "", targets = ["*"] } = skill.frontmatter;
  const slip = (
    reason: string,
    hint: string,
  ): Slip[] => [{ code: "skill-name", path: ["name"], reason, hint }];
  const violation = nameViolation(name) ?? nameMismatch(skill);
  if (violation) {
    const plain = skill.name.toLowerCase().match(/[a-z\d]+/g)?.join("-").slice(0, 64) ?? "my-skill";
    return slip(
      `Some tools skip the skill "${name}": ${violation}`,
      `Give the skill and its folder one name, such as "${plain}"`,
    );
  }
  const rival = project?.jobs.find(({ target, feature }) =>
    feature === "skills" && words(target.skills?.builtIn).includes(name) &&
    (targets.includes("*") || targets.includes(target.id))
  );
  if (!rival) return [];
  return slip(
    `${rival.target.name} has a skill "${name}" of its own, and skips this one`,
    "Rename the skill and its folder",
  );
}

/** The shared one, and each that a tool's block puts in its place. */
function checkDescriptions({ frontmatter }: Skill): Slip[] {
  const blocks = Object.keys(frontmatter).filter((key) => findTarget(key)).map((key) => [key]);
  return [[], ...blocks].flatMap((above) => {
    const { description } = above.length > 0 ? asData(frontmatter[above[0]]) : frontmatter;
    if (typeof description !== "string") return [];
    const violation = descriptionViolation(description);
    if (!violation) return [];
    return {
      code: "skill-description",
      path: [...above, "description"],
      reason: `Some tools skip the skill "${frontmatter.name}": ${violation}`,
      hint: `It has ${description.length}. Say briefly what the skill does and when to use it`,
    };
  });
}
