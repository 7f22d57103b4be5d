import { asStrings, type Data, sameData } from "../../base/data.ts";
import { childOf, isWithin, nameOf, parentOf, resolve, shorten } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import type { Settings } from "../../features/adapter.ts";
import type { DocumentFeature, Item, ItemFeature } from "../../features/feature.ts";
import { carryData } from "../../features/merge-data.ts";
import { FEATURES } from "../../features/mod.ts";
import { stringifyData, updateData } from "../../formats/data.ts";
import { parseMarkdown, renderMarkdown, updateMarkdown } from "../../formats/markdown.ts";
import type { Disk } from "../../host/disk.ts";
import { decodeText, type MemoryFile, overlayTree, readText } from "../../host/tree.ts";
import { documentPath } from "../layers/documents.ts";
import { type Layer, type LayerTree, layerTree, packageOf } from "../layers/layer.ts";
import { CURATED, parseDocument } from "../source-files.ts";
import { SourceTrees } from "../sources.ts";
import type { Edit } from "../state/edits.ts";
import { filesOf, type Revision, sameFile } from "./items.ts";
import { routed } from "./route-document.ts";

/** Changes to source trees, held in memory. An existing source is edited where it is; a new one goes to `home`. */
export class SourceEditor {
  readonly #disk: Disk;
  readonly #layers: readonly Layer[];
  readonly #home: string;
  readonly #settings: Settings;
  readonly #edits = new Map<string, Edit>();
  readonly #pending: Record<string, MemoryFile> = {};
  #sources?: SourceTrees;

  constructor(disk: Disk, layers: readonly Layer[], home: string, settings: Settings) {
    this.#disk = disk;
    this.#layers = layers;
    this.#home = home;
    this.#settings = settings;
  }

  get edits(): Edit[] {
    return [...this.#edits.values()];
  }

  /** The sources as they will be. It is another object after each change. */
  get sources(): SourceTrees {
    this.#sources ??= new SourceTrees(this.#trees(), this.#settings, () => {});
    return this.#sources;
  }

  /** The label of a new item's source. */
  sourceFor(name: FeatureName, item: Item): string {
    return this.#disk.label(childOf(this.#home, itemPlace(name, item)));
  }

  /** Makes the layers add up to `merged`. What is no layer's own goes into the project's document. */
  writeDocument(name: FeatureName, merged: Data): void {
    const feature = FEATURES[name] as DocumentFeature<Data>;
    const holders = this.#trees().filter((tree) =>
      tree.layer!.kind !== "installed" && documentPath(tree, feature)
    );
    const main = holders.findLast(({ layer }) => layer!.kind === "project");
    const revise = (own: Data, takesRest: boolean): Data => {
      const whole = this.sources.authored(name) as Data | undefined;
      return !whole || (takesRest && sameData(own, whole)) ? merged : routed(own, whole, merged, takesRest);
    };
    const edit = (tree: LayerTree): void => {
      const path = resolve(tree.root, documentPath(tree, feature)!);
      const [text, file] = [this.#text(path), tree.label(path)];
      const own = parseDocument(text, file, feature);
      const revised = revise(own, tree === main);
      if (!sameData(revised, own)) this.#write(path, updateData(text, revised, feature.format, file));
    };
    for (const tree of holders.toReversed()) if (tree !== main) edit(tree);
    if (main) return edit(main);
    const created = revise({}, true);
    if (Object.keys(created).length === 0) return;
    this.#write(childOf(this.#home, feature.files[0]), stringifyData(created, feature.format));
  }

  /** A `personal` item is kept out of Git. */
  writeItem(name: FeatureName, { item, replaces }: Revision, personal: boolean): void {
    const below = itemPlace(name, item);
    const old = replaces && resolve(this.#disk.context.cwd, replaces.source);
    const layer = old ? this.#layerOf(old) : undefined;
    // An installed source is not ours to edit: a copy in the project takes precedence over it.
    const path = old && layer?.kind !== "installed"
      ? old.replace(`/${name}/${CURATED}/`, `/${name}/`)
      : childOf(this.#home, below);
    const text = old
      ? this.#revised(old, replaces, item, packageOf(layer))
      : renderMarkdown(item.frontmatter, item.body);
    if (!old || path !== old || text !== this.#text(old)) this.#write(path, text);
    if (!old && personal) this.#keepOutOfGit(below);

    const [before, after] = [path === old ? filesOf(replaces!) : new Map(), filesOf(item)];
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const file = after.get(name);
      if (sameFile(file, before.get(name))) continue;
      this.#write(childOf(parentOf(path), name), file?.content ?? null, file?.executable);
    }
  }

  /** The text of a source, with only what differs between two versions of its item changed. */
  #revised(path: string, was: Item, now: Item, folder: string | undefined): string {
    const text = this.#text(path);
    const frontmatter = carryData(
      parseMarkdown(text, was.source).frontmatter,
      was.frontmatter,
      now.frontmatter,
    );
    if (
      folder !== undefined && !sameData(was.frontmatter.globs, now.frontmatter.globs) && frontmatter.globs
    ) {
      // A package's globs start at its own folder.
      frontmatter.globs = asStrings(frontmatter.globs).map((glob) => shorten(folder, glob));
    }
    return updateMarkdown(text, { frontmatter, body: now.body }, was.source);
  }

  #trees(): LayerTree[] {
    return this.#layers.map((layer) => overlayTree(layerTree(this.#disk, layer), this.#pending));
  }

  #layerOf(path: string): Layer | undefined {
    return this.#layers.filter(({ root }) => isWithin(root, path)).sort((a, b) =>
      b.root.length - a.root.length
    )[0];
  }

  #text(path: string): string {
    const pending = this.#edits.get(path)?.content;
    return typeof pending === "string"
      ? pending
      : decodeText(this.#disk.tree(parentOf(path), true).bytes(nameOf(path))!, this.#disk.label(path));
  }

  #keepOutOfGit(path: string): void {
    const text = readText(overlayTree(this.#disk.tree(this.#home), this.#pending), ".gitignore");
    const lines = text?.trimEnd().split("\n") ?? [];
    if (lines.includes(`/${path}`)) return;
    this.#write(childOf(this.#home, ".gitignore"), [...lines, `/${path}`, ""].join("\n"));
  }

  #write(path: string, content: Edit["content"], executable?: boolean): void {
    const { cwd } = this.#disk.context;
    // A feature's folder may be a link, as a tree itself may, so the guard starts below it.
    const tree = this.#layerOf(path)?.root ?? parentOf(path);
    const below = shorten(tree, path);
    const folder = childOf(tree, below.slice(0, Math.max(below.indexOf("/"), 0)));
    const project = this.#disk.tree();
    const { linked, real } = this.#disk.locate(path);
    const leadsElsewhere = linked && isWithin(cwd, path) && !isWithin(this.#disk.tree(folder).real(""), real);
    if (leadsElsewhere && content === null) {
      this.#disk.context.warn(
        `${this.#disk.label(path)} is linked to another file, so it stays. Remove the link`,
      );
      return;
    }
    // A source that is a link to another file of the project is edited in that file.
    const root = leadsElsewhere && isWithin(project.real(""), real) ? cwd : folder;
    this.#edits.set(path, { root, path: shorten(root, path), content, executable });
    if (content !== null) this.#pending[path] = { content, executable };
    this.#sources = undefined;
  }
}

/** An item's Markdown file, from the top of its tree. */
export function itemPlace(name: FeatureName, item: Item): string {
  const { folder } = FEATURES[name] as ItemFeature<Item>;
  return folder ? `${name}/${item.name}/${folder.main}` : `${name}/${item.name}.md`;
}
