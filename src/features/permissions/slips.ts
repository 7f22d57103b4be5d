import { asData, type Data, isData } from "../../base/data.ts";
import { levelsOf, nearMiss, outsideOf, type Slip, unknownKey } from "../slips.ts";
import { ACTIONS, ALL_TOOLS, CATEGORIES, isAction } from "./policy.ts";

const WRAPPER = "permission";

export function permissionSlips(source: Data): Slip[] {
  return [...strayRules(source), ...misspeltWrappers(source), ...misspeltCategories(source)];
}

function holdsRules(value: unknown): boolean {
  return isAction(value) || (isData(value) && Object.values(value).some(isAction));
}

function strayRules(source: Data): Slip[] {
  const categories = levelsOf(source, WRAPPER).flatMap(({ level, above }) =>
    Object.keys(level)
      .filter((key) => key === ALL_TOOLS || CATEGORIES.includes(key) || key.startsWith("mcp__"))
      .filter((key) => holdsRules(level[key]))
      .map((key) => ({
        ...outsideOf(WRAPPER, [...above, key], "its rules reach no tool"),
        isFatal: above.length === 0,
      }))
  );
  const lists = ACTIONS.filter((action) => Array.isArray(source[action])).map((action) => ({
    code: "misplaced-key",
    path: [action],
    reason: `No tool gets the "${action}" list`,
    hint: `Write each rule under its category: "${WRAPPER}": { "bash": { "git *": "${action}" } }`,
    isFatal: true,
  }));
  return [...categories, ...lists];
}

/** A tool may have a `permissions` setting of its own, so the value decides. */
function misspeltWrappers(source: Data): Slip[] {
  const holdsCategories = (value: unknown): boolean =>
    CATEGORIES.some((name) => holdsRules(asData(value)[name]));
  return levelsOf(source, WRAPPER).flatMap(({ level, above }) =>
    Object.keys(level)
      .filter((key) => nearMiss(key, [WRAPPER]) && holdsCategories(level[key]))
      .map((key) => unknownKey([...above, key], WRAPPER))
  );
}

/** Only the shared map: a tool's block may use that tool's own names. */
function misspeltCategories(source: Data): Slip[] {
  return Object.keys(asData(source[WRAPPER])).flatMap((category) => {
    const meant = nearMiss(category, CATEGORIES);
    if (!meant) return [];
    return {
      code: "unknown-name",
      path: [WRAPPER, category],
      reason: `There is no category "${category}", so its rules may match nothing`,
      hint: `Did you mean "${meant}"?`,
    };
  });
}
