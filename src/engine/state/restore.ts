import { RulesyncError } from "../../base/errors.ts";
import { childOf, isPlainPath, isRooted, nameOf, parentOf } from "../../base/paths.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { sha256 } from "../../host/hash.ts";
import { Guard } from "../plan/guard.ts";
import type { Plan } from "../plan/plan.ts";
import { type Backup, listBackups, mayRestore } from "./backups.ts";
import { Base, BASE_FILE } from "./base.ts";
import { type Edit, planEdits } from "./edits.ts";

/** Puts a backup's files back. What they replace becomes a backup in turn, so that this can be undone. */
export function planRestore(context: Context, id?: string): Plan & { restored: Backup } {
  const disk = new Disk(context);
  const restored = listBackups(disk).find((backup) => id === undefined || backup.id === id);
  if (!restored) {
    const [reason, hint] = id === undefined
      ? ["There is no backup", undefined]
      : [`There is no backup "${id}"`, "See `rulesync restore --list`"];
    throw new RulesyncError(reason, { code: "RESTORE_FAILED", hint });
  }
  const edits = restored.files.map(({ path, copy, sha256: hash }): Edit => {
    if (!mayRestore(disk, restored, path)) {
      const hint = `Copy it by hand from ${restored.dir}`;
      throw new RulesyncError("A backup made in another folder cannot write outside this project", {
        file: path,
        hint,
      });
    }
    const content = copy === undefined ? null : readCopy(disk, restored, copy);
    if (content === undefined || (content && sha256(content) !== hash)) {
      throw new RulesyncError(`The copy of ${path} is missing or damaged`, {
        file: restored.dir,
        code: "RESTORE_FAILED",
      });
    }
    return isRooted(path) ? { root: parentOf(path), path: nameOf(path), content } : { path, content };
  });
  const modes = new Map(
    restored.files.map(({ path, mode }) => [isRooted(path) ? nameOf(path) : path, mode]),
  );
  // A folder may have taken a file's place since, or the reverse.
  const guard = new Guard(disk);
  const obstacles = edits.flatMap(({ root = context.cwd, path, content }): Edit[] => {
    const place = guard.locate(root, path);
    const files = content === null
      ? []
      : [guard.blocker(root, place) ?? [], guard.occupants(root, place)].flat();
    return files.map(({ path }) => ({ root, path, content: null }));
  });
  const changes = planEdits(disk, [...obstacles, ...edits]).map((change) => ({
    ...change,
    mode: modes.get(change.path),
    backup: { quiet: true },
  }));
  return { changes, restored, state: restored.command === "import" ? withoutImports(disk) : undefined };
}

/** Once an import is undone, the edits in the tools' files are news again. */
function withoutImports(disk: Disk): Plan["state"] {
  const base = new Base(disk);
  base.forgetImports();
  return { [BASE_FILE]: base.stringify() };
}

function readCopy(disk: Disk, { dir }: Backup, copy: string): Uint8Array | undefined {
  return isPlainPath(copy) ? disk.tree().bytes(childOf(dir, copy)) : undefined;
}
