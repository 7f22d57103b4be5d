// The restrictions of the sources that a tool will not enforce.
import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { listed } from "../base/words.ts";
import { FEATURES } from "../features/mod.ts";
import type { Binding, Emission } from "./emit.ts";
import type { Job, Project } from "./project.ts";
import { noteWarnings } from "./stage.ts";

function isRestricted({ feature: name, target }: Job, { sources }: Project): boolean {
  const feature = FEATURES[name];
  if (feature.kind !== "document" || !feature.restricts) return false;
  const source = sources.get(name);
  return source !== undefined && feature.restricts(source as never, target.block ?? target.id);
}

/** The jobs that have a restriction to carry, and whose tool lacks the whole feature in this scope. */
export function unrestrictedJobs(project: Project, bound: readonly Binding[]): Job[] {
  const supported = new Set(bound.map(({ job }) => job));
  return project.jobs.filter((job) => !supported.has(job) && isRestricted(job, project));
}

/** One line for each feature. */
export function unrestrictedWarnings(jobs: readonly Job[], global: boolean): string[] {
  const scope = global ? "global" : "project";
  return Array.from(Map.groupBy(jobs, ({ feature }) => feature), ([feature, group]) => {
    const tools = listed(unique(group.map(({ target }) => target.id)));
    return `${tools}: Has no ${feature} in the ${scope} scope, so that source restricts nothing there`;
  });
}

/** For `--strict`. `unrestricted` are the warnings about whole features. */
export function assertEnforced(emissions: readonly Emission[], unrestricted: readonly string[]): void {
  const losing = emissions.map((emission) => ({
    ...emission,
    notes: emission.notes.filter(({ about }) => about === "restriction"),
  }));
  const lost = [...noteWarnings(losing).map(({ warning }) => warning), ...unrestricted];
  if (lost.length === 0) return;
  const advice = "Restate them in the tool's own block, or leave that feature out for the tool";
  const lines = lost.map((line) => `  ${line}`);
  throw new RulesyncError(
    ["Nothing was written, as these restrictions would not hold:", ...lines, advice].join("\n"),
    { code: "RESTRICTION_LOST", details: { restrictions: lost } },
  );
}
