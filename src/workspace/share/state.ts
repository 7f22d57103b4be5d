// What each configured tool would load once `generate` has run.
import { unique } from "../../base/data.ts";
import type { Trial } from "../../engine/trial.ts";
import type { Tree } from "../../host/tree.ts";
import type { Target } from "../../targets/target.ts";
import { type Load, toolLoads } from "../loads.ts";

export interface ToolState {
  target: Target;
  files: Load[];
  /** The sources whose text reaches it, through its own files or another tool's. */
  sources: Set<string>;
}

export interface Picture {
  trial: Trial;
  states: ToolState[];
}

export function toolStates({ plan: { project }, writers, result }: Trial): ToolState[] {
  const disk = result();
  const trees = new Map<string, Tree>();
  const treeAt = (root: string): Tree => trees.getOrInsertComputed(root, () => disk.tree(root));
  const top = treeAt(project.context.cwd);
  const sourcesIn = ({ path }: Load): readonly string[] =>
    writers.get(top.real(path))?.flatMap(({ file }) => file?.sources ?? []) ?? [];
  return unique(project.jobs.map(({ target }) => target)).map((target) => {
    const { root } = project.jobs.find((job) => job.target === target)!;
    const { files } = toolLoads(project, treeAt, target, root);
    return { target, files, sources: new Set(files.flatMap(sourcesIn)) };
  });
}
