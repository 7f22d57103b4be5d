import { unique } from "../../base/data.ts";

// Patterns are compared by their widest reading, where `*` also crosses `/`, since some tools read them so.

/** What a category's patterns are matched against. */
export type Subject = "command" | "path" | "host" | "name";

/** Stands for any one character. A command's own `?` is literal. */
const ONE = "\0";
const MOST_ALTERNATIVES = 64;

export function isCatchAll(pattern: string): boolean {
  return pattern === "*" || pattern === "**";
}

/** `npm run:*` is an older spelling of `npm run *`. */
export function spaced(command: string): string {
  return command.replace(/(?<=\S):\*$/, " *");
}

/** Without Claude Code's `domain:` prefix, which the source accepts. */
export function bareHost(pattern: string): string {
  return pattern.replace(/^domain:/, "");
}

/** The host that a `webfetch` pattern names, and whether the pattern means all of that host. */
export function hostOf(pattern: string): { host: string; whole: boolean } {
  const [, host, path = ""] = /^(?:[\w*]+:\/\/)?([^/]*)(\/.*)?$/s.exec(bareHost(pattern))!;
  return { host, whole: /^\/?\**$/.test(path) };
}

interface CommandPrefix {
  /** The text before the first wildcard, without the space that leads to a final one. */
  text: string;
  /** What follows: nothing (`ls`), any arguments (`git *`), any text (`git*`), or more pattern (`curl * | sh`). */
  rest: "none" | "arguments" | "text" | "pattern";
}

export function prefixOf(pattern: string): CommandPrefix {
  const command = spaced(pattern);
  const star = command.indexOf("*");
  if (star < 0) return { text: command, rest: "none" };
  const text = command.slice(0, star);
  if (/[^*]/.test(command.slice(star))) return { text, rest: "pattern" };
  return text.endsWith(" ") ? { text: text.slice(0, -1), rest: "arguments" } : { text, rest: "text" };
}

/** The source of a regular expression, without anchors, for the commands that a pattern matches. */
export function commandRegex(pattern: string): string {
  const escaped = spaced(pattern).replace(/[\\^$.|?+()[\]{}]/g, "\\$&");
  return escaped.replace(/\*+/g, ".*").replace(/ \.\*$/, "( .*)?");
}

/** `secrets/` stands for all that is in the folder. */
export function withContents(pattern: string): string {
  return pattern.endsWith("/") ? `${pattern}**` : pattern;
}

const BRACES = /(\{[^{}]*\})/;
const GLOB_PARTS = /(\{[^{}]*\}|\*\*\/)/;
export const CHARACTER_CLASS = /\[[^[\]]+\]/g;

/** A path for each choice that its `parts` offer. Past a limit a part becomes `*` if it `mayWiden`, or else stays. */
function spelledOut(pattern: string, parts: RegExp, mayWiden: boolean): string[] {
  return pattern.split(parts).reduce((texts, part, index) => {
    const choices = index % 2 === 0
      ? [part]
      : part === "**/"
      ? ["", part]
      : part.includes(",")
      ? part.slice(1, -1).split(",")
      : [part];
    const taken = texts.length * choices.length > MOST_ALTERNATIVES ? [mayWiden ? "*" : part] : choices;
    return texts.flatMap((text) => taken.map((choice) => text + choice));
  }, [""]);
}

export function expandBraces(path: string, mayWiden: boolean): string[] {
  return spelledOut(path, BRACES, mayWiden);
}

/** The path without its `./`, for each choice of `{a,b}`, and with and without each run of folders. */
export function expandPath(path: string, mayWiden: boolean): string[] {
  return spelledOut(withContents(path).replace(/^\.\//, ""), GLOB_PARTS, mayWiden);
}

/** Plain wildcard texts that together match what the pattern does. */
function alternatives(pattern: string, subject: Subject): string[] {
  let texts = [pattern];
  if (subject === "host") texts = [hostOf(pattern).host.toLowerCase()];
  if (subject === "command") texts = unique([spaced(pattern), spaced(pattern).replace(/ \*$/, "")]);
  if (subject === "path") {
    texts = expandPath(pattern, true).map((text) => text.replace(CHARACTER_CLASS, ONE).replaceAll("?", ONE));
  }
  return texts.map((text) => text.replace(/\*+/g, "*"));
}

type Agree = (mine: string, theirs: string) => boolean;
const admits: Agree = (mine, theirs) => mine === theirs || (mine === ONE && theirs !== "*");
const meets: Agree = (mine, theirs) => mine === theirs || mine === ONE || theirs === ONE;

function fits(wildcard: string, text: string, agree: Agree): boolean {
  let [at, star, resume] = [0, -1, 0];
  for (let i = 0; i < text.length;) {
    if (wildcard[at] === "*") [star, resume] = [at++, i];
    else if (at < wildcard.length && agree(wildcard[at], text[i])) [at, i] = [at + 1, i + 1];
    else if (star < 0) return false;
    else [at, i] = [star + 1, ++resume];
  }
  return at === wildcard.length || wildcard.slice(at) === "*";
}

function intersect(a: string, b: string): boolean {
  if (!b.includes("*")) return fits(a, b, meets);
  if (!a.includes("*")) return fits(b, a, meets);
  // Each star can take in the middle of the other pattern, so only the ends have to agree.
  for (let i = 0; a[i] !== "*" && b[i] !== "*"; i++) if (!meets(a[i], b[i])) return false;
  for (let i = -1; a.at(i) !== "*" && b.at(i) !== "*"; i--) if (!meets(a.at(i)!, b.at(i)!)) return false;
  return true;
}

/** Whether something matches both. */
export function overlaps(a: string, b: string, subject: Subject): boolean {
  const others = alternatives(b, subject);
  return alternatives(a, subject).some((one) => others.some((other) => intersect(one, other)));
}

/** Whether `outer` matches all that `inner` does. */
export function covers(outer: string, inner: string, subject: Subject): boolean {
  if (subject === "host" && !hostOf(outer).whole) return fits(bareHost(outer), bareHost(inner), admits);
  const outers = alternatives(outer, subject);
  return alternatives(inner, subject).every((text) =>
    outers.some((wildcard) => fits(wildcard, text, admits))
  );
}

/** Finds the items that overlap a pattern, in their order, without comparing it with every one. */
export function overlapFinder<T>(
  items: readonly T[],
  patternOf: (item: T) => string,
  subject: Subject,
): (pattern: string) => T[] {
  const headsOf = (pattern: string): string[] =>
    alternatives(pattern, subject).map((text) => text.split("*", 1)[0].split(ONE, 1)[0]);
  const byHead = Map.groupBy(
    items.flatMap((item, index) => headsOf(patternOf(item)).map((head) => ({ head, index }))),
    ({ head }) => head,
  );
  const heads = [...byHead.keys()].sort();
  const lengths = unique(heads.map((head) => head.length));
  return (pattern) => {
    const near = headsOf(pattern).flatMap((head) => {
      const related = lengths.filter((length) => length < head.length).map((length) => head.slice(0, length));
      let [low, high] = [0, heads.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (heads[middle] < head) low = middle + 1;
        else high = middle;
      }
      while (heads[low]?.startsWith(head)) related.push(heads[low++]);
      return related.flatMap((key) => byHead.get(key) ?? []);
    });
    return unique(near.map(({ index }) => index)).sort((a, b) => a - b).map((index) => items[index])
      .filter((item) => overlaps(patternOf(item), pattern, subject));
  };
}
