import type { Data } from "../../base/data.ts";
import { childOf, isWithin, nameOf, parentOf, resolve, shorten } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import type { DocumentFeature, Item, ItemFeature } from "../../features/feature.ts";
import { stringifyData, updateData } from "../../formats/data.ts";
import { parseMarkdown, renderMarkdown, updateMarkdown } from "../../formats/markdown.ts";
import type { Disk } from "../../host/disk.ts";
import { decodeText, type MemoryFile, overlayTree, readText, type Tree } from "../../host/tree.ts";
import { CURATED, parseDocument } from "../source-files.ts";
import { documentPath } from "../sources.ts";
import type { Edit } from "../state/edits.ts";
import { carryData } from "./carry.ts";
import type { Revision } from "./merge-items.ts";

/** Changes to source trees, held in memory. An existing source is edited where it is; a new one goes to `home`. */
export class SourceEditor {
  readonly #disk: Disk;
  readonly #roots: readonly string[];
  readonly #home: string;
  readonly #edits = new Map<string, Edit>();
  readonly #pending: Record<string, MemoryFile> = {};

  constructor(disk: Disk, roots: readonly string[], home: string) {
    this.#disk = disk;
    this.#roots = roots;
    this.#home = home;
  }

  get edits(): Edit[] {
    return [...this.#edits.values()];
  }

  /** The trees as they will be. */
  trees(): Tree[] {
    return this.#roots.map((root) => overlayTree(this.#disk.tree(root), this.#pending));
  }

  /** Edits the last tree's document, which is the one in force. `change` gives `undefined` to leave it, and then this gives false. */
  editDocument(
    feature: DocumentFeature<Data>,
    change: (existing: Data | undefined) => Data | undefined,
  ): boolean {
    const tree = this.trees().findLast((tree) => documentPath(tree, feature));
    if (!tree) {
      const created = change(undefined);
      if (created) this.#write(childOf(this.#home, feature.files[0]), stringifyData(created, feature.format));
      return created !== undefined;
    }
    const path = resolve(tree.root, documentPath(tree, feature)!);
    const [text, file] = [this.#text(path), tree.label(path)];
    const changed = change(parseDocument(text, file, feature));
    if (changed) this.#write(path, updateData(text, changed, feature.format, file));
    return changed !== undefined;
  }

  /** A `personal` item is kept out of Git. */
  writeItem(
    name: FeatureName,
    feature: ItemFeature<Item>,
    { item, replaces }: Revision,
    personal: boolean,
  ): void {
    const place = childOf(name, item.name);
    const below = feature.folder ? childOf(place, feature.folder.main) : `${place}.md`;
    let path = childOf(this.#home, below);
    let content = renderMarkdown(item.frontmatter, item.body);
    if (replaces) {
      const old = resolve(this.#disk.context.cwd, replaces.source);
      const text = this.#text(old);
      const frontmatter = carryData(
        parseMarkdown(text, replaces.source).frontmatter,
        replaces.frontmatter,
        item.frontmatter,
      );
      content = updateMarkdown(text, { frontmatter, body: item.body }, replaces.source);
      // An installed source is not ours to edit: a copy outside its folder takes precedence over it.
      path = old.replace(`/${name}/${CURATED}/`, `/${name}/`);
    } else if (personal) this.#keepOutOfGit(below);
    this.#write(path, content);
    const kept = new Set(item.files?.map((file) => file.path));
    for (const file of item.files ?? []) {
      this.#write(childOf(parentOf(path), file.path), file.content, file.executable);
    }
    for (const file of replaces?.files ?? []) {
      if (!kept.has(file.path)) this.#write(childOf(parentOf(path), file.path), null);
    }
  }

  #text(path: string): string {
    const pending = this.#edits.get(path)?.content;
    return typeof pending === "string"
      ? pending
      : decodeText(this.#disk.tree(parentOf(path), true).bytes(nameOf(path))!, this.#disk.label(path));
  }

  #keepOutOfGit(path: string): void {
    const lines =
      readText(overlayTree(this.#disk.tree(this.#home), this.#pending), ".gitignore")?.trimEnd().split(
        "\n",
      ) ?? [];
    if (!lines.includes(`/${path}`)) {
      this.#write(childOf(this.#home, ".gitignore"), [...lines, `/${path}`, ""].join("\n"));
    }
  }

  /** A feature's folder may be a link, as a tree itself may, so the guard starts below it. */
  #write(path: string, content: Edit["content"], executable?: boolean): void {
    const tree = this.#roots.findLast((root) => isWithin(root, path)) ?? parentOf(path);
    const below = shorten(tree, path);
    const root = childOf(tree, below.slice(0, Math.max(below.indexOf("/"), 0)));
    this.#edits.set(path, { root, path: shorten(root, path), content, executable });
    if (content !== null) this.#pending[path] = { content, executable };
  }
}
