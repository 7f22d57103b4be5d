import { lineEnd, skip, syntaxError } from "./syntax.ts";

/** A Markdown file cut at the lines around its frontmatter. The parts add up to the whole. */
export interface Fenced {
  preamble: string;
  opening: string;
  yaml: string;
  closing: string;
  rest: string;
}

const COMMENTS = /(?:\s*<!--[^]*?-->)*\s*/y;
/** How many lines other than comments may stand before the frontmatter. */
const TITLE_LINES = 3;
const OPENING = /-{3,}[ \t]*([A-Za-z]*)[ \t]*(?:\n|$)/y;
const CLOSING = /\n(?:-{3,}|\.{3})[ \t]*(?:\n|$)/g;
const KEY_LINE = /^[ \t]*["']?[\w$.-]+["']?[ \t]*:/m;
const FIELD = /^[a-z][\w-]*:(?:\s|$)/;
/** Nearly every frontmatter has one of these, and a sample of a commit's trailers or of headers has none. */
const USUAL_FIELD =
  /^(?:name|description|targets|root|localRoot|globs|paths|applyTo|alwaysApply|activation|inclusion|trigger|tools|allowed-tools|argument-hint|model|severity):/m;
const FIELD_PART = /^(?:\s|- |\]|$)/;

export function findFrontmatter(text: string, file: string): Fenced | undefined {
  const start = text.startsWith("---") ? 0 : openingOffset(text);
  OPENING.lastIndex = start;
  const [opening, language] = OPENING.exec(text) ?? [];
  if (opening === undefined) return;
  const preamble = text.slice(0, start);
  const isFirst = preamble.trim() === "";
  const from = start + opening.length;
  CLOSING.lastIndex = from - 1;
  const closing = CLOSING.exec(text);
  if (!closing) {
    const first = /^[^#\n].*/m.exec(text.slice(from))?.[0] ?? "";
    if (!isFirst || !(text[from] === "\n" ? FIELD : KEY_LINE).test(first)) return;
    throw syntaxError(text, start, file, [
      "The frontmatter that starts here is not closed",
      "Add a --- line after its last key",
    ]);
  }
  const yaml = text.slice(from, closing.index + 1);
  if (!(isFirst ? language || isFrontmatterAtTop(yaml) : isFrontmatterBelowText(yaml, preamble))) return;
  if (language && !/^(?:ya?ml|json)$/i.test(language)) {
    throw syntaxError(text, start, file, [
      `Frontmatter in "${language}" is never evaluated`,
      "Write it as YAML, between plain --- lines",
    ]);
  }
  return { preamble, opening, yaml, closing: closing[0].slice(1), rest: text.slice(CLOSING.lastIndex) };
}

/** A rule at the top of a plain document has a blank line and prose below it. */
function isFrontmatterAtTop(yaml: string): boolean {
  return yaml[0] !== "\n" || yaml.trim() === "" || /^[ \t]*[^\sA-Z#*>|`-][^\n:]*:(?:\s|$)/m.test(yaml);
}

/** Below other text, `---` is usually a rule, so every line has to look like a field. */
function isFrontmatterBelowText(yaml: string, preamble: string): boolean {
  const followsProse = skip(COMMENTS, preamble, 0) < preamble.length;
  const isExample = preamble.trimEnd().endsWith(":") || !USUAL_FIELD.test(yaml);
  if (followsProse && isExample) return false;
  const lines = yaml.split("\n").filter((line) => line[0] !== "#");
  return FIELD.test(lines[0]) && lines.every((line) => FIELD.test(line) || FIELD_PART.test(line));
}

function openingOffset(text: string): number {
  let at = skip(COMMENTS, text, 0);
  for (let line = 0; line < TITLE_LINES && !/^(?:---|```|~~~)/.test(text.slice(at, at + 3)); line++) {
    at = skip(COMMENTS, text, lineEnd(text, at));
  }
  return at;
}
