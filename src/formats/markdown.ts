import { type Data, isData, mapValues } from "../base/data.ts";
import type { Position } from "../base/errors.ts";
import { CODECS, editDocument, keepingLineEndings, positionIn, readDocument } from "./document.ts";
import { type Fenced, findFrontmatter } from "./frontmatter.ts";
import { type KeyPath, positionAt, withoutBom } from "./syntax.ts";
import { identical, present } from "./values.ts";
import { CAUTIOUS, MINIMAL, writeYaml, type YamlStyle } from "./yaml-write.ts";

export interface Markdown {
  frontmatter: Data;
  /** Trimmed. Any text before the frontmatter is its first paragraph. */
  body: string;
}

/** The one reader of frontmatter, for sources and tool files alike. A file may have none. */
export function parseMarkdown(source: string, file: string): Markdown {
  const text = normalized(source);
  const fenced = findFrontmatter(text, file);
  if (!fenced) return { frontmatter: {}, body: text.trim() };
  const frontmatter = readDocument(inPlace(fenced), CODECS.frontmatter, file).data;
  return { frontmatter, body: bodyOf(fenced) };
}

function normalized(source: string): string {
  return withoutBom(source.includes("\r") ? source.replace(/\r\n?/g, "\n") : source);
}

/** The YAML below as many blank lines as make its line numbers those of the file. */
function inPlace({ preamble, yaml }: Fenced): string {
  return `${preamble.replace(/[^\n]+/g, "")}\n${yaml}`;
}

function bodyOf({ preamble, rest }: Fenced): string {
  return preamble ? `${preamble.trim()}\n\n${rest.trim()}`.trim() : rest.trim();
}

export interface RenderOptions {
  /** Every text value on one line, for tools whose parsers know no `|` or `>` blocks. */
  oneLine?: boolean;
}

const ONE_LINE: YamlStyle = { ...MINIMAL, width: Infinity, omitsNull: true };

/** The body alone when no key is set. Keys whose value is `undefined` or `null` are left out. Ends in one newline. */
export function renderMarkdown(frontmatter: Data, body: string, options?: RenderOptions): string {
  const yaml = options?.oneLine
    ? writeYaml(flattened(frontmatter) as Data, ONE_LINE)
    : writeYaml(frontmatter, CAUTIOUS);
  // An empty block keeps a body that opens like frontmatter from being read as that.
  const head = yaml || /^\s*---\n[\w-]+:/.test(body) ? `---\n${yaml}---\n` : "";
  return `${head}${body.trimEnd()}${yaml && !body.trim() ? "" : "\n"}`;
}

function flattened(value: unknown): unknown {
  if (typeof value === "string") return value.replace(/\n+/g, " ").trim();
  if (Array.isArray(value)) return value.map(flattened);
  return isData(value) ? mapValues(value, flattened) : value;
}

/** Changes a file's frontmatter and body, and keeps the comments and layout of the keys that stay. */
export function updateMarkdown(source: string, { frontmatter, body }: Markdown, file: string): string {
  return keepingLineEndings(source, (mixed) => {
    const old = parseMarkdown(mixed, file);
    const keepsKeys = identical(old.frontmatter, present(frontmatter));
    if (keepsKeys && old.body === body.trim()) return mixed;
    const text = normalized(mixed);
    const fenced = findFrontmatter(text, file);
    if (!fenced || text === renderMarkdown(old.frontmatter, old.body)) {
      return renderMarkdown(frontmatter, body);
    }
    const { opening, closing } = fenced;
    const yaml = keepsKeys ? fenced.yaml : editFrontmatter(fenced.yaml, frontmatter, file);
    // Text before the block stays there for as long as the body begins with it.
    const title = fenced.preamble.trim();
    const keepsPreamble = `${body.trim()}\n\n`.startsWith(title && `${title}\n\n`) &&
      (yaml !== "" || title === "");
    const below = body.trim().slice(keepsPreamble ? title.length : 0).trim();
    const [gap] = /^\n*/.exec(fenced.rest)!;
    const rest = below === fenced.rest.trim() ? fenced.rest : below && `${gap}${below}\n`;
    return (keepsPreamble ? fenced.preamble : "") + opening + yaml + closing + rest;
  });
}

function editFrontmatter(yaml: string, data: Data, file: string): string {
  const codec = CODECS.frontmatter;
  const edited = editDocument(yaml, readDocument(yaml, codec, file), data, codec, file);
  return Object.values(data).some((value) => value !== undefined)
    ? edited
    : edited.replace(/^\{\}\n/m, "").trimStart();
}

export function frontmatterPosition(source: string, path: KeyPath): Position {
  const fenced = findFrontmatter(normalized(source), "");
  return fenced ? positionIn(inPlace(fenced), CODECS.frontmatter, path) : { line: 1 };
}

const CUT_DESCRIPTION = /^ *description:[ \t]+[^\s"'|>#].*?[ \t]#+[ \t]+\S/m;

/** The line of a description without quotes that has `# ` in it, where the rest may be meant as text. */
export function cutDescriptionLine(source: string): number | undefined {
  if (!CUT_DESCRIPTION.test(source)) return undefined;
  const fenced = findFrontmatter(normalized(source), "");
  const yaml = fenced ? inPlace(fenced) : "";
  const offset = yaml.search(CUT_DESCRIPTION);
  return offset < 0 ? undefined : positionAt(yaml, offset).line;
}
