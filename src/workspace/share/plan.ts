// Plans `share`: gives tools the sources that they lack, unless a text would load twice or a file be lost.
import { RulesyncError } from "../../base/errors.ts";
import type { Config } from "../../config/schema.ts";
import { resolveTargets } from "../../engine/names.ts";
import type { Plan } from "../../engine/plan/plan.ts";
import type { Project } from "../../engine/project.ts";
import { planEdits } from "../../engine/state/edits.ts";
import { type Trial, Trials } from "../../engine/trial.ts";
import type { Context } from "../../host/context.ts";
import { editsFor } from "./edits.ts";
import { type Harm, harmsOf } from "./harms.ts";
import { resolveNames } from "./names.ts";
import { fullName, type Offer, offersIn } from "./offers.ts";
import { type Picture, type ToolState, toolStates } from "./state.ts";

export interface ShareOptions {
  sources?: readonly string[];
  targets?: readonly string[];
  layout?: Config["layout"];
}

export interface SharePlan extends Plan {
  layout: Config["layout"];
  given: Offer[];
  withheld: Harm[];
  /** What spreads only when it is named, and was not. */
  unnamed: Offer[];
  before: ToolState[];
  after: ToolState[];
}

export function planShare(context: Context, options: ShareOptions): SharePlan {
  const trials = new Trials(context);
  const pictureOf = (trial: Trial): Picture => ({ trial, states: toolStates(trial) });
  const before = pictureOf(trials.run([]));
  const { project } = before.trial.plan;
  checkProject(project);
  const layout = options.layout ?? project.config.layout;
  // The shared layout places rules and skills by their targets, so a tool is named even if it reads them anyway.
  const isPlaced = ({ binding: { job } }: Offer): boolean =>
    layout === "shared" && (job.feature === "rules" || job.feature === "skills");
  const open = offersIn(project, before.states).filter((offer) => !offer.isLoaded || isPlaced(offer));
  const offers = forTools(project, open, options.targets);
  let given = chosen(project, offers, options.sources ?? []);
  const unnamed = options.sources?.length ? [] : offers.filter(({ needsNaming }) => needsNaming);
  const withheld: Harm[] = [];
  for (;;) {
    const edits = editsFor(project, given, options.layout);
    const after = edits.length > 0 ? pictureOf(trials.run(edits)) : before;
    const harms = harmsOf(given, before, after);
    if (harms.length === 0) {
      const changes = planEdits(trials.disk, edits);
      return { changes, layout, given, withheld, unnamed, before: before.states, after: after.states };
    }
    withheld.push(...harms);
    const harmful = new Set(harms.map(({ offer }) => offer));
    given = given.filter((offer) => !harmful.has(offer));
  }
}

function checkProject({ global, config }: Project): void {
  if (global) throw new RulesyncError("`share` is for a project's tools, and the config is global");
  if (config.targets) return;
  throw new RulesyncError("No config names the tools", {
    code: "VALIDATION_FAILED",
    hint: "Run `rulesync init`",
  });
}

function forTools({ custom, jobs }: Project, offers: Offer[], ids: readonly string[] | undefined): Offer[] {
  if (!ids || ids.includes("*")) return offers;
  const targets = resolveTargets(ids, custom);
  const missing = targets.find((target) => !jobs.some((job) => job.target === target));
  if (missing) {
    throw new RulesyncError(`"${missing.id}" is not among the configured tools`, {
      code: "VALIDATION_FAILED",
      hint: 'Add it to "targets" in the config first',
    });
  }
  return offers.filter(({ binding }) => targets.includes(binding.job.target));
}

function chosen(project: Project, offers: readonly Offer[], names: readonly string[]): Offer[] {
  if (names.length === 0) return offers.filter(({ needsNaming }) => !needsNaming);
  const wanted = resolveNames(project, names);
  return offers.filter((offer) => wanted.has(offer.binding.job.feature) || wanted.has(fullName(offer)));
}
