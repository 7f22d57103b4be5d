import { visit } from "jsonc-parser";
import { type Data, isData } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { type Format, parseData } from "./data.ts";

// JSON's readers let the last of two equal keys win. To edit such a file and keep both, the earlier one is
// given a name of its own for the while, with a mark that no text uses.

const MARK = "\uFDD0";

/** As `parseData`, but a JSON key may be set twice. `text` is what parses to `data`. */
export function parseMasking(text: string, format: Format, file: string): { text: string; data: Data } {
  try {
    return { text, data: parseData(text, format, file) };
  } catch (error) {
    if (format !== "json" || !(error instanceof RulesyncError) || !error.reason.includes("twice")) {
      throw error;
    }
    const masked = mask(text);
    return { text: masked, data: parseData(masked, format, file) };
  }
}

function mask(text: string): string {
  const open: Map<string, number>[] = [];
  const shadowed: number[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Map()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty: (key, offset, length) => {
      const closingQuotes = open.at(-1)!;
      const earlier = closingQuotes.get(key);
      if (earlier !== undefined) shadowed.push(earlier);
      closingQuotes.set(key, offset + length - 1);
    },
  });
  let masked = "";
  let from = 0;
  for (const offset of shadowed.sort((a, b) => a - b)) {
    masked += `${text.slice(from, offset)}${MARK}${offset}`;
    from = offset;
  }
  return masked + text.slice(from);
}

export function unmask(text: string): string {
  return text.replace(/\uFDD0\d+(?=")/g, "");
}

/** Masked data with one value for each repeated key that `matters`: the last, or else each earlier one in turn. */
export function readingsOf(
  data: Data,
  matters: (path: readonly string[]) => boolean,
  above: string[] = [],
): Data[] {
  const last: Data = {};
  const alternatives: Data[] = [];
  for (const [name, value] of Object.entries(data)) {
    const [key] = name.split(MARK);
    const path = [...above, key];
    const [winner, ...others] = isData(value) && matters(path) ? readingsOf(value, matters, path) : [value];
    if (key !== name && matters(path)) others.push(winner as Data);
    else last[name] = winner;
    alternatives.push(...others.map((other) => ({ [key]: other })));
  }
  return [last, ...alternatives.map((alternative) => ({ ...last, ...alternative }))];
}
