import { unique } from "../../base/data.ts";
import { bareHost, CHARACTER_CLASS, expandPath, hostOf, spaced, type Subject } from "./patterns.ts";

// Patterns are compared by their widest reading, where `*` also crosses `/`, since some tools read them so.

/** Stands for any one character. A command's own `?` is literal. */
const ONE = "\0";
const MOST_REMEMBERED = 50_000;

/** Text in which only `*` and `ONE` are special. */
export interface Wildcard {
  text: string;
  /** The plain text that it starts with. */
  head: string;
  /** Its longest plain text, which is in all that it matches. */
  needle: string;
}

function wildcardTexts(pattern: string, subject: Subject): string[] {
  if (subject === "host") return [hostOf(pattern).host.toLowerCase()];
  if (subject === "command") return unique([spaced(pattern), spaced(pattern).replace(/ \*$/, "")]);
  if (subject === "name") return [pattern];
  return expandPath(pattern, true).map((text) => text.replace(CHARACTER_CLASS, ONE).replaceAll("?", ONE));
}

function toWildcard(text: string): Wildcard {
  const runs = text.replaceAll(ONE, "*").split("*");
  const needle = runs.reduce((longest, run) => run.length > longest.length ? run : longest);
  return { text: text.replace(/\*+/g, "*"), head: runs[0], needle };
}

const remembered = new Map<Subject, Map<string, Wildcard[]>>();

/** Wildcards that together match what the pattern does. Each pattern meets many others, so they are kept. */
export function alternatives(pattern: string, subject: Subject): Wildcard[] {
  const known = remembered.getOrInsertComputed(subject, () => new Map());
  const found = known.get(pattern);
  if (found) return found;
  if (known.size >= MOST_REMEMBERED) known.clear();
  return known.getOrInsert(pattern, wildcardTexts(pattern, subject).map(toWildcard));
}

type Agree = (mine: string, theirs: string) => boolean;
const admits: Agree = (mine, theirs) => mine === theirs || (mine === ONE && theirs !== "*");
const meets: Agree = (mine, theirs) => mine === theirs || mine === ONE || theirs === ONE;

function fits(wildcard: string, text: string, agree: Agree): boolean {
  let [at, index, lastStar, resume] = [0, 0, -1, 0];
  while (index < text.length) {
    if (wildcard[at] === "*") {
      lastStar = at;
      resume = index;
      at++;
    } else if (at < wildcard.length && agree(wildcard[at], text[index])) {
      at++;
      index++;
    } else if (lastStar < 0) {
      return false;
    } else {
      resume++;
      at = lastStar + 1;
      index = resume;
    }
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
  return alternatives(a, subject).some((one) => others.some((other) => intersect(one.text, other.text)));
}

/** Whether `outer` matches all that `inner` does. */
export function covers(outer: string, inner: string, subject: Subject): boolean {
  if (subject === "host" && !hostOf(outer).whole) return fits(bareHost(outer), bareHost(inner), admits);
  const outers = alternatives(outer, subject);
  return alternatives(inner, subject).every(({ text }) =>
    outers.some((wildcard) => text.includes(wildcard.needle) && fits(wildcard.text, text, admits))
  );
}
