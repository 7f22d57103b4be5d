import { appendFileSync, lstatSync, rmSync, type Stats, writeFileSync } from "node:fs";
import { childOf, nameOf, parentOf } from "../base/paths.ts";
import { sha256 } from "./hash.ts";
import { moveIntoPlace, pruneEmptyFolders, removeFile } from "./placing.ts";
import { JOURNAL_FILE, stateIdentity } from "./state.ts";
import { readFile } from "./storage.ts";

const TEMPORARY = /^\.rulesync-\d+-\d+\.tmp$/;

export interface JournalStep {
  real: string;
  /** What is to be renamed to `real`. Absent for a removal. */
  staged?: string;
  /** The hash of the file that is replaced or removed. */
  before?: string;
  pruneTo?: string;
}

/**
 * What a run is about to do, so that the next one can clear up after a kill. It lists the temporary names,
 * one to a line. Once all are written, a last line of JSON gives the steps.
 */
export class Journal {
  readonly #stateDir: string;
  readonly #path: string;
  #temporaries: readonly string[] = [];

  constructor(stateDir: string) {
    this.#stateDir = stateDir;
    this.#path = childOf(stateDir, JOURNAL_FILE);
  }

  /** Gives the new journal's status, which shows who owns the files that this process creates. */
  open(temporaries: readonly string[]): Stats {
    this.#temporaries = temporaries;
    writeFileSync(this.#path, temporaries.join("\n"), { flag: "wx" });
    return lstatSync(this.#path);
  }

  /** From here on, a killed run is finished by the next. */
  promise(steps: readonly JournalStep[]): void {
    appendFileSync(this.#path, `\n${JSON.stringify({ state: this.#identity(), steps })}`);
  }

  close(): void {
    rmSync(this.#path, { force: true, recursive: true });
  }

  abandon(): void {
    for (const path of this.#temporaries) rmSync(path, { recursive: true, force: true });
    this.close();
  }

  /** Finishes or clears what a killed run left. True if that changed any of the user's files. */
  recover(): boolean {
    const found = lstatSync(this.#path, { throwIfNoEntry: false });
    if (!found) return false;
    const lines = found.isFile() ? new TextDecoder().decode(readFile(this.#path)).split("\n") : [];
    this.#temporaries = lines.filter((path) => TEMPORARY.test(nameOf(path)));
    const steps = this.#promised(lines.at(-1));
    try {
      for (const step of steps) finish(step);
    } catch {
      // The run that follows meets the same obstacle, and reports it.
    }
    this.abandon();
    return steps.length > 0;
  }

  /** None unless the line is whole and was written here: a journal that came with a checkout gives no orders. */
  #promised(line = ""): JournalStep[] {
    try {
      const { state, steps } = JSON.parse(line);
      return state === this.#identity() ? steps : [];
    } catch {
      return [];
    }
  }

  #identity(): string {
    return stateIdentity(parentOf(this.#stateDir));
  }
}

/** A file that someone has changed since the kill is left as it is. */
function finish({ real, staged, before, pruneTo }: JournalStep): void {
  if (staged && !lstatSync(staged, { throwIfNoEntry: false })) return;
  const found = lstatSync(real, { throwIfNoEntry: false });
  if (found && !(found.isFile() && sha256(readFile(real)!) === before)) return;
  if (staged) return moveIntoPlace(staged, real);
  removeFile(real);
  pruneEmptyFolders(real, pruneTo);
}
