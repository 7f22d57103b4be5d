import { printParseErrorCode, visit } from "jsonc-parser";
import type { Data } from "../base/data.ts";
import { LIMITS } from "../base/limits.ts";
import { type BracketStyle, editBrackets } from "./edit.ts";
import { duplicateKey, type Fault, type Node, syntaxError, TOO_DEEP } from "./syntax.ts";

interface JsonNode extends Node {
  parsed?: unknown;
}

const UNQUOTED: Fault = ["Unexpected text", "Put keys and text in double quotes, and start comments with //"];
const OPEN_OBJECT: Fault = ["An object is not closed", "Add the missing }"];
const OPEN_LIST: Fault = ["A list is not closed", "Add the missing ]"];
const BAD_ESCAPE: Fault = ["Unknown escape in a string", "Write a backslash as \\\\"];
const BAD_NUMBER: Fault = ["The number is malformed", "Correct it, or put it in double quotes"];

const FAULTS: Record<string, Fault> = {
  PropertyNameExpected: ["Expected a key", "Put it in double quotes, or remove a stray comma"],
  ValueExpected: ["Expected a value", "Add one, or remove a stray comma"],
  ColonExpected: ["Expected a colon", "Add one after the key"],
  CommaExpected: ["Expected a comma", "Add one after the previous value, or close its bracket"],
  CloseBraceExpected: OPEN_OBJECT,
  CloseBracketExpected: OPEN_LIST,
  EndOfFileExpected: [
    "There is more after the closing bracket",
    "Remove it, or look for an extra bracket above",
  ],
  UnexpectedEndOfComment: ["A comment is not closed", "Add the missing */"],
  UnexpectedEndOfString: [
    "A string is not closed on its line",
    'Add the missing ", and write a line break as \\n',
  ],
  InvalidCharacter: ["A string holds a control character", "Escape it: a tab is \\t"],
  InvalidEscapeCharacter: BAD_ESCAPE,
  InvalidUnicode: BAD_ESCAPE,
  InvalidNumberFormat: BAD_NUMBER,
  UnexpectedEndOfNumber: BAD_NUMBER,
};

/** JSON with comments and trailing commas; `undefined` when it holds only comments. */
export function readJson(text: string, file: string): unknown {
  try {
    // The native parser hides a repeated key, so its result stands only if no key can have gone missing.
    const value = JSON.parse(text);
    if (countKeys(value, 1) === (text.match(/"\s*:/g)?.length ?? 0)) return value;
  } catch {
    // The slower parser accepts more, and says where it stops.
  }
  const root = scanJson(text, file);
  return root && valueOf(root);
}

function countKeys(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth > LIMITS.nesting) return NaN;
  const members = Object.values(value);
  let total = Array.isArray(value) ? 0 : members.length;
  for (const member of members) total += countKeys(member, depth + 1);
  return total;
}

function valueOf({ entries, isList, parsed }: JsonNode): unknown {
  if (!entries) return parsed;
  return isList
    ? entries.map(({ value }) => valueOf(value))
    : Object.fromEntries(entries.map(({ key, value }) => [key, valueOf(value)]));
}

export function scanJson(text: string, file: string): Node | undefined {
  const top: Node = { start: 0, end: 0, entries: [] };
  const open = [{ node: top, keys: new Set<string>() }];
  let property: { key: string; start: number } | undefined;
  const add = (value: JsonNode): void => {
    open.at(-1)!.node.entries!.push({ start: value.start, ...property, end: value.end, value });
    property = undefined;
  };
  const begin = (start: number): void => {
    if (open.length > LIMITS.nesting) throw syntaxError(text, start, file, TOO_DEEP);
    const node = { start, end: start, entries: [], isList: text[start] === "[" };
    add(node);
    open.push({ node, keys: new Set() });
  };
  const end = (offset: number): void => {
    const { node } = open.pop()!;
    if (offset >= text.length) {
      throw syntaxError(text, node.start, file, node.isList ? OPEN_LIST : OPEN_OBJECT);
    }
    node.end = offset + 1;
    open.at(-1)!.node.entries!.at(-1)!.end = node.end;
  };
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty: (key, start) => {
      const { keys } = open.at(-1)!;
      if (keys.size === keys.add(key).size) throw syntaxError(text, start, file, duplicateKey(key));
      property = { key, start };
    },
    onLiteralValue: (parsed, start, length) => add({ start, end: start + length, parsed }),
    onError: (code, offset) => {
      throw syntaxError(text, offset, file, FAULTS[printParseErrorCode(code)] ?? UNQUOTED);
    },
  }, { allowTrailingComma: true, allowEmptyContent: true });
  return top.entries![0]?.value;
}

export function editJson(text: string, before: Data, after: Data, file: string): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const style: BracketStyle = {
    ordered: true,
    unit,
    key: (key) => `${JSON.stringify(key)}: `,
    value: (value, indent) =>
      indent === undefined
        ? JSON.stringify(value)
        : JSON.stringify(value, null, unit).replaceAll("\n", `\n${indent}`),
  };
  const root = scanJson(text, file);
  if (!root) return `${text.trimEnd()}\n${style.value(after, "")}\n`;
  return text.slice(0, root.start) + editBrackets(text, root, { before, after }, style, "") +
    text.slice(root.end);
}
