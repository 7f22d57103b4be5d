import { Buffer } from "node:buffer";
import { RulesyncError } from "../../base/errors.ts";
import { childOf } from "../../base/paths.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { assertInBoundary } from "../../host/links.ts";
import { toBytes } from "../../host/tree.ts";
import { type Destination, Guard } from "../plan/guard.ts";
import type { Change, Plan } from "../plan/plan.ts";
import { commit } from "./apply.ts";

/** A change to a file that is not generated: a source, a config, a lock file. */
export interface Edit {
  /** Absolute; the working directory by default. It may be a link, but no link below it may lead out of it. */
  root?: string;
  /** Relative to `root`. */
  path: string;
  /** `null` removes the file. */
  content: string | Uint8Array | null;
  executable?: boolean;
  /**
   * What the file held is backed up and named. `quiet` backs it up without a warning, for a change that was
   * asked for by name. `none` is for content that can be made again, such as a lock file.
   */
  backup?: "quiet" | "none";
}

/** The changes among these edits. One that the guard refuses fails them all. */
export function planEdits(disk: Disk, edits: readonly Edit[]): Change[] {
  const guard = new Guard(disk);
  const changes = new Map<string, Change>();
  const removed = new Set(
    edits.filter(({ content }) => content === null).map(({ root, path }) =>
      childOf(root ?? disk.context.cwd, path)
    ),
  );
  for (const { root = disk.context.cwd, path, content, executable, backup } of edits) {
    const destination = guard.locate(root, path);
    const { real, label, base } = destination;
    const isRemoved = ({ path }: Destination): boolean => removed.has(childOf(root, path));
    const occupants = content === null ? [] : guard.occupants(root, destination);
    if (occupants.length > 0 && occupants.every(isRemoved)) destination.kind = undefined;
    assertInBoundary(disk.context, real, label);
    const blocker = content === null ? undefined : guard.blocker(root, destination);
    const isInTheWay = blocker && !isRemoved(blocker);
    const reason = guard.objection(destination) ??
      (isInTheWay ? `${blocker.label} is a file, not a folder` : undefined);
    if (reason) {
      throw new RulesyncError(`Cannot be written: ${reason}`, { file: label, code: "REFUSED_PATH" });
    }
    const before = guard.read(destination);
    const isSame = content === null ? !before : before && Buffer.compare(before, toBytes(content)) === 0;
    const keepsMode = executable === undefined || !before || disk.context.os === "win32" ||
      executable === disk.isExecutable(real);
    if (isSame && keepsMode) changes.delete(real);
    else {
      const saved = before && !isSame && backup !== "none" ? { quiet: backup === "quiet" } : undefined;
      changes.set(real, { real, path, label, content, executable, before, backup: saved, pruneTo: base });
    }
  }
  return [...changes.values()];
}

/** Writes edits as one plan: all of them, or none. `makeEdits` runs again if another run got in between. */
export function applyEdits(
  context: Context,
  command: string,
  makeEdits: (disk: Disk) => readonly Edit[],
  preview = false,
): Promise<Plan & { backup?: string }> {
  return commit(context, command, () => {
    const disk = new Disk(context);
    return { changes: planEdits(disk, makeEdits(disk)) };
  }, preview);
}
