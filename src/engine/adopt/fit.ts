// Changes a draft until the `generate` that would follow it changes nothing. Each remedy gives up more than the
// one before, and is tried only when those before it have nothing left to do.
import { defined, nonEmpty } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { isWithin, parentOf, shorten } from "../../base/paths.ts";
import { SILENT } from "../../features/notes.ts";
import { headerShape } from "../../features/shape.ts";
import { readAttachments } from "../../features/skills/attachments.ts";
import { formatOf } from "../../formats/data.ts";
import { parseMarkdown } from "../../formats/markdown.ts";
import { sameProse } from "../../formats/prose.ts";
import { readText } from "../../host/tree.ts";
import type { Binding } from "../emit.ts";
import type { Job } from "../project.ts";
import { claimFor } from "../shaped.ts";
import { SourceError } from "../source-files.ts";
import type { Trial, Trials, Writer } from "../trial.ts";
import type { Candidate, Holding } from "./candidates.ts";
import { abandon } from "./documents.ts";
import type { Draft } from "./draft.ts";
import { REASONS } from "./leftovers.ts";

/** A file that would be changed or added, with the jobs that write it. */
interface Fault {
  real: string;
  writers: Writer[];
}

interface Round {
  draft: Draft;
  trial: Trial;
  faults: Fault[];
  /** By the label of the source. */
  candidates: Map<string, Candidate>;
}

/** Gives whether it changed the draft. */
type Remedy = (round: Round) => boolean;

const REMEDIES: readonly Remedy[] = [
  pinPlaces,
  barOthers,
  dropLists,
  reshapeFiles,
  switchOffIdle,
  leaveAlone,
];

/** The last trial. It has changes left only where a config or sources that were there before cause them. */
export function fit(draft: Draft, trials: Trials): Trial {
  for (;;) {
    const candidates = new Map(draft.candidates.map((candidate) => [draft.sourceOf(candidate), candidate]));
    const trial = attempt(draft, trials, candidates);
    if (!trial) continue;
    const round = { draft, trial, candidates, faults: faultsOf(draft, trial) };
    if (!REMEDIES.some((remedy) => remedy(round))) return trial;
  }
}

/** `undefined` when something stopped the trial, and is now left out. */
function attempt(draft: Draft, trials: Trials, candidates: Round["candidates"]): Trial | undefined {
  try {
    return trials.run(draft.edits);
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
    const files = (error instanceof SourceError ? error.problems : [error]).map(({ options }) =>
      options.file
    );
    const broken = files.flatMap((file) => candidates.get(file!) ?? []).filter(({ holders }) =>
      holders.size > 0
    );
    for (const { holders } of broken) holders.clear();
    const jobs = draft.setup.bindings;
    const isAtFault = ({ adapter }: Binding): boolean =>
      adapter.claims.some(({ path }) => files.includes(path));
    const stopped = jobs.filter(isAtFault).filter(({ job }) => giveUp(draft, job));
    if (broken.length + stopped.length === 0) throw error;
  }
}

export function faultsOf({ setup: { newcomers } }: Draft, { changes, plan, writers }: Trial): Fault[] {
  const tree = plan.project.disk.tree();
  const isWelcome = ({ job, file }: Writer): boolean =>
    newcomers.has(job.target.id) && Boolean(file?.sources?.length);
  const unwanted = changes.filter(({ real, before }) => before || !writers.get(real)?.some(isWelcome));
  const reals = [
    ...unwanted.map(({ real }) => real),
    ...(plan.refusals ?? []).map(({ label }) => tree.real(label)),
  ];
  return reals.map((real) => ({ real, writers: writers.get(real) ?? [] }));
}

function holdingsOf(
  { candidates }: Round,
): { source: string; candidate: Candidate; id: string; holding: Holding }[] {
  return [...candidates].flatMap(([source, candidate]) =>
    [...candidate.holders].map(([id, holding]) => ({ source, candidate, id, holding }))
  );
}

function drop({ draft }: Round, { holders }: Candidate, id: string): true {
  const { find, isPointer } = holders.get(id)!;
  draft.leftovers.note(find.path, isPointer ? REASONS.pointer : REASONS.inexact);
  holders.delete(id);
  if (holders.values().every(({ isPointer }) => isPointer)) holders.clear();
  return true;
}

/** An item that would be written elsewhere is told where its file is. */
function pinPlaces(round: Round): boolean {
  const astray = holdingsOf(round).filter(({ source, holding: { find, isPointer } }) =>
    !round.trial.writers.get(find.real)?.some(({ file }) =>
      !file || isPointer || file.sources?.includes(source)
    )
  );
  for (const { candidate, id, holding: { find, shape, isPointer } } of astray) {
    const mayPin = !isPointer && !shape.file &&
      claimFor(find.binding.adapter.claims, candidate.feature, find.path);
    if (mayPin) shape.file = find.path;
    else if (candidate.holders.has(id)) drop(round, candidate, id);
  }
  return astray.length > 0;
}

function candidatesIn({ candidates }: Round, { job, file }: Writer): Candidate[] {
  if (file) return (file.sources ?? []).flatMap((source) => candidates.get(source) ?? []);
  return [...candidates.values()].filter(({ feature, holders }) =>
    feature === job.feature && holders.size > 0
  );
}

