import type { Data } from "../../base/data.ts";
import { type Position, RulesyncError } from "../../base/errors.ts";
import { childOf, foldName } from "../../base/paths.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import type { LayerTree } from "../../engine/layers/layer.ts";
import {
  CURATED,
  type ItemFile,
  parseItem,
  positionOfSlip,
  reviewDocument,
  type Skipped,
  surveyItems,
} from "../../engine/source-files.ts";
import { strayEntries } from "../../engine/source-strays.ts";
import { documentPath, SourceTrees } from "../../engine/sources.ts";
import type { DocumentFeature, Item, ItemFeature } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { SILENT } from "../../features/notes.ts";
import { type Slip, withoutCustomIds } from "../../features/slips.ts";
import { frontmatterPosition } from "../../formats/markdown.ts";
import type { KeyPath } from "../../formats/syntax.ts";
import { readText, type Tree } from "../../host/tree.ts";
import { type Diagnostic, diagnosticOf, sourceWarning } from "./diagnostic.ts";

/** One source that could be read. */
export interface SourceFile {
  feature: FeatureName;
  tree: LayerTree;
  /** In its tree. */
  path: string;
  /** As messages show it. */
  file: string;
  text: string;
  /** Its frontmatter, or the whole of a document. */
  data: Data;
  locate(path: KeyPath): Position;
  item?: Item;
  /** `install` brought it, so it cannot be edited here. */
  isInstalled?: boolean;
}

const ERROR_CODES: Record<string, string> = {
  VALIDATION_FAILED: "source/invalid-value",
  MERGE_CONFLICT: "source/merge-conflict",
};

/** Other sources name these by what their frontmatter says. */
const REFERRED_TO: readonly FeatureName[] = ["skills", "subagents"];

export function slipIn({ file, locate }: SourceFile, slip: Slip): Diagnostic {
  const warning = sourceWarning(file, positionOfSlip(slip, locate), slip);
  return slip.isFatal ? { ...warning, severity: "error" } : warning;
}

/** Reads every source as `generate` would, one at a time, so that a broken one hides no other. */
export class Sources {
  readonly files: SourceFile[] = [];
  /** What `generate` would refuse or warn about. */
  readonly diagnostics: Diagnostic[] = [];
  /** The names of each feature's items, whether or not they could be read. */
  readonly names: Map<FeatureName, string[]> = new Map();
  /** The features with a source that could not be read. */
  readonly broken: Set<FeatureName> = new Set();

  readonly #customIds: readonly string[];
  readonly #only?: readonly string[];

  /** With `only`, other files are read just where a check of these may refer to them. */
  constructor(trees: readonly LayerTree[], customIds: readonly string[], only?: readonly string[]) {
    this.#customIds = customIds;
    this.#only = only;
    for (const tree of trees) {
      for (const name of FEATURE_NAMES) {
        this.#guard(name, tree.label(name), () => this.#readFeature(tree, name));
      }
      this.#guard("rules", tree.label(""), () => this.#skip(tree, strayEntries(tree)));
    }
  }

  of(feature: FeatureName): SourceFile[] {
    return this.files.filter((source) => source.feature === feature);
  }

  #guard(feature: FeatureName, file: string, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof RulesyncError)) throw error;
      this.broken.add(feature);
      const code = ERROR_CODES[error.options.code ?? ""] ?? "source/parse-error";
      this.diagnostics.push(diagnosticOf(error, code, file));
    }
  }

  #skip(tree: Tree, skipped: readonly Skipped[]): void {
    for (const { path, ...why } of skipped) {
      this.diagnostics.push(sourceWarning(tree.label(path), { line: 1 }, { code: "skipped-file", ...why }));
    }
  }

  #add(source: SourceFile, slips: readonly Slip[]): void {
    this.files.push(source);
    if (source.isInstalled) return;
    for (const slip of withoutCustomIds(slips, this.#customIds)) this.diagnostics.push(slipIn(source, slip));
  }

  #readFeature(tree: Tree, name: FeatureName): void {
    const feature = FEATURES[name];
    if (feature.kind === "document") return this.#readDocument(tree, name, feature);
    const isNeeded = (path: string): boolean =>
      !this.#only || REFERRED_TO.includes(name) || this.#only.includes(tree.label(path));
    const own = surveyItems(tree, name, feature);
    const installed = surveyItems(tree, childOf(name, CURATED), feature).items;
    this.#skip(tree, own.skipped);
    for (const found of [...installed, ...own.items]) {
      this.names.getOrInsert(name, []).push(found.name);
      if (!isNeeded(found.path)) continue;
      this.#guard(name, tree.label(found.path), () => this.#readItem(tree, name, feature, found));
    }
    const hasTwins = new Set(own.items.map((item) => foldName(item.name))).size < own.items.length;
    if (hasTwins) this.#load(tree, name);
  }

  /** What is wrong only of the whole, such as two names that differ by case, shows when it is loaded. */
  #load(tree: Tree, name: FeatureName): void {
    if (!this.broken.has(name)) new SourceTrees([tree], {}, () => {}).require([name]);
  }

  #readItem(tree: LayerTree, name: FeatureName, feature: ItemFeature<Item>, found: ItemFile): void {
    const { path, dir } = found;
    const file = tree.label(path);
    const text = readText(tree, path) ?? "";
    const { frontmatter, body, slips } = parseItem(text, file, feature);
    const files = dir ? feature.folder!.attachments(tree, dir, SILENT) : undefined;
    this.#add({
      feature: name,
      tree,
      path,
      file,
      text,
      data: frontmatter,
      locate: (keys) => frontmatterPosition(text, keys),
      item: { name: found.name, source: file, frontmatter, body, files },
      isInstalled: tree.layer?.kind === "installed" || path.startsWith(`${name}/${CURATED}/`),
    }, slips);
  }

  #readDocument(tree: LayerTree, name: FeatureName, feature: DocumentFeature<Data>): void {
    const path = documentPath(tree, feature);
    if (path === undefined) return;
    const file = tree.label(path);
    this.#guard(name, file, () => {
      const text = readText(tree, path)!;
      const { data, slips, locate } = reviewDocument(text, file, feature);
      const isInstalled = tree.layer?.kind === "installed";
      this.#add({ feature: name, tree, path, file, text, data, locate, isInstalled }, slips);
      feature.prepare?.(data, SILENT);
    });
  }
}
