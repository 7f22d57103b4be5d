import { diff3Merge } from "node-diff3";
import type { Sides } from "../../features/merge-data.ts";
import { align, type Line, linesOf, textOf } from "./lines.ts";

export interface MergedText {
  text: string;
  /** The lines of the base that both sides changed. The text holds our version of each, and then theirs. */
  conflicts: string[];
}

/** Merges two versions of a trimmed text, line by line. */
export function mergeText({ base, ours, theirs }: Sides<string>): MergedText {
  if (base === theirs || ours === theirs) return { text: ours, conflicts: [] };
  if (base === ours) return { text: theirs, conflicts: [] };
  const spell = (text: string): string[] => linesOf(text).map(({ gap, text }) => gap + text);
  const unspell = (spelled: string): Line => {
    const start = spelled.lastIndexOf("\n") + 1;
    return { gap: spelled.slice(0, start), text: spelled.slice(start) };
  };
  const conflicts: string[] = [];
  const lines = diff3Merge(spell(ours), spell(base), spell(theirs)).flatMap(({ ok, conflict }) => {
    if (ok) return ok.map(unspell);
    // To diff3, changes to neighbouring lines conflict. Only those to the same line do.
    const [base, ours, theirs] = [conflict.o, conflict.a, conflict.b].map((side) => side.map(unspell));
    return combine({ base, ours, theirs }, (line, both) => {
      conflicts.push(line.text);
      return [...both.ours, ...both.theirs];
    });
  });
  return { text: textOf(lines), conflicts };
}

/** `body`, changed as `edited` changes `shown`, which is what a tool's file made of that body. */
export function carryText(body: string, shown: string, edited: string): string {
  if (shown === edited) return body;
  if (shown === body) return edited;
  const sides = { base: linesOf(shown), ours: linesOf(body), theirs: linesOf(edited) };
  return textOf(combine(sides, (_line, { theirs }) => theirs));
}

/** The lines that generation added to `body`. */
export function addedLines(body: string, shown: string): string[] {
  if (shown === body) return [];
  return align(linesOf(body), linesOf(shown), ({ text }) => text)
    .flatMap(({ before, after }) => before.length === 0 ? after.map(({ text }) => text) : []);
}

/** What one side made of a line of the base. */
interface Fate {
  /** New lines before it. */
  inserted: Line[];
  /** What stands in its place. */
  lines: Line[];
  isKept: boolean;
}

/** One fate for each line of `base`, and one more for the end. */
function fatesOf(base: readonly Line[], side: readonly Line[]): Fate[] {
  const fates: Fate[] = [];
  let inserted: Line[] = [];
  for (const { before, after, isSame } of align(base, side, ({ text }) => text)) {
    if (before.length === 0) inserted = after;
    for (const index of before.keys()) {
      const end = index === before.length - 1 ? after.length : index + 1;
      fates.push({ inserted, lines: after.slice(index, end), isKept: isSame });
      inserted = [];
    }
  }
  return [...fates, { inserted, lines: [], isKept: false }];
}

function combine(
  sides: Sides<Line[]>,
  settle: (line: Line, both: { ours: Line[]; theirs: Line[] }) => Line[],
): Line[] {
  const [ourFates, theirFates] = [sides.ours, sides.theirs].map((side) => fatesOf(sides.base, side));
  const ourNews = new Set(
    ourFates.flatMap(({ inserted, lines, isKept }) => isKept ? inserted : [...inserted, ...lines])
      .map(({ text }) => text),
  );
  const unlessOurs = (lines: Line[]): Line[] => lines.filter(({ text }) => !ourNews.has(text));
  const outcomeOf = (line: Line, ours: Fate, theirs: Fate): Line[] => {
    if (ours.isKept && theirs.isKept) return theirs.lines[0].gap === line.gap ? ours.lines : theirs.lines;
    if (theirs.isKept) return ours.lines;
    if (ours.isKept) return theirs.lines;
    if (textOf(ours.lines) === textOf(theirs.lines)) return ours.lines;
    return settle(line, { ours: ours.lines, theirs: unlessOurs(theirs.lines) });
  };
  return ourFates.flatMap((ours, index) => {
    const [line, theirs] = [sides.base[index], theirFates[index]];
    const inserted = [...ours.inserted, ...withoutRepeats(theirs.inserted, ours)];
    return line ? [...inserted, ...outcomeOf(line, ours, theirs)] : inserted;
  });
}

/** Lines that both sides put in one place are kept once. */
function withoutRepeats(inserted: Line[], ours: Fate): Line[] {
  const known = new Set(ours.inserted.map(({ text }) => text));
  const repeatsAll = inserted.filter(({ text }) => known.has(text)).length >=
    Math.min(inserted.length, ours.inserted.length);
  return repeatsAll ? inserted.filter(({ text }) => !known.has(text)) : inserted;
}
