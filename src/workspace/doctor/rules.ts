import { asStrings } from "../../base/data.ts";
import { count, listed } from "../../base/words.ts";
import { packageOf } from "../../engine/layers/layer.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { ruleWithin } from "../../features/rules/within.ts";
import { coverageOf, isExclusion, limitsOf } from "../coverage.ts";
import { matchesNearby } from "../first-match.ts";
import { scanRepository } from "../scan.ts";
import { oversizedOutputs } from "../../engine/placement/size-limits.ts";
import { mayBeOversized } from "../oversized.ts";
import { type Checkup, unlessBroken } from "./checkup.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { slipIn, type SourceFile } from "./sources.ts";

export async function deadGlobs(
  { disk, project, root }: Checkup,
  files: readonly SourceFile[],
): Promise<Diagnostic[]> {
  const scoped = files.filter(({ feature, item, isInstalled }) =>
    feature === "rules" && !isInstalled && limitsOf(item as Rule).length > 0
  );
  if (!project || project.global || scoped.length === 0) return [];
  const rules = scoped.map(({ item, tree }) => {
    const folder = packageOf(tree.layer);
    return folder === undefined ? item as Rule : ruleWithin(item as Rule, project.sources.scopeOf(folder));
  });
  const isAlive = new Map<string, boolean>();
  const isDoubtful = (glob: string): boolean =>
    !isExclusion(glob) &&
    !isAlive.getOrInsertComputed(glob, () => unlessBroken(() => matchesNearby(root, glob)) ?? false);
  if (!rules.some((rule) => limitsOf(rule).some(isDoubtful))) return [];
  const scan = await scanRepository(disk);
  const { dead, hasOneCause } = await coverageOf({
    context: disk.context,
    project,
    scan,
    packages: [],
    rules,
  });
  const byFile = new Map(scoped.map((source) => [source.file, source]));
  return (hasOneCause ? dead.slice(0, 1) : dead).map(({ source: file, globs, isWhole }) => {
    const source = byFile.get(file)!;
    const index = Math.max(asStrings(source.data.globs).indexOf(globs[0]), 0);
    const loss = isWhole ? ", so the rule never applies" : "";
    const rest = hasOneCause ? `, nor the globs of ${count(dead.length - 1, "other rule")}` : loss;
    return slipIn(source, {
      code: "dead-glob",
      path: ["globs", index],
      reason: `No file matches ${listed(globs, 4)}${rest}`,
      hint: hasOneCause
        ? 'If these rules are for other repositories, add "dead-glob" to "doctor.ignore" in the config'
        : "Write it from the project's root, with / between folders, or remove it",
    });
  });
}

/** Each is reported at the longest of the rules in it. */
export function oversizedRules(checkup: Checkup): Diagnostic[] {
  const files = checkup.sources.of("rules");
  const targets = checkup.project?.jobs.map(({ target }) => target) ?? [];
  const plan = mayBeOversized(targets, files.map(({ text }) => text)) ? checkup.plan : undefined;
  const longestFirst = files.toSorted((a, b) => b.text.length - a.text.length);
  return (plan ? oversizedOutputs(plan) : []).flatMap(({ target, paths, sources, excess }) => {
    const source = longestFirst.find(({ file }) => sources.includes(file));
    if (!source) return [];
    const share = sources.length > 1 ? `. This is the longest of its ${sources.length} rules` : "";
    return slipIn(source, {
      code: "over-limit",
      path: [],
      reason: `${target.name} reads only part of ${listed(paths, 3)}: ${excess}${share}`,
      hint: "Shorten the rules, or move a part into a skill",
    });
  });
}
