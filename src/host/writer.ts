import { accessSync, constants, lstatSync, mkdirSync, rmSync, type Stats } from "node:fs";
import process from "node:process";
import { messageOf, RulesyncError, systemCodeOf } from "../base/errors.ts";
import { childOf, isWithin, parentOf, shorten, upwardFrom } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import { sha256 } from "./hash.ts";
import { Journal, type JournalStep } from "./journal.ts";
import { moveIntoPlace, overwrite, pruneEmptyFolders, removeFile, respell } from "./placing.ts";
import { type Content, giveTree, stageFile } from "./staging.ts";
import { readFile, systemFailure } from "./storage.ts";

export interface Write extends Omit<Content, "content"> {
  /** Absolute, with no link in it. */
  real: string;
  /** `null` removes the file. */
  content: string | Uint8Array | null;
  /** What the file holds now, if that has been read. */
  before?: Uint8Array;
  /** After a removal, emptied folders go too, up to this one. */
  pruneTo?: string;
  /** The path as it should be spelled, where a disk that ignores case has it otherwise. */
  spelling?: string;
}

/** One rename or removal. It covers several writes when they make a new folder. */
interface Step {
  real: string;
  writes: Write[];
  /** Where the new content waits. Absent for a removal. */
  staged?: string;
  /** The file that is replaced or removed. */
  previous?: { content: Uint8Array; stats: Stats };
  /** A rename would change the file's owner. */
  isInPlace?: boolean;
}

/**
 * Makes every change, or none if the disk refuses one. All content is first written under temporary names
 * and then renamed into place, batch after batch, so that a kill leaves each file whole and the journal
 * lets the next run finish. The caller holds the lock on `stateDir`.
 */
export function writeAll(
  batches: readonly (readonly Write[])[],
  stateDir: string,
  label: (path: string) => string,
): void {
  new Transaction(stateDir, label).run(batches);
}

class Transaction {
  readonly #stateDir: string;
  readonly #label: (path: string) => string;
  readonly #journal: Journal;
  readonly #newFolders = new Map<string, string | undefined>();
  readonly #madeFolders = new Set<string>();
  readonly #done: Step[] = [];
  #temporaries = 0;
  /** The path that a failure is about. */
  #at: string;

  constructor(stateDir: string, label: (path: string) => string) {
    this.#stateDir = stateDir;
    this.#label = label;
    this.#journal = new Journal(stateDir);
    this.#at = stateDir;
  }

