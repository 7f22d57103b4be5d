import { unique } from "./data.ts";
import { count, listed } from "./words.ts";

const HIDDEN = new RegExp(
  [
    // Captured, to be let through: the flag of a region is spelt with tag characters.
    String.raw`(\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F})`,
    String.raw`[\u200B\u202A-\u202E\u2060-\u2064\u2066-\u2069\uFEFF\u{E0000}-\u{E007F}]`,
    // Emoji and many scripts need joiners and selectors, but not in long runs nor after a Latin letter.
    String.raw`(?<=[ A-Za-z])[\u200C\u200D\p{Variation_Selector}]+`,
    String.raw`[\u200C\u200D\p{Variation_Selector}]{3,}`,
  ].join("|"),
  "gu",
);

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;

export interface Hidden {
  /** Of the first such character. */
  line: number;
  column: number;
  /** As in "2 invisible characters (U+200B)". */
  summary: string;
}

/** Characters that a model reads and a reviewer does not see. */
export function findHidden(text: string): Hidden | undefined {
  if (!/[^\0-\x7f]/.test(text)) return undefined;
  const matches = [...text.matchAll(HIDDEN)].filter(([, flag]) => !flag);
  if (matches.length === 0) return undefined;
  const characters = matches.flatMap(([run]) => [...run]);
  const codes = listed(unique(characters).map(codeOf), 4);
  const lines = text.slice(0, matches[0].index).split("\n");
  return {
    line: lines.length,
    column: lines.at(-1)!.length + 1,
    summary: `${count(characters.length, "invisible character")} (${codes})`,
  };
}
