import { Buffer } from "node:buffer";
import { RulesyncError } from "../../base/errors.ts";
import { childOf } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { Journal } from "../../host/journal.ts";
import { withLock } from "../../host/lock.ts";
import { hasJournal, STATE_DIR } from "../../host/state.ts";
import { readFile } from "../../host/storage.ts";
import { mergeByUnion } from "../../host/union-merge.ts";
import { writeAll } from "../../host/writer.ts";
import type { Change, Plan } from "../plan/plan.ts";
import { planBackup } from "./backups.ts";
import { readRecord, RECORD_FILE, stringifyRecord } from "./record.ts";

const NAMES_PER_LINE = 12;

function changesRecord({ record }: Plan): boolean {
  return record !== undefined && record.after !== (record.before.text ?? stringifyRecord([]));
}

/**
 * Makes a plan and, unless `preview` is set, carries it out. A plan with nothing to do takes no lock. If
 * another run wrote between the planning and the lock, `makePlan` runs again.
 */
export async function commit<P extends Plan>(
  context: Context,
  command: string,
  makePlan: () => P,
  preview: boolean | ((plan: P) => boolean) = false,
): Promise<P & { backup?: string }> {
  let plan = makePlan();
  if (typeof preview === "function" ? preview(plan) : preview) return plan;
  if (writesOf(plan).length === 0 && !changesRecord(plan) && !hasJournal(context.cwd)) return plan;
  try {
    return await withLock(context, () => {
      if (finishKilledRun(context) || isOutdated(plan, new Disk(context))) plan = makePlan();
      return Object.assign(plan, { backup: apply(new Disk(context), plan, command) });
    });
  } catch (error) {
    // A read-only checkout that is up to date can do without a record.
    if (plan.changes.length === 0 && error instanceof RulesyncError && error.options.code === "IO_ERROR") {
      return plan;
    }
    throw error;
  }
}

function writesOf({ changes, lock }: Plan): Change[] {
  return lock ? [...changes, lock] : changes;
}

function isOutdated(plan: Plan, disk: Disk): boolean {
  const { record } = plan;
  if (record && readRecord(disk).text !== record.before.text) return true;
  return writesOf(plan).some(({ real, before }) => {
    if (!before) return disk.exists(real);
    const now = readFile(real);
    return !now || Buffer.compare(now, before) !== 0;
  });
}

function finishKilledRun(context: Context): boolean {
  const hasChanged = new Journal(new Disk(context).tree().real(STATE_DIR)).recover();
  if (hasChanged) {
    context.warn(
      "Finished a run that was interrupted. `rulesync restore --list` shows any backup that it made",
    );
  }
  return hasChanged;
}

function apply(disk: Disk, plan: Plan, command: string): string | undefined {
  const { context } = disk;
  const state = disk.tree().real(STATE_DIR);
  const saved = plan.changes.filter(({ backup }) => backup);
  const backup = saved.length > 0 ? planBackup(disk, saved, command) : undefined;
  const stateFiles = { ...plan.state, ...changesRecord(plan) && { [RECORD_FILE]: plan.record!.after } };
  const notes = Object.entries(stateFiles).map(([name, content]) => ({
    real: childOf(state, name),
    content,
    mode: 0o600,
  }));
  // The copies are in place before anything that they stand for is touched.
  writeAll([backup?.writes ?? [], writesOf(plan), notes], state, (path) => disk.label(path));
  if (plan.mergedByUnion) mergeByUnion(context, plan.mergedByUnion);
  for (const notice of plan.notices ?? []) context.warn(notice);
  if (backup) report(context, saved.filter(({ before }) => before), backup.id);
  return backup?.id;
}

function fateOf({ backup, content }: Change): string {
  if (backup?.entries?.length) return `changed (${listed(backup.entries)})`;
  return content === null ? "removed" : "replaced";
}

/** Names every file, a few to a line. */
function report(context: Context, saved: readonly Change[], id: string): void {
  for (const [fate, changes] of Map.groupBy(saved.filter(({ backup }) => !backup?.quiet), fateOf)) {
    for (let start = 0; start < changes.length; start += NAMES_PER_LINE) {
      const names = changes.slice(start, start + NAMES_PER_LINE).map(({ label }) => label);
      const subject = `${names.join(", ")} ${names.length > 1 ? "were" : "was"}`;
      context.warn(`${subject} backed up and ${fate}. Undo with \`rulesync restore ${id}\``);
    }
  }
}
