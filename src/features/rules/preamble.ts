// What a root file says before its own text: which other rule files to read, and what is simulated.
import { asStrings, asText, defined, unique } from "../../base/data.ts";
import { isRooted, nameOf } from "../../base/paths.ts";
import type { EmitContext } from "../adapter.ts";
import type { FileArtifact } from "../artifact.ts";
import { splitGlobs } from "./globs.ts";
import { readRows, type Row, unquote, writeRows } from "./toon.ts";

/** One entry of the list of rule files. */
export interface Pointer {
  path: string;
  description?: string;
  applyTo?: string[];
  /** The `source` of each rule in that file. */
  sources?: readonly string[];
}

export interface Preamble {
  pointers: Pointer[];
  /** One for each simulated feature, and the sources that they name. */
  sections: string[];
  mentions: string[];
}

/** With what other tools need to find in the same file. */
export function withInherited(own: Preamble, inherited: readonly Preamble[] = []): Preamble {
  const all = [own, ...inherited];
  return {
    pointers: all.flatMap(({ pointers }) => pointers),
    sections: unique(all.flatMap(({ sections }) => sections)),
    mentions: all.flatMap(({ mentions }) => mentions),
  };
}

/** With `asImports`, each file is an `@path` line, which the tool itself expands. Any other list has no `@`. */
export function pointerList(pointers: readonly Pointer[], global: boolean, asImports = false): string {
  const linkTo = (path: string): string => global && !isRooted(path) ? `~/${path}` : path;
  if (asImports) {
    const lines = pointers.map(({ path, description = "", applyTo = [] }) =>
      `@${linkTo(path)} description: ${JSON.stringify(description)} applyTo: ${
        JSON.stringify(applyTo.join())
      }`
    );
    return `More rules are in these files:\n\n${lines.join("\n")}`;
  }
  const rows = pointers.map(({ path, description, applyTo }) =>
    defined({ path: linkTo(path), description, applyTo }) as Row
  );
  const start = global ? "" : " Each path starts at the top of the project.";
  return `More rules are in the files below. Read those that bear on your task.${start}\n\n${
    writeRows("rules", rows)
  }`;
}

const SIMULATIONS = {
  commands:
    "When the user types `s/<name> [arguments]`, carry out the file of that command with those arguments.",
  subagents: "When the user asks you to call one of these, read its file and do the task in that role.",
  skills: "When one of these fits the task or the user names it, read its file and follow it.",
};

/** A section for each feature that the tool lacks and gets as plain files, and the sources that it names. */
export function simulations(context: EmitContext): Omit<Preamble, "pointers"> {
  const [sections, mentions]: string[][] = [[], []];
  for (const feature of ["commands", "subagents", "skills"] as const) {
    const sibling = context.sibling(feature);
    if (!sibling?.adapter.simulated) continue;
    const files = sibling.adapter.emit(sibling.input as never, { ...context, note: () => {} });
    const paths = new Map<string | undefined, string>();
    for (const { sources, path } of files as FileArtifact[]) {
      if (!paths.has(sources?.[0])) paths.set(sources?.[0], path);
    }
    const items = sibling.input.filter(({ source }) => paths.has(source));
    if (items.length === 0) continue;
    const rows = items.map(({ source, frontmatter }) => ({
      name: asText(frontmatter.name) ?? nameOf(paths.get(source)!.replace(/\.md$/, "")),
      description: asText(frontmatter.description) ?? "",
      path: paths.get(source)!,
    }));
    sections.push(`## Simulated ${feature}\n\n${SIMULATIONS[feature]}\n\n${writeRows(feature, rows)}`);
    for (const { source } of items) mentions.push(source);
  }
  return { sections, mentions };
}

const IMPORT_LINE = /^@(.+?) description: (".*") applyTo: ("[^"]*")$/;
const pathOf = (link: string): string => link.replace(/^@?(~\/)?/, "");

function readPointers(paragraph: string): Pointer[] | undefined {
  const rows = paragraph.startsWith("rules[") ? readRows(paragraph) : undefined;
  if (rows?.every(({ path }) => asText(path))) {
    return rows.map(({ path, description, applyTo }) => ({
      path: pathOf(path as string),
      description: asText(description),
      applyTo: asStrings(applyTo),
    }));
  }
  const lines = paragraph.split("\n").map((line) => IMPORT_LINE.exec(line));
  if (!lines.every((line) => line !== null)) return undefined;
  return lines.map(([, path, description, applyTo]) => ({
    path: pathOf(path),
    description: /^"(undefined)?"$/.test(description) ? undefined : unquote(description),
    applyTo: splitGlobs(unquote(applyTo)),
  }));
}

/** A section on a simulated feature ends with its table, or with the sentence that says where the files are. */
const SECTION_END = /^\w+\[\d+\]\{name,description,path\}:|\/(?:commands\/\{\w+\}|subagents\/\w+)\.md`/;
const LONGEST_SECTION = 8;

/** Takes generated paragraphs off the top. They are known by shape, so that other generators' go too. */
export function withoutPreamble(text: string): { body: string; pointers: Pointer[] } {
  const paragraphs = text.split("\n\n");
  const isLine = (index: number): boolean => paragraphs[index]?.includes("\n") === false;
  const pointers = isLine(0) && /\brules\b/.test(paragraphs[0])
    ? readPointers(paragraphs[1] ?? "")
    : undefined;
  let at = pointers ? 2 : 0;
  const isConventions = /^# \w+ Conventions \w+ the Built-in \w+$/.test(paragraphs[at] ?? "");
  if (isConventions && isLine(at + 1) && paragraphs[at + 1].includes("conventions below")) at += 2;
  while (/^## Simulated [\w ]*(?:commands|subagents|skills)$/i.test(paragraphs[at] ?? "")) {
    const end = paragraphs.slice(at, at + LONGEST_SECTION).findIndex((paragraph) =>
      SECTION_END.test(paragraph)
    );
    if (end < 0) break;
    at += end + 1;
  }
  return { body: at === 0 ? text : paragraphs.slice(at).join("\n\n").trim(), pointers: pointers ?? [] };
}
