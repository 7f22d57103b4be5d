import { asData, asText, type Data, defined, nonEmpty, omit, pick } from "../../base/data.ts";
import type { Naming } from "../file-names.ts";
import { EVERYTHING, isUniversal } from "./activation.ts";
import { globsIn } from "./globs.ts";
import type { RuleDialect, RuleLayout } from "./layout.ts";
import type { Rule } from "./mod.ts";

const TRIGGERS = { always: "always_on", globs: "always_on", requested: "model_decision", manual: "manual" };

/** These tools read one flat folder, with names in lowercase words. */
const TRIGGER_NAMING: Naming<Rule> = {
  joinsFolders: true,
  stem: (_rule, name) =>
    name.replace(/(\p{Ll})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll})/gu, "$& ").toLowerCase()
      .match(/\d+|[\p{L}\p{M}]+/gu)?.join("-") ?? "rule",
};

/** Rule files with a `trigger`, as the tools that descend from Windsurf have them. */
export function triggerRules(block: string): Pick<RuleLayout, "naming" | "dialect"> {
  const dialect: RuleDialect = {
    expresses: ["globs", "requested", "manual"],
    write({ frontmatter }, { when, globs }) {
      const own = asData(frontmatter[block]);
      const ownGlobs = nonEmpty(globsIn(own.globs));
      const patterns = ownGlobs ?? globs;
      const isLimited = patterns.length > 0 && !patterns.some(isUniversal);
      const trigger = own.trigger ?? (isLimited ? "glob" : TRIGGERS[when]);
      const header: Data = { ...pick(own, ["trigger", "description"]), ...omit(own, ["globs"]) };
      if (own.globs !== undefined) header.globs = ownGlobs?.join();
      header.trigger = trigger;
      if (trigger === "glob") header.globs = nonEmpty(patterns)?.join();
      if (trigger === TRIGGERS.requested) header.description = frontmatter.description ?? own.description;
      return header;
    },
    read({ trigger, description, globs: patterns, ...rest }) {
      const globs = nonEmpty(globsIn(patterns));
      const activation = (["requested", "manual"] as const).find((when) => TRIGGERS[when] === trigger);
      const isLimited = trigger === "glob" || (trigger === undefined && globs);
      const matched = isLimited ? globs ?? [] : [EVERYTHING];
      return {
        description: asText(description),
        globs: activation ? [] : matched,
        activation,
        [block]: nonEmpty(defined({ trigger, globs, ...rest })),
      };
    },
  };
  return { naming: TRIGGER_NAMING, dialect };
}
