import { patternOfPrefix, wordPrefix } from "./commands.ts";
import { covers } from "./compare.ts";
import type { Written } from "./dialect.ts";
import { coverFinder, overlapFinder } from "./finders.ts";
import { isMcp } from "./mcp-names.ts";
import { isCatchAll } from "./patterns.ts";
import { ALL_TOOLS, isRestriction, outranks, type Permission, subjectOf } from "./policy.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A rule as it is compared with others. */
interface View extends Permission {
  rule: Permission;
  isWritten: boolean;
  /** The tool obeys it against any allow. */
  isFirm: boolean;
}

/** MCP categories nest, so they are compared as patterns over `server__tool`. */
function comparable(rule: Permission): Permission {
  if (rule.category !== "mcp" && !isMcp(rule.category)) return rule;
  const name = rule.category === "mcp" ? rule.pattern : rule.category.slice("mcp__".length);
  return { ...rule, category: "mcp", pattern: isCatchAll(name) || name.includes("__") ? name : `${name}__*` };
}

/** Whether the tool's order lets a restriction that it has written decide against an allow. */
export function prevails(restriction: Permission, allow: Permission, vocabulary: Vocabulary): boolean {
  if (vocabulary.orderOf(restriction.category) === "allow-before-ask") return restriction.action === "deny";
  const isAsk = restriction.action === "ask" && restriction.category === "bash";
  if (!isAsk || vocabulary.orderOf("bash") !== "longest-allow") return true;
  const [outer, inner] = [restriction, allow].map(({ pattern }) => patternOfPrefix(wordPrefix(pattern)));
  return !covers(outer, inner, "command");
}

/** Where a tool's allows meet its restrictions. */
export class Overlaps {
  readonly #vocabulary: Vocabulary;
  /** The rules of each set of categories that the tool cannot tell apart. */
  readonly #groups: Map<string, View[]>;

  constructor(rules: ReadonlyMap<Permission, Written | undefined>, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    const views = Array.from(rules, ([rule, written]): View => {
      const view = comparable(rule);
      const isDefault = vocabulary.orderOf(rule.category) === "default-last" && isCatchAll(view.pattern) &&
        view.category !== "mcp";
      const isWritten = written !== undefined;
      const { category, pattern, action } = view;
      return {
        category,
        pattern,
        action,
        rule,
        isWritten,
        isFirm: isWritten && !isDefault && vocabulary.matches(rule),
      };
    });
    this.#groups = Map.groupBy(views, ({ category }) => vocabulary.foldOf(category));
  }

  /** The allows that would grant what the source restricts. */
  unsafeAllows(): Set<Permission> {
    const unsafe = [...this.#groups].flatMap(([category, views]) =>
      category === ALL_TOOLS ? this.#unsafeForAllTools(views) : this.#unsafeIn(category, views)
    );
    return new Set(unsafe.map(({ rule }) => rule));
  }

  /** The allows that are exceptions in the source, and that the tool lets the wider rule overrule. */
  shadowedAllows(withheld: ReadonlySet<Permission>): Permission[] {
    return [...this.#groups].flatMap(([category, group]) => {
      const views = group.filter(({ rule, isWritten }) => isWritten && !withheld.has(rule));
      const wider = views.filter(({ action, pattern }) =>
        action === "ask" || (action === "deny" && isCatchAll(pattern))
      );
      if (wider.length === 0 || this.#vocabulary.orderOf(category).endsWith("-match")) return [];
      const widerThan = coverFinder(wider, subjectOf(category));
      const isShadowed = (allow: View): boolean =>
        widerThan(allow.pattern).some((other) =>
          other.category === allow.category && outranks(allow, other) && this.#holds(other, allow)
        );
      return views.filter((view) => view.action === "allow" && isShadowed(view)).map(({ rule }) => rule);
    });
  }

  #holds(restriction: View, allow: View): boolean {
    const usual = restriction.isFirm && prevails(restriction.rule, allow.rule, this.#vocabulary);
    return this.#vocabulary.matching.holds?.(restriction.rule, allow.rule, usual) ?? usual;
  }

  #unsafeIn(category: string, views: View[]): View[] {
    const { strict, holds } = this.#vocabulary.matching;
    const subject = subjectOf(category);
    const dependsOnAllow = holds !== undefined || this.#vocabulary.orderOf(category).includes("allow");
    const doubtful = views.filter((view) => isRestriction(view) && (dependsOnAllow || !view.isFirm));
    const allows = views.filter((view) => !isRestriction(view));
    if (doubtful.length === 0 || allows.length === 0) return [];
    const doubtfulAt = overlapFinder(doubtful, subject);
    const allowsAround = coverFinder(allows, subject);
    return allows.filter((allow) => {
      if (!allow.isWritten) return false;
      const { reach } = this.#vocabulary.syntaxOf(allow.category);
      const granted = reach && allow.category !== "mcp" ? reach(allow.rule) : allow.pattern;
      // The source itself may make an exception for all that is granted.
      const exceptions = strict ? [] : allowsAround(granted);
      return doubtfulAt(granted, (restriction) => !this.#holds(restriction, allow)).some((restriction) =>
        !exceptions.some((other) => other.category === restriction.category && outranks(other, restriction))
      );
    });
  }

  /** An allow for all tools would also answer for each restriction that has no entry. */
  #unsafeForAllTools(views: View[]): View[] {
    const missed = [...this.#groups.values()].flat().filter((view) =>
      isRestriction(view) && view.category !== ALL_TOOLS &&
      !(view.isWritten && this.#vocabulary.matches(view.rule))
    );
    const leaks = (view: View): boolean =>
      view.isWritten && !isRestriction(view) && missed.some((restriction) => !this.#holds(restriction, view));
    return [...views.filter(leaks), ...this.#unsafeIn(ALL_TOOLS, views)];
  }
}
