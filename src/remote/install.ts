import { mapConcurrently } from "../base/concurrency.ts";
import { sameData } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { count, listed } from "../base/words.ts";
import type { Context } from "../host/context.ts";
import type { Tree } from "../host/tree.ts";
import { forSource } from "./blame.ts";
import {
  curatedPath,
  type Installed,
  integrityOf,
  isAsLocked,
  isShadowed,
  itemUpdates,
  nameKeeper,
  readInstalled,
} from "./curated.ts";
import { Job } from "./job.ts";
import { notCovered } from "./locks.ts";
import { quoted } from "./names.ts";
import type { FileContent } from "./origin.ts";
import { installedMessage, type InstallOptions, type InstallPlan, moves } from "./plan.ts";
import type { Comparison } from "./review.ts";
import type { Session } from "./session.ts";
import {
  type Contents,
  covers,
  foreignKeys,
  lockedItem,
  type LockEntry,
  lockFileOf,
  makeEntry,
  SourceLocks,
} from "./source-lock.ts";
import { type Kind, KINDS, type Source } from "./source.ts";

/** With `only`, the other sources just keep their names. */
type Options = InstallOptions & { only?: Source };

interface Run {
  session: Session;
  context: Context;
  tree: Tree;
  locks: SourceLocks;
  installed: Installed;
}

/** Works out the files and locks of `install`. */
export async function planInstall(
  session: Session,
  tree: Tree,
  sources: readonly Source[],
  options: Options,
): Promise<InstallPlan & { entries: Map<Source, LockEntry> }> {
  const { frozen, only } = options;
  const locks = new SourceLocks(tree, options);
  const uncovered = frozen ? sources.filter((source) => !covers(source, locks.entryOf(source))) : [];
  if (uncovered.length > 0) throw notCovered(lockFileOf(uncovered[0]), uncovered.map(({ name }) => name));

  const run: Run = { session, context: session.context, tree, locks, installed: readInstalled(tree) };
  const jobs = await settle(run, sources, options);
  const dropped = only ? [] : droppedItems(run, jobs);
  const plan = { ...fileUpdates(run, jobs, dropped), ...summary(jobs), comparisons: [], entries: new Map() };
  if (frozen) return plan;

  const entries = new Map(jobs.map((job) => [job.source, entryOf(job)]));
  const lockUpdates = locks.updates(entries, only !== undefined);
  if (lockUpdates.length === 0) return { ...plan, entries };
  const moved = jobs.filter(({ source, previous }) => !sameData(entries.get(source), previous));
  const comparisons = await compare(run, sources, moved, dropped);
  return { ...plan, entries, comparisons, updates: [...plan.updates, ...lockUpdates] };
}

/** Gives each name to one source, and downloads what is not installed as locked. */
async function settle(run: Run, sources: readonly Source[], options: Options): Promise<Job[]> {
  const { session, context, tree, locks, installed } = run;
  const isActive = ({ source }: Job): boolean => source === (options.only ?? source);
  const jobs = sources.map((source) => new Job(session, context, source, locks.entryOf(source)));
  await mapConcurrently(jobs, (job) => {
    const stance = {
      frozen: options.frozen || !isActive(job),
      update: isActive(job) && moves(job.source, options),
    };
    return forSource(job.source.name, () => job.start(stance));
  });
  const claim = nameKeeper(tree);
  for (const job of jobs) {
    for (const kind of KINDS) {
      const verdicts = Object.groupBy(job.matched[kind], (name) => claim(job.source, kind, name));
      for (const name of verdicts.granted ?? []) job.take(kind, name);
      if (isActive(job)) reportLost(tree, job, kind, verdicts.taken ?? []);
    }
  }
  const active = jobs.filter(isActive);
  await mapConcurrently(active, (job) => {
    const missing = job.items.filter(({ kind, name, locked }) =>
      !isAsLocked(installed[kind].get(name), locked)
    );
    return forSource(job.source.name, () => job.download(missing));
  });
  return active;
}

function reportLost(tree: Tree, job: Job, kind: Kind, taken: readonly string[]): void {
  if (taken.length > 0) {
    job.warn(`Skipped ${kind} whose names are already taken: ${listed(taken.map(quoted))}`);
  }
  const shadowed = job.isSettled ? [] : job.matched[kind].filter((name) => isShadowed(tree, kind, name));
  if (shadowed.length > 0) {
    job.warn(`The project's own ${kind} take the place of ${listed(shadowed.map(quoted), 20)}`);
  }
}

function droppedItems({ installed }: Run, jobs: readonly Job[]): [Kind, string][] {
  const wanted = new Set(jobs.flatMap(({ items }) => items.map(({ kind, name }) => curatedPath(kind, name))));
  return KINDS.flatMap((kind) =>
    [...installed[kind].keys()].filter((name) => !wanted.has(curatedPath(kind, name))).map((
      name,
    ): [Kind, string] => [kind, name])
  );
}

