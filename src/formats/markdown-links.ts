import { withoutCode } from "./markdown-code.ts";
import { positionFinder } from "./syntax.ts";

/** A place where Markdown points at a file. */
export interface Reference {
  /** `link` is a link, an image or a link definition. `mention` is an `@path`, which some tools load. */
  kind: "link" | "mention";
  /** Without its `@`, brackets, escapes, query and fragment. */
  path: string;
  /** The offsets of the path as it was typed. */
  start: number;
  end: number;
  line: number;
  column: number;
}

const BRACKETED = String.raw`<([^<>\n]+)>`;
const BARE = String.raw`((?:[^\s()<\\]|\\.|\([^\s()]*\)){1,2000})`;
const TITLE = String.raw`(?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'))?[ \t]*`;
const LINK = new RegExp(String.raw`(?<!\\)\]\([ \t]*(?:${BRACKETED}|${BARE})${TITLE}\)`, "dg");
const DEFINITION = new RegExp(
  String.raw`^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*(?:${BRACKETED}|${BARE})${TITLE}$`,
  "dgm",
);
const MENTION = /(?<!\S)@((?:[\p{L}\p{N}_.~/])(?:\\ |[^\s,;()"'`])*)/dgu;
const ADDRESS = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

export function mayHoldReferences(text: string): boolean {
  return /\][(:]|@/.test(text);
}

/**
 * The links and `@` words outside code, in order. Addresses such as `https://...` are left out. Whether a
 * mention is a path, a package or a person is for the caller to judge.
 */
export function findReferences(text: string): Reference[] {
  if (!mayHoldReferences(text)) return [];
  const prose = withoutCode(text);
  const found = [
    ...[...prose.matchAll(LINK), ...prose.matchAll(DEFINITION)].map((match) => pathIn(match, "link")),
    ...Array.from(prose.matchAll(MENTION), (match) => pathIn(match, "mention")),
  ];
  const local = found.filter(({ path }) => path !== "" && !ADDRESS.test(path));
  const positionAt = positionFinder(text);
  return local.sort((a, b) => a.start - b.start).map((each) => ({ ...each, ...positionAt(each.start) }));
}

function pathIn(match: RegExpExecArray, kind: Reference["kind"]): Omit<Reference, "line" | "column"> {
  const group = match[1] === undefined ? 2 : 1;
  const [start] = match.indices![group]!;
  const [whole] = match[group].split(/[#?]/, 1);
  // A sentence's punctuation and emphasis end where a mention does.
  const typed = kind === "mention" ? whole.replace(/[.:!*\]]{1,9}$/, "") : whole;
  const plain = typed.replace(/\\([ -/:-@[-`{-~])/g, "$1");
  return { kind, path: kind === "link" ? decoded(plain) : plain, start, end: start + typed.length };
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    // A lone % is part of the name.
    return path;
  }
}
