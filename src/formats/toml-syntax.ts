import { isData } from "../base/data.ts";
import {
  BLANK,
  BLANK_OR_COMMA,
  type Entry,
  type KeyPath,
  lineEnd,
  lineStart,
  type Node,
  offsetOf,
  skip,
} from "./syntax.ts";
import { readToml } from "./toml.ts";

/** Whole lines, with the last one's line break. */
export interface Lines {
  start: number;
  end: number;
}

/** A `key = value` line. */
export interface Pair extends Lines {
  value: Node;
}

export interface Table {
  children: Map<string, Pair | Table | Table[]>;
  /** Every section and dotted line that makes up the table, those of its descendants too. */
  parts: Lines[];
  /** Where a new key goes. A table that only deeper headers imply has no such place. */
  home?: { end: number; indent: string; dotted: string[] };
}

const SPACE = /[ \t]*/y;
const KEY = /[\w-]+|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'/y;
const SCALAR =
  /"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*)*"{3,5}|'''[^]*?'{3,5}|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[^\s,\]}#]+(?: \d\d:[^\s,\]}#]+)?/y;

export function isPair(child: Pair | Table | Table[]): child is Pair {
  return "value" in child;
}

/** Whether TOML writes the value under headers of its own. */
export function isSection(value: unknown): boolean {
  return isData(value) || (Array.isArray(value) && value.length > 0 && value.every(isData));
}

function unquoted(key: string): string {
  if (key.includes("\\")) return readToml(`key = ${key}`, "").key as string;
  return /^["']/.test(key) ? key.slice(1, -1) : key;
}

/** Where everything stands in TOML that is known to be valid and ends in a line break. */
export function scanToml(text: string): Table {
  let cursor = 0;

  /** Moves past what the pattern matches, and gives the character that follows. */
  const pass = (pattern: RegExp): string | undefined => {
    cursor = skip(pattern, text, cursor);
    return text[cursor];
  };

  const passLine = (): number => {
    cursor = lineEnd(text, cursor) + 1;
    return cursor;
  };

  /** Reads a dotted key, and the `=` or `]` after it. */
  const readKeys = (): string[] => {
    const keys: string[] = [];
    let isDotted = true;
    while (isDotted) {
      pass(SPACE);
      const start = cursor;
      pass(KEY);
      keys.push(unquoted(text.slice(start, cursor)));
      isDotted = pass(SPACE) === ".";
      cursor++;
    }
    return keys;
  };

  const readValue = (): Node => {
    const opening = pass(SPACE);
    const start = cursor;
    const isList = opening === "[";
    if (!isList && opening !== "{") {
      cursor = Math.max(start + 1, skip(SCALAR, text, start));
      return { start, end: cursor };
    }
    const entries: Entry[] = [];
    let hasDots = false;
    cursor++;
    while (!"]}".includes(pass(BLANK_OR_COMMA) ?? "]")) {
      const entryStart = cursor;
      const keys = isList ? [] : readKeys();
      hasDots ||= keys.length > 1;
      const value = readValue();
      entries.push({ key: keys[0], start: entryStart, end: cursor, value });
    }
    cursor++;
    return { start, end: cursor, entries: hasDots ? undefined : entries, isList };
  };

  const root: Table = { ...newTable(), home: { end: 0, indent: "", dotted: [] } };
  let current = root;
  let section: Lines = { start: 0, end: 0 };

  const readHeader = (start: number, indent: string): void => {
    const isItem = text.startsWith("[[", cursor);
    cursor += isItem ? 2 : 1;
    const keys = readKeys();
    section = { start, end: passLine() };
    current = root;
    for (const [depth, key] of keys.entries()) {
      current = tableAt(current, key, isItem && depth === keys.length - 1);
      current.parts.push(section);
    }
    current.home = { end: cursor, indent, dotted: [] };
  };

  const readPair = (start: number, indent: string): void => {
    const keys = readKeys();
    const pair = { start, value: readValue(), end: passLine() };
    section.end = cursor;
    let table = current;
    for (const [depth, key] of keys.slice(0, -1).entries()) {
      table.home = { end: cursor, indent, dotted: keys.slice(0, depth) };
      table = tableAt(table, key, false);
      table.parts.push(pair);
    }
    table.home = { end: cursor, indent, dotted: keys.slice(0, -1) };
    table.children.set(keys.at(-1)!, pair);
  };

  while (pass(BLANK) !== undefined) {
    const start = lineStart(text, cursor);
    const read = text[cursor] === "[" ? readHeader : readPair;
    read(start, text.slice(start, cursor));
  }
  return root;
}

function newTable(): Table {
  return { children: new Map(), parts: [] };
}

function tableAt(parent: Table, key: string, isNewItem: boolean): Table {
  const child = parent.children.get(key) as Table | Table[] | undefined ?? (isNewItem ? [] : newTable());
  parent.children.set(key, child);
  if (!Array.isArray(child)) return child;
  if (isNewItem) child.push(newTable());
  return child.at(-1)!;
}

/** The offset of the entry at `path`, or else of its nearest parent. */
export function tomlOffsetOf(parent: Table | Table[], [key, ...rest]: KeyPath): number | undefined {
  const child = Array.isArray(parent) ? parent[Number(key)] : parent.children.get(String(key));
  if (key === undefined || !child) return;
  if (isPair(child)) return offsetOf(child.value, rest) ?? child.start;
  return tomlOffsetOf(child, rest) ?? [child].flat()[0].parts[0].start;
}
