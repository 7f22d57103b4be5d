import { canonical, type Data } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { nameOf } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type { Notes, Settings } from "../features/adapter.ts";
import type { DocumentFeature, Item, ItemFeature } from "../features/feature.ts";
import { everyServer } from "../features/mcp/within.ts";
import { FEATURES } from "../features/mod.ts";
import { noteNames } from "../features/notes.ts";
import type { PackageScope } from "../features/package-scope.ts";
import { customIdsOf } from "./custom-tools.ts";
import { type LayerDocument, overlayAll, readDocuments } from "./layers/documents.ts";
import { findItems, type Found } from "./layers/item-files.ts";
import { type Layer, type LayerTree, packageOf } from "./layers/layer.ts";
import { namesApart, type Use } from "./layers/package-names.ts";
import { readItem, type SlipNotes, SourceError } from "./source-files.ts";
import { strayEntries } from "./source-strays.ts";

export { documentPath } from "./layers/documents.ts";

/** A feature's sources: its items, or its document, which may be absent. */
export type Source = Item[] | Data | undefined;

/** Gives each feature's sources, ready to emit. It throws a `SourceError` for a broken one. */
export type SourceOf = (feature: FeatureName) => Source;

export function prepare(name: FeatureName, source: Source, settings: Settings, notes: Notes): Source {
  const feature = FEATURES[name];
  if (!source || !feature.prepare) return source;
  return feature.kind === "items"
    ? feature.prepare(source as Item[], settings, notes)
    : feature.prepare(source as Data, notes);
}

/** Where a source file stands among the layers. */
export interface Standing {
  layer?: Layer;
  /** The files of the same name in earlier layers, which it replaces. */
  shadows: readonly string[];
  /** It is one person's, and must reach no file that Git tracks. */
  isPersonal: boolean;
  isRenamed?: boolean;
}

/** The source trees of one run, later ones laid over earlier ones. Each feature is read once, when asked for. */
export class SourceTrees {
  /** The real location of each source file and folder, so that no output lands on one. */
  readonly locations: Set<string> = new Set();
  /** The files that each single-file feature was read from. */
  readonly documents: Map<FeatureName, string[]> = new Map();
  /** For each source file in force that was read so far. */
  readonly standings: Map<string, Standing> = new Map();
  #trees: readonly LayerTree[];
  #settings: Settings;
  #notes: SlipNotes;
  #authored = new Map<FeatureName, Source | SourceError>();
  #prepared = new Map<FeatureName, Source>();
  #documents = new Map<FeatureName, LayerDocument[]>();
  #items = new Map<string, Item>();
  #partlyPersonal = new Set<FeatureName>();
  #serverNames?: (use: Use) => string;
  #team?: SourceTrees;
  #isTeam = false;

  constructor(trees: readonly LayerTree[], settings: Settings, warn: (message: string) => void) {
    this.#trees = trees;
    this.#settings = settings;
    this.#notes = { note: (_kind, message) => warn(message), customIds: customIdsOf(settings) };
  }

  /** As written, before defaults are filled in. A package's items still speak from its folder. */
  authored(name: FeatureName): Source {
    const source = this.#authored.getOrInsertComputed(name, () => this.#load(name));
    if (source instanceof SourceError) throw source;
    return source;
  }

  readonly get: SourceOf = (name) =>
    this.#prepared.getOrInsertComputed(
      name,
      () => prepare(name, this.#scoped(name), this.#settings, this.#notes),
    );

  /** The same sources without what is personal: what everyone's checkout has. */
  get team(): SourceTrees {
    if (!this.#team) {
      const trees = this.#trees.filter(({ layer }) => layer?.kind !== "personal");
      this.#team = new SourceTrees(trees, this.#settings, () => {});
      this.#team.#items = this.#items;
      this.#team.#isTeam = true;
    }
    return this.#team;
  }

  /** Whether any source that was read so far is personal. */
  get hasPersonal(): boolean {
    return this.#partlyPersonal.size > 0;
  }

  isPartlyPersonal(name: FeatureName): boolean {
    return this.#partlyPersonal.has(name);
  }

