import { unique } from "../../base/data.ts";
import { count } from "../../base/words.ts";
import type { Leftover } from "../../engine/adopt/leftovers.ts";
import { restoreSchemaCopy, schemaCopy } from "../../engine/config-schema.ts";
import { type InitPlan, isUndecided, planInit } from "../../engine/init.ts";
import { targetProblem } from "../../engine/names.ts";
import { commit } from "../../engine/state/apply.ts";
import type { Trial } from "../../engine/trial.ts";
import type { Context } from "../../host/context.ts";
import { LIKELIEST_TARGETS, STARTER_TARGETS } from "../../targets/defaults.ts";
import { NEUTRAL_TARGETS } from "../../targets/signs.ts";
import { offersIn } from "../../workspace/share/offers.ts";
import { toolStates } from "../../workspace/share/state.ts";
import type { Outcome } from "../operation.ts";
import { type FileChange, fileChanges } from "./report.ts";
import { lacksOf } from "./run-share.ts";
import type { Lack } from "./share-view.ts";

export interface InitData {
  created: string[];
  skipped: string[];
  targets: string[];
  adopted: string[];
  seededFrom?: string;
  leftAlone: Leftover[];
  lacks: Lack[];
  changes: FileChange[];
  dryRun: boolean;
}

export async function runInit(
  { targets, dryRun = false }: { targets?: string[]; dryRun?: boolean },
  context: Context,
): Promise<Outcome<InitData>> {
  const chosen = targets ?? await askForTools(context);
  const schema = await schemaCopy();
  const plan = await commit(context, "init", () => {
    const plan = planInit(context, chosen);
    return { ...plan, state: { ...plan.state, ...schema } };
  }, dryRun);
  if (plan.changes.length === 0 && !dryRun) restoreSchemaCopy(context, schema);
  const { skipped, adopted, seededFrom, leftAlone, trial, lock } = plan;
  const changes = lock ? [...plan.changes, lock] : plan.changes;
  const created = changes.filter(({ before }) => !before).map(({ label }) => label);
  const lacks = trial ? lacksAfter(trial) : [];
  return {
    data: {
      created,
      skipped,
      targets: plan.targets,
      adopted,
      seededFrom,
      leftAlone,
      lacks,
      changes: fileChanges(changes),
      dryRun,
    },
    message: changes.length > 0 ? summaryOf(plan, count(changes.length, "file"), dryRun) : "Already set up",
  };
}

function lacksAfter(trial: Trial): Lack[] {
  const { project } = trial.plan;
  const hasCompany = new Set(project.jobs.map(({ target }) => target)).size > 1;
  return hasCompany ? lacksOf(offersIn(project, toolStates(trial))) : [];
}

function summaryOf(
  { adopted, targets, seededFrom, isGuess }: InitPlan,
  files: string,
  dryRun: boolean,
): string {
  const origin = seededFrom ? ` from ${seededFrom}` : "";
  const hint = isGuess ? ' To choose others, edit "targets" in rulesync.jsonc.' : "";
  const tools = adopted.length > 0 ? adopted.join(", ") : `${targets.join(", ")}${origin}`;
  if (dryRun) {
    return `[DRY RUN] Would ${adopted.length > 0 ? "adopt" : "set up"} ${
      tools || "the sources"
    } and write ${files}`;
  }
  const done = `${adopted.length > 0 ? "Adopted" : "Set up"} ${tools || "the sources"}`;
  return `${done} and wrote ${files}.${hint} Next: rulesync generate`;
}

/** Only on a terminal, and only when neither the project nor the user's defaults say which. */
async function askForTools(context: Context): Promise<string[] | undefined> {
  if (!context.ask || !isUndecided(context)) return undefined;
  const usual = LIKELIEST_TARGETS.filter((id) => !NEUTRAL_TARGETS.includes(id));
  let text = usual.map((id, index) => `${String(index + 1).padStart(3)} ${id}\n`).join("");
  for (;;) {
    const answer = await context.ask(
      `${text}Which tools do you use? Numbers or any tool's id, or Enter for ${STARTER_TARGETS.join(", ")}: `,
    );
    const ids = unique(answer.split(/[\s,]+/).filter(Boolean).map((word) => usual[Number(word) - 1] ?? word));
    const problem = ids.map((id) => targetProblem(id)).find(Boolean);
    if (!problem) return ids.length > 0 ? ids : [...STARTER_TARGETS];
    text = `${problem.reason}. ${problem.hint}\n`;
  }
}
