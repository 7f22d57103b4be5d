import { type Data, isData } from "../base/data.ts";

// The layout is fixed here, not by a library's defaults, since a change to it would make every generated file
// look out of date. This is also the hottest code of `generate`.

export interface YamlStyle {
  /** Longer text is folded. */
  width: number;
  /** What a long line must hold to be folded. */
  foldable: RegExp;
  /** Whether `null` is left out, as `undefined` always is. */
  omitsNull?: boolean;
  /** Whether multi-line text is quoted, where it would be a `|` or `>` block. */
  avoidsBlocks?: boolean;
  /** Whether text is quoted, beyond what every style quotes. */
  needsQuotes(text: string): boolean;
  /** Characters that have to be escaped, line breaks aside. */
  needsEscape: RegExp;
}

/** What YAML 1.1 or 1.2 reads as something other than text. */
const NOT_TEXT = [
  "|~|=|<<|null|Null|NULL|true|True|TRUE|false|False|FALSE",
  "[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF",
  String.raw`[-+]?(?:0b[01_]+|0o[0-7]+|0x[\da-fA-F_]+|\.(?:inf|Inf|INF))|\.(?:nan|NaN|NAN)`,
  String.raw`[-+]?(?:\d[\d_]*(?::[0-5]?\d)*(?:\.[\d_]*)?|\.\d[\d_]*)(?:[eE][-+]?\d+)?`,
  String
    .raw`\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?(?:[Tt]| +)\d\d?:\d\d:\d\d(?:\.\d*)?(?: *(?:Z|[-+]\d\d?(?::\d\d)?))?`,
].join("|");
const NEVER_PLAIN = new RegExp(String.raw`^(?:[,[\]{}#&*!|>'"%@\x60 ]|(?:---|\.\.\.) |(?:${NOT_TEXT})$)`);
const CONTROLS = String.raw`[\0-\t\v-\x1f\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff]`;

/** For frontmatter, which tools read with old or partial parsers: YAML's punctuation is quoted, emoji escaped. */
export const CAUTIOUS: YamlStyle = {
  width: 80,
  foldable: /^[^ ]/,
  omitsNull: true,
  needsQuotes: (text) => /[,:[\]{}]/.test(text) || "-?=".includes(text[0]),
  needsEscape: new RegExp(CONTROLS),
};

/** For YAML files: only what a parser would misread is quoted. */
export const MINIMAL: YamlStyle = {
  width: 80,
  foldable: /^[^ ]+ +[^ ]/,
  needsQuotes: (text) => text.includes(": ") || text.endsWith(":") || /^[-?](?: |$)/.test(text),
  needsEscape: new RegExp(CONTROLS, "u"),
};

const ESCAPE_WIDTHS = [["x", 2], ["u", 4], ["U", 8]] as const;

const NAMED_ESCAPES: Record<string, string> = {
  "\0": "0",
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
  "\x1b": "e",
  '"': '"',
  "\\": "\\",
  "\x85": "N",
  "\xa0": "_",
  "\u2028": "L",
  "\u2029": "P",
};

/** A mapping in block style, each line ended; `""` when no key is set. `indent` is that of its keys. */
export function writeYaml(data: Data, style: YamlStyle, indent = ""): string {
  let text = "";
  for (const key of Object.keys(data)) {
    const value = data[key];
    if (isOmitted(value, style)) continue;
    text += `${indent}${keyText(key, style)}:${writeYamlValue(value, style, indent)}`;
  }
  return text;
}

/** What follows the colon or dash of an entry at `indent`, through its last line break. */
export function writeYamlValue(value: unknown, style: YamlStyle, indent: string, isItem = false): string {
  const inner = `${indent}  `;
  if (typeof value === "string") return ` ${blockText(value, style, inner) ?? inlineText(value, style)}\n`;
  let nested = "";
  if (Array.isArray(value)) {
    for (const item of value) {
      if (!isOmitted(item, style)) nested += `${inner}-${writeYamlValue(item, style, inner, true)}`;
    }
  } else if (isData(value)) nested = writeYaml(value, style, inner);
  else return ` ${writeYamlInline(value, style)}\n`;
  if (nested === "") return Array.isArray(value) ? " []\n" : " {}\n";
  return isItem ? nested.slice(indent.length + 1) : `\n${nested}`;
}

