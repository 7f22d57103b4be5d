import { item } from "./sources.ts";

export const skill = (name, more) =>
  item(`skills/${name}/SKILL.md`, { name, description: "Releases", ...more }, "Tag it.");

export default {
  "A skill is offered": {
    files: skill("offered-skill"),
    holds: ({ sent }) => sent("offered-skill"),
  },
  "A skill with a space in its name is offered": {
    files: skill("spaced", { name: "Spaced Skill", description: "SPACED_SKILL_MARK" }),
    holds: ({ sent }) => ["SPACED_SKILL_MARK", "Spaced Skill"].some(sent),
  },
  "A manual-only skill is not offered": {
    files: ({ sound }) => skill("manual-skill", { "disable-model-invocation": sound })({ sound: true }),
    holds: ({ sent }) => !sent("manual-skill"),
  },
};
