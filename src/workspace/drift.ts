import { unique } from "../base/data.ts";
import { listed } from "../base/words.ts";
import type { Change } from "../engine/plan/plan.ts";
import type { ProjectOptions } from "../engine/project.ts";
import type { Health } from "./shapes.ts";
import { planQuietly, type Survey } from "./survey.ts";

type Drift = Health["outputs"][number];

/** How the tools' files differ from the sources. One plan shows what would be written, another what else is there. */
export function findDrift({ project, plan, tools }: Survey, options: ProjectOptions): Drift[] {
  if (!plan) {
    const paths = unique(tools.flatMap(({ files }) => files.map(({ path }) => path)));
    return paths.sort().map((path) => ({ path, state: "unmanaged" }));
  }
  const { disk, config } = project;
  const [keeping, sweeping] = [false, true].map((remove) =>
    config.delete === remove ? plan : planQuietly(disk, { ...options, delete: remove })
  );
  const changes = keeping.changes.filter(({ cosmetic }) => !cosmetic);
  const written = new Map(keeping.changes.map((change) => [change.label, change]));
  // A run that sweeps removes hand-written files too, so there only a removal without a backup is a retraction.
  const removed = new Set(plan.changes.flatMap(({ label, content }) => content === null ? [label] : []));
  const isRetracted = ({ label, backup }: Change): boolean =>
    removed.has(label) && !(config.delete && backup);
  return [
    ...changes.map(ofWrite),
    ...plan.lock?.isBehind ? [ofWrite(plan.lock)] : [],
    ...(plan.refusals ?? []).map(({ label, reason }): Drift => ({
      path: label,
      state: "blocked",
      detail: reason,
    })),
    ...sweeping.changes.flatMap((change) => ofSweep(change, written.get(change.label), isRetracted(change))),
  ];
}

function ofWrite({ label: path, before, backup, edited }: Change): Drift {
  if (!before) return { path, state: "missing" };
  if (edited) return { path, state: "edited", detail: edited.entries && listed(edited.entries) };
  if (!backup || backup.entries?.length === 0) return { path, state: "stale" };
  return { path, state: "stale", detail: "it may be hand-written, and will be backed up" };
}

/** What a run with `delete: true` would remove beyond the change of one with `delete: false`. */
function ofSweep(
  { label: path, content, backup }: Change,
  written: Change | undefined,
  isRetracted: boolean,
): Drift[] {
  const replaced = new Set(written?.backup?.entries);
  const entries = backup?.entries?.filter((entry) => !replaced.has(entry)) ?? [];
  if (entries.length > 0) return [{ path, state: "unmanaged", detail: listed(entries) }];
  if (content !== null || written) return [];
  if (backup && !isRetracted) return [{ path, state: "unmanaged" }];
  return [{ path, state: isRetracted ? "stale" : "unmanaged", detail: "no longer generated" }];
}
