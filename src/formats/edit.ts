import { type Data, isData } from "../base/data.ts";
import { alignList, alignMap, type Member } from "./align.ts";
import type { Entry, Node } from "./syntax.ts";
import { identical } from "./values.ts";

// A collection is a row of entries with gaps between them. Entries that stay keep their text, the comment after
// them and the comments above them. A removed entry takes only the comments inside it and on its own line.

/** How a format writes between brackets: all of JSON, YAML's flow style, TOML's inline values. */
export interface BracketStyle {
  /** Whether the order of keys has a meaning. */
  ordered: boolean;
  /** One level of indentation. */
  unit: string;
  /** A key with what separates it from its value. */
  key(key: string): string;
  /** `indent` is that of its line, or `undefined` among others on one line. `old` is the text it replaces. */
  value(value: unknown, indent: string | undefined, old?: string): string;
}

interface Gap {
  whole: string;
  /** What shares a line with the entry before. */
  trail: string;
  /** What leads up to the entry after. */
  lead: string;
  hasComma: boolean;
}

interface Row {
  entries: readonly Entry[];
  /** One more than there are entries. */
  gaps: readonly Gap[];
  comma: string;
  /** The blank space before an entry that is not the first. */
  separator: string;
}

/** Whether the entries of `node` can be edited into `value`. */
export function hasShapeOf(node: Node, value: unknown): boolean {
  return node.entries !== undefined && (node.isList ? Array.isArray(value) : isData(value));
}

export function membersOf(node: Node, before: unknown, after: unknown, ordered: boolean): Member[] {
  return node.isList
    ? alignList(before as unknown[], after as unknown[])
    : alignMap(node.entries!, before as Data, after as Data, ordered);
}

/** The new text of a value that is a scalar or stands in brackets. */
export function editBrackets(
  text: string,
  node: Node,
  { before, after }: Member,
  style: BracketStyle,
  indent: string | undefined,
): string {
  const old = text.slice(node.start, node.end);
  if (identical(before, after)) return old;
  if (before === undefined || !hasShapeOf(node, after) || old.slice(1, -1).trim() === "") {
    return style.value(after, indent, old);
  }
  const entries = node.entries!;
  const gaps = gapsOf(text, entries, node.start + 1, node.end - 1);
  const lead = entries.length > 0 ? gaps.at(-2)!.lead : `\n${indent ?? ""}${style.unit}`;
  const separator = lead.includes("\n") || entries.length > 1 ? blankEnd(lead) : " ";
  const inner = separator[0] === "\n" ? separator.slice(1) : undefined;
  const write = (member: Member): string => {
    const { index, key, after } = member;
    if (index === undefined) return (key === undefined ? "" : style.key(key)) + style.value(after, inner);
    const { start, value, end } = entries[index];
    return text.slice(start, value.start) + editBrackets(text, value, member, style, inner) +
      text.slice(value.end, end);
  };
  const members = membersOf(node, before, after, style.ordered);
  const content = entries.length > 0
    ? joinRow({ entries, gaps, comma: ",", separator }, members, write)
    : `${old.slice(1, -1).trimEnd()}${separator}${members.map(write).join(`,${separator}`)}\n${indent ?? ""}`;
  return old[0] + (content.trim() && content) + old.at(-1);
}

export function gapsOf(text: string, entries: readonly Entry[], from: number, to: number): Gap[] {
  return [...entries, undefined].map((entry, index) => {
    const whole = text.slice(index > 0 ? entries[index - 1].end : from, entry?.start ?? to);
    let comma: number | undefined;
    let lineBreak: number | undefined;
    for (const { 0: token, index: at } of whole.matchAll(/(?:\/\/|#).*|\/\*[^]*?\*\/|,|\r?\n/g)) {
      if (token === ",") comma = at;
      else if (token.endsWith("\n")) lineBreak ??= at;
    }
    const cut = lineBreak ?? comma ?? (entry ? 0 : whole.trimEnd().length);
    const part = (start: number, end: number): string =>
      comma === undefined || comma < start || comma >= end
        ? whole.slice(start, end)
        : whole.slice(start, comma) + whole.slice(comma + 1, end);
    return { whole, trail: part(0, cut), lead: part(cut, whole.length), hasComma: comma !== undefined };
  });
}

/** The members in their order, with the gaps that belong between them. */
export function joinRow(row: Row, members: readonly Member[], write: (member: Member) => string): string {
  const { entries, gaps, separator } = row;
  const end = entries.length;
  const leads = leadsOf(row, members);
  let text = "";
  let previous: number | undefined = -1;
  for (const member of [...members, { index: end }]) {
    const { index } = member;
    if (previous !== undefined && index === previous + 1) text += gaps[index].whole;
    else {
      const isFirst = previous === -1;
      let lead = index === undefined ? [""] : leads[index];
      if (index !== end && lead.length === 1 && lead[0].trim() === "") {
        if (isFirst) lead = [blankEnd(gaps[0].lead)];
        else if (!index) lead = [separator];
      }
      const comma = !isFirst && (index !== end || gaps[end].hasComma) ? row.comma : "";
      text += comma +
        joinComments([previous === undefined ? "" : gaps[previous + 1].trail, ...lead], separator);
    }
    if (index !== end) text += write(member);
    previous = index;
  }
  return text;
}

/** Each entry's lead, after the comments that stood above removed entries before it. */
function leadsOf({ entries, gaps }: Row, members: readonly Member[]): string[][] {
  const kept = new Set(members.map(({ index }) => index)).add(entries.length);
  let orphans: string[] = [];
  return gaps.map(({ lead }, index) => {
    if (!kept.has(index)) {
      if (lead.trim()) orphans.push(lead.trimEnd());
      return [];
    }
    const parts = [...orphans, lead];
    orphans = [];
    return parts;
  });
}

/** Nothing may follow a line comment on its line. */
function joinComments(parts: readonly string[], separator: string): string {
  const lineBreak = separator[0] === "\n" ? separator : "\n";
  return parts.map((part, index) => {
    const last = parts[index - 1] ?? "";
    const isSwallowed = /\/\/|#/.test(last.slice(last.lastIndexOf("\n") + 1)) && !/^\r?\n/.test(part);
    return isSwallowed ? lineBreak + part.trimStart() : part;
  }).join("");
}

/** The blank space that a lead opens its last line with. */
function blankEnd(lead: string): string {
  return /^\n?[ \t]*/.exec(lead.slice(Math.max(0, lead.lastIndexOf("\n"))))![0];
}