  /** Loads these features, and throws one error for all that are broken. */
  require(names: readonly FeatureName[]): void {
    this.#reportStrays();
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

  #reportStrays(): void {
    for (const tree of this.#trees.filter(({ layer }) => layer?.kind !== "installed")) {
      for (const { path, reason, hint } of strayEntries(tree)) {
        this.#notes.note("notice", `${tree.label(path)}: ${reason}. ${hint}`);
      }
    }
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
    const source = attempt(() => {
      if (feature.kind === "document") return this.#document(name, feature);
      for (const tree of this.#trees) this.locations.add(tree.real(name));
      const items = findItems(this.#trees, name, feature, this.#notes).flatMap((found) =>
        attempt(() => this.#item(found, feature)) ?? []
      );
      this.#reportShadowed(items);
      const shared = items.filter(({ source }) => !this.standings.get(source)!.isPersonal);
      if (shared.length < items.length) this.#partlyPersonal.add(name);
      return this.#isTeam ? shared : items;
    });
    return problems.length > 0 ? new SourceError(problems, [name]) : source;
  }

  #item({ tree, file, real, shadows, isRenamed }: Found, feature: ItemFeature<Item>): Item {
    this.locations.add(real);
    const source = tree.label(file.path);
    const item = this.#items.getOrInsertComputed(source, () => readItem(tree, file, feature, this.#notes));
    const isPersonal = tree.layer?.kind === "personal" || Boolean(feature.personal?.is(item));
    this.standings.set(source, { layer: tree.layer, shadows, isPersonal, isRenamed });
    return item;
  }

  /** An item that says `replaces` with its own name has declared it. */
  #reportShadowed(items: readonly Item[]): void {
    const hidden = items.filter(({ name, frontmatter }) => frontmatter.replaces !== name).flatMap((
      { source },
    ) => this.standings.get(source)!.shadows.map((shadowed) => `${shadowed} (by ${source})`));
    noteNames(this.#notes, "notice", "These sources are shadowed, so no tool gets them", hidden);
  }

  #documentsOf(name: FeatureName): LayerDocument[] {
    const feature = FEATURES[name] as DocumentFeature<Data>;
    return this.#documents.getOrInsertComputed(name, () => readDocuments(this.#trees, feature, this.#notes));
  }

  #document(name: FeatureName, feature: DocumentFeature<Data>): Data | undefined {
    const documents = this.#documentsOf(name).map(({ tree: { layer }, file, real, data }) => {
      this.locations.add(real);
      this.standings.set(file, { layer, shadows: [], isPersonal: layer?.kind === "personal" });
      if (layer?.kind === "personal") this.#partlyPersonal.add(name);
      const folder = packageOf(layer);
      return { layer, file, data: folder === undefined ? data : feature.within(data, this.scopeOf(folder)) };
    });
    this.documents.set(name, documents.map(({ file }) => file));
    return overlayAll(documents, feature, this.#notes);
  }

  /** With each package's items speaking from the project's root. */
  #scoped(name: FeatureName): Source {
    const [feature, source] = [FEATURES[name], this.authored(name)];
    if (feature.kind === "document") return source;
    return (source as Item[]).map((item) => {
      const { layer, isRenamed } = this.standings.get(item.source)!;
      const folder = packageOf(layer);
      if (folder === undefined) return item;
      const named = isRenamed && item.frontmatter.name !== undefined
        ? { ...item, frontmatter: { ...item.frontmatter, name: nameOf(item.name) } }
        : item;
      return feature.within?.(named, this.scopeOf(folder)) ?? named;
    });
  }

  scopeOf(folder: string): PackageScope {
    const serverName = (name: string): string => {
      this.#serverNames ??= namesApart(this.#serverUses());
      return this.#serverNames({ name, folder });
    };
    return { folder, serverName };
  }

  #serverUses(): Use[] {
    const shared = this.#documentsOf("mcp").filter(({ tree }) => tree.layer?.kind !== "personal");
    return shared.flatMap(({ tree, data }) => {
      const folder = packageOf(tree.layer);
      return everyServer(data, folder).map(([name, forms]) => ({ name, folder, meaning: canonical(forms) }));
    });
  }
}
