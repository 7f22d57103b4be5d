import { diffArrays } from "diff";

/** A line that is not blank. Blank lines are all alike, so they would mislead a comparison and slow it down. */
export interface Line {
  text: string;
  /** The blank lines before it, each with its line break. The first line counts as having one. */
  gap: string;
}

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let gap = "";
  for (const line of text.split("\n")) {
    if (line.trim() === "") gap += `${line}\n`;
    else {
      lines.push({ text: line, gap: lines.length === 0 ? "\n" : gap });
      gap = "";
    }
  }
  return lines;
}

export function textOf(lines: readonly Line[]): string {
  return lines.map(({ text, gap }, index) => index === 0 ? text : gap + text).join("\n");
}

/** Past this many changes a comparison would take quadratic time, and the texts count as all different. */
const MOST_EDITS = 4000;

/** A stretch of `before` and the stretch of `after` in its place. */
export interface Stretch<A, B> {
  before: A[];
  after: B[];
  isSame: boolean;
}

/** Cuts two lists into stretches that are the same and stretches that differ. */
export function align<A extends B, B>(
  before: readonly A[],
  after: readonly B[],
  keyOf: (item: B) => string,
): Stretch<A, B>[] {
  const changes = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: MOST_EDITS });
  if (!changes) return [{ before: [...before], after: [...after], isSame: false }];
  const stretches: Stretch<A, B>[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of changes) {
    const isSame = !added && !removed;
    if (stretches.at(-1)?.isSame !== isSame) stretches.push({ before: [], after: [], isSame });
    const stretch = stretches.at(-1)!;
    if (!added) {
      stretch.before = stretch.before.concat(before.slice(from, from + count));
      from += count;
    }
    if (!removed) {
      stretch.after = stretch.after.concat(after.slice(to, to + count));
      to += count;
    }
  }
  return stretches;
}
