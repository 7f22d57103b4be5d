import { unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { nameOf, parentOf } from "../../base/paths.ts";
import { count } from "../../base/words.ts";
import { type GeneratePlan, planGenerate } from "../../engine/generate.ts";
import { requireInstalled } from "../../engine/layers/installed.ts";
import type { Refusal } from "../../engine/plan/plan.ts";
import { type PlanDocument, planDocument, type Written, written } from "../../engine/plan/summary.ts";
import { keptPrivate } from "../../engine/privacy.ts";
import { withRespellings } from "../../engine/spelling.ts";
import { commit } from "../../engine/state/apply.ts";
import { withNextBase } from "../../engine/state/next-base.ts";
import { repeatedWarnings } from "../../engine/state/warned.ts";
import type { Item } from "../../features/feature.ts";
import type { Context } from "../../host/context.ts";
import type { Outcome } from "../operation.ts";
import { checkReport, describeRefusal, driftOf } from "./check-report.ts";
import type { GenerateInput } from "./generate.ts";
import { type FileChange, fileChanges, summarize, totalOf } from "./report.ts";
import { changesByTool, ownersOf, type ToolChanges } from "./tool-changes.ts";

export interface SkillSummary {
  relativeDirPath: string;
  dirName: string;
  mainFile: { name: string; frontmatter: Record<string, unknown>; body: string };
}

export interface GenerateData {
  /** `activation` is always empty: a plugin's registration counts with its feature. */
  features: Written & { activation: { count: number; paths: string[] } };
  totalFiles: number;
  hasDiff: boolean;
  skills: SkillSummary[];
  plan: PlanDocument;
  changes: FileChange[];
  tools: ToolChanges[];
  diff?: string;
  /** The id of the backup that this run made. */
  backup?: string;
  /** The options as they were resolved. */
  config: ReturnType<typeof resolvedConfig>;
}

export async function runGenerate(input: GenerateInput, context: Context): Promise<Outcome<GenerateData>> {
  if (input.dryRun && input.check) {
    throw new RulesyncError("dryRun and check cannot be combined", {
      code: "VALIDATION_FAILED",
      hint: "A check writes nothing either",
    });
  }
  const isPreview = (plan: GeneratePlan): boolean => {
    const { dryRun, check } = resolvedConfig(plan, input);
    return dryRun || check || Boolean(input.diff);
  };
  await requireInstalled(context, input);
  let planning: string[] = [];
  const makePlan = (): GeneratePlan => {
    const heard: string[] = [];
    const warn = (message: string): void => {
      heard.push(message);
      context.warn(message);
    };
    const plan = planGenerate({ ...context, warn }, input);
    // What the later steps warn about, such as a personal file in Git, is said on every run.
    planning = [...heard];
    const settled = keptPrivate(withRespellings(plan));
    return isPreview(settled) ? settled : withNextBase(settled);
  };
  const plan = input.staged
    ? await planFromIndex(input, context)
    : await commit(context, "generate", makePlan, isPreview);
  const { refusals = [], backup } = plan;
  const config = resolvedConfig(plan, input);
  const changes = config.check ? driftOf(plan) : plan.changes;
  const counts = written(changes);
  const owners = ownersOf(changes, plan.emissions, plan.project.disk);
  const data: GenerateData = {
    features: { ...counts, activation: { count: 0, paths: [] } },
    totalFiles: totalOf(counts),
    hasDiff: changes.length > 0 || refusals.length > 0,
    skills: skillsOf(plan),
    plan: planDocument(changes),
    changes: fileChanges(changes),
    tools: changesByTool(owners),
    diff: input.diff ? (await import("../../engine/plan/diff.ts")).unifiedDiff(changes) : undefined,
    backup,
    config,
  };
  const outcome: Outcome<GenerateData> = {
    data,
    repeatedWarnings() {
      const changed = new Set([...owners.values()].flat());
      return repeatedWarnings(
        context.cwd,
        { emissions: plan.emissions, changed, planning },
        !isPreview(plan),
      );
    },
  };
  if (config.check && data.hasDiff) {
    const message = checkReport(changes, refusals, Boolean(input.staged));
    return {
      ...outcome,
      failure: { code: "GENERATION_FAILED", message, details: { plan: data.plan, changes: data.changes } },
    };
  }
  const summary = data.hasDiff ? summarize(changes, {}, isPreview(plan)) : upToDate(plan, isPreview(plan));
  // A diff stands alone on the output, so that it can be piped.
  return {
    ...outcome,
    message: data.diff ? undefined : summary,
    failure: refused("GENERATION_FAILED", refusals),
  };
}

function upToDate({ lock }: GeneratePlan, isPreview: boolean): string {
  return `All files are up to date${lock && !isPreview ? `. Wrote ${lock.label}: commit it` : ""}`;
}

async function planFromIndex(
  input: GenerateInput,
  context: Context,
): Promise<GeneratePlan & { backup?: never }> {
  if (!input.check && !input.diff && !input.dryRun) {
    throw new RulesyncError("--staged needs --check or --diff", {
      code: "VALIDATION_FAILED",
      hint: "To write the outputs, leave it out",
    });
  }
  return (await import("../../engine/staged.ts")).planStaged(context, input);
}

export function refused(code: string, refusals: readonly Refusal[] = []): Outcome<unknown>["failure"] {
  if (refusals.length === 0) return undefined;
  const lines = refusals.map(describeRefusal).join("\n  ");
  return {
    code,
    isError: true,
    message: `${count(refusals.length, "file")} may not be written. Remove what is in the way:\n  ${lines}`,
  };
}

function resolvedConfig({ project }: GeneratePlan, input: GenerateInput) {
  const { config, jobs, global, inputRoots } = project;
  return {
    targets: unique(jobs.map(({ target }) => target.id)),
    features: unique(jobs.map(({ feature }) => feature)),
    global,
    delete: config.delete ?? false,
    simulateCommands: config.simulateCommands ?? false,
    simulateSubagents: config.simulateSubagents ?? false,
    simulateSkills: config.simulateSkills ?? false,
    dryRun: input.dryRun ?? config.dryRun ?? false,
    check: input.check ?? config.check ?? false,
    retireTargets: input.retireTargets ?? [],
    outputRoots: unique(jobs.map(({ root }) => root)),
    inputRoots,
  };
}

function skillsOf({ project, emissions }: GeneratePlan): SkillSummary[] {
  const skills = emissions.some(({ job }) => job.feature === "skills")
    ? project.sources.get("skills") as Item[]
    : [];
  return skills.map(({ name, source, frontmatter, body }) => ({
    relativeDirPath: parentOf(parentOf(source)),
    dirName: name,
    mainFile: { name: nameOf(source), frontmatter, body },
  }));
}
