// Frontmatter as the lines of each key, since some tools read it in a way of their own and mind the spelling.
import { findFrontmatter } from "./frontmatter.ts";
import { parseMarkdown } from "./markdown.ts";

export interface HeaderEntry {
  key: string;
  value: unknown;
  /** Its lines, as written. */
  text: string;
}

const KEY_START = /^(?=[^\s#-][^\n]*:)/m;

/** The top-level keys in the text between the fences. */
export function headerEntries(yaml: string, file: string): HeaderEntry[] {
  return yaml.split(KEY_START).flatMap((lines) => {
    const text = `${lines.trimEnd()}\n`;
    const [entry] = Object.entries(parseMarkdown(`---\n${text}---\n`, file).frontmatter);
    return entry ? [{ key: entry[0], value: entry[1], text }] : [];
  });
}

export function splitHeader(text: string, file: string): { entries: HeaderEntry[]; rest: string } {
  const fenced = findFrontmatter(text, file);
  if (!fenced) return { entries: [], rest: text };
  return { entries: headerEntries(fenced.yaml, file), rest: fenced.preamble + fenced.rest };
}

export function joinHeader(entries: readonly HeaderEntry[], rest: string): string {
  if (entries.length === 0) return rest.replace(/^\n+/, "");
  return `---\n${entries.map(({ text }) => text).join("")}---\n${rest}`;
}
