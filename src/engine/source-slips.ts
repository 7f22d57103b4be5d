import { asData, type Data, isData } from "../base/data.ts";
import { idIn } from "../features/audience.ts";
import type { DocumentFeature, Item, ItemFeature } from "../features/feature.ts";
import { nearMiss, type Slip, unknownKey } from "../features/slips.ts";
import { cutDescriptionLine } from "../formats/markdown.ts";
import { TARGETS } from "../targets/mod.ts";
import { targetProblem } from "./names.ts";

const BLOCKS = TARGETS.map(({ id }) => id);

/** A feature's own slips, and the other top-level keys that are nearly one of `known` or a tool's block. */
function withMisspeltKeys(own: readonly Slip[], data: Data, known: readonly string[]): Slip[] {
  const isSettled = (key: string): boolean =>
    known.includes(key) || BLOCKS.includes(key) ||
    own.some(({ path }) => path.length === 1 && path[0] === key);
  const misspelt = Object.keys(data).filter((key) => !isSettled(key)).flatMap((key) => {
    const meant = nearMiss(key, isData(data[key]) ? [...known, ...BLOCKS] : known);
    return meant ? unknownKey([key], meant) : [];
  });
  return [...own, ...misspelt];
}

export function documentSlips(data: Data, feature: DocumentFeature<Data>): Slip[] {
  return withMisspeltKeys(
    feature.review?.(data) ?? [],
    data,
    Object.keys(asData(asData(feature.schema).entries)),
  );
}

export function itemSlips(
  text: string,
  { frontmatter, body }: Pick<Item, "frontmatter" | "body">,
  feature: ItemFeature<Item>,
): Slip[] {
  const known = Object.keys(feature.schema.entries);
  const keys = withMisspeltKeys(feature.review?.(frontmatter) ?? [], frontmatter, known);
  const targets = (frontmatter.targets ?? []).map(idIn).flatMap((id, index) => {
    const problem = targetProblem(id);
    return problem ? { code: "unknown-target", path: ["targets", index], name: id, ...problem } : [];
  });
  // A tool's main file has no frontmatter, so a block at its top is text there too.
  const isMainFile = frontmatter.root || frontmatter.localRoot || frontmatter.agentsmd;
  return [
    ...keys,
    ...targets,
    ...cutDescription(text),
    ...isMainFile ? [] : unreadFrontmatter(text, body, known),
  ];
}

function cutDescription(text: string): Slip[] {
  const line = cutDescriptionLine(text);
  if (line === undefined) return [];
  return [{
    code: "cut-description",
    path: [],
    line,
    reason: 'The description ends at " # ", which starts a comment',
    hint: "Put the description in quotes, before the comment or around all of it",
  }];
}

/** A key at the very start, or just below a line that was meant to open the block: `--`, `+++` or a long dash. */
const OPENING_FIELD =
  /^(?:(?:[-+–—]+|```ya?ml\n---) *\n)?([\w-]+) ?[:=] .*\n(?:.+\n){0,30}?[-+–—]+ *(?:\n|$)/;

/** Settings that stayed in the body: the block has the wrong fences, or is the second one. */
function unreadFrontmatter(text: string, body: string, known: readonly string[]): Slip[] {
  const [block, key] = OPENING_FIELD.exec(body) ?? [];
  if (!block || !known.includes(key)) return [];
  return [{
    code: "unread-frontmatter",
    path: [],
    line: text.slice(0, Math.max(text.lastIndexOf(block), 0)).split("\n").length,
    reason: `"${key}" is read as text here, and not as a setting`,
    hint: "Put all settings in one block at the top, between two --- lines",
  }];
}
