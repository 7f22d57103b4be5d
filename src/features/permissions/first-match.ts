import { canonical } from "../../base/data.ts";
import type { Collection, Member } from "../artifact.ts";
import { isMcp } from "./levels.ts";
import { isCatchAll } from "./patterns.ts";
import { type Action, ALL_TOOLS, isStricter, type Permission } from "./policy.ts";

// For tools with one list of rules, where the first match decides.

/** Moves to the end each default that stands before a looser rule, which it would otherwise hide. */
export function defaultsLast(rules: readonly Permission[]): Permission[] {
  const byCategory = Map.groupBy(rules, ({ category }) => category);
  const hides = ({ category, pattern, action }: Permission): boolean =>
    isCatchAll(pattern) && !isMcp(category) && category !== "mcp" &&
    (category === ALL_TOOLS ? rules : byCategory.get(category)!).some((other) =>
      isStricter(action, other.action) && (other.category !== category || !isCatchAll(other.pattern))
    );
  const rank = (rule: Permission): number =>
    rule.category === ALL_TOOLS && isCatchAll(rule.pattern) ? 2 : Number(hides(rule));
  return rules.map((rule) => ({ rule, rank: rank(rule) })).sort((a, b) => a.rank - b.rank).map(({ rule }) =>
    rule
  );
}

/**
 * The list, where other people's denies come first, and their asks before all of ours but the leading denies.
 * Their allows come last, with the entries that `actionOf` does not know. Only asks and allows are ever swept.
 */
export function firstMatchList(
  at: readonly string[],
  actionOf: (entry: unknown) => Action | undefined,
): Collection {
  return {
    at,
    kind: "list",
    protects: ({ value }) => actionOf(value) !== "allow" && actionOf(value) !== "ask",
    arrange(foreign, ours) {
      const theirs = (...actions: (Action | undefined)[]): Member[] =>
        foreign.filter(({ value }) => actions.includes(actionOf(value)));
      const looser = ours.findIndex(({ value }) => actionOf(value) !== "deny");
      const split = looser < 0 ? ours.length : looser;
      return [
        ...theirs("deny"),
        ...ours.slice(0, split),
        ...theirs("ask"),
        ...ours.slice(split),
        ...theirs("allow", undefined),
      ];
    },
  };
}

/** Without the entries that repeat an earlier one, and so never match. */
export function distinct<T>(entries: readonly T[]): T[] {
  return Array.from(Map.groupBy(entries, canonical).values(), ([first]) => first);
}
