// The offers that would make a project worse.
import { nonEmpty } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import { findOversized } from "../../engine/placement/size-limits.ts";
import type { Change } from "../../engine/plan/plan.ts";
import type { Writer } from "../../engine/trial.ts";
import { findRepeats, linesOf } from "../load-costs.ts";
import type { Offer } from "./offers.ts";
import type { Picture, ToolState } from "./state.ts";

export interface Harm {
  offer: Offer;
  reason: string;
  isRepeat?: boolean;
}

export function harmsOf(offers: readonly Offer[], before: Picture, after: Picture): Harm[] {
  const losses = after.trial.changes.filter((change) => losesWork(change, before)).flatMap(
    ({ real, label }) => {
      const writers = after.trial.writers.get(real) ?? [];
      const causes = offers.filter((offer) => writers.some((writer) => carries(writer, offer)));
      return causes.map((offer) => ({
        offer,
        reason: `it would replace what was written by hand in ${label}`,
      }));
    },
  );
  const inEachTool = (find: typeof repeats): Harm[] =>
    after.states.flatMap((state, index) => find(offers, before.states[index], state, after));
  const harms = nonEmpty(losses) ?? nonEmpty(inEachTool(overflows)) ?? inEachTool(repeats);
  return [...new Map(harms.map((harm) => [harm.offer, harm])).values()];
}

function losesWork({ real, backup, content }: Change, { trial }: Picture): boolean {
  if (!backup || content === null) return false;
  const earlier = trial.changes.find((change) => change.real === real)?.backup?.entries ?? [];
  return backup.entries ? backup.entries.some((entry) => !earlier.includes(entry)) : !trial.writers.has(real);
}

function carries({ job, file }: Writer, { binding, item }: Offer): boolean {
  const isItsJob = job.target === binding.job.target && job.feature === binding.job.feature;
  return isItsJob &&
    (!file?.sources || !item || [...file.sources, ...file.mentions ?? []].includes(item.source));
}

function offersInto(paths: readonly string[], offers: readonly Offer[], { trial }: Picture): Offer[] {
  const tree = trial.plan.project.disk.tree();
  const writers = paths.flatMap((path) => trial.writers.get(tree.real(path)) ?? []);
  return offers.filter((offer) => offer.item && writers.some((writer) => carries(writer, offer)));
}

function oversizedPaths({ target, files }: ToolState): string[] {
  const rules = files.filter(({ rule }) => rule).map((file) => ({ ...file, isOnDemand: !file.scope }));
  return findOversized(target, rules).flatMap(({ files }) => files.map(({ path }) => path));
}

/** A tool cuts a file off at its limit, and would so lose text that it had. */
function overflows(offers: readonly Offer[], was: ToolState, now: ToolState, after: Picture): Harm[] {
  const known = new Set(oversizedPaths(was));
  const paths = oversizedPaths(now).filter((path) => !known.has(path));
  const suspects = offersInto(paths, offers, after);
  const own = suspects.filter(({ binding }) => binding.job.target === now.target);
  const reason = `${now.target.id} would cut ${listed(paths, 2)} off at its size limit`;
  return (nonEmpty(own) ?? suspects).map((offer) => ({ offer, reason }));
}

/** Of the rules that one tool now loads twice, the offers that are most to blame. */
function repeats(offers: readonly Offer[], was: ToolState, now: ToolState, after: Picture): Harm[] {
  const { tokens, paths } = findRepeats(now.files);
  if (tokens <= findRepeats(was.files).tokens) return [];
  const involved = now.files.filter(({ path }) => paths.includes(path));
  const counts = Map.groupBy(
    involved.flatMap(({ rule, text }) => linesOf(rule?.body ?? text)),
    (line) => line,
  );
  const suspects = offersInto(paths, offers, after);
  const shareOf = ({ item }: Offer): number => {
    const lines = linesOf(item!.body);
    return lines.filter((line) => (counts.get(line)?.length ?? 0) > 1).length / Math.max(lines.length, 1);
  };
  const shares = new Map(suspects.map((offer) => [offer, shareOf(offer)]));
  const most = Math.max(0, ...shares.values());
  const guilty = suspects.filter((offer) => most > 0 && shares.get(offer)! >= most * 0.9);
  // The tool's own copy goes first, since it then still has the text from the other tool's file.
  const own = guilty.filter(({ binding }) => binding.job.target === now.target);
  const reason = `${now.target.id} would load its text twice`;
  return (own.length > 0 ? own : guilty).map((offer) => ({ offer, reason, isRepeat: true }));
}
