import { type Data, isData, nest, sameData } from "../base/data.ts";
import { alignList } from "./align.ts";
import { type BracketStyle, editBrackets } from "./edit.ts";
import { lineStart } from "./syntax.ts";
import { isPair, isSection, type Lines, type Pair, scanToml, type Table } from "./toml-syntax.ts";
import { writeToml, writeTomlInline, writeTomlKey } from "./toml.ts";
import { identical, ownValue } from "./values.ts";

const INLINE: BracketStyle = {
  ordered: false,
  unit: "  ",
  key: (key) => `${writeTomlKey(key)} = `,
  // To a typed reader, 2 is not 2.0.
  value: (value, _indent, old = "") =>
    writeTomlInline(value) + (Number.isSafeInteger(value) && /^[-+]?[\d_]+[.eE]/.test(old) ? ".0" : ""),
};

interface Splice extends Lines {
  text: string;
  /** At one place, keys go before sections, or they would fall under the new header. */
  isSection?: boolean;
}

export function editToml(text: string, before: Data, after: Data): string {
  const editor = new TomlEditor(text);
  editor.editTable(scanToml(text), [], before, after);
  return editor.result();
}

class TomlEditor {
  #text: string;
  #splices: Splice[] = [];

  constructor(text: string) {
    this.#text = text;
  }

  editTable(table: Table, path: readonly string[], before: Data, after: Data): void {
    const added: [string, unknown][] = [];
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const [old, value] = [ownValue(before, key), ownValue(after, key)];
      if (identical(old, value)) continue;
      const child = table.children.get(key);
      if (child && value !== undefined && this.#editChild(child, [...path, key], old, value)) continue;
      if (child) this.#remove(child);
      if (value !== undefined) added.push([key, value]);
    }
    const { home, parts } = table;
    const isDotted = Boolean(home?.dotted.length);
    const sections = added.filter(([, value]) => !isDotted && isSection(value));
    const pairs = added.filter(([, value]) => isDotted || !isSection(value));
    const isEmptied = Object.keys(after).length === 0;
    if (home) {
      const line = (keys: string[], value: unknown): string =>
        `${home.indent}${keys.map(writeTomlKey).join(".")} = ${writeTomlInline(value)}\n`;
      const lines = pairs.map(([key, value]) => line([...home.dotted, key], value));
      if (isEmptied && isDotted) lines.push(line(home.dotted, {}));
      // With no key at the top yet, the first goes below the file's opening comment.
      const at = home.end || this.#topOfFile();
      const gap = home.end === 0 && lines.length > 0 && at < this.#text.length ? "\n" : "";
      this.#splices.push({ start: at, end: at, text: lines.join("") + gap });
    } else if (pairs.length > 0 || isEmptied) {
      this.#addSection(this.#above(parts[0].start), writeToml(nest(path, Object.fromEntries(pairs))));
    }
    if (sections.length === 0) return;
    this.#addSection(
      parts.at(-1)?.end ?? this.#text.length,
      writeToml(nest(path, Object.fromEntries(sections))),
    );
  }

  /** False when the value has to be written anew, in another form. */
  #editChild(
    child: Pair | Table | Table[],
    path: readonly string[],
    before: unknown,
    after: unknown,
  ): boolean {
    if (isPair(child)) {
      const { start, end } = child.value;
      this.#splices.push({
        start,
        end,
        text: editBrackets(this.#text, child.value, { before, after }, INLINE, ""),
      });
    } else if (Array.isArray(child) && Array.isArray(before) && Array.isArray(after) && isSection(after)) {
      this.#editItems(child, path, before, after);
    } else if (!Array.isArray(child) && isData(before) && isData(after)) {
      this.editTable(child, path, before, after);
    } else return false;
    return true;
  }

  #editItems(items: readonly Table[], path: readonly string[], before: Data[], after: Data[]): void {
    const staying = new Set<Table>();
    let at = this.#above(items[0].parts[0].start);
    let last = -1;
    for (const { index, before: old, after: value } of alignList(before, after)) {
      const item = index === undefined ? undefined : items[index];
      if (item && index! > last) {
        this.editTable(item, path, old as Data, value as Data);
        staying.add(item);
        [last, at] = [index!, item.parts.at(-1)!.end];
      } else if (item && sameData(old, value)) {
        this.#addSection(at, item.parts.map(({ start, end }) => this.#text.slice(start, end)).join("\n"));
      } else this.#addSection(at, writeToml(nest(path, [value])));
    }
    this.#remove(items.filter((item) => !staying.has(item)));
  }

  #remove(child: Pair | Table | Table[]): void {
    for (const { start, end } of isPair(child) ? [child] : [child].flat().flatMap(({ parts }) => parts)) {
      const takesBlankLine = this.#text[start] === "[" && this.#text.startsWith("\n\n", start - 2);
      this.#splices.push({ start: takesBlankLine ? start - 1 : start, end, text: "" });
    }
  }

  #addSection(at: number, text: string): void {
    this.#splices.push({ start: at, end: at, text, isSection: true });
  }

  /** The place above a header, its comments and the blank line before them. */
  #above(offset: number): number {
    let at = offset;
    while (at > 0 && /^\s*#[^"']*$/.test(this.#text.slice(lineStart(this.#text, at - 1), at))) {
      at = lineStart(this.#text, at - 1);
    }
    if (at === 0) return Math.min(offset, this.#topOfFile());
    return this.#text.startsWith("\n\n", at - 2) ? at - 1 : at;
  }

  #topOfFile(): number {
    return /^(?:#.*\n)+(?:\n|$)/.exec(this.#text)?.[0].length ?? 0;
  }

  result(): string {
    const rank = ({ start, end, isSection }: Splice): number => end > start ? 2 : Number(Boolean(isSection));
    const pieces: string[] = [];
    let cursor = 0;
    let ending = "\n\n";
    let followsSection = false;
    const push = (piece: string, isSection = false): void => {
      if (piece === "") return;
      const hasGap = ending === "\n\n" || piece[0] === "\n";
      pieces.push((isSection || followsSection) && !hasGap ? `\n${piece}` : piece);
      ending = (ending + piece.slice(-2)).slice(-2);
      followsSection = isSection;
    };
    for (const splice of this.#splices.sort((a, b) => a.start - b.start || rank(a) - rank(b))) {
      push(this.#text.slice(cursor, splice.start));
      push(splice.text, splice.isSection);
      cursor = Math.max(cursor, splice.end);
    }
    push(this.#text.slice(cursor));
    return this.#text[0] === "\n" ? pieces.join("") : pieces.join("").replace(/^\n+/, "");
  }
}
