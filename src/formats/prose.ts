// Markdown with the choices that a formatter makes taken out: bullet and emphasis marks, escapes, the padding of
// tables, the indentation of lists, and blank lines between blocks. Code and line breaks stay as they are.

const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const ITEM = /^(?:[-+*]|\d{1,9}[.)])(?:[ \t]+|$)/;
const RULE = /^(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,})$/;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
const HEADING = /^(#{1,6})[ \t]+/;
const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[-:| \t]+$/;
const CODE_SPAN = /(`[^`]+`)/;
const EMPHASIS =
  /(?<![\p{L}\p{N}])([*_]{1,3})(?=[^\s*_])((?:[^*_]|(?<=\w)_(?=[^\W_]))*?[^\s*_])([*_]{1,3})(?![\p{L}\p{N}])/gu;

/** One string for each line that says something. Two texts that a formatter would make alike give the same. */
export function* plainLines(markdown: string): Generator<string, undefined> {
  const lines = markdown.split("\n");
  /** The column at which the text of each open list item starts. */
  const items: number[] = [];
  let previous = "block";
  for (let at = 0; at < lines.length; at++) {
    const { indent, text } = splitIndent(lines[at]);
    if (text === "") {
      previous = previous === "text" || previous === "break" ? "break" : "block";
      continue;
    }
    const isItem = ITEM.test(text) && !RULE.test(text);
    const next = lines[at + 1] ?? "";
    if (previous !== "text" || isItem || FENCE.test(text) || HEADING.test(text)) closeItems(items, indent);
    const depth = items.length;
    const inset = indent - (items.at(-1) ?? 0);
    if (inset >= 4 && previous !== "text") {
      yield `${depth} code ${" ".repeat(inset)}${text}`;
      previous = "block";
    } else if (FENCE.test(text)) {
      const end = closingFence(lines, at, text);
      yield `${depth} fence ${text.replace(FENCE, "").trim()}\n${codeOf(lines.slice(at + 1, end), indent)}`;
      at = end;
      previous = "block";
    } else if (RULE.test(text)) {
      yield `${depth} rule`;
      previous = "block";
    } else if (HEADING.test(text)) {
      yield `${depth} ${plainInline(text.replace(/ #+$/, ""))}`;
      previous = "block";
    } else if (isItem) {
      const [marker] = ITEM.exec(text)!;
      items.push(indent + marker.length);
      yield `${depth} item ${marker.replace(/\D/g, "")} ${plainInline(text.slice(marker.length))}`;
      previous = "text";
    } else if (text.includes("|") && (previous === "table" || DELIMITER_ROW.test(next))) {
      yield `${depth} row ${plainRow(text)}`;
      previous = "table";
    } else if (depth === 0 && UNDERLINE.test(next)) {
      yield `${depth} ${next.includes("=") ? "#" : "##"} ${plainInline(text)}`;
      at++;
      previous = "block";
    } else {
      const isNewParagraph = previous === "break" && text[0] !== ">" && text[0] !== "<";
      yield `${depth} text${isNewParagraph ? "\n" : " "}${
        plainInline(text.replace(/^(>[> ]*)[+*] /, "$1- "))
      }`;
      previous = "text";
    }
  }
}

function splitIndent(line: string): { indent: number; text: string } {
  const text = line.trimStart();
  return {
    indent: line.slice(0, line.length - text.length).replaceAll("\t", "    ").length,
    text: text.trimEnd(),
  };
}

function closeItems(items: number[], indent: number): void {
  while (items.length > 0 && indent < items.at(-1)!) items.pop();
}

function closingFence(lines: readonly string[], at: number, opening: string): number {
  const [fence] = FENCE.exec(opening)!;
  const closes = (text: string): boolean => text.startsWith(fence) && /^(?:`+|~+)$/.test(text);
  let end = at + 1;
  while (end < lines.length && !closes(lines[end].trim())) end++;
  return end;
}

function codeOf(lines: readonly string[], indent: number): string {
  const margin = new RegExp(`^ {0,${indent}}`);
  return lines.map((line) => line.replace(margin, "").trimEnd()).join("\n");
}

function plainRow(row: string): string {
  const cells = row.replace(/^\||\|$/g, "").split(/(?<!\\)\|/).map((cell) => plainInline(cell.trim()));
  return DELIMITER_ROW.test(row) ? cells.join("|").replace(/-+/g, "-") : cells.join("|");
}

function plainInline(text: string): string {
  return text.split(CODE_SPAN).map((part, index) => index % 2 === 1 ? part : plainWords(part)).join("");
}

function plainWords(text: string): string {
  const stars = (marks: string): string => "*".repeat(marks.length);
  return text.replace(/\\([*_#+[\]<>-])/g, "$1").replace(/[ \t]+/g, " ")
    .replace(EMPHASIS, (_, opening, words, closing) => stars(opening) + words + stars(closing));
}
