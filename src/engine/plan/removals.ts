import { childOf, shorten } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { walk } from "../../host/tree.ts";
import type { Binding, Emission } from "../emit.ts";
import { ADOPTED, isConversion, matches, type Output, rootOf } from "../state/record.ts";
import { covers } from "./claims.ts";
import type { Destination } from "./guard.ts";
import type { Verdict } from "./plan.ts";
import { homesOf, type Planner, type Superseded } from "./planner.ts";

/** Removes a file, after a backup unless it is known to be generated. */
export function removeAnyFile(planner: Planner, destination: Destination, feature: FeatureName): void {
  const before = planner.run.guard.read(destination);
  if (before) remove(planner, destination, before, feature, planner.ledger.judge(destination.real, before));
}

function remove(
  planner: Planner,
  destination: Destination,
  before: Uint8Array,
  feature: FeatureName,
  verdict: Verdict,
): void {
  // A conversion may be the only copy left of what it was made from.
  const backup = verdict === "ours" && !isConversion(planner.run.origin) ? undefined : {};
  const edited = verdict === "edited" ? {} : undefined;
  planner.add(destination, { content: null, before, backup, edited, feature });
}

function isSpokenFor({ wanted, ledger, changes }: Planner, real: string): boolean {
  return wanted.has(real) || changes.has(real) || ledger.holders("files", real).length > 0;
}

/** Removes the files of an earlier output that nothing produces now. `produced` are those that its job wrote in this run. */
export function retract(planner: Planner, earlier: Superseded, produced: Output["files"]): void {
  const { guard, remove } = planner.run;
  const { output, binding, retires } = earlier;
  const root = rootOf(output, guard.disk.context.cwd);
  for (const path in output.files) {
    if (path in produced || (output.fromLock && !isTeamsPath(binding, path))) continue;
    const destination = guard.locate(root, path, homesOf(binding));
    if (destination.kind !== "file" || isSpokenFor(planner, destination.real)) continue;
    if (remove === false && !retires) {
      planner.leaveAlone(output, path);
    } else if (!output.fromLock || !destination.linked || leadsToToolsPath(planner, earlier, destination)) {
      retractFile(planner, earlier, destination);
    }
  }
}

function retractFile(planner: Planner, earlier: Superseded, destination: Destination): void {
  const before = planner.run.guard.read(destination);
  if (!before) return;
  const verdict = judgeRetracted(planner, earlier, destination, before);
  if (verdict === "ours" || verdict === "unknown" || earlier.retires) {
    remove(planner, destination, before, earlier.output.feature, verdict);
    return;
  }
  const reason = verdict === "edited" ? "it was edited" : "it now counts as hand-written";
  planner.notices.push(`${destination.label} is no longer generated, and stays because ${reason}`);
}

function judgeRetracted(
  { ledger }: Planner,
  { output, binding, retires }: Superseded,
  { real, path }: Destination,
  bytes: Uint8Array,
): Verdict {
  if (!retires && ledger.isUnlisted(real, bytes)) return "foreign";
  const print = output.files[path];
  const isRecorded = matches([print], bytes);
  if (print.endsWith(ADOPTED)) return isRecorded ? "unknown" : "edited";
  const verdict = isRecorded ? "ours" : ledger.judge(real, bytes);
  // The record may have come with a checkout, so its word is not enough for a file that the tool does not claim.
  const isClaimed = binding?.adapter.claims.some((claim) => covers(claim, path));
  return verdict === "ours" && !isClaimed ? "unknown" : verdict;
}

/** The lock comes with a checkout, so it reaches only the paths at which a tool's shared outputs go. */
export function isTeamsPath(binding: Binding | undefined, path: string): boolean {
  const claims = binding?.adapter.claims.filter((claim) => covers(claim, path)) ?? [];
  return claims.some(({ importOnly, retired }) => retired || !importOnly) &&
    !claims.some(({ personal }) => personal);
}

/** Nor may a link take it anywhere else. */
export function leadsToToolsPath(
  planner: Planner,
  { binding }: Superseded,
  { base, real }: Destination,
): boolean {
  const bindings = [binding, ...planner.run.parts.map(({ emission }) => emission)];
  return bindings.some((each) => isTeamsPath(each, shorten(base, real)));
}

/** Removes, after a backup, whatever else is in the folders that an adapter manages. */
export function sweep(planner: Planner, { adapter, job, at }: Emission): void {
  const { guard, parts } = planner.run;
  for (const claim of adapter.claims) {
    if (claim.kind !== "folder" || claim.importOnly || claim.personal || claim.borrowed) continue;
    const folder = guard.locate(job.root, claim.path, homesOf({ adapter, job, at }));
    // What a link shows was never our folder.
    if (folder.kind !== "dir" || folder.linked) continue;
    for (const below of walk(at.tree, claim.path, ({ name, link }) => name[0] !== "." && !link)) {
      const path = childOf(claim.path, below);
      const real = childOf(folder.real, below);
      if (isSpokenFor(planner, real) || !covers(claim, path)) continue;
      const isReserved = parts.some(({ emission }) =>
        emission.adapter.claims.some((other) =>
          (other.personal || other.kind === "shared") && covers(other, path)
        )
      );
      if (!isReserved) removeAnyFile(planner, guard.locate(job.root, path), job.feature);
    }
  }
}
