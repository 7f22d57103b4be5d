import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import type { Context } from "../host/context.ts";
import type { Disk } from "../host/disk.ts";
import { type Binding, type Emission, emit, emitIfReadable, type Stage } from "./emit.ts";
import { PersonalOutputs } from "./layers/personal.ts";
import { targetConflict } from "./names.ts";
import { cutOffWarning, oversizedOutputs } from "./placement/size-limits.ts";
import { sharesPaths } from "./plan/claims.ts";
import { Guard } from "./plan/guard.ts";
import { planOutputs } from "./plan/ownership.ts";
import type { Plan } from "./plan/plan.ts";
import type { Part } from "./plan/planner.ts";
import { type Job, openProject, type Project, type ProjectOptions } from "./project.ts";
import { assertEnforced, unrestrictedJobs, unrestrictedWarnings } from "./restrictions.ts";
import { retirement, withoutRetired } from "./retire.ts";
import { bindAll, outputOf, reportNotes, stageOf } from "./stage.ts";
import { readRecord } from "./state/record.ts";
import { findSuperseded, type Scope } from "./superseded.ts";
import { checkoutOf, isReshaped, isTeamsJob, openOutputsLock } from "./team-outputs.ts";
import { unconflicted } from "./unconflicted.ts";

export interface GeneratePlan extends Plan {
  project: Project;
  /** Of the jobs that were asked for. */
  emissions: Emission[];
}

interface GenerateOptions extends ProjectOptions {
  /** A restriction that a tool would not enforce is an error. */
  strict?: boolean;
}

const isSameJob = (a: Job, b: Job): boolean =>
  a.target === b.target && a.feature === b.feature && a.root === b.root;

/** Works out all that `generate` would change, and writes nothing. */
export function planGenerate(context: Context, options: GenerateOptions = {}, view?: Disk): GeneratePlan {
  const project = withoutRetired(openProject(context, options, view), options);
  const { disk, sources, inputRoots, loaded } = project;
  assertRunnable(project, options);
  const stage = unconflicted(stageOf(project));
  const asked = bindAll(stage, project.jobs);
  assertBundlesApart(asked);
  const unrestricted = unrestrictedJobs(project, asked);
  reportUnsupported(project, [...asked.map(({ job }) => job), ...unrestricted], options);
  sources.require(unique(asked.map(({ job }) => job.feature)));

  const origin = disk.label(inputRoots[0]);
  const usual = usualBindings(project, stage, asked, options);
  const retiring = retirement(project, stage, origin, options);
  const run = { project, stage, options, origin, config: disk.label(loaded.path), usual, retiring };
  const personal = new PersonalOutputs(project);
  const parts = emitParts(run, asked, personal);
  const emissions = parts.filter(({ output }) => output).map(({ emission }) => emission);
  const lacking = unrestrictedWarnings(unrestricted, project.global);
  if (options.strict) assertEnforced(emissions, lacking);
  for (const warning of lacking) context.warn(warning);
  reportNotes(context, emissions);
  const plan = planParts({ ...run, parts });
  for (const cut of oversizedOutputs({ ...plan, emissions })) context.warn(cutOffWarning(cut));
  const changes = [...personal.exclusions(plan.changes), ...plan.changes];
  return { ...plan, changes, project, emissions };
}

/** Each tool would run the other's hooks too, or refuse the file. */
function assertBundlesApart(bindings: readonly Binding[]): void {
  const ofBundles = bindings.filter(({ job }) => job.target.bundle && job.feature === "hooks");
  const fileOf = ({ at, adapter }: Binding): string => at.tree.label(adapter.claims[0].path);
  for (const [file, writers] of Map.groupBy(ofBundles, fileOf)) {
    const ids = unique(writers.map(({ job }) => job.target.id));
    if (ids.length < 2) continue;
    throw new RulesyncError(`${ids.join(" and ")} cannot share a hooks file`, {
      file,
      code: "VALIDATION_FAILED",
      hint: 'Give each a folder of its own in "outputRoots"',
    });
  }
}

