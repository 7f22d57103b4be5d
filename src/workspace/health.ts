import { unique } from "../base/data.ts";
import { count } from "../base/words.ts";
import type { ProjectOptions } from "../engine/project.ts";
import { analyzeSurvey, codePackages } from "./analyze.ts";
import { limitsOf } from "./coverage.ts";
import { diagnose } from "./doctor/mod.ts";
import { findDrift } from "./drift.ts";
import { checkpoint } from "./patience.ts";
import type { Finding, Health, Scorecard } from "./shapes.ts";
import type { Survey } from "./survey.ts";

type Check = Scorecard["checks"][number];

/** Earns its weight by the share of `total` that is sound. With nothing to judge, it does not apply. */
function share(id: string, weight: number, faulty: number, total: number, what: string): Check[] {
  if (total === 0) return [];
  const sound = Math.max(total - faulty, 0);
  return [{ id, weight, points: Math.floor(weight * sound / total), detail: `${sound} of ${total} ${what}` }];
}

function setupCheck({ plan }: Survey, { errors, warnings }: { errors: number; warnings: number }): Check {
  const check = { id: "setup", weight: 20 };
  if (!plan) return { ...check, points: 0, detail: "There are no sources: run rulesync init" };
  const detail = `doctor finds ${count(errors, "error")} and ${count(warnings, "warning")}`;
  if (errors > 0) return { ...check, points: 0, detail };
  return { ...check, points: warnings > 0 ? 10 : 20, detail };
}

function allOrNothing(id: Check["id"], weight: number, faults: number, noun: string, ending = ""): Check {
  return { id, weight, points: faults > 0 ? 0 : weight, detail: count(faults, noun) + ending };
}

export async function checkHealth(
  survey: Survey,
  lockDrift: Health["lockDrift"],
  options: ProjectOptions,
): Promise<Health> {
  const { context } = survey;
  const { findings } = await analyzeSurvey(survey);
  await checkpoint(context);
  const outputs = findDrift(survey, options);

  const affected = (field: "targets" | "paths", ...kinds: Finding["kind"][]): number =>
    unique(findings.filter(({ kind }) => kinds.includes(kind)).flatMap((finding) => finding[field])).length;
  const unmanaged = outputs.filter(({ state }) => state === "unmanaged").length;
  const behind = outputs.length - unmanaged;
  const expected = Math.max(survey.outputs.length, behind);
  const hidden = affected("paths", "hidden-unicode");
  const tools = unique(survey.tools.map(({ target }) => target)).length;
  const scoped = survey.rules.filter((rule) => limitsOf(rule).length > 0).length;
  const checks: Check[] = [
    setupCheck(survey, diagnose(context, options).summary),
    ...share("outputs", 25, behind, expected, "outputs are up to date"),
    ...share("ownership", 10, unmanaged, expected + unmanaged, "tool files come from the sources alone"),
    ...survey.project.config.sources?.length
      ? [allOrNothing("lock", 10, lockDrift.length, "difference")]
      : [],
    ...tools > 0 ? [allOrNothing("hidden-unicode", 15, hidden, "file", " with invisible characters")] : [],
    ...share(
      "loading",
      10,
      affected("targets", "over-limit", "loaded-twice"),
      tools,
      "tools load their rules once and whole",
    ),
    ...share("globs", 5, affected("paths", "dead-glob"), scoped, "scoped rules match files"),
    ...share(
      "coverage",
      5,
      affected("paths", "uncovered-package"),
      codePackages(survey).length,
      "packages have a rule",
    ),
  ];
  const total = (field: "points" | "weight"): number => checks.reduce((sum, check) => sum + check[field], 0);
  return {
    upToDate: Boolean(survey.plan) && behind === 0 && lockDrift.length === 0,
    outputs,
    lockDrift,
    scorecard: { score: Math.floor(100 * total("points") / total("weight")), checks },
  };
}