/** A tool does not get what it did not have, nor does an import stand for a copy. */
function barOthers(round: Round): boolean {
  let hasChanged = false;
  for (const writer of round.faults.flatMap(({ writers }) => writers)) {
    const { id } = writer.job.target;
    for (const candidate of candidatesIn(round, writer)) {
      if (candidate.holders.get(id)?.isPointer && !isOwnFile(candidate, writer)) {
        hasChanged = drop(round, candidate, id);
      }
      if (candidate.holders.has(id) || candidate.barred.has(id)) continue;
      candidate.barred.add(id);
      hasChanged = true;
    }
  }
  return hasChanged;
}

function isOwnFile({ holders }: Candidate, { file }: Writer): boolean {
  return holders.values().some(({ find, isPointer }) => !isPointer && find.path === file?.path);
}

/** A root file that was written by hand has no list of the other rules. */
function dropLists({ draft, faults }: Round): boolean {
  const listing = faults.flatMap(({ writers }) => writers).filter(({ job, file }) =>
    job.feature === "rules" && file?.mentions?.length
  );
  return listing.filter(({ job }) => draft.configure(job, { ruleDiscoveryMode: "none" })).length > 0;
}

function reshapeFiles(round: Round): boolean {
  const faulty = round.faults.flatMap(({ writers }) => writers).flatMap((writer) =>
    candidatesIn(round, writer).map((candidate) => ({ candidate, id: writer.job.target.id }))
  );
  let hasChanged = false;
  for (const { candidate, id } of faulty) {
    const holding = candidate.holders.get(id);
    if (!holding || holding.isReshaped || holding.isPointer) continue;
    holding.isReshaped = true;
    reshape(round, candidate, holding);
    hasChanged = true;
  }
  return hasChanged;
}

/** Takes the text and the files as they are, and notes how the frontmatter differs. */
function reshape({ trial, faults }: Round, candidate: Candidate, { find, shape }: Holding): void {
  const { path, real, binding: { job: { target }, at: { tree } } } = find;
  const isOwn = ({ job }: Writer): boolean => job.target === target;
  const written = trial.writers.get(real)?.find(isOwn)?.file?.content;
  if (typeof written !== "string") return;
  const found = readText(tree, path)!;
  try {
    Object.assign(shape, headerShape(written, found, path));
    const [ours, theirs] = [written, found].map((text) => parseMarkdown(text, path));
    if (formatOf(path) === "lines" && !sameProse(ours.body, theirs.body)) {
      candidate.keepsLinks ||= candidate.item.body === theirs.body;
      candidate.item = { ...candidate.item, body: theirs.body };
    }
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
  }
  if (!candidate.item.files) return;
  const folder = tree.real(parentOf(path));
  const others = faults.filter((fault) =>
    fault.real !== real && isWithin(folder, fault.real) && fault.writers.some(isOwn)
  );
  if (others.length === 0) return;
  candidate.item = { ...candidate.item, files: readAttachments(tree, parentOf(path), SILENT) };
  const skips = others.map(({ real }) => shorten(folder, real)).filter((below) =>
    !tree.kind(`${parentOf(path)}/${below}`)
  );
  Object.assign(shape, defined({ skips: nonEmpty(skips) }));
}

const isOf = (job: Job) => (other: Job): boolean =>
  other.target === job.target && other.feature === job.feature;

function isIdle({ candidates, parts }: Draft, job: Job): boolean {
  return !parts.map(({ binding }) => binding.job).some(isOf(job)) &&
    !candidates.some(({ feature, holders }) => feature === job.feature && holders.has(job.target.id));
}

/** A tool that had nothing of a feature would get an empty file, or another tool's ignore lines. */
function switchOffIdle({ draft, faults }: Round): boolean {
  const jobs = faults.flatMap(({ writers }) => writers.map(({ job }) => job));
  return jobs.filter((job) => isIdle(draft, job) && draft.configure(job, false)).length > 0;
}

function leaveAlone(round: Round): boolean {
  let hasChanged = false;
  for (const writer of round.faults.flatMap(({ writers }) => writers)) {
    const { id } = writer.job.target;
    for (const candidate of candidatesIn(round, writer)) {
      if (candidate.holders.has(id)) hasChanged = drop(round, candidate, id);
    }
  }
  // One job at a time, since the others may fit without it.
  return hasChanged ||
    round.faults.some(({ writers }) => writers.toReversed().some(({ job }) => giveUp(round.draft, job)));
}

/** Leaves all of one tool's feature alone. Where the config cannot say so, it goes for every tool. */
function giveUp(draft: Draft, job: Job): boolean {
  const isOff = draft.configure(job, false);
  const isLost = (other: Job): boolean =>
    draft.setup.writesConfig ? isOf(job)(other) : other.feature === job.feature;
  const lost = draft.parts.filter(({ binding }) => isLost(binding.job));
  for (const part of lost) abandon(part, draft.leftovers);
  draft.parts = draft.parts.filter((part) => !lost.includes(part));
  return isOff || lost.length > 0;
}
