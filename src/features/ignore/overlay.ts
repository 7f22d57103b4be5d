import ignore from "ignore";
import type { Notes } from "../adapter.ts";
import { noteNames } from "../notes.ts";
import { escapeGlob, globWithin, type PackageScope } from "../package-scope.ts";
import { anchored, type IgnoreSource, isNegation, patternsOf } from "./lines.ts";

/** The last matching line decides, so the later layer's lines up to its last `!` go first and lift nothing. */
export function overlayIgnore(earlier: IgnoreSource, later: IgnoreSource, notes: Notes): IgnoreSource {
  const [below, above] = [earlier.lines ?? [], later.lines ?? []];
  const leading = above.slice(0, above.findLastIndex(isNegation) + 1);
  const inForce = new Set(below.slice(below.findLastIndex(isNegation) + 1));
  const trailing = above.slice(leading.length).filter((line) => !inForce.has(line));
  if (leading.length > 0) {
    const matcher = ignore({ allowRelativePaths: true }).add(patternsOf(earlier).map(anchored));
    const isOverruled = (line: string): boolean => {
      const path = line.trim().replace(/^!(?:\.?\/)*/, "");
      return path !== "" && matcher.ignores(path);
    };
    const overruled = leading.filter(isNegation).filter(isOverruled);
    noteNames(notes, "narrowed", "An earlier layer ignores these paths, so they stay ignored", overruled);
  }
  return { lines: [...leading, ...below, ...trailing] };
}

export function ignoreWithin(source: IgnoreSource, { folder }: PackageScope): IgnoreSource {
  const everything = `${escapeGlob(folder)}/**`;
  return { lines: patternsOf(source).map((line) => line === "/" ? everything : globWithin(folder, line)) };
}
