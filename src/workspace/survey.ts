import { unique } from "../base/data.ts";
import { childOf, isRooted } from "../base/paths.ts";
import { type GeneratePlan, planGenerate } from "../engine/generate.ts";
import { detectTargets } from "../engine/adopt/detect.ts";
import { openProject, type Project, type ProjectOptions } from "../engine/project.ts";
import type { Item } from "../features/feature.ts";
import type { Rule } from "../features/rules/mod.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import type { Target } from "../targets/target.ts";
import { type ToolLoad, toolLoads } from "./loads.ts";
import { findPackages, type Package } from "./packages.ts";
import { checkpoint } from "./patience.ts";
import { plannedTrees } from "./planned-tree.ts";
import { type Scan, scanRepository } from "./scan.ts";
import type { Graph } from "./shapes.ts";

/** One look at a project, from which the graph, the analysis and the health report are all drawn. */
export interface Survey {
  context: Context;
  project: Project;
  /** Absent when there is no source tree. */
  plan?: GeneratePlan;
  scan: Scan;
  packages: Package[];
  outputs: Graph["outputs"];
  tools: ToolLoad[];
  /** The sources' rules, and those that were written by hand into a tool's files. */
  rules: Rule[];
}

export function isInitialized({ disk, inputRoots }: Project): boolean {
  return disk.anchor(inputRoots[0]).kind === "dir";
}

/** The notes of a translation are findings here, and not warnings. */
export function planQuietly(disk: Disk, options: ProjectOptions): GeneratePlan {
  return planGenerate({ ...disk.context, warn: () => {} }, options, disk);
}

export async function surveyProject(context: Context, options: ProjectOptions): Promise<Survey> {
  const disk = new Disk(context);
  const opened = openProject(context, options, disk);
  const plan = isInitialized(opened) ? planQuietly(disk, options) : undefined;
  const project = plan?.project ?? opened;
  const scan = await scanRepository(disk);
  const treeAt = plannedTrees(project, plan, scan);
  const outputs = plan ? outputsOf(plan).filter(({ path }) => treeAt(context.cwd).kind(path)) : [];

  const isNamed = plan || options.targets || project.config.targets;
  const places = isNamed
    ? project.jobs
    : detectTargets(project).map((target) => ({ target, root: context.cwd }));
  const distinct = new Map<string, { target: Target; root: string }>(
    places.map((place) => [`${place.target.id} ${place.root}`, place]),
  );
  const tools: ToolLoad[] = [];
  for (const { target, root } of distinct.values()) {
    await checkpoint(context);
    tools.push(toolLoads(project, treeAt, target, root));
  }

  const generated = new Set(outputs.map(({ path }) => path));
  const byHand = tools.flatMap(({ files }) => files).flatMap(({ path, rule }) =>
    generated.has(path) ? [] : rule ?? []
  );
  const authored = plan ? project.sources.get("rules") as Rule[] : [];
  const rules = [...new Map([...authored, ...byHand].map((rule) => [rule.source, rule])).values()];
  return { context, project, plan, scan, packages: findPackages(disk, scan), outputs, tools, rules };
}

/** Each file that the plan accounts for, with what it is made from and whom it is for. */
function outputsOf({ project: { disk, sources }, emissions }: GeneratePlan): Graph["outputs"] {
  const outputs = new Map<string, { sources: string[][]; targets: string[] }>();
  for (const { job, input, artifacts } of emissions) {
    const all = Array.isArray(input)
      ? input.map(({ source }: Item) => source)
      : sources.documents.get(job.feature);
    for (const artifact of artifacts) {
      const path = disk.label(isRooted(artifact.path) ? artifact.path : childOf(job.root, artifact.path));
      const output = outputs.getOrInsert(path, { sources: [], targets: [] });
      output.sources.push([...("content" in artifact && artifact.sources) || all || []]);
      output.targets.push(job.target.id);
    }
  }
  return [...outputs.keys()].sort().map((path) => {
    const { sources, targets } = outputs.get(path)!;
    return { path, sources: unique(sources.flat()), targets: unique(targets) };
  });
}
