import { Buffer } from "node:buffer";
import { type Data, isData } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { estimateTokens } from "../../workspace/tokens.ts";
import type { Truncation } from "../schemas.ts";

/** Hosts refuse a result of 25,000 tokens, and each counts them its own way. */
const MOST_TOKENS = 20_000;
/** What is shown of a longer result. It leaves room for the list of cuts. */
export const SHOWN_TOKENS = 16_000;
const MOST_CHARACTERS_PER_TOKEN = 4;
const EXTRA_PER_BASE64_CHARACTER = 0.2;
/** An object with more keys is a table, and is cut as a list is. */
const MOST_FIELDS = 30;
const MOST_KEPT = 100;

/** Ends a text that was cut, so that `put` can tell it from a whole one. */
const cutMark = (more: number): string => `\n[Cut by rulesync. The rest is "more": ${more}]`;
export const CUT_MARK: RegExp = /\[Cut by rulesync\. The rest is "more": \d+\]/;

type Cut = Truncation["cuts"][number];

function tokensOfJson(json: string): number {
  const least = Math.ceil(json.length / MOST_CHARACTERS_PER_TOKEN);
  if (least > MOST_TOKENS) return least;
  // The estimate is fitted to prose. In data these are common, and each takes a token of its own.
  const extra = json.match(/ \d|\\./g)?.length ?? 0;
  const encoded = json.match(/[\w+/]{64,}/g)?.join("").length ?? 0;
  return Math.max(least, estimateTokens(json) + extra + encoded * EXTRA_PER_BASE64_CHARACTER);
}

export function tokensOf(value: unknown): number {
  return tokensOfJson(JSON.stringify(value) ?? "");
}

/** Whether a host would take this JSON whole. */
export function fits(json: string): boolean {
  return Buffer.byteLength(json) <= MOST_TOKENS || tokensOfJson(json) <= MOST_TOKENS;
}

/** Cuts results to what a host takes, and keeps the rest: a call that wrote cannot be run again to get it. */
export class Overflow {
  readonly #rests = new Map<number, unknown>();
  #last = 0;

  fit(whole: Data, hint: string): { body: Data; text: string } {
    const text = JSON.stringify(whole);
    if (fits(text)) return { body: whole, text };
    const cuts: Cut[] = [];
    const body = { ...this.#shareOut(whole, SHOWN_TOKENS, [], cuts), truncated: { hint, cuts } };
    return { body, text: JSON.stringify(body) };
  }

  rest(more: number): unknown {
    if (this.#rests.has(more)) return this.#rests.get(more);
    throw new RulesyncError(`No rest of a result has the number ${more}`, {
      code: "NOT_FOUND",
      hint: `Use a number from "truncated" in a recent result. The last ${MOST_KEPT} are kept`,
    });
  }

  #shorten(value: unknown, budget: number, path: readonly string[], cuts: Cut[]): unknown {
    const cut = (whole: { length: number }, shown: number, rest: unknown): number => {
      const more = this.#keep(rest);
      cuts.push({ field: path.join("."), shown, total: whole.length, more });
      return more;
    };
    if (typeof value === "string") {
      const shown = fittingLength(value, budget);
      return value.slice(0, shown) + cutMark(cut(value, shown, value.slice(shown)));
    }
    if (Array.isArray(value)) {
      const shown = fittingCount(value, budget);
      if (shown < value.length) cut(value, shown, value.slice(shown));
      return Object.values(this.#firstOf(value.entries().take(shown), budget, path, cuts));
    }
    if (!isData(value)) return value;
    const entries = Object.entries(value);
    if (entries.length <= MOST_FIELDS) return this.#shareOut(value, budget, path, cuts);
    const shown = fittingCount(entries, budget);
    if (shown < entries.length) cut(entries, shown, Object.fromEntries(entries.slice(shown)));
    return this.#firstOf(entries.slice(0, shown), budget, path, cuts);
  }

  /** Only a first entry that is shown alone can still be too long. */
  #firstOf(
    entries: Iterable<[PropertyKey, unknown]>,
    budget: number,
    path: readonly string[],
    cuts: Cut[],
  ): Data {
    const shown: Data = Object.fromEntries(entries);
    return Object.keys(shown).length === 1 ? this.#shareOut(shown, budget, path, cuts) : shown;
  }

  /** Short fields stay whole, and the long ones share what is left equally. */
  #shareOut(data: Data, budget: number, path: readonly string[], cuts: Cut[]): Data {
    const fields = Object.entries(data).map(([key, value]) => ({ key, tokens: tokensOf(value) }));
    const shortened = { ...data };
    let left = budget;
    for (const [index, { key, tokens }] of fields.toSorted((a, b) => a.tokens - b.tokens).entries()) {
      const share = Math.max(1, left / (fields.length - index));
      if (tokens > share) shortened[key] = this.#shorten(data[key], share, [...path, key], cuts);
      left -= Math.min(tokens, share);
    }
    return shortened;
  }

  #keep(rest: unknown): number {
    this.#last += 1;
    this.#rests.set(this.#last, rest);
    this.#rests.delete(this.#last - MOST_KEPT);
    return this.#last;
  }
}

/** At least one, so that asking for the rest always gets further. */
function fittingCount(entries: readonly unknown[], budget: number): number {
  let tokens = 0;
  for (const [index, entry] of entries.entries()) {
    tokens += tokensOf(entry) + 1;
    if (tokens > budget) return Math.max(1, index);
  }
  return entries.length;
}

/** It ends at a line's end where one is near, and never inside a character. */
function fittingLength(text: string, budget: number): number {
  let start = text.slice(0, budget * MOST_CHARACTERS_PER_TOKEN);
  while (start !== "" && tokensOf(start) > budget) start = start.slice(0, start.length * 0.9);
  const lineEnd = start.lastIndexOf("\n") + 1;
  if (lineEnd > start.length * 0.9) return lineEnd;
  return /[\ud800-\udbff]$/.test(start) ? start.length - 1 : start.length;
}
