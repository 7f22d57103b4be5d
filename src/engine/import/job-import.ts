// One feature of one tool: reads its files as they are, were and would be, and merges the difference.
import { type Data, sameData } from "../../base/data.ts";
import type { RulesyncError } from "../../base/errors.ts";
import { resolve } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { FeatureName } from "../../config/features.ts";
import type { Notes } from "../../features/adapter.ts";
import { isFor } from "../../features/audience.ts";
import type { DocumentFeature, Item, ItemFeature } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { noteNames, SILENT } from "../../features/notes.ts";
import { findReferences } from "../../formats/markdown-links.ts";
import type { MemoryFile, Tree } from "../../host/tree.ts";
import { bind, type Binding, blockKeyOf } from "../emit.ts";
import { render } from "../render.ts";
import { select } from "../select.ts";
import type { Source } from "../sources.ts";
import type { Section } from "../state/base.ts";
import { namesSetting } from "../unconverted.ts";
import { Baseline, type Evidence, treeLike } from "./baseline.ts";
import { hasEntries, ingest, type Ingested } from "./ingest.ts";
import { onlyFor } from "./items.ts";
import { type FileHistory, mergeItems } from "./merge-items.ts";
import type { SourceEditor } from "./source-editor.ts";

export interface JobOptions {
  /** May change the items before they are merged. */
  adjust?(items: Item[]): Item[];
  /** Leaves out the files that `generate` does not write. */
  onlyOutputs?: boolean;
  /** Whether a file, by its absolute path, belongs to another output root. */
  isForeign(path: string): boolean;
}

export interface JobResult {
  /** The items or documents found. */
  count: number;
  problems: RulesyncError[];
  /** Steps that make the files, as they are, the base of the next import: for those that had one, and the rest. */
  edited: (() => void)[];
  adopted: (() => void)[];
}

export class JobImport {
  readonly #evidence: Evidence;
  readonly #editor: SourceEditor;
  readonly #binding: Binding;
  readonly #options: JobOptions;
  readonly #baseline: Baseline;
  readonly #notes: Notes;
  /** The feature that wrote each of the tool's whole files, by its label. */
  readonly #writers: Map<string, FeatureName>;
  /** By the label of the tool's file. */
  #sections = new Map<string, Section[]>();

