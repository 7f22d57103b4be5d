import { unique } from "../base/data.ts";
import { resolve } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import type { FeatureName } from "../config/features.ts";
import type { Context } from "../host/context.ts";
import type { Tree } from "../host/tree.ts";
import { bind, type Binding, type Emission, isEnabled, type Stage } from "./emit.ts";
import { packageOf } from "./layers/layer.ts";
import { withPersonalFiles } from "./layers/personal-files.ts";
import { Links } from "./placement/links.ts";
import { placementOf } from "./placement/mod.ts";
import type { Job, Project } from "./project.ts";
import type { Output } from "./state/record.ts";

// What every command that runs adapters on a project needs.

export function stageOf(project: Project): Stage {
  const { context, disk, global, config, sources } = project;
  const trees = new Map<string, Tree>();
  const treeAt = (root: string): Tree => trees.getOrInsertComputed(root, () => disk.tree(root, global));
  const sourceRootOf = (feature: FeatureName): string | undefined => {
    // Installed sources and packages speak from the project's root.
    const file = sources.documents.get(feature)?.findLast((file) =>
      sources.standings.get(file)?.layer?.kind === "project"
    );
    return file && resolve(context.cwd, file, "../..");
  };
  const links = new Links(disk.tree(), (source) => {
    const folder = packageOf(sources.standings.get(source)?.layer);
    return folder === undefined ? undefined : resolve(project.base, folder);
  });
  const placement = placementOf(project);
  return { context, global, settings: config, notice: config.notice, placement, links, treeAt, sourceRootOf };
}

export function bindAll(stage: Stage, jobs: readonly Job[]): Binding[] {
  return jobs.flatMap((job) => bind(stage, job) ?? []).filter(isEnabled).map(withPersonalFiles);
}

/** An empty account of what a job writes. */
export function outputOf(
  { disk, global }: Project,
  origin: string,
  { target, feature, root }: Job,
  config?: string,
): Output {
  return {
    origin,
    root: disk.label(root),
    global,
    target: target.id,
    feature,
    config,
    files: {},
    entries: {},
    created: [],
  };
}

/** Each distinct note once, with every tool that it applies to. */
export function noteWarnings(
  emissions: readonly Emission[],
): { warning: string; message: string; from: Emission[] }[] {
  const notes = emissions.flatMap((emission) => emission.notes.map(({ message }) => ({ message, emission })));
  return Array.from(Map.groupBy(notes, ({ message }) => message), ([message, group]) => {
    const from = group.map(({ emission }) => emission);
    return { warning: `${listed(unique(from.map(({ job }) => job.target.id)))}: ${message}`, message, from };
  });
}

export function reportNotes(context: Context, emissions: readonly Emission[]): void {
  for (const { warning } of noteWarnings(emissions)) context.warn(warning);
}
