// Respells the relative links and `@` paths of a text that moves to another folder.
import { resolve } from "../base/paths.ts";
import { findReferences, type Reference } from "../formats/markdown-links.ts";

/** A reference, and the absolute path that it leads to. */
export interface Link extends Reference {
  target: string;
  /** The absolute folder that it was read from. */
  from: string;
}

/** The relative references of a text that stands in the absolute folder `from`. */
export function linksIn(text: string, from: string): Link[] {
  return findReferences(text).filter(({ path }) => !/^[/~$@{]|\\/.test(path))
    .map((reference) => ({ ...reference, from, target: resolve(from, reference.path) }));
}

/** The text with each of these links leading to its target from the absolute folder `to`. */
export function withLinksFrom(text: string, links: readonly Link[], to: string): string {
  let moved = "";
  let at = 0;
  for (const link of links) {
    const typed = text.slice(link.start, link.end);
    // The shortest way stays the shortest, or a link that goes up and down again would not come back as it was.
    const mayStay = resolve(to, link.path) === link.target && spelled(link, typed, link.from) !== typed;
    moved += text.slice(at, link.start) + (mayStay ? typed : spelled(link, typed, to));
    at = link.end;
  }
  return moved + text.slice(at);
}

/** The shortest way from `to`. A leading `./` and a closing `/` are kept, so that moving a link back gives what was typed. */
export function spelled({ kind, target }: Link, typed: string, to: string): string {
  const relative = pathFrom(to, target);
  if (relative === undefined) return typed;
  const escaped = kind === "mention"
    ? relative.replaceAll(" ", "\\ ")
    : relative.replace(/[ ()<>#?%]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `${typed.startsWith("./") ? "./" : ""}${escaped}${typed.endsWith("/") ? "/" : ""}`;
}

/** `undefined` between two drives. */
function pathFrom(folder: string, target: string): string | undefined {
  const [from, to] = [folder, target].map((path) => path.replace(/\/$/, "").split("/"));
  let common = 0;
  while (common < from.length && from[common] === to[common]) common++;
  if (common === 0) return undefined;
  return [...from.slice(common).map(() => ".."), ...to.slice(common)].join("/") || ".";
}
