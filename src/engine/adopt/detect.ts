// Finds the tools that a project has files for, and what each of them reads.
import { unique } from "../../base/data.ts";
import type { RulesyncError } from "../../base/errors.ts";
import { nameOf } from "../../base/paths.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import { SILENT } from "../../features/notes.ts";
import { DEFAULT_TARGET, LIKELIEST_TARGETS } from "../../targets/defaults.ts";
import { SHARED_ROOT } from "../../targets/shared-places.ts";
import { COMMON_PLACES, NEUTRAL_TARGETS } from "../../targets/signs.ts";
import { TARGETS } from "../../targets/mod.ts";
import type { Target } from "../../targets/target.ts";
import { bind, type Binding, isEnabled, type Stage } from "../emit.ts";
import { ingest } from "../import/ingest.ts";
import { covers } from "../plan/claims.ts";
import type { Project } from "../project.ts";
import type { Source } from "../sources.ts";
import { stageOf } from "../stage.ts";

/** What one feature of one tool reads in the working directory. */
export interface Reading {
  binding: Binding;
  source: Source;
  problems: RulesyncError[];
  /** Each file, and whether it is in a place that the tool also writes. */
  files: Map<string, boolean>;
}

export interface Survey {
  target: Target;
  readings: Reading[];
  files: Map<string, boolean>;
}

/** Each tool by itself, whatever company and layout the config gives it. */
export function plainStage(project: Project): Stage {
  return { ...stageOf(project), global: false, placement: undefined };
}

function bindingsOf(stage: Stage, target: Target): Binding[] {
  // With this option, a reader marks what it would otherwise respell.
  const options = { asTyped: true };
  const jobs = FEATURE_NAMES.map((feature) => ({ target, feature, root: stage.context.cwd, options }));
  return jobs.flatMap((job) => bind(stage, job) ?? []).filter(isEnabled);
}

function presentPaths({ adapter, at }: Binding): string[] {
  return adapter.claims.map(({ path }) => path).filter((path) => path[0] !== "/" && at.tree.kind(path));
}

function read(binding: Binding): Reading {
  const { claims } = binding.adapter;
  const { source, problems } = ingest(binding, SILENT);
  const documents = source ? presentPaths(binding) : [];
  const paths = Array.isArray(source) ? source.map((item) => item.source) : documents;
  const unreadable = problems.flatMap(({ options }) => options.file ?? []);
  const files = new Map<string, boolean>();
  for (const path of [...paths, ...unreadable]) {
    const exact = claims.filter((claim) => claim.path === path);
    const own = exact.length > 0 ? exact : claims.filter((claim) => covers(claim, path));
    if (own.length === 0 && unreadable.includes(path)) continue;
    files.set(path, own.some(({ importOnly }) => !importOnly));
  }
  return { binding, source, problems, files };
}

function surveyOf(target: Target, bindings: readonly Binding[]): Survey {
  // Nested files alone show no tool but the default one, and looking for them walks the whole project.
  const mayHaveFiles = (binding: Binding): boolean =>
    presentPaths(binding).length > 0 || (target.id === DEFAULT_TARGET && binding.job.feature === "rules");
  const readings = bindings.filter(mayHaveFiles).map(read).filter(({ files }) => files.size > 0);
  const all = readings.flatMap(({ files }) => [...files]);
  return { target, readings, files: new Map(all.toSorted(([, a], [, b]) => Number(a) - Number(b))) };
}

export function surveyTools(project: Project, targets: readonly Target[]): Survey[] {
  const stage = plainStage(project);
  return targets.map((target) => surveyOf(target, bindingsOf(stage, target)));
}

/** Whether many tools read the path, so that it is no sign of any one. */
export function isCommon(path: string): boolean {
  const isInPlainFolder = path[0] !== "." && path.includes("/");
  return nameOf(path) === SHARED_ROOT || isInPlainFolder || COMMON_PLACES.includes(path.split("/")[0]);
}

function rank({ id, status }: Target): number {
  if (LIKELIEST_TARGETS.includes(id)) return LIKELIEST_TARGETS.indexOf(id);
  return LIKELIEST_TARGETS.length + (status ? 1 : 0);
}

/** The tools that something here speaks for: their own folder or file, or being the usual reader of a common one. */
function suspects(project: Project): { surveys: Survey[]; atHome: Set<Target> } {
  const stage = plainStage(project);
  const targets = [...TARGETS, ...project.custom].filter(({ status }) => status !== "plugin");
  const taken = new Set<string>();
  const atHome = new Set<Target>();
  const surveys = targets.toSorted((a, b) => rank(a) - rank(b)).flatMap((target) => {
    const bindings = bindingsOf(stage, target);
    const written = bindings.flatMap(({ adapter }) => adapter.claims.filter(({ importOnly }) => !importOnly));
    const tree = stage.treeAt(stage.context.cwd);
    const homes = unique(written.map(({ path }) => path.split("/")[0])).filter((name) =>
      name[0] === "." && !isCommon(name) && !taken.has(name) && tree.kind(name) === "dir"
    );
    for (const name of homes) taken.add(name);
    if (homes.length > 0) atHome.add(target);
    const hasSign = homes.length > 0 || LIKELIEST_TARGETS.includes(target.id) ||
      bindings.flatMap(presentPaths).some((path) => !isCommon(path));
    return hasSign ? surveyOf(target, bindings) : [];
  });
  return { surveys, atHome };
}

/** The fewest tools that account for every tool file in the working directory. */
export function detect(project: Project): Survey[] {
  const { surveys, atHome } = suspects(project);
  const tree = project.disk.tree();
  const readerOf = (path: string): Survey | undefined => {
    const readers = surveys.filter(({ target, files }) =>
      files.has(path) && (!isCommon(path) || atHome.has(target) || LIKELIEST_TARGETS.includes(target.id))
    );
    const current = readers.filter(({ target }) => target.status !== "legacy");
    const writers = current.filter(({ files }) => files.get(path));
    const settled = writers.find(({ target }) => atHome.has(target));
    const likeliest = current.find(({ target }) => LIKELIEST_TARGETS.includes(target.id));
    return settled ?? (isCommon(path) ? writers[0] : likeliest ?? writers[0]) ?? current[0] ?? readers[0];
  };
  const paths = unique(surveys.flatMap(({ files }) => [...files.keys()]));
  const chosen = new Set(paths.flatMap((path) => readerOf(path) ?? []));
  const isRedundant = (candidate: Survey): boolean => {
    const others = [...chosen].filter((other) => other !== candidate);
    const { target: { status, block }, files } = candidate;
    // A legacy layout cannot be generated beside its tool's current one.
    if (status === "legacy" && others.some(({ target }) => target.id === block)) return true;
    if (atHome.has(candidate.target)) return false;
    // A common folder that another tool's links lead into is only where that tool keeps its files.
    const reached = new Set(
      others.flatMap(({ files }) => [...files.keys()].filter((path) => !isCommon(path))).map(tree.real),
    );
    const isReached = (path: string): boolean =>
      !NEUTRAL_TARGETS.includes(candidate.target.id) && reached.has(tree.real(path));
    return [...files].every(([path, writes]) =>
      (isCommon(path) && isReached(path)) ||
      others.some(({ files }) => files.get(path) || (!writes && files.has(path)))
    );
  };
  for (const candidate of surveys.toReversed()) {
    if (chosen.has(candidate) && isRedundant(candidate)) chosen.delete(candidate);
  }
  return surveys.filter((candidate) => chosen.has(candidate));
}

export function detectTargets(project: Project): Target[] {
  return detect(project).map(({ target }) => target);
}
