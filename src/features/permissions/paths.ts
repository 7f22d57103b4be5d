import { unique } from "../../base/data.ts";
import { overlapFinder } from "./finders.ts";
import { braceChoices, CHARACTER_CLASS, expandPath, isCatchAll } from "./patterns.ts";
import { outranks, type Permission, subjectOf } from "./policy.ts";

// Between the source's path globs and tools that lack a part of that syntax.

/** One pattern for each choice of its `{a,b}`. */
export function withoutBraces({ pattern, action }: Permission): string[] {
  return braceChoices(pattern, action !== "allow");
}

/** Patterns for a tool whose `*` is any text, `/` included, and which has no `{a,b}` and no `./`. */
export function wildcardsOf({ pattern, action }: Permission): string[] {
  return expandPath(pattern, action !== "allow");
}

/** A restriction with `?` for each `[a-c]`, which takes in more. */
export function withoutClasses({ pattern, action }: Permission): string {
  return action === "allow" ? pattern : pattern.replace(CHARACTER_CLASS, "?");
}

/**
 * One leading `/` is the disk's root in some tools and the project's in others, so a restriction is written for
 * both. `roots` spell those that the tool does not take it for.
 */
export function withBothRoots({ pattern, action }: Permission, ...roots: string[]): string[] {
  const isAmbiguous = action !== "allow" && /^\/[^/]/.test(pattern);
  return [pattern, ...isAmbiguous ? roots.map((root) => root + pattern.slice(1)) : []];
}

/**
 * `wildcardsOf` a restriction, for a tool that may see a path as relative or as absolute. It knows no root, so
 * each is matched below any folder too.
 */
export function belowAnyFolder(rule: Permission): string[] {
  const isAbsolute = rule.pattern.startsWith("//");
  const pattern = withoutClasses(rule).replace(/^(?:~?\/|\*\*\/)/, "");
  return wildcardsOf({ ...rule, pattern }).flatMap((text) =>
    isAbsolute || text.startsWith("*") ? text : [text, `**/${text}`]
  );
}

/** The rules, with each path replaced by its spellings, step by step. Other rules stay as they are. */
export function respelled(
  rules: readonly Permission[],
  ...steps: ((rule: Permission) => string | string[])[]
): Permission[] {
  const isPath = ({ category, pattern }: Permission): boolean =>
    subjectOf(category) === "path" && !isCatchAll(pattern);
  const asksAt = overlapFinder(
    rules.filter((rule) => rule.action === "ask" && isPath(rule)),
    "path",
  );
  return rules.flatMap((rule) => {
    if (!isPath(rule)) return rule;
    const patterns = steps.reduce(
      (texts, step) => texts.flatMap((pattern) => step({ ...rule, pattern })),
      [rule.pattern],
    );
    // A part of an allow is more specific than the whole, and must not beat an ask that the whole yields to.
    const isSafe = (pattern: string): boolean =>
      rule.action !== "allow" || pattern === rule.pattern ||
      !asksAt(pattern).some((ask) => ask.category === rule.category && outranks(ask, rule));
    return unique(patterns).filter(isSafe).map((pattern) =>
      pattern === rule.pattern ? rule : { ...rule, pattern, added: true }
    );
  });
}
