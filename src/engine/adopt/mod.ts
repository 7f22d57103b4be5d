// Takes a project's tool files over as sources, such that the `generate` after it changes nothing.
import { shorten } from "../../base/paths.ts";
import { FEATURES } from "../../features/mod.ts";
import type { Project } from "../project.ts";
import type { Edit } from "../state/edits.ts";
import type { Trial, Trials } from "../trial.ts";
import { candidatesOf } from "./candidates.ts";
import type { Reading, Survey } from "./detect.ts";
import { adoptDocument, type Part } from "./documents.ts";
import { documentEdit, Draft, type Setup } from "./draft.ts";
import { findsOf } from "./finds.ts";
import { faultsOf, fit } from "./fit.ts";
import { type Leftover, Leftovers, REASONS } from "./leftovers.ts";

export interface Adoption {
  edits: Edit[];
  /** The `generate` that follows them. */
  trial: Trial;
  leftAlone: Leftover[];
  /** The files that it would change all the same, because of a config or sources that were there before. */
  unsettled: string[];
}

interface Outcome {
  draft: Draft;
  trial: Trial;
}

/** `others` are the tools that have files here and are not set up. */
export function adopt(
  setup: Setup,
  surveys: readonly Survey[],
  others: readonly Survey[],
  trials: Trials,
): Adoption {
  const { project, writesConfig } = setup;
  const leftovers = new Leftovers();
  const readings = surveys.flatMap(({ readings }) => readings);
  for (const { reason, options: { file } } of readings.flatMap(({ problems }) => problems)) {
    if (file) leftovers.note(file, `cannot be read: ${reason}`);
  }
  const finds = findsOf(project, surveys, leftovers);
  for (const path of others.flatMap(({ files }) => [...files.keys()])) {
    leftovers.note(path, REASONS.otherTool);
  }
  const parts = readings.filter((reading) => isNewDocument(project, reading, readings)).flatMap((reading) =>
    adoptDocument(reading, (part) => reproduces(project, trials, part), leftovers) ?? []
  );
  const fitted = (layout?: "shared"): Outcome => {
    const draft = new Draft(setup, new Leftovers(leftovers), layout);
    draft.candidates = candidatesOf(project, finds);
    draft.parts = parts;
    return { draft, trial: fit(draft, trials) };
  };
  const outcomes = [fitted()];
  if (writesConfig && !setup.hasSources) outcomes.unshift(fitted("shared"));
  const { draft, trial } = outcomes.reduce((best, other) => isBetter(other.draft, best.draft) ? other : best);
  const tree = project.disk.tree();
  return {
    edits: draft.edits,
    trial,
    leftAlone: draft.leftovers.list(tree, surveys, trial),
    unsettled: faultsOf(draft, trial).map(({ real }) => shorten(tree.real(""), real)),
  };
}

/** It adopts more files, or as many with fewer exceptions. */
function isBetter(one: Draft, other: Draft): boolean {
  const [ours, theirs] = [one, other].map(({ candidates, parts }) => {
    const holdings = candidates.flatMap(({ holders }) => [...holders.values()]);
    return {
      files: holdings.length + parts.length,
      exceptions: holdings.flatMap(({ shape }) => Object.keys(shape)).length,
    };
  });
  return ours.files === theirs.files ? ours.exceptions < theirs.exceptions : ours.files > theirs.files;
}

/** Where a tool keeps its ignore lines among its permissions, they are adopted as those. */
function isNewDocument(project: Project, reading: Reading, all: readonly Reading[]): boolean {
  const { binding: { job: { feature, target } }, source, files } = reading;
  if (FEATURES[feature].kind !== "document" || !source || project.sources.authored(feature)) return false;
  const permissions = all.find(({ binding: { job } }) =>
    job.target === target && job.feature === "permissions"
  );
  return feature !== "ignore" || !files.keys().some((path) => permissions?.files.has(path));
}

function reproduces({ inputRoots }: Project, trials: Trials, part: Part): boolean {
  const { target: { id }, feature } = part.binding.job;
  const edit = { ...documentEdit(feature, [part]), root: inputRoots[0] };
  const { changes, plan } = trials.run([edit], { targets: [id], features: [feature], delete: false });
  return changes.length === 0 && !plan.refusals?.length;
}
