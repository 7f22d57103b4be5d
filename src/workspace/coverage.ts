import { unique } from "../base/data.ts";
import { isWithin } from "../base/paths.ts";
import { activationOf, globBelow } from "../features/rules/activation.ts";
import { folderOfGlobs } from "../features/rules/globs.ts";
import type { Rule } from "../features/rules/mod.ts";
import { escapeGlob, ruleMatcher, withoutDots } from "./globs.ts";
import { ownerFinder, type Package } from "./packages.ts";
import { checkpoint } from "./patience.ts";
import { filesBelow } from "./scan.ts";
import type { Survey } from "./survey.ts";

export interface Coverage {
  /** The sources of the rules that are limited to some files, and match one of this package's. */
  rulesOf: Map<Package, string[]>;
  /** `isWhole` when the rule has no other glob that matches, and so never applies. */
  dead: { source: string; globs: string[]; isWhole: boolean }[];
  /** No scoped rule of several matches anything, as when the rules are kept apart from the code. */
  hasOneCause?: boolean;
}

interface Reach {
  isAlive: boolean;
  hasFolder: boolean;
  packages: Set<Package>;
}

/** The globs that limit a rule; none for one that is always on or on demand. */
export function limitsOf(rule: Rule): string[] {
  const { when, globs, folder } = activationOf(rule);
  if (when === "globs") return globs;
  return when === "always" && folder ? [globBelow(escapeGlob(folder))] : [];
}

export const isExclusion = (glob: string): boolean => glob.startsWith("!");

export async function coverageOf(
  { context, project, scan, packages, rules }: Pick<
    Survey,
    "context" | "project" | "scan" | "packages" | "rules"
  >,
): Promise<Coverage> {
  const coverage: Coverage = { rulesOf: new Map(packages.map((found) => [found, []])), dead: [] };
  // The home folder's rules are for every project, not for this one.
  if (project.global) return coverage;
  const ownerOf = ownerFinder(packages);
  const endingOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
  const byEnding = Map.groupBy(scan.files, endingOf);
  // A glob is relative to each output root.
  const roots = unique([context.cwd, ...project.jobs.map(({ root }) => root)])
    .map((root) => isWithin(context.cwd, root) ? root.slice(context.cwd.length + 1) : undefined);

  const measure = (glob: string): Reach => {
    const matches = ruleMatcher(glob);
    const reach: Reach = {
      isAlive: !matches || roots.includes(undefined),
      hasFolder: false,
      packages: new Set(),
    };
    const candidates = /\*\.\w+$/.test(glob) ? byEnding.get(endingOf(glob)) ?? [] : scan.files;
    for (const root of roots) {
      if (!matches || root === undefined) continue;
      const prefix = root && `${root}/`;
      const folder = (prefix + folderOfGlobs([withoutDots(glob).replace(/\\.*/s, "*")])).replace(/\/$/, "");
      reach.hasFolder ||= filesBelow(scan.files, folder).length > 0;
      for (const file of filesBelow(candidates, folder)) {
        const owner = ownerOf(file);
        if ((reach.isAlive && (!owner || reach.packages.has(owner))) || !matches(file.slice(prefix.length))) {
          continue;
        }
        reach.isAlive = true;
        if (owner) reach.packages.add(owner);
      }
      // What Git ignores was not searched, so a glob that aims there gets the benefit of the doubt.
      reach.isAlive ||= scan.skipped.some((path) =>
        isWithin(path, folder) || matches(path.slice(prefix.length))
      );
    }
    return reach;
  };

  const reaches = new Map<string, Reach>();
  for (const rule of rules) {
    await checkpoint(context);
    const globs = limitsOf(rule).filter((glob) => !isExclusion(glob));
    const found = globs.map((glob) => reaches.getOrInsertComputed(glob, () => measure(glob)));
    for (const owner of unique(found.flatMap(({ packages }) => [...packages]))) {
      coverage.rulesOf.get(owner)!.push(rule.source);
    }
    const isWhole = found.every(({ isAlive }) => !isAlive);
    // Beside a glob that matches, `*.tsx` with no such file yet is foresight. A folder that is gone is not.
    const dead = globs.filter((_, index) => !found[index].isAlive && (isWhole || !found[index].hasFolder));
    if (dead.length > 0) coverage.dead.push({ source: rule.source, globs: dead, isWhole });
  }
  const scoped = rules.filter((rule) => limitsOf(rule).length > 0);
  coverage.hasOneCause = scoped.length > 1 &&
    coverage.dead.filter(({ isWhole }) => isWhole).length === scoped.length;
  return coverage;
}
