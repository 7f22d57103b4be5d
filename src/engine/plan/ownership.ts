import { unique } from "../../base/data.ts";
import { keyOf, type Output, stringifyRecord } from "../state/record.ts";
import type { Plan } from "./plan.ts";
import { Planner, type Run } from "./planner.ts";
import { retract, sweep } from "./removals.ts";
import { planSharedFiles } from "./shared-files.ts";
import { planWholeFiles } from "./whole-files.ts";

/** Turns emissions into changes, by the rules of who owns what. */
export function planOutputs(run: Run): Plan {
  const planner = new Planner(run);
  const outputs = planWholeFiles(planner);
  planSharedFiles(planner);
  const written = new Map(
    run.parts.flatMap(({ output }) => output ? [[keyOf(output), output] as const] : []),
  );
  for (const earlier of run.superseded) {
    retract(planner, earlier, written.get(keyOf(earlier.output))?.files ?? {});
  }
  for (const part of run.parts) if (planner.sweeps(part)) sweep(planner, part.emission);
  const { changes, refusals, notices } = planner;
  const record = { before: run.record, after: stringifyRecord(recordedOutputs(planner, written)) };
  return {
    changes: [...changes.values()],
    refusals,
    notices: unique(notices),
    outputs,
    record,
    lock: lockChange(planner),
  };
}

/** The record's outputs after the run. */
function recordedOutputs({ ledger, leftAlone }: Planner, written: ReadonlyMap<string, Output>): Output[] {
  const outputs = new Map(written);
  for (const [earlier, paths] of leftAlone) {
    if (earlier.fromLock) continue;
    const empty = { ...earlier, files: {}, entries: {}, created: [], found: undefined };
    const output = outputs.getOrInsert(keyOf(earlier), empty);
    for (const path of paths) carryOver(earlier, output, path);
  }
  return [...ledger.others.filter(({ fromLock }) => !fromLock), ...outputs.values()];
}

function carryOver(from: Output, to: Output, path: string): void {
  if (path in from.files) to.files[path] = from.files[path];
  if (path in from.entries) to.entries[path] = from.entries[path];
  if (from.created.includes(path)) to.created.push(path);
  if (from.found?.[path]) to.found = { ...to.found, [path]: from.found[path] };
}

function lockChange({ run, ledger, leftAlone }: Planner): Plan["lock"] {
  const written = run.parts.flatMap(({ emission, output }) => output?.locked ? [{ emission, output }] : []);
  return run.lock?.change(written, ledger.others, leftAlone);
}
