import type { Data } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { childOf, foldName, resolve } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type { Notes, Settings } from "../features/adapter.ts";
import type { DocumentFeature, Item, ItemFeature } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import { readText, type Tree } from "../host/tree.ts";
import { CURATED, type ItemFile, listItems, parseDocument, readItem, SourceError } from "./source-files.ts";

/** A feature's sources: its items, or its document, which may be absent. */
export type Source = Item[] | Data | undefined;

/** Gives each feature's sources, ready to emit. It throws a `SourceError` for a broken one. */
export type SourceOf = (feature: FeatureName) => Source;

/** The file that holds a single-file feature in a source tree, if any does. */
export function documentPath(tree: Tree, feature: DocumentFeature<Data>): string | undefined {
  return feature.files
    .map((name) => name.startsWith("../") ? resolve(tree.root, name) : name)
    .find((path) => tree.kind(path) !== undefined);
}

export function prepare(name: FeatureName, source: Source, settings: Settings, notes: Notes): Source {
  const feature = FEATURES[name];
  if (!source || !feature.prepare) return source;
  return feature.kind === "items"
    ? feature.prepare(source as Item[], settings, notes)
    : feature.prepare(source as Data, notes);
}

/** The source trees of one run, later ones laid over earlier ones. Each feature is read once, when asked for. */
export class SourceTrees {
  /** The real location of each source file and folder, so that no output lands on one. */
  readonly locations: Set<string> = new Set();
  /** The files that each single-file feature was read from. */
  readonly documents: Map<FeatureName, string[]> = new Map();
  #trees: readonly Tree[];
  #settings: Settings;
  #notes: Notes;
  #authored = new Map<FeatureName, Source | SourceError>();
  #prepared = new Map<FeatureName, Source>();

  constructor(trees: readonly Tree[], settings: Settings, warn: (message: string) => void) {
    this.#trees = trees;
    this.#settings = settings;
    this.#notes = { note: (_kind, message) => warn(message) };
  }

  /** As written, before defaults are filled in. */
  authored(name: FeatureName): Source {
    if (!this.#authored.has(name)) this.#authored.set(name, this.#load(name));
    const source = this.#authored.get(name);
    if (source instanceof SourceError) throw source;
    return source;
  }

  readonly get: SourceOf = (name) => {
    if (!this.#prepared.has(name)) {
      this.#prepared.set(name, prepare(name, this.authored(name), this.#settings, this.#notes));
    }
    return this.#prepared.get(name);
  };

  /** Loads these features, and throws one error for all that are broken. */
  require(names: readonly FeatureName[]): void {
    const failures: SourceError[] = [];
    for (const name of names) {
      try {
        this.get(name);
      } catch (error) {
        if (!(error instanceof RulesyncError)) throw error;
        failures.push(error instanceof SourceError ? error : new SourceError([error], [name]));
      }
    }
    if (failures.length === 0) return;
    throw new SourceError(
      failures.flatMap(({ problems }) => problems),
      failures.flatMap(({ features }) => features),
    );
  }

  #load(name: FeatureName): Source | SourceError {
    const problems: RulesyncError[] = [];
    const attempt = <T>(read: () => T): T | undefined => {
      try {
        return read();
      } catch (error) {
        if (!(error instanceof RulesyncError)) throw error;
        problems.push(error);
      }
    };
    const feature = FEATURES[name];
    const source = attempt(() =>
      feature.kind === "document"
        ? this.#document(name, feature)
        : this.#itemFiles(name, feature).flatMap(([tree, file]) =>
          attempt(() => readItem(tree, file, feature, this.#notes)) ?? []
        )
    );
    return problems.length > 0 ? new SourceError(problems, [name]) : source;
  }

  #itemFiles(name: FeatureName, feature: ItemFeature<Item>): [Tree, ItemFile][] {
    const found = new Map<string, [Tree, ItemFile]>();
    for (const tree of this.#trees) {
      this.locations.add(tree.real(name));
      const taken = new Set<string>();
      for (const dir of [name, childOf(name, CURATED)]) {
        for (const file of listItems(tree, dir, feature, this.#notes)) {
          const key = foldName(file.name);
          const [otherTree, other] = found.get(key) ?? [];
          if (other && (other.name !== file.name || (taken.has(key) && dir === name))) {
            const both = `${tree.label(file.path)} and ${otherTree!.label(other.path)}`;
            if (taken.has(key) && dir === name) {
              throw new RulesyncError(`${both} are one name on macOS and Windows`, {
                hint: "Rename one of them",
              });
            }
            this.#notes.note("notice", `${both} differ only in case, so only one is used`);
          }
          if (!taken.has(key)) found.set(key, [tree, file]);
          taken.add(key);
        }
      }
    }
    // Two names for one file are one source, under its own name rather than a link's.
    const byPlace = new Map<string, [Tree, ItemFile]>();
    for (const entry of found.values()) {
      const [tree, { path, dir = path }] = entry;
      const real = tree.real(dir);
      this.locations.add(real);
      if (!byPlace.has(real) || real.endsWith(dir.slice(name.length))) byPlace.set(real, entry);
    }
    return [...byPlace.values()];
  }

  #document(name: FeatureName, feature: DocumentFeature<Data>): Data | undefined {
    let merged: Data | undefined;
    const files: string[] = [];
    for (const tree of this.#trees) {
      const path = documentPath(tree, feature);
      if (path === undefined) continue;
      this.locations.add(tree.real(path));
      files.push(tree.label(path));
      const data = parseDocument(readText(tree, path)!, tree.label(path), feature);
      merged = merged && feature.overlay ? feature.overlay(merged, data) : data;
    }
    if (files.length > 1 && !feature.overlay) {
      this.#notes.note("notice", `${files.at(-1)} replaces ${files.slice(0, -1).join(", ")} as a whole`);
    }
    this.documents.set(name, files);
    return merged;
  }
}
