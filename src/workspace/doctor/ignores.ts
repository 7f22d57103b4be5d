import { isWithin } from "../../base/paths.ts";
import { nearest } from "../../base/words.ts";
import type { IgnoreEntry } from "../../config/doctor.ts";
import { exactMatcher, withoutDots } from "../globs.ts";
import type { Diagnostic } from "./diagnostic.ts";

const withoutGroup = (code: string): string => code.slice(code.indexOf("/") + 1);

function matcherOf(entry: IgnoreEntry): (diagnostic: Diagnostic) => boolean {
  const { code, path } = typeof entry === "string" ? { code: entry, path: undefined } : entry;
  const place = path === undefined ? undefined : withoutDots(path);
  const matches = place === undefined ? undefined : exactMatcher(place);
  return (found) =>
    found.severity !== "error" &&
    (code === undefined || code === found.code || code === withoutGroup(found.code)) &&
    (place === undefined || isWithin(place, found.file) || Boolean(matches?.(found.file)));
}

/** An error is never silenced. `unused` are the entries that silence nothing, by index, with a fix for each. */
export function applyIgnores(
  diagnostics: readonly Diagnostic[],
  entries: readonly IgnoreEntry[],
): { kept: Diagnostic[]; unused: { index: number; hint: string }[] } {
  const matchers = entries.map(matcherOf);
  const kept = diagnostics.filter((found) => !matchers.some((matches) => matches(found)));
  const unused = entries.flatMap((entry, index) => {
    if (diagnostics.some(matchers[index])) return [];
    const code = withoutGroup(typeof entry === "string" ? entry : entry.code ?? "");
    const meant = nearest(code, kept.map((found) => withoutGroup(found.code)), 2);
    const hint = meant && meant !== code
      ? `Did you mean "${meant}"?`
      : "Remove it, or check its code and path";
    return { index, hint };
  });
  return { kept, unused };
}
