import {
  asData,
  asText,
  type Declared,
  EVERYTHING,
  expandBraces,
  globsIn,
  nonEmpty,
  onDemand,
  pick,
  type RuleDialect,
} from "../kit.ts";
import { RULE_DIALECT } from "../cursor/rules.ts";
import { inSubprojects } from "../qoder/subprojects.ts";

const dialect: RuleDialect = {
  // Its frontmatter is read and written as Cursor's is.
  ...RULE_DIALECT,
  keys: ["alwaysApply", "description", "globs", "scene"],
  write({ frontmatter }, { when, globs }) {
    const { alwaysApply = when === "always", scene } = asData(frontmatter.trae);
    const isLimited = when === "globs" && !alwaysApply;
    return {
      alwaysApply,
      // A description would let the agent pull in a rule that only the user should attach.
      description: when === "manual" ? undefined : frontmatter.description || undefined,
      scene,
      // It splits at every comma, even inside braces.
      globs: isLimited ? globs.flatMap((glob) => expandBraces(glob)).join() : undefined,
    };
  },
  read(header) {
    const description = asText(header.description);
    const globs = header.alwaysApply === true ? [EVERYTHING] : globsIn(header.globs) ?? [];
    const activation = globs.length > 0 ? undefined : onDemand(description);
    return { description, globs, activation, trae: nonEmpty(pick(header, ["scene"])) };
  },
};

const unchanged = (glob: string): string => glob;

export const rules: Declared<"rules"> = {
  global: false,
  folder: "{dir}/rules",
  dialect,
  adapter: (at, declared) => inSubprojects(at, declared, { inward: unchanged, outward: unchanged }),
};
