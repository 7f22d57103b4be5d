import {
  asData,
  asText,
  type Data,
  type Declared,
  EVERYTHING,
  globsIn,
  invert,
  isUniversal,
  nonEmpty,
  type RuleDialect,
} from "../kit.ts";
import { inSubprojects } from "./subprojects.ts";

const TRIGGERS = { always: "always_on", globs: "glob", requested: "model_decision", manual: "manual" };

function whenOf({ trigger, alwaysApply }: Data, hasGlobs: boolean): string {
  if (typeof trigger === "string") return invert(TRIGGERS)[trigger] ?? "always";
  if (alwaysApply === true) return "always";
  if (hasGlobs) return "globs";
  return alwaysApply === false ? "manual" : "always";
}

const dialect: RuleDialect = {
  expresses: ["globs", "requested", "manual"],
  keys: ["trigger", "glob", "description", "alwaysApply", "paths"],
  write({ name, frontmatter }, { when, globs }) {
    const own = asData(frontmatter.qoder);
    const ownGlobs = nonEmpty(globsIn(own.glob));
    const trigger = own.trigger ?? TRIGGERS[ownGlobs ? "globs" : when];
    return {
      trigger,
      glob: trigger === TRIGGERS.globs ? ownGlobs ?? globs : undefined,
      description: frontmatter.description || (trigger === TRIGGERS.requested ? name : undefined),
    };
  },
  read(header) {
    const globs = globsIn(header.glob ?? header.paths) ?? [];
    const when = whenOf(header, globs.length > 0);
    const description = asText(header.description);
    if (when === "requested" || when === "manual") return { description, globs: [], activation: when };
    return { description, globs: when === "globs" ? globs : [EVERYTHING] };
  },
};

export const rules: Declared<"rules"> = {
  root: "AGENTS.md",
  personal: ["AGENTS.local.md"],
  folder: "{dir}/rules",
  dialect,
  styles: { folder: "{dir}/output-styles" },
  // A subproject's globs start in its own folder.
  adapter: (at, declared) =>
    inSubprojects(at, declared, {
      inward: (glob, subproject) => isUniversal(glob) ? glob : glob.slice(subproject.length + 1),
      outward: (glob, subproject) => `${subproject}/${glob}`,
    }),
};
