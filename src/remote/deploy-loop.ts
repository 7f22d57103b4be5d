// The one install loop of the `gh` and `apm` modes.
import { mapConcurrently } from "../base/concurrency.ts";
import { canonical, sameData } from "../base/data.ts";
import { forSource } from "./blame.ts";
import { type Deployment, planDeployment } from "./deploy.ts";
import { notAsLocked, notCovered } from "./locks.ts";
import type { FileContent } from "./origin.ts";
import { type FileUpdate, type InstallOptions, type InstallPlan, moves } from "./plan.ts";
import type { Comparison } from "./review.ts";
import type { Source } from "./source.ts";

export type Placed<Entry> = [Entry, Deployment];

/** What a mode knows about its lock. An entry stands for files that go straight into a tool's folder. */
export interface Layout<Entry> {
  lockFile: string;
  /** The lock's entries, with what is on disk of each. */
  present: ReadonlyMap<Entry, Deployment>;
  /** Equal for entries that stand for one thing, at whichever revision. */
  idOf(entry: Entry): string;
  lockedFor(source: Source): Entry[];
  /** Those of `locked` that the source selects, or `undefined` if they do not cover it. */
  select(source: Source, locked: readonly Entry[]): Entry[] | undefined;
  /** An entry as the lock is to hold it for this source. */
  relock?(source: Source, entry: Entry): Entry;
  /** Downloads all that the source selects: at the revision of `locked`, if it has any. */
  fetch(source: Source, locked: readonly Entry[]): Promise<Placed<Entry>[]>;
  lockUpdate(entries: Entry[]): FileUpdate;
}

export interface Deployed extends Omit<InstallPlan, "data" | "message"> {
  wanted: Deployment[];
  fetched: Deployment[];
}

async function settle<Entry>(
  layout: Layout<Entry>,
  source: Source,
  options: InstallOptions,
): Promise<Placed<Entry>[]> {
  const locked = moves(source, options) ? [] : layout.lockedFor(source);
  const selected = layout.select(source, locked);
  if (!selected) return await layout.fetch(source, locked);
  const isIntact = selected.every((entry) => layout.present.get(entry)!.isIntact);
  const found = isIntact
    ? [...layout.present].filter(([entry]) => selected.includes(entry))
    : await layout.fetch(source, locked);
  const byId = new Map(found.map((placed) => [layout.idOf(placed[0]), placed]));
  return selected.map((entry) => {
    const placed = byId.get(layout.idOf(entry));
    if (!placed) throw notAsLocked(layout.idOf(entry));
    return [layout.relock?.(source, placed[0]) ?? placed[0], placed[1]];
  });
}

function compare<Entry>({ present, idOf }: Layout<Entry>, wanted: readonly Placed<Entry>[]): Comparison[] {
  const comparisons = new Map<string, Comparison>();
  const add = (side: "before" | "after", [entry, { name, tree, files }]: Placed<Entry>): void => {
    const id = idOf(entry);
    const comparison = comparisons.getOrInsert(`${name}\0${id}`, {
      source: name,
      id,
      path: "",
      before: [],
      after: [],
    });
    comparison[side] = files.map((file): FileContent => ({ ...file, path: tree.label(file.path) }));
  };
  for (const placed of present) add("before", placed);
  for (const placed of wanted) add("after", placed);
  return [...comparisons.values()];
}

export async function planDeployments<Entry>(
  layout: Layout<Entry>,
  sources: readonly Source[],
  options: InstallOptions,
): Promise<Deployed> {
  const uncovered = sources.filter((source) =>
    options.frozen && !layout.select(source, layout.lockedFor(source))
  );
  if (uncovered.length > 0) throw notCovered(layout.lockFile, uncovered.map(({ name }) => name));
  const settled = await mapConcurrently(
    sources,
    (source) => forSource(source.name, () => settle(layout, source, options)),
  );
  // Two declarations may select one thing.
  const placed = [...new Map(settled.flat().map((each) => [canonical(each[0]), each])).values()];
  const present = [...layout.present.values()];
  const wanted = placed.map(([, deployment]) => deployment);
  const plan = {
    ...planDeployment(present, wanted),
    wanted,
    fetched: wanted.filter((each) => !present.includes(each)),
  };
  const entries = placed.map(([entry]) => entry);
  if (options.frozen || sameData(entries, [...layout.present.keys()])) return { ...plan, comparisons: [] };
  return {
    ...plan,
    updates: [...plan.updates, layout.lockUpdate(entries)],
    comparisons: compare(layout, placed),
  };
}
