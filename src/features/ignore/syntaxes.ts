import { unique } from "../../base/data.ts";
import { overlapFinder } from "../permissions/finders.ts";
import { belowAnyFolder, wildcardsOf, withoutClasses } from "../permissions/paths.ts";
import type { Permission } from "../permissions/policy.ts";
import { anchored, isNegation } from "./lines.ts";

// From `.gitignore` syntax to tools that match in another way.

/** The globs, from the project's root, for all that a line ignores. */
export function globsOf(line: string): string[] {
  const text = anchored(line.replace(/^!/, "")).replace(/^\\(?=[!#])/, "");
  const name = text.replace(/^\/|\/$/g, "");
  if (name === "") return ["**"];
  const glob = text.replace(/\/$/, "").includes("/") ? name : `**/${name}`;
  if (glob.endsWith("/**")) return [glob];
  return text.endsWith("/") ? [`${glob}/**`] : [glob, `${glob}/**`];
}

function asWildcards(line: string, spell: (rule: Permission) => string[]): string[] {
  const texts = globsOf(line).flatMap((pattern) => spell({ category: "read", pattern, action: "deny" }));
  const plain = unique(texts.map((text) => text.replace(/\*+/g, "*")));
  // A `*` at either end already takes in the folders there.
  const isImplied = (text: string): boolean => text.startsWith("*/*") || text.endsWith("*/*");
  return plain.filter((text) =>
    !isImplied(text) || !plain.includes(text.replace(/^\*\/(?=\*)|(?<=\*)\/\*$/g, ""))
  );
}

/** The entries for one line that is no `!`. */
export const IGNORE_SYNTAXES = {
  gitignore: (line: string) => [line],
  /** Globs, where a name matches at any depth and a `/` at either end is plain text. */
  names: (line: string) => /^\.?\/|\/$/.test(line) ? [line, ...globsOf(line)] : [line],
  /** Globs from the project's root, without `{a,b}`. */
  globs: (line: string) => globsOf(line).map((glob) => glob.replace(/[{}]/g, "?")),
  /** `*` is any text, and a path starts at the project's root. */
  wildcard: (line: string) =>
    asWildcards(line, (rule) => wildcardsOf({ ...rule, pattern: withoutClasses(rule) })),
  /** The same, where the path is as the model typed it. */
  "as-typed": (line: string) => asWildcards(line, belowAnyFolder),
};

export type IgnoreSyntax = keyof typeof IGNORE_SYNTAXES;

export function exemptedPath(negation: string): string {
  return anchored(negation.trim()).replace(/^!\/?/, "");
}

/** The `!` lines that a later line overrules, which a tool where any `!` wins must not get. */
export function overruledNegations(lines: readonly string[]): Set<string> {
  const later = lines.flatMap((line, index) =>
    isNegation(line) || line.trim() === "" || line.startsWith("#")
      ? []
      : globsOf(line.trim()).map((pattern) => ({ pattern, index }))
  );
  const laterAt = overlapFinder(later, "path");
  return new Set(
    lines.filter((line, at) =>
      isNegation(line) && !laterAt(exemptedPath(line), ({ index }) => index > at).next().done
    ),
  );
}
