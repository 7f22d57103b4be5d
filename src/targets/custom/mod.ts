// The tools that a config declares, in `customTargets`.
import * as v from "valibot";
import { asData, asText, type Data, omit } from "../../base/data.ts";
import { type Position, RulesyncError } from "../../base/errors.ts";
import { suggest } from "../../base/words.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import type { KeyPath } from "../../formats/syntax.ts";
import { validate } from "../../formats/validate.ts";
import { declaredIn } from "../adapters.ts";
import { foldersOf } from "../folders.ts";
import { TARGETS } from "../mod.ts";
import type { Target } from "../target.ts";
import { fork } from "./fork.ts";
import { customTargetsSchema } from "./schema.ts";

const KEY = "customTargets";

/** What a feature cannot do without: one key of each list. */
const NEEDED: Record<FeatureName, string[][]> = {
  rules: [["root", "folder"]],
  commands: [["dir"]],
  subagents: [["dir"]],
  skills: [["dir"]],
  mcp: [["file"]],
  hooks: [["file"], ["events"]],
  permissions: [["file"]],
  ignore: [["file"]],
  checks: [["file"], ["fallbackName"]],
};

type Refuse = (path: KeyPath, reason: string, hint: string) => never;

/** Checks one config file's declarations. `locate` gives the place of a key in it. */
export function customTargets(
  declared: unknown,
  file: string,
  locate: (path: KeyPath) => Position,
): Target[] {
  validate(v.object({ [KEY]: customTargetsSchema() }), { [KEY]: declared }, file, locate);
  return Object.entries(asData(declared)).map(([id, own]) =>
    customTarget(id, asData(own), (path, reason, hint) => {
      throw new RulesyncError(reason, {
        file,
        hint,
        code: "VALIDATION_FAILED",
        ...locate([KEY, id, ...path]),
      });
    })
  );
}

function customTarget(id: string, own: Data, refuse: Refuse): Target {
  const ids = TARGETS.map((target) => target.id);
  if (ids.includes(id)) {
    refuse([], `"${id}" is a built-in tool`, `Choose another id, with "extends": "${id}"`);
  }
  const parentId = asText(own.extends);
  const parent = TARGETS.find((target) => target.id === parentId);
  if (parentId !== undefined && !parent) {
    refuse(["extends"], `There is no built-in tool "${parentId}" to extend`, suggest(parentId, ids));
  }
  const facts = parent ? fork(parent, own) : own;
  const leftOut = FEATURE_NAMES.filter((name) => facts[name] === false);
  const target = { ...omit(facts, ["extends", ...leftOut]), id, name: asText(own.name) ?? id } as Target;
  if (!foldersOf(target).project && JSON.stringify(own).includes('"{dir}')) {
    refuse([], `"${id}" has paths that start with {dir}, but no "dir"`, 'Add it, as in "dir": ".acme"');
  }
  for (const feature of FEATURE_NAMES) checkComplete(target, feature, refuse);
  if (!FEATURE_NAMES.some((feature) => target[feature])) {
    refuse([], `"${id}" has no feature`, 'Declare one, as in "rules": { "root": "ACME.md" }');
  }
  return target;
}

function checkComplete(target: Target, feature: FeatureName, refuse: Refuse): void {
  for (const global of [false, true]) {
    const declared: Data | undefined = declaredIn(target, feature, global);
    if (!declared || declared.adapter) continue;
    const missing = NEEDED[feature].find((keys) => keys.every((key) => declared[key] === undefined));
    if (!missing) continue;
    const keys = missing.map((key) => `"${key}"`).join(" or ");
    refuse([feature], `"${target.id}.${feature}" needs ${keys}`, "See `rulesync docs custom-tools`");
  }
}

/** The tool without its global scope. */
export function inProjectOnly(target: Target): Target {
  const features = FEATURE_NAMES.filter((name) => target[name]);
  return {
    ...target,
    ...Object.fromEntries(features.map((name) => [name, { ...target[name], global: false }])),
  };
}
