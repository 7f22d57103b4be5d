import { mapValues, unique } from "../../base/data.ts";
import { childOf, isRooted } from "../../base/paths.ts";
import type { Emission } from "../../engine/emit.ts";
import { covers } from "../../engine/plan/claims.ts";
import type { Change } from "../../engine/plan/plan.ts";
import type { Disk } from "../../host/disk.ts";

/** The changed files of one tool, or those that several share. Each file counts in one of these. */
export interface ToolChanges {
  /** Empty for files of no tool in this run, such as those of one that the config has dropped. */
  targets: string[];
  /** Files, by feature. */
  written: Record<string, number>;
  removed: number;
}

/** For each change, the emissions that it is for. */
export function ownersOf(
  changes: readonly Change[],
  emissions: readonly Emission[],
  disk: Disk,
): Map<Change, Emission[]> {
  if (changes.length === 0) return new Map();
  const writers = new Map<string, Emission[]>();
  for (const emission of emissions) {
    for (const { path } of emission.artifacts) {
      const label = disk.label(isRooted(path) ? path : childOf(emission.job.root, path));
      writers.getOrInsert(label, []).push(emission);
    }
  }
  const claimants = ({ path, feature }: Change): Emission[] =>
    emissions.filter(({ job, adapter }) =>
      job.feature === feature && adapter.claims.some((claim) => !claim.importOnly && covers(claim, path))
    );
  return new Map(changes.map((change) => [change, writers.get(change.label) ?? claimants(change)]));
}

export function changesByTool(owners: ReadonlyMap<Change, readonly Emission[]>): ToolChanges[] {
  const targetsOf = (change: Change): string[] =>
    unique(owners.get(change)!.map(({ job }) => job.target.id)).sort();
  const groups = Map.groupBy(owners.keys(), (change) => targetsOf(change).join());
  const rows = Array.from(groups.values(), (changes): ToolChanges => {
    const writes = changes.filter(({ content }) => content !== null);
    const features = Object.groupBy(writes, ({ feature, path }) => feature ?? path);
    return {
      targets: targetsOf(changes[0]),
      written: mapValues(features, (files) => files!.length),
      removed: changes.length - writes.length,
    };
  });
  const rank = ({ targets }: ToolChanges): number => targets.length || Number.MAX_SAFE_INTEGER;
  return rows.sort((a, b) => rank(a) - rank(b) || (a.targets.join() < b.targets.join() ? -1 : 1));
}
