import { childOf, isRooted } from "../../base/paths.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Disk } from "../../host/disk.ts";
import { ADOPTED, isConversion, matches, type Output, rootOf } from "../state/record.ts";
import type { Verdict } from "./plan.ts";

/** One output's note of one file. */
export interface Account {
  output: Output;
  /** As the job spells it. */
  path: string;
}

interface Evidence {
  /** From the record and from the lock. */
  outputs: readonly Output[];
  superseded: ReadonlySet<Output>;
  origin: string;
  hasLock: boolean;
  checkout?: Checkout;
}

/** Says who wrote a file, from the record, the lock and Git. It is indexed only when a run has to ask. */
export class Ledger {
  /** The outputs that this run leaves alone. */
  readonly others: readonly Output[];
  readonly #disk: Disk;
  readonly #evidence: Evidence;
  readonly #indexes = new Map<"files" | "entries", Map<string, Account[]>>();

  constructor(disk: Disk, evidence: Evidence) {
    this.others = evidence.outputs.filter((output) => !evidence.superseded.has(output));
    this.#disk = disk;
    this.#evidence = evidence;
  }

  judge(real: string, bytes: Uint8Array): Verdict {
    const { checkout } = this.#evidence;
    const accounts = this.#writers(real);
    if (accounts.length === 0) return "foreign";
    const prints = accounts.filter(({ output }) => !output.fromLock).map(({ output, path }) =>
      output.files[path]
    );
    if (matches(prints, bytes)) return "ours";
    if (this.isUnlisted(real, bytes)) return "foreign";
    if (checkout?.brought(real, bytes)) return "ours";
    return prints.length > 0 || checkout?.tracks(real) ? "edited" : "unknown";
  }

  /** Whether we once wrote this file, and the commit that is checked out holds it as a hand-written one. */
  isUnlisted(real: string, bytes: Uint8Array): boolean {
    const { hasLock, checkout } = this.#evidence;
    const accounts = this.#writers(real);
    return hasLock && accounts.length > 0 && accounts.every(({ output }) => output.locked) &&
      Boolean(checkout?.holds(real, bytes));
  }

  /** The jobs outside this run that wrote a whole file, or entries of a shared one. */
  holders(kind: "files" | "entries", real: string): Account[] {
    if (this.others.length === 0) return [];
    return this.#accounts(kind, real).filter(({ output }) =>
      !isConversion(output.origin) && !this.#evidence.superseded.has(output)
    );
  }

  /** What a conversion made is the user's own to everything but the same conversion. */
  #writers(real: string): Account[] {
    return this.#accounts("files", real).filter(({ output, path }) =>
      (output.origin === this.#evidence.origin || !isConversion(output.origin)) &&
      !output.files[path].endsWith(ADOPTED)
    );
  }

  #accounts(kind: "files" | "entries", real: string): Account[] {
    return this.#indexes.getOrInsertComputed(kind, () => this.#index(kind)).get(real) ?? [];
  }

  #index(kind: "files" | "entries"): Map<string, Account[]> {
    const index = new Map<string, Account[]>();
    for (const output of this.#evidence.outputs) {
      const root = rootOf(output, this.#disk.context.cwd);
      for (const path in output[kind]) {
        // Another scope's root may be closed to this run, and is then not looked at.
        const real = this.#disk.locateKnown(isRooted(path) ? path : childOf(root, path));
        index.getOrInsert(real, []).push({ output, path });
      }
    }
    return index;
  }
}
