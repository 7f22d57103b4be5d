import { type Data, nonEmpty, omit } from "../base/data.ts";
import type { Format } from "../formats/data.ts";
import { type Markdown, parseMarkdown } from "../formats/markdown.ts";
import type { Notes } from "./adapter.ts";
import type { Item } from "./feature.ts";
import type { Named } from "./file-names.ts";
import type { FoundFile } from "./markdown-files.ts";
import { type Words, words } from "./name-lists.ts";
import { blockOf, dataCodec, type PromptFiles } from "./prompt-files.ts";

/** A tool's commands or subagents, as it declares them. */
export interface PromptsDeclaration<T extends Item> extends Omit<PromptFiles<T>, "fields" | "settings"> {
  /** The keys that the tool documents. */
  fields?: Words;
  /** The only settings that it has use for. */
  only?: Words;
  /** The settings that it has no use for. */
  drops?: Words;
  /** The whole file is the prompt. */
  bodyOnly?: boolean;
  /** For a data file: its format, and the key that holds the prompt. */
  data?: { format: Format; body: string };
  /** The blocks that it reads, weakest first, where several tools write one file. */
  blocks?: Words;
  /** Settings that every file needs. They are not imported. */
  marks?: Data;
  /** Settings that a file needs, for a block that does not set them. */
  defaults?: Data;
  /** The key in which a file states its own name. */
  nameKey?: string;
}

/** One change to a prompt, on the way out and on the way in. */
export interface Step<T extends Item> {
  write?(prompt: Markdown, named: Named<T>, notes: Notes): Markdown;
  read?(prompt: Markdown, found: FoundFile): Markdown;
}

const BODY_CODEC = { render: ({ body }: Markdown): string => `${body}\n`, parse: parseMarkdown };

/** What a declaration asks of `promptFiles`. `steps` run after its own `write`, and before its own `read`. */
export function promptOptions<T extends Item>(
  declared: PromptsDeclaration<T>,
  steps: readonly Step<T>[],
): PromptFiles<T> {
  const { data, bodyOnly, blocks, write, read } = declared;
  const all = [...steps, marksStep<T>(declared)];
  return {
    takes: takesOf(declared),
    ...bodyOnly && { codec: BODY_CODEC },
    ...data && { codec: dataCodec(data.format, data.body) },
    ...declared,
    fields: words(declared.fields),
    settings: blocks
      ? (item) => Object.assign({}, ...words(blocks).map((key) => blockOf(item, key)))
      : undefined,
    write(authored, named, notes) {
      const prompt = write?.(authored, named, notes) ?? authored;
      return all.reduce((done, step) => step.write?.(done, named, notes) ?? done, prompt);
    },
    read(raw, found) {
      const prompt = all.reduceRight((done, step) => step.read?.(done, found) ?? done, raw);
      return read ? read(prompt, found) : prompt;
    },
  };
}

function takesOf<T extends Item>({ only, drops, bodyOnly }: PromptsDeclaration<T>): PromptFiles<T>["takes"] {
  if (only || bodyOnly) return (key) => words(only).includes(key);
  return drops ? (key) => !words(drops).includes(key) : undefined;
}

function marksStep<T extends Item>({ marks, defaults = {}, nameKey }: PromptsDeclaration<T>): Step<T> {
  if (!marks && !nameKey && !nonEmpty(defaults)) return {};
  return {
    write: ({ frontmatter, body }, { stem }) => ({
      frontmatter: {
        ...nameKey && { [nameKey]: stem },
        ...frontmatter,
        ...omit(defaults, Object.keys(frontmatter)),
        ...marks,
      },
      body,
    }),
    read({ frontmatter, body }, { name }) {
      const implied = nameKey && frontmatter[nameKey] === name ? [nameKey] : [];
      return { frontmatter: omit(frontmatter, [...implied, ...Object.keys(marks ?? {})]), body };
    },
  };
}
