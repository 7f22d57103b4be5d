// Builds a source's tree: its checks, its single-file features and the scripts that these run.
import { type Data, isData } from "../base/data.ts";
import { childOf, parentOf, shorten } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import { SOURCE_DIR } from "../config/load.ts";
import type { DocumentFeature } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import { parseData, positionOf, updateData } from "../formats/data.ts";
import { validate } from "../formats/validate.ts";
import { decodeText, toBytes } from "../host/tree.ts";
import { baselineRoot, markdownIn, reportSkipped } from "./catalog.ts";
import { DOCUMENT_FEATURES, type DocumentName, entriesOf, removeEntries } from "./entries.ts";
import type { Exclusions } from "./exclusions.ts";
import { quoted } from "./names.ts";
import type { FileContent, ListedFile } from "./origin.ts";
import type { Revision } from "./revision.ts";
import { installCommands, SCRIPTS_DIR } from "./scripts.ts";
import type { Source } from "./source.ts";
import { TREES_DIR } from "./trees.ts";

export function documentFeature(name: DocumentName): DocumentFeature<Data> {
  return FEATURES[name] as DocumentFeature<Data>;
}

/** One source's tree while it is put together. */
class TreeBuilder {
  /** The features that the source turned out not to have. */
  readonly absent: string[] = [];
  readonly #revision: Revision;
  readonly #exclusions: Exclusions;
  /** The baseline's project, and its source tree. They are one folder when it has no `.rulesync`. */
  readonly #dir: string;
  readonly #root: string;
  readonly #installedAt: string;
  /** The files to copy as they are, by their path in the tree. */
  readonly #copies = new Map<string, ListedFile>();
  readonly #documents: FileContent[] = [];

  constructor(revision: Revision, source: Source, root: string, exclusions: Exclusions) {
    this.#revision = revision;
    this.#exclusions = exclusions;
    this.#dir = source.baseline!.dir;
    this.#root = root;
    this.#installedAt = childOf(TREES_DIR, source.trees!.names[0]);
  }

  async addChecks(): Promise<void> {
    const catalog = await markdownIn(this.#revision, childOf(this.#root, "checks"));
    reportSkipped(this.#revision, catalog, ["*"]);
    if (catalog.offers.length === 0) this.absent.push("checks");
    for (const { name, path } of catalog.offers) {
      if (this.#exclusions.hasItem("checks", name)) continue;
      this.#copies.set(`checks/${name}.md`, (await this.#revision.list(path))[0]);
    }
  }

  async addDocument(name: DocumentName): Promise<void> {
    const { files, format, schema } = documentFeature(name);
    const places = files.map((file) =>
      file.startsWith("../") ? childOf(this.#dir, file.slice(3)) : childOf(this.#root, file)
    );
    const found = await this.#firstFile(places);
    const [file] = await this.#revision.read(found ? [found] : []);
    if (!file) return void this.absent.push(name);
    const text = decodeText(file.content, file.path);
    const data = parseData(text, format, file.path, { refuseReserved: true });
    validate(schema, data, file.path, (path) => positionOf(text, format, path));
    const excluded = entriesOf(name, data).filter(({ id, aliases }) =>
      this.#exclusions.hasEntry(id, aliases)
    );
    removeEntries(data, excluded);
    const runners = name === "hooks" || name === "mcp" ? entriesOf(name, data) : [];
    for (const runner of runners.map(({ value }) => value).filter(isData)) {
      const scripts = await installCommands(runner, this.#installedAt, (path) => this.#find(path));
      for (const [path, script] of scripts) await this.#carry(path, script);
    }
    const content = toBytes(updateData(text, data, format, file.path));
    this.#documents.push({ path: files[0], content, executable: false });
  }

  /** A baseline with no `.rulesync` may still spell its scripts as a project would. */
  #find(path: string): Promise<ListedFile | undefined> {
    return this.#firstFile([childOf(this.#dir, path), childOf(this.#root, shorten(SOURCE_DIR, path))]);
  }

  /** A script's folder comes along, since it may load the files beside it. The top of a baseline does not. */
  async #carry(path: string, file: ListedFile): Promise<void> {
    const folder = parentOf(file.path);
    const isAtTop = folder === this.#dir || folder === this.#root;
    for (const each of isAtTop ? [file] : await this.#revision.list(folder)) {
      const beside = childOf(parentOf(path), shorten(folder, each.path));
      this.#copies.set(childOf(SCRIPTS_DIR, beside), each);
    }
  }

  async files(): Promise<FileContent[]> {
    const copies = Array.from(
      this.#copies,
      ([path, file]) => ({ ...file, path, real: file.real ?? file.path }),
    );
    return [...this.#documents, ...await this.#revision.read(copies)];
  }

  async #firstFile(paths: readonly string[]): Promise<ListedFile | undefined> {
    for (const path of paths) {
      const [file] = await this.#revision.list(path);
      if (file?.path === path) return file;
    }
  }
}

/** The files of a source's tree, by their path in it. */
export async function buildTree(
  revision: Revision,
  source: Source,
  exclusions: Exclusions,
): Promise<FileContent[]> {
  const { features, dir } = source.baseline!;
  const root = await baselineRoot(revision, dir);
  const builder = new TreeBuilder(revision, source, root, exclusions);
  if (features.includes("checks")) await builder.addChecks();
  for (const name of DOCUMENT_FEATURES) if (features.includes(name)) await builder.addDocument(name);
  const absent = builder.absent.filter((name) => source.entry.features!.some((named) => named === name));
  if (absent.length > 0) revision.warn(`Found no ${listed(absent)} in ${quoted(root || ".")}`);
  return await builder.files();
}
