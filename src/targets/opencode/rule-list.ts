import {
  type Action,
  asData,
  asList,
  type Collection,
  covers,
  type Data,
  distinct,
  invert,
  isAction,
  lookUp,
  type Member,
  outranks,
  overlaps,
  type Permission,
  unique,
} from "../kit.ts";

// OpenCode 2 has one list of rules in place of the `permission` map. The last match decides.

export interface ListedRule {
  action: string;
  resource: string;
  effect: Action;
}

const RENAMED = { bash: "shell", task: "subagent" };
const EDITING_KEYS = ["write", "patch", "apply_patch"];

const actionOf = (key: string): string => EDITING_KEYS.includes(key) ? "edit" : lookUp(RENAMED, key) ?? key;

function isRule(entry: unknown): entry is ListedRule {
  const { action, resource, effect } = asData(entry);
  return typeof action === "string" && typeof resource === "string" && isAction(effect);
}

export const rulesIn = (list: unknown): ListedRule[] => asList(list).filter(isRule);

/** The list that OpenCode 2 makes of a `permission` map. */
export function listOfMap(permission: unknown): ListedRule[] {
  const spelledOut = (value: unknown): Data => isAction(value) ? { "*": value } : asData(value);
  const entries = Object.entries(spelledOut(permission)).flatMap(([key, patterns]) =>
    Object.entries(spelledOut(patterns)).map(([resource, effect]) => ({
      action: actionOf(key),
      resource,
      effect,
    }))
  );
  return distinct(rulesIn(entries).reverse()).reverse();
}

/** A key of the map stands in one place only, so it repeats the later rules of the wider keys above it. */
function patternsOf(action: string, rules: readonly ListedRule[]): Action | Record<string, Action> {
  const effects = new Map<string, Action>();
  for (const rule of rules.slice(rules.findIndex((rule) => rule.action === action))) {
    if (!covers(rule.action, action, "name")) continue;
    if (rule.resource === "*") effects.clear();
    effects.delete(rule.resource);
    effects.set(rule.resource, rule.effect);
  }
  return effects.size === 1 && effects.has("*") ? effects.get("*")! : Object.fromEntries(effects);
}

/** A `permission` map that decides as the list does. */
export function mapOfList(rules: readonly ListedRule[]): Data {
  const width = (action: string): number => Number(action.includes("*")) + Number(action === "*");
  const actions = unique(rules.map(({ action }) => action)).sort((a, b) => width(b) - width(a));
  const keys = invert(RENAMED);
  return Object.fromEntries(
    actions.map((action) => [lookUp(keys, action) ?? action, patternsOf(action, rules)]),
  );
}

const permissionOf = ({ action, resource, effect }: ListedRule): Permission => ({
  category: action === "shell" ? "bash" : action,
  pattern: resource,
  action: effect,
});

/** Whether some call matches both, and their order decides it. */
function clash(rule: ListedRule, other: ListedRule): boolean {
  return rule.effect !== other.effect && overlaps(rule.action, other.action, "name") &&
    overlaps(rule.resource, other.resource, "command");
}

/** Whether the rule must come after the other, which someone else wrote or we did. */
export function beats(rule: ListedRule, other: ListedRule): boolean {
  if (!clash(rule, other)) return false;
  const isGeneral = ({ action, resource }: ListedRule): boolean => action === "*" && resource === "*";
  if (isGeneral(rule) !== isGeneral(other)) return isGeneral(other);
  return outranks(permissionOf(rule), permissionOf(other));
}

/** Other people's rules keep their order. Each of ours follows the last of them that it must beat. */
function arrange(foreign: Member[], ours: Member[]): Member[] {
  const moved = new Map<ListedRule, number>();
  const byPlace = Map.groupBy(ours, ({ value }) => {
    const rule = value as ListedRule;
    let place = foreign.findLastIndex((other) => isRule(other.value) && beats(rule, other.value));
    for (const [earlier, itsPlace] of moved) if (itsPlace > place && clash(rule, earlier)) place = itsPlace;
    if (place >= 0) moved.set(rule, place);
    return place;
  });
  const after = (place: number): Member[] => byPlace.get(place) ?? [];
  return [...after(-1), ...foreign.flatMap((member, place) => [member, ...after(place)])];
}

export const RULE_LIST: Collection = {
  at: ["permissions"],
  kind: "list",
  protects: ({ value }) => asData(value).effect === "deny",
  arrange,
};