function fileUpdates(
  { tree, locks, installed }: Run,
  jobs: readonly Job[],
  dropped: readonly [Kind, string][],
): Pick<InstallPlan, "updates" | "replaced"> {
  const plan: Pick<InstallPlan, "updates" | "replaced"> = { updates: [], replaced: [] };
  const replace = (kind: Kind, name: string, files: readonly FileContent[]): void => {
    const present = installed[kind].get(name) ?? [];
    const isKnown = present.length === 0 || integrityOf(present, false) === integrityOf(files, false) ||
      locks.all().some((entry) => isAsLocked(present, lockedItem(entry, kind, name)));
    if (!isKnown) plan.replaced.push(curatedPath(kind, name));
    const backup = isKnown ? "none" : "quiet";
    plan.updates.push(
      ...itemUpdates(tree, kind, name, present, files, present.length > 0 ? backup : undefined),
    );
  };
  for (const [kind, name] of dropped) replace(kind, name, []);
  for (const { kind, name, files } of jobs.flatMap(({ items }) => items)) {
    if (files) replace(kind, name, files);
  }
  return plan;
}

function entryOf(job: Job): LockEntry {
  const { source, pin, previous, matched, items } = job;
  const contentsOf = (kind: Kind): Contents => ({
    matched: matched[kind],
    items: Object.fromEntries(
      items.filter((item) => item.kind === kind).map(({ name, locked }) => [name, locked!]),
    ),
  });
  const foreign = foreignKeys(previous ?? {});
  if (foreign.length > 0) {
    job.warn(`Dropped keys that this version does not know from its lock entry: ${listed(foreign)}`);
  }
  const contents = Object.fromEntries(KINDS.map((kind) => [kind, contentsOf(kind)]));
  return makeEntry(source, pin, contents as Record<Kind, Contents>, previous);
}

/** What the lock held and is not installed so, as in a fresh clone. A revision that is gone gives nothing. */
async function lockedFiles(run: Run, sources: readonly Source[], moved: readonly Job[]): Promise<Job[]> {
  const covered = sources.filter((source) => covers(source, run.locks.entryOf(source)));
  const quiet = { ...run, context: { ...run.context, warn: () => {} } };
  const earlier = await mapConcurrently(
    moved.filter(({ source }) => covered.includes(source)),
    ({ source }) =>
      settle(quiet, covered, { frozen: true, only: source }).catch((error) => {
        if (!(error instanceof RulesyncError)) throw error;
        return [];
      }),
  );
  return earlier.flat();
}

async function compare(
  run: Run,
  sources: readonly Source[],
  moved: readonly Job[],
  dropped: readonly [Kind, string][],
): Promise<Comparison[]> {
  const { locks, installed } = run;
  const comparisons = new Map<string, Comparison>();
  const open = (source: string, kind: Kind, name: string): Comparison => {
    const path = curatedPath(kind, name);
    const before = installed[kind].get(name) ?? [];
    return comparisons.getOrInsert(path, {
      source,
      id: `${kind}/${name}`,
      path,
      isTree: kind === "trees",
      before,
      after: [],
    });
  };
  for (const { source, items } of moved) {
    for (const { kind, name, files } of items) {
      const comparison = open(source.name, kind, name);
      comparison.after = files ?? comparison.before;
    }
  }
  for (const { source, items } of await lockedFiles(run, sources, moved)) {
    for (const { kind, name, files } of items) if (files) open(source.name, kind, name).before = files;
  }
  for (const [kind, name] of dropped) {
    const key = locks.holderOf(kind, name) ?? "no source";
    open(sources.find((source) => source.key === key)?.name ?? key, kind, name);
  }
  return [...comparisons.values()];
}

function summary(jobs: readonly Job[]): Pick<InstallPlan, "data" | "message"> {
  const fetched = jobs.flatMap(({ items }) => items).filter(({ files }) => files);
  const [skill, rule, command, subagent, tree] = KINDS.map((kind) =>
    fetched.filter((item) => item.kind === kind).length
  );
  const selects = (kind: Kind): boolean => jobs.some(({ source }) => source[kind]);
  return {
    data: {
      sourcesProcessed: jobs.length,
      skillsFetched: skill,
      rulesFetched: rule,
      ...selects("commands") && { commandsFetched: command },
      ...selects("subagents") && { subagentsFetched: subagent },
      ...selects("trees") && { baselinesFetched: tree },
      failedSourceCount: 0,
    },
    message: installedMessage(
      { skill, rule, command, subagent, baseline: tree },
      count(jobs.length, "source"),
    ),
  };
}
