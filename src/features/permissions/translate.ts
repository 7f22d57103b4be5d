import { asStrings, unique } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import { covers, isCatchAll, overlapFinder } from "./patterns.ts";
import {
  type Action,
  noteRules,
  outranks,
  type Permission,
  quoteRules,
  rulesOf,
  subjectOf,
  toPolicy,
} from "./policy.ts";

/** How far a tool's own matching departs from the source's meaning. */
export interface Matching {
  /** Whether the tool obeys this ask or deny wherever it overlaps this allow. */
  holds?(restriction: Permission, allow: Permission): boolean;
  /** A pattern for all that the tool grants for this allow, where that is more than the allow names. */
  reach?(allow: Permission): string;
  /** Categories that the tool cannot tell apart, each mapped to the one that stands for them. */
  folds?: Readonly<Record<string, string>>;
  /** A restriction that does not hold withholds even an allow that is more specific. */
  strict?: boolean;
}

export interface PermissionDialect<Entry = string> extends Matching {
  /** The tool's entries for a rule. Nothing when it has no way to say it. */
  write(rule: Permission): Entry | Entry[] | undefined;
}

/** MCP categories nest, so they are compared as patterns over `server__tool`. */
function comparable(rule: Permission): Permission {
  if (rule.category !== "mcp" && !rule.category.startsWith("mcp__")) return rule;
  const name = rule.category === "mcp" ? rule.pattern : rule.category.slice("mcp__".length);
  return { ...rule, category: "mcp", pattern: isCatchAll(name) || name.includes("__") ? name : `${name}__*` };
}

/** Calls `test` for each allow with the restrictions that overlap it, and gives the allows that pass. */
function allowsWhere(
  rules: readonly Permission[],
  { reach, folds = {} }: Matching,
  test: (allow: Permission, restriction: Permission, yields: () => boolean) => boolean,
): Permission[] {
  const views = rules.map((rule) => ({ rule, view: comparable(rule) }));
  const groups = Map.groupBy(
    views,
    ({ view }) => Object.hasOwn(folds, view.category) ? folds[view.category] : view.category,
  );
  return [...groups].flatMap(([category, group]) => {
    const subject = subjectOf(category);
    const allows = group.filter(({ rule }) => rule.action === "allow");
    const restrictions = group.filter(({ rule }) => rule.action !== "allow");
    if (allows.length === 0 || restrictions.length === 0) return [];
    const restrictionsAt = overlapFinder(restrictions, ({ view }) => view.pattern, subject);
    const allowsAt = overlapFinder(allows, ({ view }) => view.pattern, subject);
    return allows.filter(({ rule, view }) => {
      const granted = rule === view && reach ? reach(rule) : view.pattern;
      return restrictionsAt(granted).some((other) => {
        const excuses = (allow: Permission): boolean =>
          allow.category === other.view.category && covers(allow.pattern, granted, subject) &&
          outranks(allow, other.view);
        return test(
          rule,
          other.rule,
          () => excuses(view) || allowsAt(granted).some(({ view }) => excuses(view)),
        );
      });
    }).map(({ rule }) => rule);
  });
}

/**
 * The rules without the allows that would grant what the source restricts. By default the tool is taken to
 * obey every deny and no ask.
 */
export function withhold(rules: readonly Permission[], matching: Matching, notes: Notes): Permission[] {
  const { holds = (restriction) => restriction.action === "deny" } = matching;
  const unsafe = allowsWhere(
    rules,
    matching,
    (allow, restriction, yields) => !holds(restriction, allow) && (matching.strict || !yields()),
  );
  if (unsafe.length === 0) return [...rules];
  notes.note(
    "narrowed",
    `Not allowed, as the tool could not keep an ask or deny that overlaps: ${quoteRules(unsafe)}`,
  );
  const withheld = new Set(unsafe);
  return rules.filter((rule) => !withheld.has(rule));
}

/** Reports the rules that a tool has no way to say. */
export function noteDropped(rules: readonly Permission[], notes: Notes): void {
  noteRules(notes, "dropped", "The tool has no setting for", rules);
}

/**
 * Each action's entries, for a tool that checks its denies, then its asks, then its allows. A restriction
 * holds if it has an entry and `dialect.holds` does not object. Every loss is reported.
 */
export function translate<Entry = string>(
  rules: readonly Permission[],
  dialect: PermissionDialect<Entry>,
  notes: Notes,
): Record<Action, Entry[]> {
  const entries = new Map(rules.map((rule) => [rule, [dialect.write(rule) ?? []].flat() as Entry[]]));
  const isWritten = (rule: Permission): boolean => entries.get(rule)!.length > 0;
  const holds = (restriction: Permission, allow: Permission): boolean =>
    !isWritten(allow) || (isWritten(restriction) && (dialect.holds?.(restriction, allow) ?? true));
  const kept = withhold(rules, { ...dialect, holds }, notes).filter(isWritten);

  // A tool asks about the commands that no list names, and a rule under `*` is judged by its copies.
  const isMoot = ({ category, action, inherited }: Permission): boolean =>
    Boolean(inherited) || (action === "ask" && category === "bash") ||
    (category === "*" && action !== "allow");
  noteDropped(rules.filter((rule) => !isWritten(rule) && !isMoot(rule)), notes);
  const widened = kept.filter((rule) =>
    rule.action === "allow" && dialect.reach &&
    !covers(rule.pattern, dialect.reach(rule), subjectOf(rule.category))
  );
  noteRules(notes, "widened", "The tool matches more than is written for", widened);
  const shadowed = allowsWhere(
    kept,
    {},
    (allow, restriction, yields) => holds(restriction, allow) && yields(),
  );
  noteRules(notes, "narrowed", "The tool lets a wider ask or deny overrule the allow for", shadowed);

  const listOf = (action: Action): Entry[] =>
    unique(kept.filter((rule) => rule.action === action).flatMap((rule) => entries.get(rule)!));
  return { allow: listOf("allow"), ask: listOf("ask"), deny: listOf("deny") };
}

/** The rules that a tool's list of plain patterns stands for. */
export function rulesInList(list: unknown, category: string, action: Action): Permission[] {
  return asStrings(list).map((pattern) => ({ category, pattern, action }));
}

/**
 * The rules of `category` for a tool where it also governs the calls of another one. The other's
 * restrictions join them, and its allows do not.
 */
export function foldInto(
  own: readonly Permission[],
  others: readonly Permission[],
  category: string,
  notes: Notes,
): Permission[] {
  // A category with no rule of its own follows the one that governs it.
  if (others.every(({ inherited }) => inherited)) return [...own];
  const holds = (restriction: Permission, allow: Permission): boolean =>
    allow.category !== category || restriction.category === category ||
    (restriction.action === "deny" && !isCatchAll(restriction.pattern));
  const kept = withhold([...own, ...others], { holds, folds: { [others[0].category]: category } }, notes);
  const deniesByDefault = own.some(({ pattern, action }) => action === "deny" && isCatchAll(pattern));
  const joins = ({ action }: Permission): boolean =>
    action === "deny" || (action === "ask" && !deniesByDefault);
  const folded = kept.filter((rule) => rule.category === category || joins(rule));
  return rulesOf(toPolicy(folded.map((rule) => ({ ...rule, category }))));
}