function assertRunnable({ disk, inputRoots, loaded }: Project, options: ProjectOptions): void {
  if (disk.anchor(inputRoots[0]).kind !== "dir") {
    throw new RulesyncError("No such source folder", {
      file: disk.label(inputRoots[0]),
      code: "RULESYNC_DIR_NOT_FOUND",
      hint: "Run `rulesync init` first, or check the input root",
    });
  }
  const named = options.targets ?? loaded.config.targets ?? [];
  const conflict = targetConflict(Array.isArray(named) ? named : Object.keys(named));
  if (conflict) throw new RulesyncError(conflict, { code: "VALIDATION_FAILED", hint: "Keep one of them" });
}

/** What a run with no options would do. */
function usualBindings(
  { configured }: Project,
  stage: Stage,
  asked: Binding[],
  options: ProjectOptions,
): Binding[] {
  if (configured.length === 0) return [];
  if (!options.targets && !options.features && !options.outputRoots) return asked;
  return configured.flatMap((job) =>
    asked.find((binding) => isSameJob(binding.job, job)) ?? bindAll(stage, [job])
  );
}

function emitParts(
  { project, origin, config, usual, retiring }: Omit<Scope, "parts">,
  asked: Binding[],
  personal: PersonalOutputs,
): Part[] {
  const [isAsked, isUsual] = [new Set(asked), new Set(usual)];
  // Configured jobs come last, so that a limited run writes the variant that the full run would.
  const peers = [...asked.filter((binding) => !isUsual.has(binding)), ...usual];
  const managed = [...asked, ...retiring.flatMap(({ binding }) => binding ?? [])];
  const parts = peers.flatMap((binding): Part[] => {
    if (!isAsked.has(binding)) return standBy(binding, managed, project, peers);
    const output = outputOf(project, origin, binding.job, isUsual.has(binding) ? config : undefined);
    return [{ emission: emit(binding, project.sources.get, peers), output }];
  });
  const emissions = personal.separate(parts.map(({ emission }) => emission), peers);
  return parts.map((part, index) => ({ ...part, emission: emissions[index] }));
}

/** Lays the parts over what earlier runs wrote, here and in other clones. */
function planParts(scope: Scope): Plan {
  const { project, options, origin, parts, retiring } = scope;
  const guard = new Guard(project.disk, project.sources.locations);
  const record = readRecord(project.disk);
  const lock = openOutputsLock(project, options, guard);
  const writesLock = lock !== undefined && !isReshaped(project);
  for (const { output, emission } of writesLock ? parts : []) {
    if (output?.config && isTeamsJob(project, emission.job)) output.locked = true;
  }
  // A run that is not the team's drops none of the team's tools.
  const fromLock = findSuperseded(lock?.outputs ?? [], scope).filter(({ binding }) =>
    writesLock || parts.some(({ emission }) => emission === binding)
  );
  const superseded = [...findSuperseded(record.outputs, scope), ...retiring, ...fromLock];
  const checkout = checkoutOf(project);
  const plan = planOutputs({
    guard,
    parts,
    record,
    lock,
    checkout,
    superseded,
    remove: project.config.delete,
    origin,
  });
  if (!writesLock) return { ...plan, lock: undefined };
  return { ...plan, mergedByUnion: lock.pattern };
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

/** Only a feature that was asked for by name, for a tool asked for by name, is worth a line. */
function reportUnsupported(
  { context, jobs, config, global }: Project,
  accountedFor: readonly Job[],
  options: ProjectOptions,
): void {
  const isNamed = (names: unknown, name: string): boolean => Array.isArray(names) && names.includes(name);
  const settled = new Set(accountedFor);
  const lacking = jobs.filter((job) => {
    const own = (config.targets as Record<string, unknown> | undefined)?.[job.target.id];
    return !settled.has(job) && (own || isNamed(options.targets ?? config.targets, job.target.id)) &&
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
