// Finds the base of each of a tool's files: the version that the user's edits started from.
import { isRooted, resolve } from "../../base/paths.ts";
import { FEATURES } from "../../features/mod.ts";
import { parseData, stringifyData } from "../../formats/data.ts";
import { compareMeaning } from "../../formats/meaning.ts";
import type { Checkout } from "../../host/checkout.ts";
import { decodeText, type MemoryFile, memoryTree, overlayTree, toBytes, type Tree } from "../../host/tree.ts";
import { bind, type Binding, type Stage } from "../emit.ts";
import { historyOf } from "../plan/history.ts";
import { render } from "../render.ts";
import type { Base, Version } from "../state/base.ts";
import { jobKey } from "../state/next-base.ts";
import { matches, type Output, withUnixNewlines } from "../state/record.ts";
import { isCommitted } from "./committed.ts";
import type { Renditions, Variant } from "./renditions.ts";
import { nearer, sameContent } from "./versions.ts";

/** Where bases come from. */
export interface Evidence {
  stage: Stage;
  base: Base;
  /** The record's accounts of this output root. */
  accounts: readonly Output[];
  /** What the sources generate now, and what the committed ones do. */
  fresh: Renditions;
  committed(gone: readonly string[]): Renditions;
  /** The settings files in which this run has found no base, by tool and real path. */
  handWritten: Set<string>;
  /** Absent in the global scope. */
  checkout: Checkout | undefined;
}

/** A tree over files in memory, whose paths read as those of `tree`. */
export function treeLike(tree: Tree, files: Record<string, MemoryFile>): Tree {
  return {
    ...memoryTree(files, tree.root),
    label: (path) => tree.label(isRooted(path) ? path : resolve(tree.root, path)),
  };
}

/** One job's files, and their bases. */
export class Baseline {
  /** The tool's files. It notes which of them are read. */
  readonly tree: Tree;
  readonly #evidence: Evidence;
  readonly #binding: Binding;
  /** Text is imported once, whichever tool reads it. Tools may read different keys of one settings file. */
  readonly #reader: string;
  readonly #read = new Set<string>();
  readonly #bases = new Map<string, Version | undefined>();
  #written?: Map<string, Version>;

