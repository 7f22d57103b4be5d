import { Buffer } from "node:buffer";
import { RulesyncError } from "../../base/errors.ts";
import { count, listed } from "../../base/words.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { LOCK_FILES } from "../../remote/locks.ts";
import type { InstallPlan } from "../../remote/plan.ts";
import type { Outcome } from "../operation.ts";
import type { InstallData } from "./install.ts";

async function outcomeOf({ data, message, comparisons }: InstallPlan): Promise<Outcome<InstallData>> {
  if (comparisons.length === 0) return { data, message };
  const { review } = await import("../../remote/review.ts");
  return { data: { ...data, changes: comparisons.flatMap(review) }, message };
}

export async function previewInstall({ comparisons }: InstallPlan): Promise<Outcome<InstallData>> {
  const { fileChanges, review } = await import("../../remote/review.ts");
  const { unifiedDiff } = await import("../../engine/plan/diff.ts");
  const changes = comparisons.flatMap(review);
  const diff = unifiedDiff(
    comparisons.flatMap(fileChanges).map((file) => ({ ...file, real: file.label, pruneTo: "" })),
  );
  return {
    data: { changes, diff },
    message: `${count(changes.length, "change")} to review. Nothing was written`,
  };
}

/**
 * Plans an install and carries it out, all of it or none. Downloads take time, so it stops if another run has
 * changed the config or a lock file meanwhile.
 */
export async function applyInstall(
  context: Context,
  command: string,
  configPath: string,
  makePlan: () => Promise<InstallPlan>,
): Promise<Outcome<InstallData>> {
  const inputs = (disk: Disk): Buffer =>
    Buffer.concat(
      [configPath, ...Object.values(LOCK_FILES)].flatMap((path) => disk.tree().bytes(path) ?? []),
    );
  const before = inputs(new Disk(context));
  const plan = await makePlan();
  if (plan.updates.length === 0) return outcomeOf(plan);
  const { applyEdits } = await import("../../engine/state/edits.ts");
  const { backup } = await applyEdits(context, command, (disk) => {
    if (before.equals(inputs(disk))) return plan.updates;
    throw new RulesyncError("The config or a lock file changed during the download", { hint: "Run again" });
  });
  if (backup && plan.replaced.length > 0) {
    context.warn(
      `What differed from the lock file was backed up, then replaced or removed: ${
        listed(plan.replaced, 20)
      }. ` +
        `Undo with \`rulesync restore ${backup}\``,
    );
  }
  return outcomeOf(plan);
}
