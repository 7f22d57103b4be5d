import type { Data } from "../base/data.ts";
import { type Position, RulesyncError } from "../base/errors.ts";
import { childOf, foldName } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type { Notes } from "../features/adapter.ts";
import type { DocumentFeature, Item, ItemFeature } from "../features/feature.ts";
import { remember } from "../features/origins.ts";
import { type Slip, withoutCustomIds } from "../features/slips.ts";
import { refuseConflict } from "../formats/conflicts.ts";
import { parseData, positionOf } from "../formats/data.ts";
import { frontmatterPosition, type Markdown, parseMarkdown } from "../formats/markdown.ts";
import type { KeyPath } from "../formats/syntax.ts";
import { validate } from "../formats/validate.ts";
import { readText, type Tree, walk } from "../host/tree.ts";
import { documentSchema } from "../targets/facts.ts";
import { documentSlips, itemSlips } from "./source-slips.ts";

/** Holds what `install` brought. A source of the same name outside it wins. */
export const CURATED = ".curated";

/** Where an item stands in a source tree. */
export interface ItemFile {
  name: string;
  /** Its Markdown file. */
  path: string;
  /** Its folder, for a feature whose items are folders. */
  dir?: string;
}

/** A file or folder among the sources that looks like one, and that nothing reads. */
export interface Skipped {
  path: string;
  reason: string;
  hint: string;
}

interface Listing {
  items: ItemFile[];
  skipped: Skipped[];
}

/** The endings that prompts have in one tool or another. */
const PROMPT_ENDING = /\.(?:mdc|mdx|markdown|txt|toml)$/i;

/** What one folder holds, without reading it. */
export function surveyItems(tree: Tree, dir: string, feature: ItemFeature<Item>): Listing {
  return feature.folder
    ? listFolders(tree, dir, feature.folder.main)
    : listFiles(tree, dir, feature.otherEnding);
}

export function listItems(
  tree: Tree,
  dir: string,
  feature: ItemFeature<Item>,
  notes?: SlipNotes,
): ItemFile[] {
  const { items, skipped } = surveyItems(tree, dir, feature);
  for (const { path, reason, hint } of skipped) {
    notes?.note("notice", `${tree.label(path)}: ${reason}. ${hint}`);
  }
  return items;
}

function listFiles(tree: Tree, dir: string, otherEnding: string | undefined): Listing {
  const listing: Listing = { items: [], skipped: [] };
  const files = walk(tree, dir);
  let taken: Set<string> | undefined;
  for (const below of files) {
    const path = childOf(dir, below);
    const name = below.slice(0, below.lastIndexOf("."));
    if (/\.md$/i.test(below)) {
      listing.items.push({ name, path });
    } else if (PROMPT_ENDING.test(below)) {
      taken ??= new Set(files.map(foldName));
      if (taken.has(foldName(`${name}.md`))) {
        listing.skipped.push({
          path,
          reason: `Skipped, since ${name}.md has its name`,
          hint: "Keep one of them",
        });
      } else if (below === name + otherEnding) {
        listing.items.push({ name, path });
      } else {
        const hint = "Make it Markdown with that ending, or move it out of this folder";
        listing.skipped.push({ path, reason: "Skipped, since its name does not end in .md", hint });
      }
    }
  }
  return listing;
}

function listFolders(tree: Tree, dir: string, main: string): Listing {
  const listing: Listing = { items: [], skipped: [] };
  for (const { name, kind } of tree.list(dir).filter(({ name }) => name[0] !== ".")) {
    const path = childOf(dir, name);
    if (kind === "file") {
      const hint = `Move it to <name>/${main}`;
      const isPrompt = /\.md$/i.test(name) && !/^readme\./i.test(name);
      if (isPrompt) {
        listing.skipped.push({ path, reason: "Skipped, since it has no folder of its own", hint });
      }
      continue;
    }
    const entries = tree.list(path);
    const file = entries.find((entry) => entry.name === main) ??
      entries.find((entry) => entry.name.toLowerCase() === main.toLowerCase());
    if (file) {
      listing.items.push({ name, path: childOf(path, file.name), dir: path });
    } else if (entries.length > 0) {
      const hint = "Add that file directly in this folder";
      listing.skipped.push({ path, reason: `Skipped, since it has no ${main}`, hint });
    }
  }
  return listing;
}

