import { type Position, RulesyncError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { conflictError, findConflict } from "./conflicts.ts";

export type KeyPath = readonly (string | number)[];

/** Where a value stands in a file. One with no `entries` is only ever replaced whole. */
export interface Node {
  start: number;
  end: number;
  entries?: Entry[];
  isList?: boolean;
  /** A YAML collection that is laid out by indentation, not brackets. */
  isBlock?: boolean;
}

/** A key with its value, or an item of a list. */
export interface Entry {
  key?: string;
  start: number;
  end: number;
  value: Node;
}

export const BOM = "\ufeff";

export function withoutBom(text: string): string {
  return text[0] === BOM ? text.slice(1) : text;
}

export function positionAt(text: string, offset: number): Required<Position> {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

/** `positionAt` for many offsets, asked for in rising order, in one pass over the text. */
export function positionFinder(text: string): (offset: number) => Required<Position> {
  let line = 1;
  let start = 0;
  let end = lineEnd(text, 0);
  return (offset) => {
    while (end < offset) {
      line++;
      start = end + 1;
      end = lineEnd(text, start);
    }
    return { line, column: offset - start + 1 };
  };
}

/** The offset of the entry at `path`, or else of its nearest parent. */
export function offsetOf(node: Node | undefined, path: KeyPath): number | undefined {
  if (path.length === 0) return;
  const entry = node?.entries?.find(({ key }, index) => (key ?? String(index)) === String(path[0]));
  return entry && (offsetOf(entry.value, path.slice(1)) ?? entry.start);
}

/** Blank space and `#` comments, for `skip`. */
export const BLANK = /(?:\s+|#.*)*/y;
export const BLANK_OR_COMMA = /(?:[\s,]+|#.*)*/y;

/** The end of what a sticky pattern matches at `offset`. */
export function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** What is wrong, and what to do about it. */
export type Fault = readonly [reason: string, hint: string];

export const TOO_DEEP: Fault = [
  `Values nest deeper than the limit of ${LIMITS.nesting} levels`,
  "Flatten them",
];

export function duplicateKey(key: string): Fault {
  return [`The key "${key}" is set twice`, "Keep one of them"];
}

/** Causes that a parser's own message would hide, sought in the line where it stopped and the one above. */
const HIDDEN_CAUSES: readonly (readonly [RegExp, Fault])[] = [
  [/^```/m, ["A Markdown code fence is not part of the data", "Remove the ``` lines"]],
  [/^[ \t]*(?:"?[\w.-]+"? ?[:=] ?|- ?)?[\xa0\u200b\u3000]/m, [
    "There is an invisible special space here or just above",
    "Retype the spaces",
  ]],
  [/\r[^\n]/, ["Lines end in a lone carriage return", "Save the file with LF or CRLF line endings"]],
  // deno-lint-ignore no-control-regex
  [/[\0-\x08\x0e-\x1f]/, ["The text holds a control character", "Remove it"]],
];

export function syntaxError(text: string, offset: number, file: string, fault: Fault): RulesyncError {
  const errorAt = (at: number, [reason, hint]: Fault): RulesyncError =>
    new RulesyncError(reason, { file, hint, ...positionAt(text, at) });
  const conflict = findConflict(text);
  if (conflict) return conflictError(file, conflict);
  if (/[“”‘’]/.test(text.charAt(offset))) {
    return errorAt(offset, ["Curly quotes do not quote a value", "Use straight ones"]);
  }
  const near = text.slice(lineStart(text, Math.max(0, lineStart(text, offset) - 1)), lineEnd(text, offset));
  return errorAt(offset, HIDDEN_CAUSES.find(([pattern]) => pattern.test(near))?.[1] ?? fault);
}
