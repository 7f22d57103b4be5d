import type { Notes } from "../adapter.ts";
import { words } from "../name-lists.ts";
import { covers } from "./compare.ts";
import { coverFinder, overlapFinder } from "./finders.ts";
import { isCatchAll, type Subject } from "./patterns.ts";
import {
  ALL_TOOLS,
  isStricter,
  outranks,
  type Permission,
  quoteRules,
  strictest,
  subjectOf,
} from "./policy.ts";
import type { Vocabulary } from "./vocabulary.ts";
import { prevails } from "./withhold.ts";

// A tool and the source can read the same rules differently. Copied as they stand, the rules could then
// grant in other tools what this one refuses.

/** How a tool applies its asks and denies. By default it checks denies, then asks, then allows. */
export interface Enforcement {
  /** Whether the tool obeys a restriction where it overlaps a looser rule. */
  wins?(restriction: Permission, rule: Permission): boolean;
  /** A pattern for all that a restriction stops, where that is more than it names. */
  reach?(restriction: Permission): string;
  /** The tool's `edit` restrictions also stop the calls under `write`. */
  editStopsWrite?: boolean;
  /** Restrictions that the source cannot hold, each with a pattern that takes in all that it may stop. */
  opaque?: readonly Permission[];
}

/** For a tool that reads its rules from top to bottom, where the last match decides. */
export function lastMatchIn(rules: readonly Permission[]): NonNullable<Enforcement["wins"]> {
  const places = new Map(rules.map((rule, index) => [rule, index]));
  return (restriction, rule) => places.get(restriction)! > places.get(rule)!;
}

/** The same where the first match decides. */
export function firstMatchIn(rules: readonly Permission[]): NonNullable<Enforcement["wins"]> {
  return lastMatchIn(rules.toReversed());
}

/** How a tool applies the rules found in its file, by its declaration. */
export function enforcementOf(rules: readonly Permission[], vocabulary: Vocabulary): Enforcement {
  const { holds, spread } = vocabulary.matching;
  const isLater = lastMatchIn(rules);
  return {
    wins(restriction, rule) {
      const order = vocabulary.orderOf(rule.category);
      if (order === "last-match") return isLater(restriction, rule);
      if (order === "first-match" || order === "default-last") return isLater(rule, restriction);
      const isMatched = isCatchAll(restriction.pattern) || vocabulary.matches(restriction);
      const usual = isMatched && prevails(restriction, rule, vocabulary);
      return holds?.(restriction, rule, usual) ?? usual;
    },
    reach(restriction) {
      const { stops, reach } = vocabulary.syntaxOf(restriction.category);
      return (stops ?? reach)?.(restriction) ?? restriction.pattern;
    },
    editStopsWrite: !words(spread).includes("write"),
  };
}

type Finder = (pattern: string) => Iterable<Permission>;

/** Finds, among these rules, those that bear on the calls that another one matches. */
function finderOf(
  rules: readonly Permission[],
  index: (rules: Permission[], subject: Subject) => Finder = overlapFinder,
): (rule: Permission) => IteratorObject<Permission> {
  const finders = new Map<string, Finder>();
  const finderFor = (category: string): Finder =>
    index(
      rules.filter((rule) => rule.category === category || rule.category === ALL_TOOLS),
      subjectOf(category),
    );
  return ({ category, pattern }) => Iterator.from(finders.getOrInsertComputed(category, finderFor)(pattern));
}

/** Each rule with itself, and each restriction that the tool's matching implies with the one behind it. */
function withImplied(
  found: readonly Permission[],
  { reach, editStopsWrite }: Enforcement,
): Map<Permission, Permission> {
  const origins = new Map(found.map((rule) => [rule, rule]));
  for (const action of ["ask", "deny"] as const) {
    const writesAt = finderOf([...origins.keys()].filter(({ category }) => category === "write"));
    for (const rule of found.filter((rule) => rule.action === action)) {
      const pattern = reach?.(rule) ?? rule.pattern;
      if (!covers(rule.pattern, pattern, subjectOf(rule.category))) origins.set({ ...rule, pattern }, rule);
      if (!editStopsWrite || rule.category !== "edit") continue;
      const write = { ...rule, category: "write" };
      if (writesAt(write).some((other) => isStricter(action, other.action))) origins.set(write, rule);
    }
  }
  return origins;
}

/** Whether the source would follow `rule` where the tool follows a restriction that covers it. */
function isOverruled(rule: Permission, restriction: Permission): boolean {
  const { category, pattern } = rule;
  // In the source, a category's own default stands above the one under `*`, and an exception above either.
  if (isCatchAll(restriction.pattern)) return restriction.category !== category || !isCatchAll(pattern);
  return !outranks({ ...restriction, category }, rule);
}

/** A tool's rules, restated so that the source grants nothing that the tool asks about or refuses. */
export function asEnforced(
  found: readonly Permission[],
  enforcement: Enforcement,
  notes: Notes,
): Permission[] {
  const { wins = () => true, opaque = [] } = enforcement;
  const origins = withImplied(found, enforcement);
  const rules = [...origins.keys()];
  const restrictionsAt = finderOf(rules.filter(({ action }) => action !== "allow"), coverFinder);
  const overruled = new Map<Permission, Permission>();
  for (const rule of rules) {
    const action = strictest(
      restrictionsAt(rule).filter((other) =>
        isStricter(other.action, rule.action) && wins(origins.get(other)!, origins.get(rule)!) &&
        isOverruled(rule, other)
      ).map(({ action }) => action).toArray(),
    );
    if (action) overruled.set(rule, { ...rule, action });
  }
  if (overruled.size > 0) {
    notes.note(
      "notice",
      `Imported as the stricter rule that overrules them here: ${quoteRules([...overruled.keys()])}`,
    );
  }

  const opaqueAt = finderOf(opaque);
  const unsafe = new Set(rules.filter((rule) => rule.action === "allow" && !opaqueAt(rule).next().done));
  if (unsafe.size > 0) {
    notes.note(
      "narrowed",
      `Not imported, as they may overlap a deny that no pattern can say: ${quoteRules([...unsafe])}`,
    );
  }

  // Restated, an overruled rule could in turn overrule one that the tool does obey. It is then left out.
  const obeyedAt = finderOf(rules.filter((rule) => !overruled.has(rule) && !isCatchAll(rule.pattern)));
  return rules.filter((rule) => !unsafe.has(rule)).flatMap((rule) => {
    const next = overruled.get(rule);
    if (!next || isCatchAll(rule.pattern)) return next ?? rule;
    return obeyedAt(next).some(({ action }) => isStricter(next.action, action)) ? [] : next;
  });
}
