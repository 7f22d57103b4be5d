import { RulesyncError } from "../base/errors.ts";
import { TOO_DEEP } from "./syntax.ts";
import { readYaml } from "./yaml-read.ts";

// People type frontmatter as `key: any text`, and the tools accept that. These repairs put in the quotes and
// indentation that YAML wants, only where one meaning is possible. Every line keeps its number.

/** Indentation, dashes and a key; then the value. */
const LINE = /^( *)((?:- +)*)((?:[\w$][\w$./-]*|"[^"]*"|'[^']*') *:(?:[ \t]+|$))?(.*)$/s;
const BLOCK_HEADER = /^(?:[&!]\S+ +)*[|>][-+\d]{0,2}\s*(?:#.*)?$/;
/** Such as `Grep(pattern: "x")`. */
const CALL = /^[\w-]+\(.*\)$/;
const TOKEN = /"(?:[^"\\]|\\[^])*"|(?<!\w)'(?:[^']|'')*'|(?<=\s)#.*|[[\]{}(),]/g;

/** The keys whose values are sentences, in which `#releases` or `#12` is a word and no comment. */
const PROSE_KEY = "(?:description|short-description|when_to_use|argument-hint):";
const IS_PROSE = new RegExp(`^${PROSE_KEY}`);
const HASH_IN_PROSE = new RegExp(
  String.raw`^ *${PROSE_KEY}(?![ \t]*["'|>])(?:.*\n[ \t]){0,50}?.*[ \t]#[^\s#]`,
  "m",
);
const COMMENT = /(?<=\S)[ \t]+#.*/s;
const SPACED_COMMENT = /(?<=\S)[ \t]+#+(?:\s.*)?$/s;

