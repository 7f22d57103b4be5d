import { canonical } from "../../base/data.ts";
import type { Order } from "./dialect.ts";
import { coverFinder, overlapFinder } from "./finders.ts";
import { isMcp } from "./mcp-names.ts";
import { isCatchAll } from "./patterns.ts";
import { ACTIONS, ALL_TOOLS, isStricter, outranks, type Permission, subjectOf } from "./policy.ts";
import type { Vocabulary } from "./vocabulary.ts";

/**
 * One category's rules for a tool where the last match decides; reverse it where the first does. A rule
 * moves only to get ahead of one that beats it.
 */
export function byPrecedence<R extends Permission>(
  rules: readonly R[],
  beats: (rule: R, other: R) => boolean = outranks,
): R[] {
  const subject = subjectOf(rules[0]?.category ?? "");
  const [overlapping, covering] = [overlapFinder(rules, subject), coverFinder(rules, subject)];
  const [entered, placed] = [new Set<R>(), new Set<R>()];
  const place = (rule: R): void => {
    if (entered.has(rule)) return;
    entered.add(rule);
    const isBeaten = (other: R): boolean =>
      other.action !== rule.action && !placed.has(other) && beats(rule, other);
    // An allow beats only a rule that covers it, and those are far fewer.
    const beaten = rule.action === "allow"
      ? covering(rule.pattern).values().filter(isBeaten)
      : overlapping(rule.pattern, isBeaten);
    for (const other of beaten) {
      place(other);
      // Asks and allows can beat each other in a ring, which no order satisfies. The allow gives way.
      if (other.action === "allow") placed.add(other);
    }
    placed.add(rule);
  };
  rules.forEach(place);
  return [...placed];
}

/** The same for a tool where the first match decides. */
export function strongestFirst<R extends Permission>(
  rules: readonly R[],
  beats?: (rule: R, other: R) => boolean,
): R[] {
  return byPrecedence(rules.toReversed(), beats).reverse();
}

/** Each default that would hide a looser rule goes to the end. */
function defaultsLast<R extends Permission>(rules: readonly R[]): R[] {
  const byCategory = Map.groupBy(rules, ({ category }) => category);
  const rankOf = ({ category, pattern, action }: R): number => {
    if (!isCatchAll(pattern) || isMcp(category) || category === "mcp") return 0;
    if (category === ALL_TOOLS) return 2;
    const hidden = byCategory.get(category)!.filter((other) => isStricter(action, other.action));
    return Number(hidden.some((other) => !isCatchAll(other.pattern)));
  };
  const ranks = new Map(rules.map((rule) => [rule, rankOf(rule)]));
  return rules.toSorted((a, b) => ranks.get(a)! - ranks.get(b)!);
}

/** `default-last` as one list where the first match decides: denies, asks and allows, each sorted by `compare`. */
export function firstMatchOrder<R extends Permission>(
  rules: readonly R[],
  compare: (a: R, b: R) => number,
): R[] {
  const strictness = ({ action }: R): number => ACTIONS.indexOf(action);
  return defaultsLast(rules.toSorted((a, b) => strictness(b) - strictness(a) || compare(a, b)));
}

/** `outranks` where a deny is written as an ask, so that the order between the two has no meaning. */
export function beatsAsAsk(rule: Permission, other: Permission): boolean {
  return [rule.action, other.action].includes("allow") && outranks(rule, other);
}

/** The rules of each category where place decides are ordered so that it does as the source says. */
export function inToolOrder<R extends Permission>(rules: readonly R[], vocabulary: Vocabulary): R[] {
  const orderOf = (category: string): Order => vocabulary.orderOf(category);
  const beats = vocabulary.matching.cannotRefuse ? beatsAsAsk : outranks;
  const runs = Map.groupBy(
    rules,
    ({ category }) => orderOf(category).endsWith("-match") ? category : undefined,
  );
  return [...runs].flatMap(([category, run]) => {
    if (category === undefined) return run;
    return orderOf(category) === "first-match" ? strongestFirst(run, beats) : byPrecedence(run);
  });
}

/** Without the entries that repeat an earlier one, and so never match. */
export function distinct<T>(entries: readonly T[]): T[] {
  return Array.from(Map.groupBy(entries, canonical).values(), ([first]) => first);
}
