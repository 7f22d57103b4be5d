import { asData, type Data, isData, mapValues, omit, sameData, unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, isWithin } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import type { Notes } from "../../features/adapter.ts";
import type { DocumentFeature, Item, ItemFeature } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { noteNames, SILENT } from "../../features/notes.ts";
import { bind, type Binding, blockKeyOf, select, type Stage } from "../emit.ts";
import type { Plan } from "../plan/plan.ts";
import type { Job, Project } from "../project.ts";
import { type Source, SourceTrees } from "../sources.ts";
import { bindAll, stageOf } from "../stage.ts";
import type { Edit } from "../state/edits.ts";
import { isConversion, matches, type Output, readRecord, rootOf } from "../state/record.ts";
import { namesSetting } from "../unconverted.ts";
import { type Baseline, baselineOf } from "./baseline.ts";
import { ingest } from "./ingest.ts";
import { isFor, mergeItems } from "./merge-items.ts";
import { rebased, Seen } from "./seen.ts";
import { SourceEditor } from "./source-editor.ts";

/** Merges tools' files into the sources, in memory, one feature of one tool at a time. */
export class Importer {
  /** The items or documents found, by feature. */
  readonly counts: Partial<Record<FeatureName, number>> = {};
  /** The tools' files that could not be read. */
  readonly problems: RulesyncError[] = [];
  readonly #project: Project;
  readonly #stage: Stage;
  readonly #editor: SourceEditor;
  readonly #outputs: readonly Output[];
  readonly #seen: Seen;
  #sources: SourceTrees;

