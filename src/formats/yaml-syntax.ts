import {
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
} from "js-yaml";
import { LIMITS } from "../base/limits.ts";
import { BLANK, BLANK_OR_COMMA, type Entry, lineEnd, type Node, skip } from "./syntax.ts";
import { yamlSchema } from "./yaml-read.ts";

export interface YamlEntry extends Entry {
  /** Just past its colon or dash. */
  afterMark: number;
}

/** Where everything stands in valid YAML. An entry of a block runs to the end of its last line. */
export function scanYaml(text: string): Node | undefined {
  const events = parseEvents(text, { maxDepth: LIMITS.nesting + 2 });
  let next = 1;
  // Events say where things start; the ends of collections are found by reading on from here.
  let cursor = 0;

  const readScalar = ({ valueStart, valueEnd, style, chomping }: ScalarEvent): Node => {
    if (valueStart < 0) return { start: cursor, end: cursor };
    const quote = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
    const isBlock = style === SCALAR_STYLE.LITERAL_BLOCK || style === SCALAR_STYLE.FOLDED_BLOCK;
    cursor = valueEnd + quote;
    if (isBlock && text[cursor - 1] === "\n") cursor--;
    if (isBlock && chomping !== CHOMPING_MODE.KEEP) { while (text[cursor - 1] === "\n") cursor--; }
    return { start: Math.min(valueStart - quote, cursor), end: cursor, isBlock };
  };

  const readKey = (): { key: string; start: number } => {
    const event = events[next];
    const start = skip(BLANK_OR_COMMA, text, cursor);
    readNode();
    const colon = skip(BLANK, text, cursor);
    if (text[colon] === ":") cursor = colon + 1;
    if (event.type !== EVENT_ID.SCALAR) return { key: text.slice(start, colon), start };
    const name = getScalarValue(text, event);
    return {
      key: event.style === SCALAR_STYLE.PLAIN
        ? String(yamlSchema().resolveImplicitScalarTag(name).value)
        : name,
      start,
    };
  };

  const readEntry = (isList: boolean, isBlock: boolean): YamlEntry => {
    const head = isList ? { start: skip(BLANK_OR_COMMA, text, cursor) } : readKey();
    if (isList) cursor = head.start + (isBlock ? 1 : 0);
    const afterMark = cursor;
    const value = readNode();
    if (isBlock) cursor = lineEnd(text, cursor);
    return { ...head, afterMark, end: cursor, value };
  };

  const readNode = (): Node => {
    const event = events[next];
    next++;
    if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) {
      return { start: cursor, end: cursor };
    }
    if (event.type === EVENT_ID.ALIAS) {
      cursor = event.anchorEnd;
      return { start: event.anchorStart - 1, end: cursor };
    }
    cursor = Math.max(cursor, event.anchorEnd, event.tagEnd);
    if (event.type === EVENT_ID.SCALAR) return readScalar(event);
    const { start } = event;
    const isList = event.type === EVENT_ID.SEQUENCE;
    const isBlock = event.style === COLLECTION_STYLE.BLOCK;
    // `[a: 1]` holds a mapping that has no braces.
    const hasBrackets = !isBlock && text[start] === (isList ? "[" : "{");
    cursor = start + (hasBrackets ? 1 : 0);
    const entries: Entry[] = [];
    while (events[next].type !== EVENT_ID.POP) entries.push(readEntry(isList, isBlock));
    next++;
    if (hasBrackets) cursor = skip(BLANK_OR_COMMA, text, cursor) + 1;
    return { start, end: cursor, entries: isBlock || hasBrackets ? entries : undefined, isList, isBlock };
  };

  const root = events.length > 0 ? readNode() : undefined;
  return root?.entries && root;
}
