// Which source does each line of a folded file belong to? The lines' content tells, so no layout is assumed.
import { align, textOf } from "./lines.ts";
import { type OutlineLine, outlineOf, pairsOf, startsBlock } from "./outline.ts";

/** The owner of new text that is part of no section, when there is no root section to take it. */
const NOBODY = -1;

interface Owned extends OutlineLine {
  /** The index of its section. */
  owner?: number;
  /** The known line that it is a version of. */
  origin?: Known;
}

interface Known extends Owned {
  owner: number;
  /** Its place in its section. */
  index: number;
}

export interface Split {
  /** The new text of each section. */
  parts: string[];
  /** New top-level sections, when there is no root section. */
  rest: string;
  /** So little of the sections is left that this is another text, and no edit of them. */
  isReplaced: boolean;
}

/** Divides a new version of some joined sections among them. New top-level sections go to the one at `root`. */
export function splitText(text: string, sections: readonly string[], root: number = NOBODY): Split {
  const lines: Owned[] = outlineOf(text);
  const known = sections.map((section, owner) =>
    outlineOf(section).map((line, index): Known => ({ ...line, owner, index }))
  );
  const knownByKey = Map.groupBy(known.flat(), ({ key }) => key);
  matchLines(lines, knownByKey);
  matchRewrapped(lines, known.flat(), knownByKey);
  const recognized = lines.filter(({ key, origin }) => origin || knownByKey.has(key));
  const isReplaced = weightOf(recognized) * 3 < weightOf(known.flat()) &&
    weightOf(recognized) * 2 <= weightOf(lines);
  releaseStrays(lines);
  matchGaps(lines, known);
  assignNewLines(lines, known, root);

  const byOwner = Map.groupBy(separated(lines), ({ owner }) => owner);
  const partOf = (owner: number): string => textOf(byOwner.get(owner) ?? []);
  return { parts: sections.map((_, owner) => partOf(owner)), rest: partOf(NOBODY), isReplaced };
}

function weightOf(lines: readonly OutlineLine[]): number {
  return lines.reduce((total, { words }) => total + words.length, 0);
}

function tie(line: Owned, origin: Known | undefined): void {
  line.origin = origin;
  line.owner = origin?.owner;
}

/** A line that only one section has is that section's, unless it has been copied since. */
function matchLines(lines: readonly Owned[], knownByKey: ReadonlyMap<string, Known[]>): void {
  for (const [key, found] of Map.groupBy(lines, ({ key }) => key)) {
    const origins = knownByKey.get(key) ?? [];
    if (found.length > origins.length || origins.some(({ owner }) => owner !== origins[0].owner)) continue;
    found.forEach((line, index) => tie(line, origins[index]));
  }
}

/** A new line that is mostly made of the words of lines that are gone is a version of one of them. */
function matchRewrapped(
  lines: readonly Owned[],
  known: readonly Known[],
  knownByKey: ReadonlyMap<string, Known[]>,
): void {
  const present = new Set(lines.map(({ key }) => key));
  // `undefined` stands for a pair of words that several sections have.
  const origins = new Map<string, Known | undefined>();
  for (const [position, line] of known.entries()) {
    if (present.has(line.key)) continue;
    const lead = startsBlock(line) ? [] : known[position - 1].words.slice(-1);
    for (const pair of pairsOf([...lead, ...line.words])) {
      if (!origins.has(pair)) origins.set(pair, line);
      else if (origins.get(pair)?.owner !== line.owner) origins.set(pair, undefined);
    }
  }
  for (const line of lines.filter(({ key }) => !knownByKey.has(key))) {
    const pairs = pairsOf(line.words);
    const familiar = pairs.filter((pair) => origins.has(pair));
    if (familiar.length * 2 <= pairs.length) continue;
    const votes = Map.groupBy(familiar.flatMap((pair) => origins.get(pair) ?? []), ({ owner }) => owner);
    tie(line, [...votes.values()].sort((a, b) => b.length - a.length)[0]?.[0]);
  }
}