  /** New sources go to `.rulesync/` in `holder`, unless the config keeps the project's sources under another name. */
  constructor(project: Project, holder: string = project.context.cwd) {
    const { disk, context, inputRoots, global } = project;
    const standard = childOf(holder, SOURCE_DIR);
    const roots = holder === context.cwd ? inputRoots : [];
    const home = roots.includes(standard)
      ? standard
      : roots.find((root) => isWithin(holder, root)) ?? standard;
    this.#project = project;
    this.#stage = stageOf(project);
    this.#editor = new SourceEditor(disk, roots.includes(home) ? roots : [...roots, home], home);
    this.#sources = this.#readSources();
    this.#seen = new Seen(disk);
    this.#outputs = readRecord(disk).outputs.filter((output) =>
      output.global === global && !isConversion(output.origin)
    );
  }

  get edits(): Edit[] {
    return this.#editor.edits;
  }

  get state(): Plan["state"] {
    return this.#seen.state;
  }

  #readSources(): SourceTrees {
    return new SourceTrees(this.#editor.trees(), this.#project.config, () => {});
  }

  #accountsIn(root: string): Output[] {
    return this.#outputs.filter((output) => rootOf(output, this.#project.context.cwd) === root);
  }

  #baselineOf(binding: Binding): Baseline {
    const accounts = this.#accountsIn(binding.job.root);
    const baseline = baselineOf(this.#stage, binding, this.#sources.get, accounts, this.#project.configured);
    return { ...baseline, expected: this.#traced(binding, baseline.expected) };
  }

  /** A shared file that was edited since its last import is compared with that import, as it stands. */
  #unlessEditedAgain(binding: Binding, baseline: Baseline): Baseline {
    const { job, at: { tree } } = binding;
    const feature = FEATURES[job.feature];
    if (feature.kind !== "document" || !baseline.isRefreshed) return baseline;
    this.#seen.check(job, this.#sources.authored(job.feature));
    const [seen] = this.#seen.itemsOf(job);
    const now = seen && this.#traced(binding, ingest(binding, SILENT).source) as Data | undefined;
    const isEdited = now && !sameData(sanitized(feature, now, SILENT), seen.frontmatter);
    return isEdited ? { ...baseline, tree, isRefreshed: false } : baseline;
  }

  /** What was read, in the terms of the sources, if we generated it and the adapter can tell more. */
  #traced(binding: Binding, read: Source): Source {
    const { job: { root, target, feature }, adapter } = binding;
    const isGenerated = this.#accountsIn(root).some((output) =>
      output.target === target.id && output.feature === feature
    );
    if (!read || !adapter.trace || !isGenerated) return read;
    const authored = select(binding, this.#sources.get(feature), SILENT);
    return authored ? adapter.trace(read as never, authored as never) : read;
  }

  /** `adjust` may change the items before they are merged. */
  add(job: Job, adjust: (items: Item[]) => Item[] = (items) => items): void {
    const { context } = this.#project;
    const found = bind(this.#stage, job);
    if (!found) return;
    const baseline = this.#unlessEditedAgain(found, this.#baselineOf(found));
    const binding = bind({ ...this.#stage, treeAt: () => baseline.tree }, job)!;
    const notes: Notes = { note: (_kind, message) => context.warn(`${job.target.id}: ${message}`) };
    const { source: read, problems } = ingest(binding, notes, baseline.writerOf);
    const source = this.#traced(binding, read);
    this.problems.push(...problems);
    const feature = FEATURES[job.feature];
    const step = { block: blockKeyOf(binding), binding, baseline, notes };
    let changes = false;
    if (source) {
      this.#seen.check(job, this.#sources.authored(job.feature));
      const items = Array.isArray(source) ? adjust(this.#inRoot(job, source)) : [];
      this.counts[job.feature] = (this.counts[job.feature] ?? 0) + (Array.isArray(source) ? items.length : 1);
      changes = feature.kind === "document"
        ? this.#addDocument(feature, source as Data, step)
        : this.#addItems(feature, items, step);
    }
    if (!changes && problems.length === 0 && baseline.edited.length > 0) {
      notes.note(
        "notice",
        `The edits to ${listed(baseline.edited)} cannot be read back. Make them in the sources`,
      );
    }
  }

  /** A nested file in another output root is that root's own. */
  #inRoot({ root }: Job, items: Item[]): Item[] {
    const { context: { cwd }, configured } = this.#project;
    const roots = unique([
      ...configured.map((job) => job.root),
      ...this.#outputs.map((output) => rootOf(output, cwd)),
    ]);
    const inner = roots.filter((other) => other !== root && isWithin(root, other));
    return items.filter(({ source }) => !inner.some((other) => isWithin(other, childOf(cwd, source))));
  }

  /** Gives whether a source changes. */
  #addDocument(
    feature: DocumentFeature<Data>,
    found: Data,
    { binding: { job }, baseline, block, notes }: Step,
  ): boolean {
    const imported = sanitized(feature, found, notes);
    const [seen] = baseline.isCurrent || baseline.isRefreshed ? [] : this.#seen.itemsOf(job);
    const expected = seen?.frontmatter ??
      (baseline.expected && sanitized(feature, baseline.expected as Data, SILENT));
    const edited = baseline.isCurrent || seen !== undefined;
    const changes = this.#editor.editDocument(feature, (existing) => {
      if (!existing) {
        // Another feature may have generated all of it, where denied reads double as an ignore list.
        const isGenerated = this.#accountsIn(job.root).some(({ target }) => target === job.target.id);
        return isGenerated && sameData(imported, expected) ? undefined : imported;
      }
      const whole = this.#sources.authored(job.feature) as Data;
      const merged = feature.merge({ source: whole, imported, expected, edited, block }, notes);
      return sameData(merged, whole) ? undefined : withoutInherited(merged, whole, existing);
    });
    if (changes) this.#moveOn(job, imported);
    return changes;
  }

  /** Gives whether a source changes. */
  #addItems(feature: ItemFeature<Item>, found: Item[], { binding, baseline, block, notes }: Step): boolean {
    const { job, adapter, at: { tree } } = binding;
    const personal = adapter.claims.filter(({ personal }) => personal).map(({ path }) => tree.label(path));
    const isPersonal = ({ source }: Item): boolean =>
      personal.includes(source) || /\.local\.\w+$/.test(source);
    // A wider target would put one person's text into other tools' committed files.
    const imported = found.map((item) => isPersonal(item) ? onlyFor(item, job.target.id) : item);
    const { expected, provenance } = rebased(baseline, this.#seen.itemsOf(job));
    const revisions = mergeItems({
      feature,
      existing: this.#sources.authored(job.feature) as Item[],
      imported,
      expected,
      provenanceOf: (item) => provenance.get(item.source),
      id: job.target.id,
      block,
    }, notes);
    for (const revision of revisions) {
      this.#editor.writeItem(job.feature, feature, revision, isPersonal(revision.item));
    }
    const shared = revisions.flatMap(({ item, replaces }) => !replaces && isFor(item, "*") ? item : []);
    noteNames(
      notes,
      "widened",
      `Other tools get these ${job.feature} without their limit on tools, until you add a block for each`,
      namesSetting(shared, block, feature.limits ?? []),
    );
    if (revisions.length > 0) this.#moveOn(job, imported);
    return revisions.length > 0;
  }

  /** Takes up the edited sources, having noted what each tool's files were made from. */
  #moveOn(job: Job, imported: Source): void {
    const peers = this.#project.configured.filter(({ feature }) => feature === job.feature);
    for (const binding of bindAll(this.#stage, peers)) {
      try {
        this.#noteOrigin(binding);
      } catch (error) {
        // Another tool's broken file is a matter for that tool's import.
        if (!(error instanceof RulesyncError)) throw error;
      }
    }
    this.#seen.note(job, imported);
    this.#sources = this.#readSources();
    this.#seen.follow(job, this.#sources.authored(job.feature));
  }

  #noteOrigin(binding: Binding): void {
    const { job, at: { tree } } = binding;
    const feature = FEATURES[job.feature];
    const account = this.#accountsIn(job.root).find((output) =>
      output.feature === job.feature && output.target === job.target.id
    );
    if (!account) return;
    if (feature.kind === "document") {
      const { expected, isCurrent } = this.#baselineOf(binding);
      if (isCurrent && expected) this.#seen.note(job, sanitized(feature, expected as Data, SILENT));
      return;
    }
    // Items are many, so only the tools with an edited file are looked at.
    const isEdited = (path: string): boolean =>
      tree.kind(path) === "file" && !matches([account.files[path]], tree.bytes(path)!);
    const paths = Map.groupBy(Object.keys(account.files), isEdited);
    this.#seen.forget(job, paths.get(false)?.map(tree.label) ?? []);
    if (!paths.has(true)) return;
    const { expected = [], edited } = this.#baselineOf(binding);
    const pending = new Set(edited);
    this.#seen.note(job, (expected as Item[]).filter(({ source }) => pending.has(source)));
  }
}

function sanitized(feature: DocumentFeature<Data>, data: Data, notes: Notes): Data {
  return feature.sanitize?.(data, notes) ?? data;
}

interface Step {
  binding: Binding;
  baseline: Baseline;
  /** The key of the tool's own block. */
  block: string;
  notes: Notes;
}

export function onlyFor(item: Item, id: string): Item {
  return { ...item, frontmatter: { ...item.frontmatter, targets: [id] } };
}

/** What the last tree's document must say: `merged`, less the entries that earlier trees give it unchanged. */
function withoutInherited(merged: Data, whole: Data, own: Data): Data {
  return mapValues(merged, (section, key) => {
    if (!isData(section)) return section;
    const isInherited = (name: string): boolean =>
      !(name in asData(own[key])) && sameData(section[name], asData(whole[key])[name]);
    return omit(section, Object.keys(section).filter(isInherited));
  });
}
