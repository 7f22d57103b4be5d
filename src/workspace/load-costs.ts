// What the files that a tool loads cost it.
import { isScopeLabel } from "../features/rules/scope-labels.ts";
import { ALWAYS, type Load } from "./loads.ts";
import { estimateTokens } from "./tokens.ts";

/** Shorter lines, such as headings and fences, are alike by chance. */
const SHORTEST_LINE = 24;
/** A file repeats others when it shares half of its text with them, or this many tokens. */
const NOTABLE_TOKENS = 200;

/** The files that are loaded in every session, and what the tool keeps in view of the others. */
export function alwaysTokens(
  files: readonly Load[],
  tokensOf: (text: string) => number = estimateTokens,
): number {
  const texts = files.map(({ scope, text, blurb = "" }) => scope === ALWAYS ? text : blurb);
  return texts.reduce((total, text) => total + tokensOf(text), 0);
}

/** The lines by which a repeat is known. */
export function linesOf(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter((line) => line.length >= SHORTEST_LINE && !isScopeLabel(line));
}

/** The lines that a file shares with one that is in the context whenever it is. The files most involved come first. */
export function findRepeats(
  files: readonly Load[],
  tokensOf: (text: string) => number = estimateTokens,
): { tokens: number; paths: string[] } {
  const firstHolders = new Map<string, Map<string, string>>([[ALWAYS, new Map()]]);
  const involvement = new Map<string, number>();
  let tokens = 0;
  const alwaysFirst = files.toSorted((a, b) => Number(b.scope === ALWAYS) - Number(a.scope === ALWAYS));
  for (const { path, text, scope, rule } of alwaysFirst) {
    if (!scope && !rule) continue;
    const own = firstHolders.get(scope ?? path) ?? new Map<string, string>();
    firstHolders.set(scope ?? path, own);
    const holderOf = (line: string): string | undefined =>
      firstHolders.get(ALWAYS)!.get(line) ?? own.get(line);
    const lines = linesOf(rule?.body ?? text);
    const shared = lines.filter(holderOf);
    const amount = shared.length > 0 ? tokensOf(shared.join("\n")) : 0;
    if (amount >= NOTABLE_TOKENS || (amount > 0 && shared.length * 2 >= lines.length)) {
      tokens += amount;
      for (const file of shared.flatMap((line) => [holderOf(line)!, path])) {
        involvement.set(file, (involvement.get(file) ?? 0) + 1);
      }
    }
    for (const line of lines) if (!own.has(line)) own.set(line, path);
  }
  return { tokens, paths: [...involvement].sort(([, a], [, b]) => b - a).map(([path]) => path) };
}
