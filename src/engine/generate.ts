import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { isWithin } from "../base/paths.ts";
import type { Context } from "../host/context.ts";
import type { Disk } from "../host/disk.ts";
import { bind, type Binding, type Emission, emit, emitIfReadable, type Stage } from "./emit.ts";
import { findTarget, resolveFeatures, targetConflict } from "./names.ts";
import { sharesPaths } from "./plan/claims.ts";
import type { Part, Superseded } from "./plan/draft.ts";
import { Guard } from "./plan/guard.ts";
import { planOutputs } from "./plan/ownership.ts";
import type { Plan } from "./plan/plan.ts";
import { isWantedByTeam, type Job, openProject, type Project, type ProjectOptions } from "./project.ts";
import { retirement } from "./retire.ts";
import { bindAll, outputOf, reportNotes, stageOf } from "./stage.ts";
import { keyOf, type Output, readRecord, rootOf } from "./state/record.ts";

export interface GeneratePlan extends Plan {
  project: Project;
  /** Of the jobs that were asked for. */
  emissions: Emission[];
}

const isSameJob = (a: Job, b: Job): boolean =>
  a.target === b.target && a.feature === b.feature && a.root === b.root;

/** Works out all that `generate` would change, and writes nothing. */
export function planGenerate(context: Context, options: ProjectOptions = {}, view?: Disk): GeneratePlan {
  const project = openProject(context, options, view);
  const { disk, sources, inputRoots, jobs, configured, loaded } = project;
  if (disk.anchor(inputRoots[0]).kind !== "dir") {
    const hint = "Run `rulesync init` first, or check the input root";
    throw new RulesyncError("No such source folder", {
      file: disk.label(inputRoots[0]),
      code: "RULESYNC_DIR_NOT_FOUND",
      hint,
    });
  }
  const named = options.targets ?? loaded.config.targets ?? [];
  const conflict = targetConflict(Array.isArray(named) ? named : Object.keys(named));
  if (conflict) throw new RulesyncError(conflict, { code: "VALIDATION_FAILED", hint: "Keep one of them" });
  const stage = stageOf(project);
  const asked = bindAll(stage, jobs);
  reportUnsupported(project, asked, options);
  sources.require(unique(asked.map(({ job }) => job.feature)));

  const isLimited = Boolean(options.targets || options.features || options.outputRoots);
  const find = (job: Job): Binding | undefined => asked.find((binding) => isSameJob(binding.job, job));
  const usual = isLimited
    ? configured.flatMap((job) => find(job) ?? bindAll(stage, [job]))
    : configured.length > 0
    ? asked
    : [];
  const [isAsked, isUsual] = [new Set(asked), new Set(usual)];
  // Configured jobs come last, so that a limited run writes the variant that the full run would.
  const peers = [...asked.filter((binding) => !isUsual.has(binding)), ...usual];

  const origin = disk.label(inputRoots[0]);
  const config = disk.label(loaded.path);
  const overridesSources = Boolean(options.inputRoots || options.inputRoot);
  const retiring = retirement(project, stage, origin, options);
  const managed = [...asked, ...retiring.flatMap(({ binding }) => binding ?? [])];
  const parts = peers.flatMap((binding): Part[] => {
    if (!isAsked.has(binding)) return standBy(binding, managed, project, peers);
    const output = outputOf(project, origin, binding.job, isUsual.has(binding) ? config : undefined);
    return [{ emission: emit(binding, sources.get, peers), output }];
  });
  const emissions = parts.filter(({ output }) => output).map(({ emission }) => emission);
  reportNotes(context, emissions);

  const record = readRecord(disk);
  const current = new Map(
    parts.flatMap(({ output, emission }) => output ? [[keyOf(output), emission] as const] : []),
  );
  const stillConfigured = new Set(usual.map(({ job }) => keyOf(outputOf(project, origin, job))));
  const retired = new Set(retiring.map(({ output }) => keyOf(output)));
  const features = options.features && resolveFeatures(options.features);
  const isDropped = (output: Output): boolean =>
    output.config === config && output.global === project.global && loaded.config.targets !== undefined &&
    !options.targets && !options.outputRoots && (!overridesSources || output.origin === origin) &&
    (features?.includes(output.feature) ?? true) && !stillConfigured.has(keyOf(output)) &&
    isInReach(project, output) && !isWantedByTeam(loaded, output.target, output.feature);
  const superseded = record.outputs.flatMap((output): Superseded[] => {
    const binding = current.get(keyOf(output));
    if (binding) return [{ output, binding }];
    const retires = retired.has(keyOf(output));
    return retires || isDropped(output)
      ? [{ output, binding: bindOutput(project, stage, output), retires }]
      : [];
  });
  const guard = new Guard(disk, sources.locations);
  const plan = planOutputs({
    guard,
    parts,
    record,
    superseded: [...superseded, ...retiring],
    remove: project.config.delete,
    origin,
  });
  return { ...plan, project, emissions };
}

/** A configured job outside this run takes part only if it shares a path with one inside it. */
function standBy(
  binding: Binding,
  managed: readonly Binding[],
  { sources }: Project,
  peers: readonly Binding[],
): Part[] {
  // Root files are often links to one another, which their claims do not show.
  const shares = managed.some((other) =>
    sharesPaths(other, binding) || [other, binding].every(({ job }) => job.feature === "rules")
  );
  return shares ? emitIfReadable(binding, sources.get, peers).map((emission) => ({ emission })) : [];
}

/** The record may have come with a checkout, so it alone cannot send a removal outside the project. */
function isInReach({ context, configured, global }: Project, output: Output): boolean {
  const root = rootOf(output, context.cwd);
  return global
    ? root === context.home()
    : isWithin(context.cwd, root) || configured.some((job) => job.root === root);
}

function bindOutput({ context }: Project, stage: Stage, output: Output): Binding | undefined {
  const target = findTarget(output.target);
  return target &&
    bind(stage, { target, feature: output.feature, root: rootOf(output, context.cwd), options: {} });
}

/** Only a feature that was asked for by name, for a tool asked for by name, is worth a line. */
function reportUnsupported(
  { context, jobs, config, global }: Project,
  bound: readonly Binding[],
  options: ProjectOptions,
): void {
  const isNamed = (names: unknown, name: string): boolean => Array.isArray(names) && names.includes(name);
  const supported = new Set(bound.map(({ job }) => job));
  const lacking = jobs.filter((job) => {
    const own = (config.targets as Record<string, unknown> | undefined)?.[job.target.id];
    return !supported.has(job) && (own || isNamed(options.targets ?? config.targets, job.target.id)) &&
      isNamed(options.features ?? own ?? config.features, job.feature);
  });
  for (const [{ id }, group] of Map.groupBy(lacking, ({ target }) => target)) {
    context.warn(
      `${id}: Has no ${unique(group.map(({ feature }) => feature)).join(", ")} in the ${
        global ? "global" : "project"
      } scope`,
    );
  }
}
