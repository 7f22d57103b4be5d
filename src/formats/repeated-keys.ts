import { visit } from "jsonc-parser";
import type { KeyPath } from "./syntax.ts";

// Editors let the last of two equal keys win. To edit such a file and keep both, the earlier one is given a
// name of its own for the while, with a mark that no text uses.

const MARK = "\uFDD0";

/** JSON in which no key is set twice, except where `matters` says that it must not be passed over. */
export function maskRepeatedKeys(text: string, matters: (path: KeyPath) => boolean): string {
  const open: Map<string, number>[] = [];
  const shadowed: number[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Map()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty: (key, offset, length, _line, _column, pathOf) => {
      const closingQuotes = open.at(-1)!;
      const earlier = closingQuotes.get(key);
      if (earlier !== undefined && !matters([...pathOf(), key])) shadowed.push(earlier);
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

export function unmaskRepeatedKeys(text: string): string {
  return text.replace(/\uFDD0\d+(?=")/g, "");
}
