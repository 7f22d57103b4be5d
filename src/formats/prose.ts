// Markdown with the choices that a formatter makes taken out: bullet and emphasis marks, escapes, the padding of
// tables, the indentation of lists, and blank lines between blocks. Code and line breaks stay as they are.

const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const ITEM = /^(?:[-+*]|\d{1,9}[.)])(?:[ \t]+|$)/;
const RULE = /^(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,})$/;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
const HEADING = /^#{1,6}[ \t]/;
const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[-:| \t]+$/;
const CODE_SPAN = /(`[^`]+`)/;
const ESCAPE = /\\([*_#+[\]<>-])/g;
const OPENING_MARK = /(?<![\p{L}\p{N}])[*_][^\s*_]/u;
const CLOSING_MARK = /[^\s*_][*_](?![\p{L}\p{N}])/u;
/** Those within a word, as in `snake_case`, are text. */
const UNDERSCORES = /(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;

/** Whether a formatter would make the two texts alike. */
export function sameProse(one: string, other: string): boolean {
  if (one === other) return true;
  const [reader, otherReader] = [new ProseReader(one), new ProseReader(other)];
  while (true) {
    const line = reader.read();
    if (line !== otherReader.read()) return false;
    if (line === undefined) return true;
  }
}

class ProseReader {
  readonly #lines: string[];
  #next = 0;
  /** The column at which the text of each open list item starts. */
  readonly #items: number[] = [];
  #previous: "text" | "table" | "block" = "block";

  constructor(markdown: string) {
    this.#lines = markdown.split("\n");
  }

  /** The next line that says something, in a plain form that begins with its depth in lists. */
  read(): string | undefined {
    const from = this.#next;
    while (this.#lines[this.#next]?.trim() === "") this.#next++;
    if (this.#next >= this.#lines.length) return undefined;
    const followsBlank = this.#next > from;
    const line = this.#take();
    const text = line.trim();
    const indent = line.slice(0, line.search(/\S/)).replaceAll("\t", "    ").length;
    const continues = this.#previous === "text" && !followsBlank;
    if (!continues || [ITEM, FENCE, HEADING].some((opening) => opening.test(text))) this.#closeItems(indent);
    const depth = this.#items.length;
    const inset = indent - (this.#items.at(-1) ?? 0);
    if (inset >= 4 && !continues) return this.#as("block", `${depth} code ${" ".repeat(inset)}${text}`);
    return `${depth} ${
      this.#block(text, indent) ?? this.#row(text, followsBlank) ?? this.#text(text, followsBlank)
    }`;
  }

  #closeItems(indent: number): void {
    while (indent < (this.#items.at(-1) ?? 0)) this.#items.pop();
  }

  #block(text: string, indent: number): string | undefined {
    if (FENCE.test(text)) return this.#as("block", this.#fence(text, indent));
    if (RULE.test(text)) return this.#as("block", "rule");
    if (HEADING.test(text)) return this.#as("block", plainInline(text.replace(/ #+$/, "")));
    const marker = ITEM.exec(text)?.[0];
    if (marker === undefined) return undefined;
    this.#items.push(indent + marker.length);
    return this.#as("text", `item ${marker.replace(/\D/g, "")} ${plainInline(text.slice(marker.length))}`);
  }

  #fence(opening: string, indent: number): string {
    const [fence] = FENCE.exec(opening)!;
    const margin = new RegExp(`^ {0,${indent}}`);
    const code = [`fence ${opening.slice(fence.length).trim()}`];
    while (this.#next < this.#lines.length) {
      const line = this.#take().trimEnd();
      if (line.trimStart().startsWith(fence) && /^\s*(?:`+|~+)$/.test(line)) break;
      code.push(line.replace(margin, ""));
    }
    return code.join("\n");
  }

  #row(text: string, followsBlank: boolean): string | undefined {
    const isInTable = (this.#previous === "table" && !followsBlank) || DELIMITER_ROW.test(this.#peek());
    if (!isInTable || !text.includes("|")) return undefined;
    const cells = text.replace(/^\||\|$/g, "").split(/(?<!\\)\|/).map((cell) => plainInline(cell.trim()))
      .join("|");
    return this.#as("table", `row ${DELIMITER_ROW.test(text) ? cells.replace(/-+/g, "-") : cells}`);
  }

  #text(text: string, followsBlank: boolean): string {
    const below = this.#peek();
    if (this.#items.length === 0 && UNDERLINE.test(below)) {
      this.#next++;
      return this.#as("block", `${below.includes("=") ? "#" : "##"} ${plainInline(text)}`);
    }
    // A blank line says something only where it parts two paragraphs.
    const opensParagraph = followsBlank && this.#previous === "text" && !/^[<>]/.test(text);
    const words = plainInline(text.replace(/^(>[> ]*)[+*] /, "$1- "));
    return this.#as("text", `${opensParagraph ? "paragraph" : "text"} ${words}`);
  }

  #take(): string {
    const line = this.#peek();
    this.#next++;
    return line;
  }

  #peek(): string {
    return this.#lines[this.#next] ?? "";
  }

  #as(kind: "text" | "table" | "block", plain: string): string {
    this.#previous = kind;
    return plain;
  }
}

function plainInline(text: string): string {
  const unescaped = outsideCode(text, (words) => words.replace(ESCAPE, "$1").replace(/[ \t]+/g, " "));
  // A lone mark is text, as in `_private`.
  const opening = unescaped.search(OPENING_MARK);
  if (opening < 0 || !CLOSING_MARK.test(unescaped.slice(opening))) return unescaped;
  return outsideCode(unescaped, (words) => words.replace(UNDERSCORES, (marks) => "*".repeat(marks.length)));
}

function outsideCode(text: string, change: (words: string) => string): string {
  return text.split(CODE_SPAN).map((part, index) => index % 2 === 1 ? part : change(part)).join("");
}
