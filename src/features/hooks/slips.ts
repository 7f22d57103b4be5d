import { isData } from "../../base/data.ts";
import { nearest } from "../../base/words.ts";
import { levelsOf, misspeltKeys, nearMiss, outsideOf, type Slip, unknownKey } from "../slips.ts";
import { EVENTS } from "./events.ts";
import { everyHook, hookFields, type HooksSource } from "./schema.ts";

export function hookSlips(source: HooksSource): Slip[] {
  const fields = Object.keys(hookFields());
  const inHooks = everyHook(source).flatMap(({ hook, path }): Slip[] => {
    if (!Array.isArray(hook.hooks)) return misspeltKeys(hook, fields, path);
    return [{
      code: "misplaced-key",
      path: [...path, "hooks"],
      reason: `The "hooks" list inside ${path.join(".")} is not read`,
      hint: "List each hook under the event, with its own matcher",
    }];
  });
  return [...strayEvents(source), ...inHooks];
}

/** Reading these as "no hooks" would take every hook from every tool. */
function strayEvents(source: HooksSource): Slip[] {
  const strays = levelsOf(source, "hooks").flatMap(({ level, above }) =>
    Object.entries(level).flatMap(([key, value]) => {
      const path = [...above, key];
      if (!level.hooks && isData(value) && nearMiss(key, ["hooks"])) return unknownKey(path, "hooks");
      const isEvent = typeof value === "object" && nearest(key, EVENTS, 0) !== undefined;
      const holdsHooks = Array.isArray(value) &&
        value.some((hook) => isData(hook) && (hook.command ?? hook.hooks));
      return isEvent || holdsHooks ? outsideOf("hooks", path, "its hooks would never run") : [];
    })
  );
  return strays.map((slip) => ({ ...slip, isFatal: true }));
}