  run(batches: readonly (readonly Write[])[]): void {
    const steps = batches.flatMap((writes) => this.#stepsOf(writes));
    const vacated = new Set(steps.filter(({ staged }) => staged).map(({ real }) => real));
    try {
      const user = this.#journal.open(steps.flatMap(({ staged }) => staged ?? []));
      for (const step of steps) this.#prepare(step, user);
      this.#journal.promise(steps.map(noteOf));
      for (const step of steps) this.#carryOut(step, vacated);
    } catch (error) {
      throw this.#rollBack(systemFailure(error, this.#label(this.#at)));
    }
    this.#journal.close();
    for (const step of steps) this.#tidy(step);
  }

  /** Removals go first, since a file may be about to take a folder's place, or the reverse. */
  #stepsOf(writes: readonly Write[]): Step[] {
    const removals = writes.filter(({ content }) => content === null);
    // A new folder is filled under one temporary name, which costs one rename rather than one per file.
    const units = Map.groupBy(
      writes.filter(({ content }) => content !== null),
      ({ real }) => this.#newFolderOf(parentOf(real)) ?? real,
    );
    return [
      ...removals.map((write) => ({ real: write.real, writes: [write] })),
      ...Array.from(units, ([real, writes]) => ({ real, writes, staged: this.#temporaryBeside(real) })),
    ];
  }

  /** The outermost folder on this path that does not exist yet. */
  #newFolderOf(dir: string): string | undefined {
    if (!this.#newFolders.has(dir)) {
      const isNew = this.#newFolders.get(parentOf(dir)) !== undefined ||
        (parentOf(dir) !== dir && !statsOf(dir)?.isDirectory());
      this.#newFolders.set(dir, isNew ? this.#newFolderOf(parentOf(dir)) ?? dir : undefined);
    }
    return this.#newFolders.get(dir);
  }

  #temporaryBeside(real: string): string {
    const name = `.rulesync-${process.pid}-${this.#temporaries}.tmp`;
    this.#temporaries++;
    return childOf(parentOf(real), name);
  }

  /** Does all that can fail without changing anything. */
  #prepare(step: Step, user: Stats): void {
    const { real, staged, writes } = step;
    this.#at = real;
    if (writes[0].real === real) step.previous = previousOf(writes[0]);
    if (!staged) {
      if (step.previous) accessSync(parentOf(real), constants.W_OK);
      return;
    }
    for (const write of writes) {
      this.#at = write.real;
      const path = childOf(staged, shorten(real, write.real));
      if (path !== staged) this.#makeFolder(parentOf(path));
      const keepsOwner = stageFile(path, write as Content, step.previous?.stats, user);
      step.isInPlace = !keepsOwner && isWritable(real);
    }
    // After a run as root, the state must still open for the user whose it is.
    if (isWithin(this.#stateDir, real)) giveTree(staged, lstatSync(this.#stateDir), user);
  }

  #makeFolder(dir: string): void {
    if (this.#madeFolders.has(dir)) return;
    mkdirSync(dir, { recursive: true });
    this.#madeFolders.add(dir);
  }

  #carryOut(step: Step, vacated: ReadonlySet<string>): void {
    const { real, staged, isInPlace } = step;
    this.#at = real;
    if (!staged) removeFile(real);
    else if (isInPlace) overwrite(staged, real);
    else moveIntoPlace(staged, real);
    this.#done.push(step);
    if (!staged) pruneEmptyFolders(real, vacatedAbove(real, vacated));
  }

  /** What loses nothing, and so waits until all else has succeeded. */
  #tidy({ real, staged, writes }: Step): void {
    if (!staged) pruneEmptyFolders(real, writes[0].pruneTo);
    try {
      for (const { real, spelling } of writes) if (spelling) respell(real, spelling);
    } catch (error) {
      throw systemFailure(error, this.#label(real));
    }
  }

  /** Undoes what was done, last first. The backups were placed first, so they stay if anything else does. */
  #rollBack(failure: RulesyncError): RulesyncError {
    this.#journal.abandon();
    while (this.#done.length > 0) {
      try {
        this.#undo(this.#done.at(-1)!);
        this.#done.pop();
      } catch (error) {
        const changed = listed(this.#done.map(({ real }) => this.#label(real)));
        const hint = `Undoing the run failed too (${messageOf(error)}), so these have changed: ${changed}`;
        return new RulesyncError(failure.reason, { ...failure.options, hint });
      }
    }
    return failure;
  }

  #undo({ real, staged, previous, isInPlace }: Step): void {
    if (!previous) {
      if (staged) rmSync(real, { recursive: true, force: true });
      return;
    }
    const copy = this.#temporaryBeside(real);
    try {
      mkdirSync(parentOf(real), { recursive: true });
      stageFile(copy, { content: previous.content }, previous.stats);
      if (isInPlace) overwrite(copy, real);
      else moveIntoPlace(copy, real);
    } finally {
      rmSync(copy, { force: true });
    }
  }
}

function previousOf({ real, before }: Write): Step["previous"] {
  const stats = statsOf(real);
  return stats?.isFile() ? { stats, content: before ?? readFile(real)! } : undefined;
}

function noteOf({ real, staged, previous, writes }: Step): JournalStep {
  return { real, staged, before: previous && sha256(previous.content), pruneTo: writes[0].pruneTo };
}

/** The parent of a folder on this path that a file is about to replace, if there is one. */
function vacatedAbove(real: string, vacated: ReadonlySet<string>): string | undefined {
  const folder = upwardFrom(parentOf(real)).find((dir) => vacated.has(dir));
  return folder && parentOf(folder);
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (systemCodeOf(error) === "ENOTDIR") return undefined;
    throw systemFailure(error, path);
  }
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
