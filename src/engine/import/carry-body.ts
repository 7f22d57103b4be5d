// Carries the edits to a generated file's text into the sources that made it.
import { listed } from "../../base/words.ts";
import type { Notes } from "../../features/adapter.ts";
import type { Item } from "../../features/feature.ts";
import type { Section } from "../state/base.ts";
import type { ItemEditor } from "./items.ts";
import { linesOf, textOf } from "./lines.ts";
import { addedLines, carryText, mergeText } from "./merge-text.ts";
import { splitText } from "./sections.ts";

/** A section of the base, and the source that has its text now, unless that is gone. */
export interface Span extends Section {
  owner: Item | undefined;
}

export interface CarriedBody {
  /** The sections as the tool's file has them now. */
  sections: Section[];
  /** New text that no source is there to take. */
  rest: string;
}

/** A root file of fewer lines may well have each of them edited. */
const FEWEST_TO_REPLACE = 3;

/** `undefined` when the file was replaced whole, and then no source changes. */
export function carryBody(
  { editor, moved }: { editor: ItemEditor; moved(text: string, from: string, to: string): string },
  spans: readonly Span[],
  { was, now }: { was: Item; now: Item },
  notes: Notes,
): CarriedBody | undefined {
  if (was.body === now.body) {
    return { sections: spans.map(({ source, body }) => ({ source, body })), rest: "" };
  }
  const root = spans.findIndex(({ owner }) => owner?.frontmatter.root);
  const { shown, text } = asAuthored(spans.map(({ body }) => body), was.body, now.body);
  const mayBeReplaced = spans.length > 1 || (root === 0 && linesOf(was.body).length >= FEWEST_TO_REPLACE);
  const split = mayBeReplaced ? splitText(text, shown, root) : undefined;
  if (split?.isReplaced) return undefined;
  const { parts, rest } = split && spans.length > 1 ? split : { parts: [text], rest: "" };

  const orphaned = [rest];
  const sections = spans.map(({ source, body, owner }, index): Section => {
    const [before, after] = [shown[index], parts[index]].map((text) => moved(text, spans[0].source, source));
    const theirs = carryText(body, before, after);
    if (owner) mergeInto(editor, owner, { base: body, theirs }, now.source, notes);
    else orphaned.push(leftOver({ source, body }, theirs, now.source, notes));
    return { source: owner?.source ?? source, body: theirs };
  });
  return { sections, rest: orphaned.filter(Boolean).join("\n\n") };
}

/** Each body as the base showed it, and the edited text, both without the lines that generation added. */
function asAuthored(
  bodies: readonly string[],
  base: string,
  edited: string,
): { shown: string[]; text: string } {
  if (bodies.filter(Boolean).join("\n\n") === base) return { shown: [...bodies], text: edited };
  const divide = (text: string): string[] => bodies.length === 1 ? [text] : splitText(text, bodies).parts;
  const parts = divide(base);
  const linesIn = (texts: readonly string[]): Set<string> =>
    new Set(texts.flatMap((text) => text.split("\n")));
  const generated = linesIn(parts.flatMap((part, index) => addedLines(bodies[index], part)))
    .union(linesIn([base]).difference(linesIn(parts)))
    .difference(linesIn(bodies));
  const without = (text: string): string => {
    const lines = linesOf(text);
    // A line that goes leaves its place at the start of a paragraph to the next.
    const spaced = lines.map((line, index) =>
      generated.has(lines[index - 1]?.text) ? { ...line, gap: line.gap || lines[index - 1].gap } : line
    );
    return textOf(spaced.filter(({ text }) => !generated.has(text)));
  };
  return { shown: divide(without(base)), text: without(edited) };
}

function mergeInto(
  editor: ItemEditor,
  owner: Item,
  sides: { base: string; theirs: string },
  file: string,
  notes: Notes,
): void {
  const ours = editor.latest(owner).body;
  const { text, conflicts } = mergeText({ ...sides, ours });
  editor.revise(owner, { body: text });
  if (conflicts.length > 0) {
    const lines = listed(conflicts.slice(0, 3).map((line) => JSON.stringify(line.trim().slice(0, 60))));
    notes.note(
      "notice",
      `Conflict: ${owner.source} and ${file} both changed ${lines}${
        conflicts.length > 3 ? " and more" : ""
      }. ` +
        "Both versions are now in the source, its own first: remove one",
    );
  }
  if (text === "" && ours !== "") {
    notes.note(
      "notice",
      `${owner.source} is now empty, as its text was removed from ${file}. You can delete it`,
    );
  }
}

/** What an edit adds to a section whose source is gone. */
function leftOver({ source, body }: Section, theirs: string, file: string, notes: Notes): string {
  const { text } = mergeText({ base: body, ours: "", theirs });
  if (text !== "") {
    notes.note(
      "notice",
      `Conflict: ${source} was removed, and its text edited in ${file}. The new lines are kept`,
    );
  }
  return text;
}
