import { type Data, defined, isData, nonEmpty, omit, pick, unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { listed } from "../base/words.ts";
import { type Format, parseData, stringifyData } from "../formats/data.ts";
import { type Markdown, parseMarkdown, renderMarkdown } from "../formats/markdown.ts";
import type { Notes, Place } from "./adapter.ts";
import type { Frontmatter, Item } from "./feature.ts";
import type { Named } from "./file-names.ts";
import {
  type FolderLayout,
  type FoundFile,
  type ItemAdapter,
  markdownFiles,
  type Parsed,
} from "./markdown-files.ts";
import { placeOf } from "./origins.ts";
import { moveFirst } from "./reshape.ts";

// Commands and subagents are both a prompt with a few shared keys and a block of settings for each tool.

/** How a tool's settings map to its block. Keys that are not listed pass through in both directions. */
export interface PromptDialect {
  /** The key of the block, when it is not the target's own. */
  block?: string;
  /** The keys that the tool documents. `import` puts them first, in this order. */
  fields?: readonly string[];
  /** `generate` puts them first too. */
  sorts?: boolean;
  /** The block cannot override the shared keys. */
  pinsShared?: boolean;
  /** Whether the tool has use for a setting. Any other is left out and reported. */
  takes?(key: string, value: unknown): boolean;
  /** What is imported is for this tool only, since others could not use it as it is. */
  exclusive?: boolean;
  /** Shared keys that `import` copies into the block as well. */
  repeats?: readonly string[];
  /** `import` writes the block even when it is empty. */
  keepsEmptyBlock?: boolean;
}

/** How a prompt and its settings become the text of a file. */
interface Codec {
  render(prompt: Markdown): string;
  parse(text: string, file: string): Markdown;
}

export interface PromptFiles<T extends Item> extends FolderLayout<T>, PromptDialect {
  /** By default, Markdown with frontmatter. */
  codec?: Codec;
  /** The tool's frontmatter parser is not known to read values of several lines. */
  oneLine?: boolean;
  /** An item's settings, where they are more than its one block. */
  settings?(item: T): Data;
  /** The tool's own changes, on the way out and on the way in. */
  write?(prompt: Markdown, named: Named<T>, notes: Notes): Markdown;
  read?(prompt: Markdown, found: FoundFile): Parsed | undefined;
}

/** A data file that holds the prompt under one key. `write` puts it there, since its place varies. */
export function dataCodec(format: Format, bodyKey: string): Codec {
  return {
    render: ({ frontmatter }) => stringifyData(frontmatter, format, { fold: false }),
    parse: (text, file) => splitPrompt(parseData(text, format, file), bodyKey, file),
  };
}

export function splitPrompt(data: Data, bodyKey: string, file: string): Markdown {
  const body = data[bodyKey] ?? "";
  if (typeof body === "string") return { frontmatter: omit(data, [bodyKey]), body: body.trim() };
  throw new RulesyncError(`"${bodyKey}" must be text`, { file, hint: "Write it as one string" });
}

/** A tool's block in a source. */
export function blockOf(item: Item, key: string): Data {
  const block = item.frontmatter[key] ?? {};
  if (isData(block)) return withText(withoutNulls(block));
  throw new RulesyncError(`"${key}" must hold settings, not ${JSON.stringify(block)}`, {
    ...placeOf(item, key),
    hint: `Indent "key: value" lines below it`,
  });
}

/** Names, once, the settings that a tool has no place for. */
export function reportLeftOut<T extends Item>(
  items: readonly T[],
  keysOf: (item: T) => string[],
  notes: Notes,
): void {
  const losses = items.map((item) => ({ item, keys: keysOf(item) })).filter(({ keys }) => keys.length > 0);
  if (losses.length === 0) return;
  const keys = listed(unique(losses.flatMap(({ keys }) => keys)));
  notes.note(
    "dropped",
    `No place for ${keys}: left out of ${listed(losses.map(({ item }) => item.source), 3)}`,
  );
}

/** A source's frontmatter, from a tool's settings. `shared` are the keys that stand outside the block. */
export function toSource(
  at: Place,
  shared: readonly string[],
  dialect: PromptDialect,
  settings: Data,
): Frontmatter {
  const own = withText(withoutNulls(settings));
  const lifted = shared.filter((key) => !dialect.repeats?.includes(key));
  const block = moveFirst(omit(own, lifted), dialect.fields ?? []);
  return defined({
    targets: [dialect.exclusive ? at.id : "*"],
    ...pick(own, shared),
    [dialect.block ?? at.block]: dialect.keepsEmptyBlock ? block : nonEmpty(block),
  });
}

export function promptFiles<T extends Item>(
  at: Place,
  shared: readonly string[],
  files: PromptFiles<T>,
): ItemAdapter<T> {
  const { block = at.block, fields = [], oneLine, takes, write, read } = files;
  const codec: Codec = files.codec ?? {
    render: ({ frontmatter, body }) => renderMarkdown(frontmatter, body, { oneLine }),
    parse: parseMarkdown,
  };
  const pinned = files.pinsShared ? shared : [];
  const ownOf = (item: T): Data => files.settings?.(item) ?? blockOf(item, block);
  const settingsOf = (item: T): Data => {
    const own = ownOf(item);
    const all = { ...pick(item.frontmatter, shared), ...omit(own, pinned) };
    return moveFirst(all, files.sorts ? [...shared, ...fields] : shared);
  };
  const unused = (settings: Data): string[] =>
    takes ? Object.keys(settings).filter((key) => !takes(key, settings[key])) : [];
  const leftOut = (item: T): string[] => {
    const own = ownOf(item);
    const overruled = pinned.filter((key) => key in own && own[key] !== item.frontmatter[key]);
    // The file carries the name, and a description changes nothing that the tool does.
    const lost = takes ? unused(omit(settingsOf(item), ["name", "description"])) : [];
    return [...lost, ...overruled.map((key) => `${block}.${key}`)];
  };
  const adapter = markdownFiles<T>(at, {
    ...files,
    render(named, notes) {
      const settings = settingsOf(named.item);
      const prompt = { frontmatter: omit(settings, unused(settings)), body: named.item.body };
      return codec.render(write?.(prompt, named, notes) ?? prompt);
    },
    parse(found) {
      const raw = codec.parse(found.text, found.source);
      const prompt = read ? read(raw, found) : raw;
      return prompt && { ...prompt, frontmatter: toSource(at, shared, files, prompt.frontmatter) };
    },
  });
  return {
    ...adapter,
    fields,
    emit(items, notes) {
      reportLeftOut(items, leftOut, notes);
      return adapter.emit(items, notes);
    },
  };
}

/** A key with no value is not set. */
function withoutNulls(settings: Data): Data {
  return omit(settings, Object.keys(settings).filter((key) => (settings[key] ?? null) === null));
}

const TEXT_KEYS = ["description", "argument-hint"];

/** YAML reads `argument-hint: [id]` as a list, where the brackets were meant as text. */
function withText(settings: Data): Data {
  const lists = TEXT_KEYS.filter((key) => Array.isArray(settings[key]));
  return lists.reduce((data, key) => ({ ...data, [key]: asTyped(data[key]) }), settings);
}

function asTyped(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(asTyped).join(", ")}]`;
  if (!isData(value)) return String(value ?? "");
  return Object.entries(value).map(([key, inner]) => `${key}: ${asTyped(inner)}`).join(", ");
}
