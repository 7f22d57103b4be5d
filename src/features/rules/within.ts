import { asStrings, isData, mapValues } from "../../base/data.ts";
import { escapeGlob, globWithin, type PackageScope, pathWithin } from "../package-scope.ts";
import { globBelow } from "./activation.ts";
import { splitGlobs } from "./globs.ts";
import type { Rule } from "./mod.ts";

/** A package's rule, limited to its folder. Its root rule is one more that applies to all of the folder. */
export function ruleWithin(rule: Rule, { folder }: PackageScope): Rule {
  const { root, localRoot, globs = [], agentsmd, replaces } = rule.frontmatter;
  const isWhole = root || localRoot || globs.length === 0;
  const below = agentsmd?.subprojectPath === "auto" ? undefined : agentsmd?.subprojectPath;
  const frontmatter: Rule["frontmatter"] = {
    ...mapValues(rule.frontmatter, (value) => blockWithin(folder, value)),
    replaces: typeof replaces === "string" ? pathWithin(folder, replaces) : undefined,
    root: false,
    localRoot: false,
    globs: isWhole ? [globBelow(escapeGlob(folder))] : globs.map((glob) => globWithin(folder, glob)),
    agentsmd: { ...agentsmd, subprojectPath: below ? pathWithin(folder, below) : folder },
  };
  return { ...rule, frontmatter };
}

/** A tool's block may restate the globs. */
function blockWithin(folder: string, block: unknown): unknown {
  if (!isData(block)) return block;
  return mapValues(block, (value, key) => {
    if (key !== "globs" && key !== "paths") return value;
    const globs = typeof value === "string" ? splitGlobs(value) : asStrings(value);
    return globs.map((glob) => globWithin(folder, glob));
  });
}