type Locate = (path: KeyPath) => Position;

export function positionOfSlip({ line, path }: Slip, locate: Locate): Position {
  return line ? { line } : locate(path);
}

/** Hears of slips. The ids of the tools that the config declares are none. */
export interface SlipNotes extends Notes {
  customIds?: readonly string[];
}

function noteSlips(slips: readonly Slip[], file: string, locate: Locate, notes: SlipNotes): void {
  for (const slip of withoutCustomIds(slips, notes.customIds)) {
    notes.note("notice", `${file}:${positionOfSlip(slip, locate).line}: ${slip.reason}. ${slip.hint}`);
  }
}

/** Parses and checks one Markdown source. */
export function parseItem(
  text: string,
  source: string,
  feature: ItemFeature<Item>,
  { frontmatter: typed, body }: Markdown = parseMarkdown(text, source),
): Pick<Item, "frontmatter" | "body"> & { slips: Slip[] } {
  refuseConflict(text, source, { isMarkdown: true });
  // A key typed with no value is not set.
  for (const key in typed) if (typed[key] === null) delete typed[key];
  const authored = feature.restate?.(typed) ?? typed;
  const locate: Locate = (path) => frontmatterPosition(text, path);
  remember(authored, { file: source, locate });
  const checked = validate(feature.schema, authored, source, locate);
  const frontmatter: Item["frontmatter"] = Object.assign(authored, checked);
  return { frontmatter, body, slips: itemSlips(text, { frontmatter, body }, feature) };
}

export function readItem(
  tree: Tree,
  { name, path, dir }: ItemFile,
  feature: ItemFeature<Item>,
  notes: SlipNotes,
): Item {
  const source = tree.label(path);
  const text = readText(tree, path) ?? "";
  const { frontmatter, body, slips } = parseItem(text, source, feature);
  noteSlips(slips, source, (keys) => frontmatterPosition(text, keys), notes);
  return {
    name,
    source,
    frontmatter,
    body,
    files: dir ? feature.folder!.attachments(tree, dir, notes) : undefined,
  };
}

/** Parses and checks one single-file source, and gives its slips, the fatal ones too. */
export function reviewDocument(
  text: string,
  file: string,
  feature: DocumentFeature<Data>,
): { data: Data; slips: Slip[]; locate: Locate } {
  refuseConflict(text, file);
  const data = parseData(text, feature.format, file, { refuseReserved: true });
  const locate: Locate = (path) => positionOf(text, feature.format, path);
  remember(data, { file, locate });
  validate(documentSchema(feature), data, file, locate);
  return { data, locate, slips: documentSlips(data, feature) };
}

/** Parses and checks one single-file source. */
export function parseDocument(
  text: string,
  file: string,
  feature: DocumentFeature<Data>,
  notes?: SlipNotes,
): Data {
  const { data, slips, locate } = reviewDocument(text, file, feature);
  const fatal = slips.find(({ isFatal }) => isFatal);
  if (fatal) {
    const { reason, hint, path } = fatal;
    throw new RulesyncError(reason, { code: "VALIDATION_FAILED", file, hint, ...locate(path) });
  }
  if (notes) noteSlips(slips, file, locate, notes);
  return data;
}

/** Every problem in the sources at once, so that one bad file hides no other. */
export class SourceError extends RulesyncError {
  readonly problems: readonly RulesyncError[];
  readonly features: readonly FeatureName[];

  constructor(problems: readonly RulesyncError[], features: readonly FeatureName[]) {
    const shown = problems.slice(0, 20).map((problem) => problem.message);
    if (problems.length > shown.length) shown.push(`... and ${problems.length - shown.length} more`);
    super(shown.join("\n"), { code: "GENERATION_FAILED", details: { sourceLoadFailedFeatures: features } });
    this.problems = problems;
    this.features = features;
  }
}
