import * as v from "valibot";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, isRooted, nameOf, shorten } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { Disk } from "../../host/disk.ts";
import { sha256 } from "../../host/hash.ts";
import { STATE_DIR, stateIdentity } from "../../host/state.ts";
import { modeOf } from "../../host/storage.ts";
import { readText, walk } from "../../host/tree.ts";
import type { Write } from "../../host/writer.ts";
import type { Change } from "../plan/plan.ts";

const BACKUPS = `${STATE_DIR}/backups`;
const MANIFEST = "manifest.json";
const KEPT_BACKUPS = 100;
const KEPT_DAYS = 90;
/** Expiry reads every manifest, so only every so many backups look for it. */
const EXPIRY_INTERVAL = 10;

const manifestSchema = v.object({
  version: v.literal(1),
  time: v.string(),
  command: v.string(),
  state: v.string(),
  files: v.array(v.object({
    /** Relative to the working directory when it is inside it. */
    path: v.string(),
    /** The name of the copy beside the manifest; absent when the file did not exist. */
    copy: v.optional(v.string()),
    sha256: v.optional(v.string()),
    mode: v.optional(v.number()),
  })),
});

export type Backup = v.InferOutput<typeof manifestSchema> & { id: string; dir: string };

function backupIds(disk: Disk): number[] {
  return disk.tree().list(BACKUPS).map(({ name }) => Number(name)).filter(Number.isInteger).sort((a, b) =>
    b - a
  );
}

/** Newest first. */
export function listBackups(disk: Disk): Backup[] {
  return backupIds(disk).flatMap((id) => {
    const dir = childOf(BACKUPS, String(id));
    try {
      return {
        ...v.parse(manifestSchema, JSON.parse(readText(disk.tree(), childOf(dir, MANIFEST))!)),
        id: String(id),
        dir,
      };
    } catch {
      disk.context.warn(`${dir} has no readable ${MANIFEST}, so it cannot be restored by command`);
      return [];
    }
  });
}

/** The writes that keep a copy of each of these files, and that drop the backups past the bound. */
export function planBackup(
  disk: Disk,
  changes: readonly Change[],
  command: string,
): { id: string; writes: Write[] } {
  const { cwd } = disk.context;
  const project = disk.anchor(cwd).real;
  if (disk.locate(childOf(cwd, BACKUPS)).linked) {
    throw new RulesyncError("Expected a folder, and not a link", { file: BACKUPS, hint: "Remove it" });
  }
  const ids = backupIds(disk);
  const id = String((ids[0] ?? 0) + 1);
  const dir = childOf(project, childOf(BACKUPS, id));
  const writes: Write[] = [];
  const files = changes.map(({ real, before }, index) => {
    const path = shorten(project, real);
    if (!before) return { path };
    const copy = `${index + 1}-${nameOf(real).slice(-100)}.bak`;
    writes.push({ real: childOf(dir, copy), content: before, mode: 0o600 });
    return { path, copy, sha256: sha256(before), mode: modeOf(real) };
  });
  const manifest = { version: 1, time: new Date().toISOString(), command, state: stateIdentity(cwd), files };
  writes.push({
    real: childOf(dir, MANIFEST),
    content: `${JSON.stringify(manifest, null, 2)}\n`,
    mode: 0o600,
  });
  return {
    id,
    writes: ids.length < KEPT_BACKUPS || Number(id) % EXPIRY_INTERVAL !== 0
      ? writes
      : [...writes, ...planExpiry(disk)],
  };
}

/** Beyond the newest backups, one goes when newer ones hold all its content, or else when it is old, by name. */
function planExpiry(disk: Disk): Write[] {
  const tree = disk.tree();
  const kept = new Set<string | undefined>([undefined]);
  return listBackups(disk).flatMap(({ id, dir, time, files }, index) => {
    const only = files.filter(({ sha256 }) => !kept.has(sha256));
    const isOld = Date.now() - Date.parse(time) > KEPT_DAYS * 86_400_000;
    if (
      index < KEPT_BACKUPS - 1 || (only.length > 0 && !isOld) ||
      tree.real(dir) !== childOf(tree.real(""), dir)
    ) {
      for (const { sha256 } of files) kept.add(sha256);
      return [];
    }
    if (only.length > 0) {
      disk.context.warn(
        `Backup ${id} of ${time.slice(0, 10)} has expired, with its copy of ${
          listed(only.map(({ path }) => path))
        }`,
      );
    }
    return walk(tree, dir, ({ link }) => !link).map((name) => ({
      real: childOf(tree.real(dir), name),
      content: null,
      pruneTo: tree.real(BACKUPS),
    }));
  });
}

/** A backup that came with a checkout must not be able to write outside it. */
export function mayRestore(disk: Disk, backup: Backup, path: string): boolean {
  return !isRooted(path) || backup.state === stateIdentity(disk.context.cwd);
}
