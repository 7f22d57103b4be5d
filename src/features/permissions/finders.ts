import { unique } from "../../base/data.ts";
import { alternatives, covers, overlaps } from "./compare.ts";
import type { Subject } from "./patterns.ts";

// Indexes that spare comparing each pattern with every other. They give their items in the original order.

interface Patterned {
  pattern: string;
}

/** Gives the items that overlap a pattern and pass a test. It is lazy, as wildcards may overlap them all. */
export type OverlapFinder<T> = (pattern: string, test?: (item: T) => boolean) => IteratorObject<T>;

function inOrder<T>(items: readonly T[], indexes: readonly number[]): T[] {
  return unique(indexes).sort((a, b) => a - b).map((index) => items[index]);
}

function startingWith(sorted: readonly string[], start: string): string[] {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < start) low = middle + 1;
    else high = middle;
  }
  while (sorted[high]?.startsWith(start)) high++;
  return sorted.slice(low, high);
}

/** Two patterns overlap only if the plain start of one begins that of the other. */
export function overlapFinder<T extends Patterned>(items: readonly T[], subject: Subject): OverlapFinder<T> {
  const headsOf = (pattern: string): string[] =>
    unique(alternatives(pattern, subject).map(({ head }) => head));
  const byHead = new Map<string, number[]>();
  items.forEach(({ pattern }, index) => {
    for (const head of headsOf(pattern)) byHead.getOrInsert(head, []).push(index);
  });
  const heads = [...byHead.keys()].sort();
  const lengths = unique(heads.map((head) => head.length));

  function candidates(pattern: string): readonly T[] {
    const own = headsOf(pattern);
    if (own.includes("")) return items;
    const related = own.flatMap((head) => [
      ...lengths.filter((length) => length < head.length).map((length) => head.slice(0, length)),
      ...startingWith(heads, head),
    ]);
    return inOrder(items, related.flatMap((head) => byHead.get(head) ?? []));
  }

  return function* (pattern, test = () => true) {
    const near = candidates(pattern);
    for (let index = 0; index < near.length; index++) {
      if (test(near[index]) && overlaps(near[index].pattern, pattern, subject)) yield near[index];
    }
  };
}

/** Whether any of the items overlaps a pattern. */
export function overlapTest(items: readonly Patterned[], subject: Subject): (pattern: string) => boolean {
  const find = overlapFinder(items, subject);
  return (pattern) => !find(pattern).next().done;
}

const PIECE = 5;

function piecesOf(text: string, length: number): string[] {
  return Array.from({ length: text.length - length + 1 }, (_, start) => text.slice(start, start + length));
}

/** Gives the items that cover a pattern. Each is filed under the least used piece of a text that it needs. */
export function coverFinder<T extends Patterned>(
  items: readonly T[],
  subject: Subject,
): (pattern: string) => T[] {
  const byPiece = new Map<string, number[]>();
  const uses = (piece: string): number => byPiece.get(piece)?.length ?? 0;
  items.forEach(({ pattern }, index) => {
    for (const { needle } of alternatives(pattern, subject)) {
      const pieces = piecesOf(needle, Math.min(PIECE, needle.length));
      const rarest = pieces.reduce((best, piece) => uses(piece) < uses(best) ? piece : best);
      byPiece.getOrInsert(rarest, []).push(index);
    }
  });
  const lengths = unique(byPiece.keys().map((piece) => piece.length));
  return (pattern) => {
    const [{ text }] = alternatives(pattern, subject);
    const pieces = unique(lengths.flatMap((length) => piecesOf(text, length)));
    const near = inOrder(items, pieces.flatMap((piece) => byPiece.get(piece) ?? []));
    return near.filter((item) => covers(item.pattern, pattern, subject));
  };
}