  constructor(evidence: Evidence, binding: Binding) {
    const { job: { feature, target } } = binding;
    this.#evidence = evidence;
    this.#binding = binding;
    this.#reader = FEATURES[feature].kind === "items" ? feature : `${feature} ${target.id}`;
    const tree = this.#withRecordedSettings();
    const contents = new Map<string, Uint8Array | undefined>();
    this.tree = {
      ...tree,
      bytes: (path) => {
        const absolute = resolve(tree.root, path);
        const bytes = contents.getOrInsertComputed(absolute, () => tree.bytes(path));
        if (bytes) this.#read.add(absolute);
        return bytes;
      },
      // Windows has no such mode, so it cannot have been changed there.
      isExecutable: (path) =>
        binding.at.os === "win32"
          ? Boolean(this.#stored(tree.real(path))?.executable)
          : tree.isExecutable(path),
    };
  }

  /** The job's files as they would be generated now. */
  get fresh(): Variant[] {
    return [...this.#evidence.fresh.of(this.#binding).values()];
  }

  /** The absolute paths of the files that were read, and of attachments that are missing beside them. */
  get paths(): string[] {
    const feature = FEATURES[this.#binding.job.feature];
    const mayLack = feature.kind === "items" && feature.folder !== undefined;
    const missing = mayLack ? this.fresh.filter(({ path }) => !this.tree.kind(path)) : [];
    return [...this.#read, ...missing.map(({ path }) => resolve(this.tree.root, path))];
  }

  baseOf(path: string): Version | undefined {
    const real = this.tree.real(path);
    return this.#bases.getOrInsertComputed(real, () => this.#find(path, real));
  }

  variantsOf(path: string): Variant[] {
    return this.#evidence.fresh.variantsOf(this.#binding, this.tree.real(path));
  }

  /** Whether `generate` writes the file, or did. */
  isOutput(path: string): boolean {
    const real = this.tree.real(path);
    return this.#generated(real) !== undefined || this.#evidence.fresh.of(this.#binding).has(real);
  }

  differs(path: string): boolean {
    const base = this.baseOf(path);
    if (!this.tree.kind(path)) return base?.content !== undefined;
    const isAttachment = base?.content instanceof Uint8Array;
    return !sameContent(base?.content, this.tree.bytes(path)) ||
      (isAttachment && Boolean(base.executable) !== this.tree.isExecutable(path));
  }

  /** The files as their bases have them. */
  baseFiles(): Record<string, MemoryFile> {
    return Object.fromEntries(this.paths.flatMap((path) => {
      const { content, executable } = this.baseOf(path) ?? {};
      return content === undefined ? [] : [[path, { content, executable }]];
    }));
  }

  /** Where Git has brought a file since it was generated here, that version is its base. */
  consultGit(): void {
    const { checkout, committed } = this.#evidence;
    if (!checkout) return;
    const paths = [...this.#read].filter((path) =>
      this.differs(path) && checkout.tracks(this.tree.real(path))
    );
    if (paths.length === 0) return;
    const sources = paths.flatMap((path) => this.baseOf(path)?.sections.map(({ source }) => source) ?? []);
    const renditions = committed(sources);
    for (const path of paths) {
      const real = this.tree.real(path);
      const pulled = renditions.variantsOf(this.#binding, real).find((one) =>
        isCommitted(checkout, real, one)
      );
      if (!pulled || sameContent(pulled.content, this.#generated(real)?.content)) continue;
      const known = this.baseOf(path);
      this.#bases.set(real, known ? nearer(known, pulled, this.tree.bytes(path)!) : pulled);
    }
  }

  /** The whole files that were edited since they were generated, and that the tool's adapter does not read. */
  unreadEdits(): string[] {
    const { job: { target, feature } } = this.#binding;
    const account = this.#evidence.accounts.find((one) =>
      one.target === target.id && one.feature === feature
    );
    const { tree } = this.#binding.at;
    const isEdited = ([path, print]: [string, string]): boolean =>
      !this.#read.has(resolve(tree.root, path)) && tree.kind(path) === "file" &&
      !matches([print], tree.bytes(path)!) &&
      !sameContent(this.#stored(tree.real(path))?.content, tree.bytes(path)) &&
      !this.#evidence.checkout?.brought(tree.real(path), tree.bytes(path)!);
    return Object.entries(account?.files ?? {}).filter(isEdited).map(([path]) => tree.label(path));
  }

  /** Gives the step that makes a file, as it is, the base of the next import. */
  settle(path: string, sections = this.baseOf(path)?.sections ?? []): () => void {
    const bytes = this.tree.kind(path) ? this.tree.bytes(path) : undefined;
    const isText = bytes && !this.#isAttachment(path);
    const version = {
      content: isText ? decodeText(bytes, this.tree.label(path)).replaceAll("\r\n", "\n") : bytes,
      executable: bytes && !isText && this.tree.isExecutable(path),
      sections,
    };
    return () => this.#evidence.base.setImported(this.#reader, this.tree.real(path), version);
  }

  #isAttachment(path: string): boolean {
    const feature = FEATURES[this.#binding.job.feature];
    return feature.kind === "items" && feature.folder !== undefined &&
      !path.endsWith(`/${feature.folder.main}`);
  }

  #stored(real: string): Version | undefined {
    return this.#evidence.base.imported(this.#reader, real) ?? this.#generated(real);
  }

  #generated(real: string): Version | undefined {
    this.#written ??= this.#writtenSettings();
    return this.#evidence.base.generated(real) ?? this.#written.get(real);
  }

  #find(path: string, real: string): Version | undefined {
    const stored = this.#stored(real);
    const bytes = this.tree.kind(path) ? this.tree.bytes(path) : undefined;
    if (!bytes || sameContent(stored?.content, bytes)) return stored;
    // What a formatter made of the file is no edit.
    if (
      typeof stored?.content === "string" && compareMeaning(path, bytes, toBytes(stored.content)) === "same"
    ) {
      return { ...stored, content: withUnixNewlines(bytes) };
    }
    const { feature, target } = this.#binding.job;
    const { handWritten } = this.#evidence;
    const key = `${target.id} ${real}`;
    // What one feature has just imported may generate the same file, which the next has yet to read.
    if (!stored && handWritten.has(key)) return undefined;
    const variants = this.variantsOf(path);
    const found = variants.find(({ content }) => sameContent(content, bytes)) ?? stored ??
      this.#recorded(variants, bytes);
    if (!found && FEATURES[feature].kind !== "items") handWritten.add(key);
    return found;
  }

  /** Our part of each settings file, from the patches of all this tool's features. */
  #writtenSettings(): Map<string, Version> {
    const { stage, base, accounts } = this.#evidence;
    const { job, at: { tree } } = this.#binding;
    const emissions = accounts.filter(({ target }) => target === job.target.id).flatMap((account) => {
      const artifacts = base.patchesOf(jobKey(account.target, account.feature, account.root))
        .filter(({ path }) => path in account.entries);
      const binding = artifacts.length > 0 && bind(stage, { ...job, feature: account.feature });
      return binding ? [{ adapter: binding.adapter, artifacts }] : [];
    });
    const files = Object.entries(render(...emissions));
    return new Map(files.map(([path, { content }]) => [tree.real(path), { content, sections: [] }]));
  }

  // A record without a base, as an earlier release left it, still tells whether a side is unchanged.

  #recorded(variants: readonly Variant[], bytes: Uint8Array): Version | undefined {
    const prints = this.#evidence.accounts.flatMap(({ files }) =>
      variants.flatMap(({ path }) => files[path] ?? [])
    );
    if (matches(prints, bytes)) return { content: bytes, sections: variants[0].sections };
    return variants.find(({ content }) => matches(prints, content));
  }

  /** The tool's files, in which the recorded entries that nobody has edited are brought up to date. */
  #withRecordedSettings(): Tree {
    const { job, at: { tree } } = this.#binding;
    const own = this.#evidence.accounts.filter(({ target }) => target === job.target.id);
    const recorded = own.filter(({ feature }) => feature === job.feature).flatMap(({ entries }) =>
      Object.keys(entries)
    );
    if (recorded.every((path) => this.#stored(tree.real(path)))) return tree;
    const refreshed: Record<string, MemoryFile> = {};
    for (const [real, variant] of this.#evidence.fresh.of(this.#binding)) {
      const { path, shared } = variant;
      const accounts = own.filter(({ entries }) => entries[path]).map((output) => ({ output, path }));
      if (!shared || accounts.length === 0 || this.#stored(real) || tree.kind(path) !== "file") continue;
      const { written } = historyOf(accounts, []);
      const isCurrent = written.size === new Set(shared.ids).size &&
        shared.ids.every((id) => written.get(id)?.includes(shared.entries.fingerprintAt(id)!));
      if (!isCurrent) {
        const current = parseData(
          decodeText(tree.bytes(path)!, tree.label(path)),
          shared.format,
          tree.label(path),
        );
        const { data, displaced } = shared.entries.reconcile(current, { written, held: new Set() });
        if (displaced.length > 0) continue;
        refreshed[path] = stringifyData(data, shared.format);
      }
      this.#bases.set(real, variant);
    }
    return overlayTree(tree, refreshed);
  }
}
