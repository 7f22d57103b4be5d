import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import type { PatchArtifact, SharedClaim } from "../features/artifact.ts";
import { type Binding, emit, type Stage } from "./emit.ts";
import { resolveFeatures, resolveTargets } from "./names.ts";
import { sharedClaimAt } from "./plan/claims.ts";
import { managedBy } from "./plan/collections.ts";
import { Entries } from "./plan/entries.ts";
import type { Superseded } from "./plan/planner.ts";
import type { Job, Project, ProjectOptions } from "./project.ts";
import { bindAll, outputOf } from "./stage.ts";
import { DEFAULTS, fingerprint, type Output } from "./state/record.ts";

function refuse(reason: string, hint: string): never {
  throw new RulesyncError(reason, { hint, code: "VALIDATION_FAILED" });
}

/** Checks what is to be retired. If a tool loses only some features, `features` adds none to any other tool. */
export function withoutRetired(project: Project, options: ProjectOptions): Project {
  if (!options.retireTargets?.length) return project;
  assertRetirable(options);
  const targets = resolveTargets(options.retireTargets, project.custom);
  const isRetired = ({ target }: Job): boolean => targets.includes(target);
  const isConfigured = ({ target, feature }: Job): boolean =>
    project.configured.length === 0 ||
    project.configured.some((job) => job.target === target && job.feature === feature);
  const inUse = project.jobs.find((job) => isRetired(job) && isConfigured(job));
  if (inUse) {
    refuse(
      `"${inUse.target.id}" is still among the targets, with ${inUse.feature}`,
      "Remove it from the config first",
    );
  }
  return project.jobs.some(isRetired) ? { ...project, jobs: project.jobs.filter(isConfigured) } : project;
}

function assertRetirable({ targets, features, retireTargets }: ProjectOptions): void {
  if (targets) {
    refuse("retireTargets cannot be combined with targets", "The remaining tools come from the config");
  }
  if (!features?.length || features.includes("*")) {
    refuse(
      'retireTargets needs features, and not "*"',
      "Name the features to remove, as in --features rules,mcp",
    );
  }
  if (retireTargets?.includes("*")) refuse('retireTargets cannot be "*"', "Name each tool");
}

/** What the retired tools would get, so that their outputs go even where no record lists them. */
export function retirement(
  project: Project,
  stage: Stage,
  origin: string,
  options: ProjectOptions,
): Superseded[] {
  if (!options.retireTargets?.length) return [];
  if (project.global) {
    project.context.warn("retireTargets is skipped in the global scope, which other projects share");
    return [];
  }
  const features = resolveFeatures(options.features!);
  project.sources.require(features);
  const jobs = resolveTargets(options.retireTargets, project.custom).flatMap((target) =>
    rootsOf(project, target).flatMap((root) =>
      features.map((feature) => ({ target, feature, root, options: {} }))
    )
  );
  const bindings = bindAll(stage, jobs);
  return bindings.map((binding) => ({
    binding,
    retires: true,
    output: wouldWrite(project, origin, binding, bindings),
  }));
}

/** A tool's own roots while it is configured, and else those of the others. */
function rootsOf({ configured, jobs, context }: Project, target: Job["target"]): string[] {
  const own = configured.filter((job) => job.target === target);
  const roots = (own.length > 0 ? own : jobs).map(({ root }) => root);
  return roots.length > 0 ? unique(roots) : [context.cwd];
}

function wouldWrite(project: Project, origin: string, binding: Binding, peers: readonly Binding[]): Output {
  const output = outputOf(project, origin, binding.job);
  const { claims } = binding.adapter;
  for (const artifact of emit(binding, project.sources.get, peers).artifacts) {
    const { path } = artifact;
    // One person's file, and a deny rule, go only if the record or the lock says that we wrote them.
    if (claims.some((claim) => claim.personal && claim.path === path)) continue;
    const shared = sharedClaimAt(claims, path);
    if ("content" in artifact) {
      output.files[path] = fingerprint(artifact.content);
    } else if (shared?.dedicated) {
      output.entries[path] = entryPrints(artifact, shared);
      output.created.push(path);
    }
  }
  return output;
}

function entryPrints({ data, defaults }: PatchArtifact, claim: SharedClaim): Record<string, string> {
  const entries = new Entries(managedBy(claim));
  const prints = Object.fromEntries(entries.want(data, true).map((id) => [id, entries.fingerprintAt(id)!]));
  return defaults ? { ...prints, [DEFAULTS]: Object.keys(defaults).join(",") } : prints;
}