/** A value on one line. */
export function writeYamlInline(value: unknown, style: YamlStyle): string {
  if (typeof value === "string") return inlineText(value, style);
  if (Array.isArray(value)) return `[${value.map((item) => writeYamlInline(item, CAUTIOUS)).join(", ")}]`;
  if (isData(value)) {
    const pairs = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return `{${
      pairs.map((pair) => pair.map((part) => writeYamlInline(part, CAUTIOUS)).join(": ")).join(", ")
    }}`;
  }
  if (value instanceof Date) return inlineText(value.toISOString(), style);
  if (typeof value !== "number") return String(value ?? null);
  if (Number.isNaN(value)) return ".nan";
  if (!Number.isFinite(value)) return value > 0 ? ".inf" : "-.inf";
  // YAML 1.1 takes `1e-7` for text.
  return String(value).replace(/^(-?\d+)e/, "$1.e");
}

function keyText(key: string, style: YamlStyle): string {
  // No word with another meaning is this long, so most keys need no further look.
  return /^[a-z][\w-]{5,}$/.test(key) ? key : inlineText(key, style);
}

function isOmitted(value: unknown, style: YamlStyle): boolean {
  return value === undefined || (value === null && style.omitsNull === true);
}

function inlineText(text: string, { needsEscape, needsQuotes }: YamlStyle): string {
  if (!needsEscape.test(text) && !text.includes("\n")) {
    const isQuoted = NEVER_PLAIN.test(text) || needsQuotes(text) || text.includes(" #") || text.endsWith(" ");
    return isQuoted ? `'${text.replaceAll("'", "''")}'` : text;
  }
  return escaped(text, needsEscape);
}

function escaped(text: string, needsEscape: RegExp): string {
  const escape = (character: string): string => {
    if (character in NAMED_ESCAPES) return `\\${NAMED_ESCAPES[character]}`;
    if (!needsEscape.test(character)) return character;
    const code = character.codePointAt(0)!;
    const [letter, digits] = ESCAPE_WIDTHS.find(([, digits]) => code < 16 ** digits)!;
    return `\\${letter}${code.toString(16).toUpperCase().padStart(digits, "0")}`;
  };
  return `"${text.replace(/["\\]|[^ -~]/gu, escape)}"`;
}

/** Long or multi-line text as a `|` or `>` block, unless it needs escapes. */
function blockText(text: string, style: YamlStyle, indent: string): string | undefined {
  const width = Math.max(40, style.width - indent.length);
  if ((text.length <= width && !text.includes("\n")) || style.avoidsBlocks || style.needsEscape.test(text)) {
    return;
  }
  const lines = text.split("\n");
  const folds = lines.some((line) => line.length > width && style.foldable.test(line));
  if ((!folds && lines.length === 1) || text.trim() === "") return;
  const lastBreak = text.endsWith("\n") ? "" : "-";
  const ending = text.endsWith("\n\n") ? "+" : lastBreak;
  if (ending !== "-") lines.pop();
  let block = `${folds ? ">" : "|"}${/^\n* /.test(text) ? "2" : ""}${ending}`;
  let followsProse = false;
  for (const line of lines) {
    if (line === "") {
      block += "\n";
      continue;
    }
    const isProse = folds && line[0] !== " ";
    // Between two folded lines, a lone line break reads as a space.
    if (isProse && followsProse) block += "\n";
    block += `\n${indent}${isProse ? fold(line, width, indent) : line}`;
    followsProse = isProse;
  }
  return block;
}

/** Breaks a line at the last space that keeps it within `width`, or failing that at the next one. */
function fold(line: string, width: number, indent: string): string {
  let folded = "";
  let start = 0;
  while (line.length - start > width) {
    const isBreak = (at: number): boolean => line[at] === " " && at + 1 < line.length && line[at + 1] !== " ";
    let at = start + width;
    while (at > start && !isBreak(at)) at--;
    if (at === start) { for (at += width; at < line.length && !isBreak(at);) at++; }
    if (at >= line.length) break;
    folded += `${line.slice(start, at)}\n${indent}`;
    start = at + 1;
  }
  return folded + line.slice(start);
}
