import * as v from "valibot";
import { count, listed } from "../../base/words.ts";
import { operation, optional, type Outcome } from "../operation.ts";
import { type FileChange, fileChanges, viewChanges } from "./report.ts";

interface RestoreData {
  backups?: { id: string; time: string; command: string; files: string[] }[];
  restored?: string;
  changes?: FileChange[];
  /** The backup that undoes this run. */
  backup?: string;
}

export const restore = operation({
  name: "restore",
  summary: "Bring back files from a backup",
  input: v.strictObject({
    id: optional(v.string(), { positional: true, description: "The backup; by default the newest" }),
    list: optional(v.boolean(), { description: "List the backups, and write nothing" }),
  }),
  writes: true,
  previews: ({ list }) => Boolean(list),
  async run({ id, list }, context): Promise<Outcome<RestoreData>> {
    if (list) {
      const [{ listBackups }, { Disk }] = await Promise.all([
        import("../../engine/state/backups.ts"),
        import("../../host/disk.ts"),
      ]);
      const backups = listBackups(new Disk(context)).filter((backup) => id === undefined || backup.id === id)
        .map(({ id, time, command, files }) => ({ id, time, command, files: files.map(({ path }) => path) }));
      return { data: { backups }, message: backups.length === 0 ? "There is no backup" : undefined };
    }
    const [{ commit }, { planRestore }] = await Promise.all([
      import("../../engine/state/apply.ts"),
      import("../../engine/state/restore.ts"),
    ]);
    const { changes, restored, backup } = await commit(context, "restore", () => planRestore(context, id));
    return {
      data: { restored: restored.id, changes: fileChanges(changes), backup },
      message: backup
        ? `Restored ${
          count(changes.length, "file")
        } from backup ${restored.id}. Undo with \`rulesync restore ${backup}\``
        : `The files already match backup ${restored.id}`,
    };
  },
  view: ({ backups, changes }, style, { verbose }) =>
    backups?.map(({ id, time, command, files }) =>
      `${style.bold(id.padStart(4))}  ${
        style.dim(`${time.slice(0, 19).replace("T", " ")} UTC`)
      }  ${command}  ${listed(files, verbose ? Infinity : 8)}`
    ).join("\n") ?? viewChanges(changes!, style),
});
