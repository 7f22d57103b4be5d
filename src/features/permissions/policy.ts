import { asData, asStrings, type Data, unique } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import type { NoteKind, Notes } from "../adapter.ts";
import { covers } from "./compare.ts";
import { hostOf, isCatchAll, type Subject } from "./patterns.ts";

/** From the loosest to the strictest. */
export const ACTIONS = ["allow", "ask", "deny"] as const;
export type Action = typeof ACTIONS[number];

/** The action for each pattern of each category. */
export type Policy = Record<string, Record<string, Action>>;

export interface Permission {
  category: string;
  pattern: string;
  action: Action;
  /** It was written under the `*` category. */
  inherited?: boolean;
  /** It is a further spelling of an authored rule. */
  added?: boolean;
  /** The rule of the source that it was made from. */
  origin?: Permission;
  /** For a tool's own code, to tell some rules from the others. */
  mark?: string;
}

export const ALL_TOOLS = "*";

const PATH_CATEGORIES = ["read", "edit", "write", "grep", "glob", "notebookedit"];
export const CATEGORIES: readonly string[] = ["bash", ...PATH_CATEGORIES, "webfetch", "websearch", "agent"];

export function isAction(value: unknown): value is Action {
  return ACTIONS.includes(value as Action);
}

export function isRestriction({ action }: Pick<Permission, "action">): boolean {
  return action !== "allow";
}

/** The action that a tool spells as this word. */
export function actionNamed(words: Readonly<Record<Action, string>>, word: unknown): Action | undefined {
  return ACTIONS.find((action) => words[action] === word);
}

export function isStricter(a: Action, b: Action): boolean {
  return ACTIONS.indexOf(a) > ACTIONS.indexOf(b);
}

export function strictest(actions: readonly Action[]): Action | undefined {
  return ACTIONS.findLast((action) => actions.includes(action));
}

export function subjectOf(category: string): Subject {
  if (category === "bash") return "command";
  if (category === "webfetch") return "host";
  return PATH_CATEGORIES.includes(category) ? "path" : "name";
}

/** A `permission` map as authored. A bare action is a catch-all, and a tool's own fields are left out. */
export function readPolicy(authored: unknown): Policy {
  const policy: Policy = {};
  for (const [category, value] of Object.entries(asData(authored))) {
    const entries = Object.entries(isAction(value) ? { "*": value } : asData(value));
    const rules = entries.filter((entry): entry is [string, Action] => isAction(entry[1]));
    if (rules.length > 0 || entries.length === 0) policy[category] = Object.fromEntries(rules);
  }
  return policy;
}

/** The shared categories, with each one that the tool's block names replaced whole. */
export function policyFor(source: Data, block: Data): Policy {
  return { ...readPolicy(source.permission), ...readPolicy(block.permission) };
}

/** Every rule as written, in order. */
export function rulesOf(policy: Policy): Permission[] {
  return Object.entries(policy).flatMap(([category, rules]) =>
    Object.entries(rules).map(([pattern, action]) => ({ category, pattern, action }))
  );
}

/** A category's own rules, then the restrictions under `*` that bear on it. */
export function rulesFor(policy: Policy, category: string): Permission[] {
  const own = Object.hasOwn(policy, category) ? policy[category] : {};
  const hasDefault = Object.keys(own).some(isCatchAll);
  const subject = subjectOf(category);
  const bears = ({ pattern, action }: Permission): boolean => {
    if (isCatchAll(pattern)) return !hasDefault;
    if (Object.hasOwn(own, pattern) && !isStricter(action, own[pattern])) return false;
    if (subject !== "host") return subject !== "name";
    return !/\s/.test(pattern) && (pattern.includes("://") || hostOf(pattern).host === pattern);
  };
  const general = category === ALL_TOOLS ? [] : rulesOf({ [category]: policy[ALL_TOOLS] ?? {} });
  return [
    ...rulesOf({ [category]: own }),
    ...general.filter((rule) => rule.action !== "allow" && bears(rule)).map((rule) => ({
      ...rule,
      inherited: true,
    })),
  ];
}

/** The strictest of the catch-all rules. */
export function defaultOf(rules: readonly Permission[]): Action | undefined {
  return strictest(rules.filter(({ pattern }) => isCatchAll(pattern)).map(({ action }) => action));
}

/** The rules that a tool's list of plain patterns stands for. None for a word that is no action. */
export function rulesInList(list: unknown, category: string, action: unknown): Permission[] {
  return isAction(action) ? asStrings(list).map((pattern) => ({ category, pattern, action })) : [];
}

/** The catch-all rules that a list of tool names stands for. */
export function wholeTools(
  list: unknown,
  categoryOf: (tool: string) => string,
  action: Action,
): Permission[] {
  return asStrings(list).map((tool) => ({ category: categoryOf(tool), pattern: "*", action }));
}

/** Where two rules share a pattern, the stricter stands. */
export function toPolicy(rules: readonly Permission[]): Policy {
  const policy = new Map<string, Map<string, Action>>();
  for (const { category, pattern, action } of rules) {
    const known = policy.get(category) ?? new Map<string, Action>();
    if (!isStricter(known.get(pattern) ?? "allow", action)) known.set(pattern, action);
    policy.set(category, known);
  }
  return Object.fromEntries(Array.from(policy, ([category, known]) => [category, Object.fromEntries(known)]));
}

/** Whether `rule` decides where both it and `other` match. They are of one category, with different actions. */
export function outranks(rule: Permission, other: Permission): boolean {
  if (isCatchAll(rule.pattern) !== isCatchAll(other.pattern)) return isCatchAll(other.pattern);
  if (rule.action === "deny" || other.action === "deny") return rule.action === "deny";
  const [allow, ask] = rule.action === "allow" ? [rule, other] : [other, rule];
  const subject = subjectOf(rule.category);
  const isNarrower = covers(ask.pattern, allow.pattern, subject) &&
    !covers(allow.pattern, ask.pattern, subject);
  return isNarrower === (rule === allow);
}

/** Rules for a message: `bash "git *", read ".env"`. */
export function quoteRules(rules: readonly Pick<Permission, "category" | "pattern">[]): string {
  return listed(unique(rules.map(({ category, pattern }) => `${category} ${JSON.stringify(pattern)}`)), 6);
}

/** Says one sentence that ends with these rules, or nothing when there are none. */
export function noteRules(notes: Notes, kind: NoteKind, opening: string, rules: readonly Permission[]): void {
  if (rules.length > 0) notes.note(kind, `${opening} ${quoteRules(rules)}`);
}