/** Valid YAML that would be misread: the item `Bash(git commit: x)` as a mapping, or a sentence cut at a `#`. */
export function looksMisread(yaml: string): boolean {
  if (yaml.includes("#") && HASH_IN_PROSE.test(yaml)) return true;
  return yaml.includes("(") && /(?:^ *- +|[[,] *)[\w-]+\([^()\n]*: /m.test(yaml);
}

/** `quotes` is false for a tool's own YAML file, where only loose indentation inside brackets is put right. */
export function repairYaml(yaml: string, quotes: boolean): string {
  const original = yaml.split("\n");
  const lines = quotes ? original.map(withPlainSpaces) : original;
  const anchors = new Set(yaml.match(/(?<=\s&)[\w-]+/g));
  for (let at = 0; at < lines.length; at++) {
    const [, indent, dashes, key = "", value] = LINE.exec(lines[at])!;
    const isProse = IS_PROSE.test(key) && /^(?:[^"'|>#]|#[^\s#])/.test(value);
    if (value.trim() === "" || (value[0] === "#" && !isProse) || (!key && !dashes)) continue;
    const depth = indent.length + (key ? dashes.length : 0);
    const last = lastLineOf(lines, at, depth, value);
    const rest = lines.slice(at + 1, last + 1);
    if (BLOCK_HEADER.test(value)) {
      // Only a tab that stands for the block's indentation is not part of its text.
      for (let line = at + 1; line <= last; line++) {
        if (original[line][0] === " ") lines[line] = original[line];
      }
    } else {
      const margin = " ".repeat(depth + 1);
      const whole = [
        value,
        ...rest.map((line) => line.trim() && indentOf(line) <= depth ? margin + line : line),
      ].join("\n");
      const isAlias = anchors.has(/^\*([\w-]+)/.exec(value)?.[1] ?? "");
      const itemStart = key ? undefined : indent + dashes;
      const repaired = quotes && !isAlias ? repairValue(whole, itemStart, isProse) : whole;
      for (const [offset, line] of (indent + dashes + key + repaired).split("\n").entries()) {
        lines[at + offset] = line;
      }
    }
    at = last;
  }
  return lines.join("\n");
}

function withPlainSpaces(line: string): string {
  return line.replace(/^[ \t\xa0]+/, (indent) => indent.replaceAll("\t", "  ").replaceAll("\xa0", " "))
    .replace(/^( *(?:[\w-]+:|-))\xa0/, "$1 ")
    .replace(/^([a-z][\w-]*:)(?=[^\s/:])/, "$1 ");
}

function indentOf(line: string): number {
  return line.search(/[^ ]|$/);
}

/** A value goes on through deeper lines and, if it opens a bracket or quote, through any that start no entry. */
function lastLineOf(lines: readonly string[], first: number, depth: number, value: string): number {
  const opens = /^["'[{]/.test(value) && !isValid(value);
  let last = first;
  for (let at = first + 1; at < lines.length; at++) {
    const line = lines[at];
    if (line.trim() === "" || (line.trimStart()[0] === "#" && !BLOCK_HEADER.test(value))) continue;
    if (indentOf(line) <= depth && (!opens || /^ *(?:- |[\w$./-]+:(?:\s|$))/.test(line))) break;
    last = at;
  }
  return last;
}

function isValid(value: string, before = "key: "): boolean {
  try {
    readYaml(before + value, "");
    return true;
  } catch (error) {
    // Nesting past the limit is no typing slip, and must not pass as text.
    if (error instanceof RulesyncError) return error.reason === TOO_DEEP[0];
    throw error;
  }
}

/** `dashes` is what stands before a list item. */
function repairValue(value: string, dashes: string | undefined, isProse: boolean): string {
  const lastLine = value.slice(value.lastIndexOf("\n") + 1);
  const comment = (isProse ? SPACED_COMMENT : COMMENT).exec(lastLine)?.[0] ?? "";
  const text = value.slice(0, value.length - comment.length).trimEnd();
  const holdsHash = isProse && /(?:^|\S[ \t]+)#[^\s#]/.test(text);
  const isCall = dashes && CALL.test(text) && text.includes(": ");
  if (holdsHash || isCall) return quoted(text) + comment;
  if (!(text[0] === "[" && looksMisread(value)) && isValid(value, dashes)) return value;
  const repaired = repairByKind(text);
  return repaired === undefined ? value : repaired + comment;
}

function repairByKind(text: string): string | undefined {
  if (text[0] === "[") return repairList(text);
  return /^["']/.test(text) ? repairQuotes(text) : repairText(text);
}

function repairText(text: string): string | undefined {
  const isTag = /^!(?:!|[^\s*/]*(?:\s|$))/.test(text);
  const hidesKey = /\n *(?:- |[a-z][\w-]*:(?:\s|$))/.test(text);
  const isBrokenMapping = /^\{\s*["']?[\w-]+["']?:|^\{[^}]*$/.test(text);
  return isTag || hidesKey || isBrokenMapping || text[0] === "&" ? undefined : quoted(text);
}

/** `"a", "b"` is a list; `'it's'` and `"a "b" c"` meant their outer quotes; `"a" or b` is text. */
function repairQuotes(text: string): string | undefined {
  if (/^(?:"[^"]*"|'[^']*')\s*,\s*["']/.test(text) && isValid(`[${text}]`)) return `[${text}]`;
  const second = text.indexOf(text[0], 1);
  if (second < 0 || text.includes("\n")) return;
  const isWrapped = text.endsWith(text[0]) && text[second + 1] !== " ";
  return quoted(isWrapped ? text.slice(1, -1) : text);
}

/** One pair of brackets is a list whose items lack quotes. `[a] [b]` is text. */
function repairList(text: string): string | undefined {
  const items: string[] = [];
  let depth = 0;
  let start = 1;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ("[{(".includes(token)) depth++;
    else if ("]})".includes(token)) depth--;
    if (depth === 0 && index < text.length - 1) return text.includes("\n") ? undefined : quoted(text);
    if (depth === 0 || (depth === 1 && token === ",")) {
      items.push(text.slice(start, index));
      start = index + 1;
    }
  }
  if (depth !== 0) return;
  const repairItem = (item: string): string => {
    const text = item.trim();
    const isSound = /^["']|\n/.test(text) || (!CALL.test(text) && isValid(`[${text}]`));
    return isSound ? item : item.replace(text, () => repairText(text) ?? text);
  };
  return `[${items.map(repairItem).join(",")}]`;
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