  constructor(evidence: Evidence, editor: SourceEditor, binding: Binding, options: JobOptions) {
    const { job: { target }, at: { tree } } = binding;
    this.#evidence = evidence;
    this.#editor = editor;
    this.#binding = binding;
    this.#options = options;
    this.#baseline = new Baseline(evidence, binding);
    this.#notes = { note: (_kind, message) => evidence.stage.context.warn(`${target.id}: ${message}`) };
    const accounts = evidence.accounts.filter((account) => account.target === target.id);
    this.#writers = new Map(
      accounts.flatMap(({ files, feature }) => Object.keys(files).map((path) => [tree.label(path), feature])),
    );
  }

  run(): JobResult {
    const baseline = this.#baseline;
    const feature = FEATURES[this.#binding.job.feature];
    const remarks: Parameters<Notes["note"]>[] = [];
    const { source, problems } = this.#read(baseline.tree, { note: (...remark) => remarks.push(remark) });
    const paths = baseline.paths.filter((path) => this.#isWanted(path));
    const differing = paths.filter((path) => baseline.differs(path));
    const unread = problems.length === 0 ? baseline.unreadEdits() : [];
    if (unread.length > 0) {
      this.#notes.note(
        "notice",
        `The edits to ${listed(unread)} cannot be read back. Make them in the sources`,
      );
    }
    const count = Array.isArray(source) ? this.#ownItems(source).length : Number(source !== undefined);
    const result: JobResult = { count, problems, edited: [], adopted: [] };
    const hasNews = differing.length > 0 && !this.#saysWhatItDid(source);
    // Whoever names a tool is told what is left out of its files, even if nothing else is new.
    if (hasNews || !this.#options.onlyOutputs) { for (const remark of remarks) this.#notes.note(...remark); }
    if (!hasNews) return result;

    baseline.consultGit();
    if (feature.kind === "items") this.#mergeItems(feature, source as Item[] ?? []);
    else if (!this.#mergeDocument(feature, source as Data | undefined, problems)) return result;

    const unreadable = new Set(problems.map(({ options }) => options.file));
    for (const path of differing.filter((path) => !unreadable.has(baseline.tree.label(path)))) {
      const step = baseline.settle(path, this.#sectionsOf(path));
      (baseline.baseOf(path) ? result.edited : result.adopted).push(step);
    }
    return result;
  }

  #isWanted(path: string): boolean {
    const { isForeign, onlyOutputs } = this.#options;
    if (isForeign(path)) return false;
    const feature = FEATURES[this.#binding.job.feature];
    // A new attachment is an edit of its skill.
    return !onlyOutputs || this.#baseline.isOutput(path) || this.#isInOutputFolder(feature, path);
  }

  #isInOutputFolder(feature: typeof FEATURES[FeatureName], path: string): boolean {
    if (feature.kind !== "items" || !feature.folder) return false;
    const steps = path.split("/");
    return steps.some((_, depth) => {
      const main = [...steps.slice(0, depth), feature.folder!.main].join("/");
      return main.startsWith(`${this.#baseline.tree.root}/`) && this.#baseline.isOutput(main);
    });
  }

  /** Settings files differ from their base by all that is not ours, which may be no concern of this feature. */
  #saysWhatItDid(now: Source): boolean {
    return !Array.isArray(now) && sameData(now, this.#readFiles(this.#baseline.baseFiles()));
  }

  /** The file's new sections, and those of its other items. */
  #sectionsOf(path: string): Section[] {
    const { tree } = this.#baseline;
    const known = this.#baseline.baseOf(path)?.sections ?? this.#baseline.variantsOf(path)[0]?.sections ?? [];
    return this.#sections.get(tree.label(path)) ?? [...known];
  }

  /** What a tree says, in the terms of the sources if we generated it and the adapter can tell more. */
  #read(tree: Tree, notes: Notes): Ingested {
    const { job } = this.#binding;
    const binding = bind({ ...this.#evidence.stage, treeAt: () => tree }, job);
    if (!binding) return { source: undefined, problems: [] };
    const read = ingest(binding, notes, (source) => this.#writers.get(source));
    const isGenerated = this.#evidence.accounts.some(({ target, feature }) =>
      target === job.target.id && feature === job.feature
    );
    if (!read.source || !binding.adapter.trace || !(isGenerated || binding.adapter.tracesAll)) return read;
    const authored = select(binding, this.#editor.sources.get(job.feature), SILENT);
    return authored
      ? { ...read, source: binding.adapter.trace(read.source as never, authored as never) }
      : read;
  }

  #readFiles(files: Record<string, MemoryFile>): Source {
    return this.#read(treeLike(this.#binding.at.tree, files), SILENT).source;
  }

  #readFresh(): Source {
    return this.#readFiles(Object.fromEntries(this.#baseline.fresh.map((file) => [file.path, file])));
  }

  /** False when the files stay to be imported. */
  #mergeDocument(
    feature: DocumentFeature<Data>,
    found: Data | undefined,
    problems: readonly unknown[],
  ): boolean {
    const { job } = this.#binding;
    const sanitized = (data: Source, notes = SILENT): Data | undefined =>
      data && (feature.sanitize?.(data as Data, notes) ?? data as Data);
    const baseFiles = this.#baseline.baseFiles();
    const hasBase = Object.keys(baseFiles).length > 0;
    // All that an unreadable file holds would pass for removed.
    if (hasBase && problems.length > 0) return false;
    const base = hasBase ? sanitized(this.#readFiles(baseFiles)) ?? {} : undefined;
    const imported = sanitized(found, this.#notes) ?? (base && {});
    const expected = sanitized(this.#readFresh());
    if (!imported || sameData(imported, base)) return true;

    const source = this.#editor.sources.authored(job.feature) as Data | undefined;
    const privateServerKeys = this.#binding.at.privateServerKeys();
    const merge = { base, imported, expected, block: blockKeyOf(this.#binding), privateServerKeys };
    // With no source, whatever the base holds was removed with it, or is another feature's.
    const merged = source || (base && Object.keys(base).length > 0)
      ? feature.merge({ ...merge, source: source ?? {} }, this.#notes)
      : imported;
    if (source ? !sameData(merged, source) : hasEntries(merged)) {
      this.#editor.writeDocument(job.feature, merged);
    }
    return true;
  }

  #ownItems(items: readonly Item[]): Item[] {
    return items.filter(({ source }) => this.#isWanted(this.#pathOf(source)));
  }

  #pathOf(label: string): string {
    return resolve(this.#evidence.stage.context.cwd, label);
  }

  #mergeItems(feature: ItemFeature<Item>, found: readonly Item[]): void {
    const { job, adapter, at: { tree } } = this.#binding;
    const { adjust = (items) => items } = this.#options;
    const personal = adapter.claims.filter(({ personal }) => personal).map(({ path }) => tree.label(path));
    const isPersonal = ({ source }: Item): boolean =>
      personal.includes(source) || /\.local\.\w+$/.test(source);
    // A wider target would put one person's text into other tools' committed files.
    const scoped = (items: Source = []): Item[] =>
      adjust(this.#withSourcesLinks(items as Item[])).map((item) =>
        isPersonal(item) ? onlyFor(item, job.target.id) : item
      );
    const block = blockKeyOf(this.#binding);
    const { revisions, sections } = mergeItems({
      feature,
      existing: this.#editor.sources.authored(job.feature) as Item[],
      imported: scoped(this.#ownItems(found)),
      base: scoped(this.#readFiles(this.#baseline.baseFiles())),
      expected: scoped(this.#readFresh()),
      historyOf: (item) => this.#historyOf(this.#pathOf(item.source)),
      readBack: (item) => this.#readBack(item),
      sourceFor: (item) => this.#editor.sourceFor(job.feature, item),
      moved: (text, from, to) => this.#evidence.stage.links?.between(text, from, to) ?? text,
      id: job.target.id,
      block,
    }, this.#notes);
    this.#sections = sections;
    for (const revision of revisions) {
      this.#editor.writeItem(job.feature, revision, isPersonal(revision.item));
    }
    const shared = revisions.flatMap(({ item, replaces }) => !replaces && isFor(item, "*") ? item : []);
    noteNames(
      this.#notes,
      "widened",
      `Other tools get these ${job.feature} without their limit on tools, until you list their "tools"`,
      namesSetting(shared, block, feature.limits ?? []),
    );
  }

  /** In a file of several sources the links lead from the first. One that a source spells as the file does stays. */
  #withSourcesLinks(items: Item[]): Item[] {
    const { feature } = this.#binding.job;
    const sectionsOf = ({ source }: Item): readonly Section[] => {
      const path = this.#pathOf(source);
      return this.#baseline.baseOf(path)?.sections ?? this.#baseline.variantsOf(path)[0]?.sections ?? [];
    };
    const sourceFor = (item: Item): string =>
      sectionsOf(item)[0]?.source ?? this.#editor.sourceFor(feature, item);
    const isAuthored = (item: Item, typed: string): boolean =>
      sectionsOf(item).some(({ body }) =>
        findReferences(body).some(({ start, end }) => body.slice(start, end) === typed)
      );
    return this.#evidence.stage.links?.reversed(items, feature, sourceFor, isAuthored) ?? items;
  }

  #historyOf(path: string): FileHistory {
    const variants = this.#baseline.variantsOf(path);
    return {
      sections: this.#baseline.baseOf(path)?.sections ?? [],
      sources: [...new Set(variants.flatMap(({ sections }) => sections.map(({ source }) => source)))],
      readers: variants.map(({ id }) => id),
    };
  }

  #readBack(item: Item): Item | undefined {
    const emission = this.#evidence.fresh.emit(this.#binding);
    const files = render({ adapter: emission.adapter, artifacts: emission.again([item]) });
    return (this.#readFiles(files) as Item[] | undefined)?.[0];
  }
}
