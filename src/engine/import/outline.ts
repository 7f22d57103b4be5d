import { type Line, linesOf } from "./lines.ts";

/** A line of Markdown, with what tells it again after it has been reformatted. */
export interface OutlineLine extends Line {
  words: string[];
  /** Equal for lines that differ only in punctuation, spacing and case. */
  key: string;
  /** From 1 to 6 for a heading, and otherwise 0. */
  level: number;
}

// Chinese and Japanese put no spaces between words, so each character counts as one.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]+/gv;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

export function outlineOf(text: string): OutlineLine[] {
  let openFence: string | undefined;
  return linesOf(text).map((line) => {
    const fence = FENCE.exec(line.text)?.[1];
    if (!openFence) openFence = fence;
    else if (fence?.startsWith(openFence)) openFence = undefined;
    const level = openFence ? 0 : /^#{1,6}(?=\s)/.exec(line.text)?.[0].length ?? 0;
    const words = wordsOf(line.text);
    return { ...line, words, key: words.join(" ") || line.text.trim(), level };
  });
}

export function startsBlock({ gap, level }: OutlineLine): boolean {
  return gap !== "" || level > 0;
}

/** Each word with the one before it. */
export function pairsOf(words: readonly string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}
