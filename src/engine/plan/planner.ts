import type { Checkout } from "../../host/checkout.ts";
import { outsideFolders } from "../../targets/folders.ts";
import type { Binding, Emission } from "../emit.ts";
import type { Output, WriteRecord } from "../state/record.ts";
import type { Destination, Guard } from "./guard.ts";
import { Ledger } from "./ledger.ts";
import type { OutputsLock } from "./lock.ts";
import type { Change, Refusal } from "./plan.ts";

/** An emission, and the record's new note of it. One without `output` only stands by: its paths are respected. */
export interface Part {
  emission: Emission;
  output?: Output;
}

/** An earlier output that this run supersedes: what it lists and nothing produces now is retracted. */
export interface Superseded {
  output: Output;
  /** Gives its claims, if the tool still has the feature. */
  binding?: Binding;
  /** Remove its files even when they were edited since. */
  retires?: boolean;
}

/** What a run wants, and what earlier runs wrote. */
export interface Run {
  guard: Guard;
  /** In order of precedence: later ones win. */
  parts: readonly Part[];
  record: WriteRecord;
  lock?: OutputsLock;
  checkout?: Checkout;
  /** From the record and from the lock. */
  superseded: readonly Superseded[];
  /** The `delete` setting. */
  remove: boolean | undefined;
  origin: string;
}

export function homesOf(binding: Binding | undefined): string[] {
  return binding ? outsideFolders(binding.job.target, binding.at) : [];
}

/** Collects a plan from the steps that make it. */
export class Planner {
  readonly run: Run;
  readonly ledger: Ledger;
  /** The real location of every file that some part wants, whole or in part. */
  readonly wanted: Set<string> = new Set();
  readonly changes: Map<string, Change> = new Map();
  readonly refusals: Refusal[] = [];
  readonly notices: string[] = [];
  /** The files of each superseded output whose retraction is put off. The record and the lock go on listing them. */
  readonly leftAlone: Map<Output, Set<string>> = new Map();

  constructor(run: Run) {
    this.run = run;
    this.ledger = new Ledger(run.guard.disk, {
      outputs: [...run.record.outputs, ...run.lock?.outputs ?? []],
      superseded: new Set(run.superseded.map(({ output }) => output)),
      origin: run.origin,
      hasLock: Boolean(run.lock?.exists),
      checkout: run.checkout,
    });
  }

  /** Adds a change if the guard lets it pass. A refused write is a failure; a refused removal is just not made. */
  add(destination: Destination, change: Omit<Change, "real" | "path" | "label">): boolean {
    const { real, path, label, base } = destination;
    const reason = this.run.guard.objection(destination);
    if (!reason) this.changes.set(real, { real, path, label, pruneTo: base, ...change });
    else if (change.content !== null) this.refusals.push({ label, reason });
    return !reason;
  }

  leaveAlone(output: Output, path: string): void {
    this.leftAlone.getOrInsert(output, new Set()).add(path);
  }

  /** Whether other people's files and entries are cleared out of what this part manages. */
  sweeps({ emission, output }: Part): boolean {
    return this.run.remove === true && output !== undefined && !output.global && emission.input !== undefined;
  }
}