/** A moved section stays with its source. Lines that were moved into another section's text join that one. */
function releaseStrays(lines: readonly Owned[]): void {
  const runs: Owned[][] = [];
  for (const line of lines.filter(({ origin }) => origin)) {
    if (runs.at(-1)?.[0].owner === line.owner) runs.at(-1)!.push(line);
    else runs.push([line]);
  }
  const lightestFirst = runs.map((run) => ({ run, weight: weightOf(run) })).sort((a, b) =>
    a.weight - b.weight
  );
  const mainRuns = new Map(lightestFirst.map(({ run }) => [run[0].owner, run]));
  const isSection = (run: Owned[]): boolean => run[0].level > 0 || mainRuns.get(run[0].owner) === run;
  let around: number | undefined;
  for (const run of runs) {
    if (isSection(run) || run[0].origin!.index === 0) around = run[0].owner;
    else if (run[0].owner !== around) run.forEach((line) => tie(line, undefined));
  }
}

/** Compares each stretch of unmatched lines with the known lines that stood between its neighbours. */
function matchGaps(lines: readonly Owned[], known: readonly Known[][]): void {
  const matched = new Set(lines.map(({ owner }) => owner));
  const unclaimed = new Set(known.keys().filter((owner) => !matched.has(owner)));
  const claimFrom = (owner: number, step: number): Known[][] => {
    const sections: Known[][] = [];
    for (let next = owner + step; unclaimed.delete(next); next += step) sections.push(known[next]);
    return sections;
  };
  const between = (above: Known | undefined, below: Known | undefined): Known[] => {
    if (above && above.owner === below?.owner) return known[above.owner].slice(above.index + 1, below.index);
    return [
      above ? known[above.owner].slice(above.index + 1) : [],
      ...claimFrom(above?.owner ?? -1, 1),
      ...claimFrom(below?.owner ?? known.length, -1).reverse(),
      below ? known[below.owner].slice(0, below.index) : [],
    ].flat();
  };
  let start = 0;
  for (let end = 0; end <= lines.length; end++) {
    if (end < lines.length && !lines[end].origin) continue;
    if (start < end) {
      const candidates = between(lines[start - 1]?.origin, lines[end]?.origin);
      for (const { before, after, isSame } of align(candidates, lines.slice(start, end), ({ key }) => key)) {
        if (isSame) after.forEach((line, index) => tie(line, before[index]));
        else matchRewritten(before, after, matched);
      }
    }
    start = end + 1;
  }
}

/** Finds, from the end, what became of each heading and each section's first line among rewritten lines. */
function matchRewritten(
  before: readonly Known[],
  after: readonly Owned[],
  matched: ReadonlySet<number | undefined>,
): void {
  const open = after.filter(startsBlock);
  const openingOf = (line: Known, blocks: number): number =>
    line.level > 0
      ? open.findLastIndex(({ level }) => level === line.level)
      : Math.max(open.length - blocks, 0);
  let blocks = 0;
  for (const line of before.toReversed()) {
    if (startsBlock(line)) blocks++;
    if (line.level === 0 && line.index > 0) continue;
    // Under another heading and with no line left, it is another section.
    const at = line.level === 0 || matched.has(line.owner) ? openingOf(line, blocks) : -1;
    blocks = 0;
    if (open[at]?.level === line.level) tie(open.splice(at)[0], line);
  }
}

/** A new line goes with its paragraph, or else with the text above it. */
function assignNewLines(lines: readonly Owned[], known: readonly Known[][], root: number): void {
  const nextKnown: (Owned | undefined)[] = [];
  const paragraphOwner: (number | undefined)[] = [];
  for (let index = lines.length - 1; index >= 0; index--) {
    const [line, next] = [lines[index], lines[index + 1]];
    nextKnown[index] = line.origin ? line : nextKnown[index + 1];
    paragraphOwner[index] = line.owner ?? (next?.gap === "" ? paragraphOwner[index + 1] : undefined);
  }
  let above = root;
  for (const [index, line] of lines.entries()) {
    if (!line.origin) {
      // Past a section's end, a heading as high as its first is a neighbour of it, and no part.
      const hasEnded = above !== nextKnown[index]?.owner;
      const topLevel = hasEnded ? known[above]?.[0]?.level || 2 : 1;
      if (line.level > 0 && line.level <= topLevel) line.owner = root;
      else line.owner = line.gap === "" ? above : paragraphOwner[index] ?? above;
    }
    above = line.owner!;
  }
}

/** Where a section goes on after another's text, a blank line parts its pieces. */
function separated(lines: readonly Owned[]): Owned[] {
  return lines.map((line, index) =>
    line.owner === lines[index - 1]?.owner ? line : { ...line, gap: line.gap || "\n" }
  );
}
