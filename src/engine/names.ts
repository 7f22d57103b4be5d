import { unique } from "../base/data.ts";
import { type FailureOptions, RulesyncError } from "../base/errors.ts";
import { suggest } from "../base/words.ts";
import { FEATURE_NAMES, type FeatureName } from "../config/features.ts";
import { REMOVED_TARGETS } from "../targets/defaults.ts";
import { TARGETS } from "../targets/mod.ts";
import type { Target } from "../targets/target.ts";

const BY_ID = new Map(TARGETS.map((target) => [target.id, target]));

/** The tools that a project's config declares. */
export type Custom = readonly Target[];

export function findTarget(id: string, custom: Custom = []): Target | undefined {
  return BY_ID.get(id) ?? custom.find((target) => target.id === id);
}

/** Why an id is no target and what to use instead, or `undefined` when it is one. */
export function targetProblem(
  id: string,
  customIds: readonly string[] = [],
): { reason: string; hint: string } | undefined {
  if (id === "*" || BY_ID.has(id) || customIds.includes(id)) return undefined;
  return Object.hasOwn(REMOVED_TARGETS, id)
    ? { reason: `Target "${id}" no longer exists`, hint: `Use ${REMOVED_TARGETS[id]} instead` }
    : { reason: `Unknown target "${id}"`, hint: suggest(id, [...BY_ID.keys(), ...customIds]) };
}

/** A legacy layout beside its tool's current one would have the tool read every rule twice. */
export function targetConflict(ids: readonly string[]): string | undefined {
  const legacy = ids.map((id) => findTarget(id)).find((target) =>
    target?.status === "legacy" && ids.includes(target.block!)
  );
  return legacy && `The targets "${legacy.block}" and "${legacy.id}" cannot be used together`;
}

/** Expands `*`. One error names every id that is no target; `locate` says where the first was written. */
export function resolveTargets(
  ids: readonly string[],
  custom: Custom = [],
  locate?: (id: string) => FailureOptions,
): Target[] {
  const customIds = custom.map(({ id }) => id);
  const unknown = ids.filter((id) => targetProblem(id, customIds));
  if (unknown.length > 0) {
    const lines = unknown.map((id) => targetProblem(id, customIds)!).map(({ reason, hint }) =>
      `${reason}. ${hint}`
    );
    throw new RulesyncError(lines.join("\n"), { code: "VALIDATION_FAILED", ...locate?.(unknown[0]) });
  }
  const replaced = ids.map((id) => findTarget(id)?.replaces);
  const current = TARGETS.filter(({ status }) => !status || status === "deprecated");
  const usual = [...current.filter(({ id }) => !replaced.includes(id)), ...custom];
  return unique(ids.flatMap((id) => id === "*" ? usual : [findTarget(id, custom)!]));
}

/** Expands `*`, and gives the features in the order of a plan. */
export function resolveFeatures(names: readonly string[]): FeatureName[] {
  const unknown = names.find((name) => name !== "*" && !FEATURE_NAMES.includes(name as FeatureName));
  if (unknown !== undefined) {
    throw new RulesyncError(`Unknown feature "${unknown}"`, {
      code: "VALIDATION_FAILED",
      hint: suggest(unknown, FEATURE_NAMES),
    });
  }
  return FEATURE_NAMES.filter((name) => names.includes(name) || names.includes("*"));
}
