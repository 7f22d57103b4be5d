import { parseMarkdown } from "../../formats/markdown.ts";
import { readText } from "../../host/tree.ts";
import type { Adapter, Place } from "../adapter.ts";
import { kebabCase, type Named, nameFiles } from "../file-names.ts";
import { type Check, distinctNames, instructionOf, reportUnused } from "./mod.ts";

export interface ReviewFile {
  file: string;
  /** The check that text outside any marked section is imported as. */
  fallbackName: string;
  /** Frontmatter in this file is about the file, and no instruction. */
  skipsFrontmatter?: boolean;
}

const MARKER = /^<!-- rulesync:check:(.*) -->[ \t]*$/m;

// A body's own marker lines gain one `literal-`, so that they cannot split their check.
const ESCAPABLE = /^(<!-- rulesync:)((?:literal-)*check:.* -->[ \t]*)$/gm;
const ESCAPED = /^(<!-- rulesync:)literal-((?:literal-)*check:.* -->[ \t]*)$/gm;

function sectionOf({ item, stem }: Named<Check>): string {
  const name = stem.replace(/[\p{Cc}\u2028\u2029]|(?<=--)>/gu, " ");
  const instruction = instructionOf(item).replace(ESCAPABLE, "$1literal-$2");
  return `<!-- rulesync:check:${name} -->\n## ${name}\n\n${instruction}`.trimEnd();
}

function parseSections(text: string, source: string, fallbackName: string): Check[] {
  const [preamble, ...parts] = text.split(MARKER);
  const distinct = distinctNames();
  const check = (name: string, body: string): Check => ({
    name: distinct(kebabCase(name, fallbackName)),
    source,
    frontmatter: { targets: ["*"] },
    body: body.replace(ESCAPED, "$1$2").trim(),
  });
  const found = preamble.trim() ? [check(fallbackName, preamble)] : [];
  for (let index = 0; index < parts.length; index += 2) {
    const [name, section] = [parts[index], `${parts[index + 1].trim()}\n`];
    const heading = `## ${name}`.trimEnd() + "\n";
    found.push(check(name, section.startsWith(heading) ? section.slice(heading.length) : section));
  }
  return found;
}

/** Every check as a marked section of one Markdown file. A hosted reviewer reads it, so it is committed. */
export function reviewFile(
  at: Place,
  { file: path, fallbackName, skipsFrontmatter }: ReviewFile,
): Adapter<"checks"> {
  return {
    claims: [{ kind: "file", path, gitignore: false }],
    emit(checks, notes) {
      if (checks.length === 0) return [];
      reportUnused(checks, ["severity", "tools"], notes);
      const content = `${nameFiles(checks, {}, notes).map(sectionOf).join("\n\n")}\n`;
      return [{ path, content, sources: checks.map(({ source }) => source) }];
    },
    ingest() {
      const [text, source] = [readText(at.tree, path) ?? "", at.tree.label(path)];
      return parseSections(skipsFrontmatter ? parseMarkdown(text, source).body : text, source, fallbackName);
    },
  };
}
