import type { Change, Plan, Refusal } from "../../engine/plan/plan.ts";
import { cutShort } from "./generate-view.ts";

const STALE = "Files are not up to date. Run `rulesync generate`";
const STALE_IN_INDEX =
  "The staged files are not up to date. Run `rulesync generate`, then `git add` these and their sources";
const EDITED =
  "Files were edited by hand. Run `rulesync import` to keep the edits, or `rulesync generate` to back them up and replace them";
const BLOCKED = "Files may not be written";

/** The changes that fail a check. */
export function driftOf({ changes, lock }: Plan): Change[] {
  const drift = changes.filter(({ cosmetic }) => !cosmetic);
  return lock?.isBehind ? [...drift, lock] : drift;
}

export function describeRefusal({ label, reason }: Refusal): string {
  return `${label} (${reason})`;
}

/** Edits come first, since the cure for the rest would undo them. */
export function checkReport(
  drift: readonly Change[],
  refusals: readonly Refusal[],
  isStaged: boolean,
): string {
  const edited = drift.filter(({ edited }) => edited);
  const stale = drift.filter(({ edited }) => !edited);
  return [
    section(EDITED, edited.map(({ label }) => `${label} (edited)`)),
    section(isStaged ? STALE_IN_INDEX : STALE, stale.map((change) => `${change.label} (${stateOf(change)})`)),
    section(BLOCKED, refusals.map(describeRefusal)),
  ].filter(Boolean).join("\n");
}

function section(heading: string, lines: readonly string[]): string {
  return lines.length > 0 ? `${heading}:\n  ${cutShort(lines).join("\n  ")}` : "";
}

function stateOf({ content, before }: Change): string {
  if (content === null) return "left over";
  return before ? "stale" : "missing";
}
