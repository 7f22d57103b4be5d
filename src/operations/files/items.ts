import { Buffer } from "node:buffer";
import { asStrings, type Data, sameData } from "../../base/data.ts";
import { messageOf, RulesyncError } from "../../base/errors.ts";
import { childOf, foldName, nameOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { loadConfig, SOURCE_DIR } from "../../config/load.ts";
import { customIdsOf } from "../../engine/custom-tools.ts";
import { targetProblem } from "../../engine/names.ts";
import { listItems, parseItem } from "../../engine/source-files.ts";
import { applyEdits } from "../../engine/state/edits.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import { idIn } from "../../features/audience.ts";
import { FEATURES } from "../../features/mod.ts";
import { SILENT } from "../../features/notes.ts";
import { type Markdown, parseMarkdown, renderMarkdown, updateMarkdown } from "../../formats/markdown.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { readText, type Tree, walk } from "../../host/tree.ts";
import { checkedPut, type SourceEdit } from "./checked-put.ts";
import { decodeOtherFiles, encodeOtherFile, isScript, type OtherFile } from "./other-files.ts";
import { assertNoLink, assertSize, itemPath, MOST_ITEM_BYTES, notFound, refuse } from "./place.ts";

const MOST_ITEMS = 1000;

/** One feature's Markdown sources, read and written as they were authored. */
export class ItemStore {
  readonly #context: Context;
  readonly #name: FeatureName;
  readonly #feature: ItemFeature<Item>;

  constructor(context: Context, name: FeatureName) {
    this.#context = context;
    this.#name = name;
    this.#feature = FEATURES[name] as ItemFeature<Item>;
  }

  list(): Data {
    const tree = this.#tree();
    const items = this.#paths(tree).filter((path) => !this.#linkInside(tree, path)).map((path) => {
      try {
        const { text, file } = this.#read(tree, path);
        const { frontmatter } = parseMarkdown(text, file);
        parseItem(text, file, this.#feature, { frontmatter: { ...frontmatter }, body: "" });
        return { ...this.#identify(path), frontmatter };
      } catch (error) {
        return { ...this.#identify(path), error: messageOf(error) };
      }
    });
    return { [this.#name]: items };
  }

  /** The path of one of a skill's other files gives that file alone. */
  get(given: string): Data {
    const tree = this.#tree();
    const { item, inside } = this.#split(given);
    const path = this.#resolve(tree, item);
    const { text, file } = this.#read(tree, path);
    const attachments = this.#feature.folder?.attachments(tree, path, SILENT);
    if (!inside) {
      return {
        ...this.#identify(path),
        ...parseMarkdown(text, file),
        otherFiles: attachments?.map(encodeOtherFile),
      };
    }
    const attachment = attachments!.find(({ path }) => path === inside) ??
      notFound(given, "Get the skill to see its files");
    return { ...this.#identify(path), otherFiles: [encodeOtherFile(attachment)] };
  }

  /** A skill's other files that are not given stay as they are. */
  async put(given: string, markdown: Markdown, otherFiles: readonly OtherFile[]): Promise<Data> {
    const path = itemPath(this.#name, this.#feature, given);
    const diagnostics = await checkedPut(
      this.#context,
      (disk) => this.#editsFor(this.#tree(disk), path, markdown, otherFiles),
    );
    const echoed = this.#feature.folder &&
      otherFiles.map((file) => ({ ...file, encoding: file.encoding ?? "utf-8" }));
    return { ...this.#identify(path), ...markdown, otherFiles: echoed, diagnostics };
  }

  async delete(given: string): Promise<Data> {
    await applyEdits(this.#context, "delete", (disk) => {
      const tree = this.#tree(disk);
      const path = this.#resolve(tree, given);
      const files = this.#feature.folder
        ? walk(tree, path, () => true).map((file) => childOf(path, file))
        : [path];
      return files.map((file) => ({ root: tree.root, path: file, content: null, backup: "quiet" }));
    });
    return this.#identify(itemPath(this.#name, this.#feature, given));
  }

  #editsFor(tree: Tree, path: string, markdown: Markdown, otherFiles: readonly OtherFile[]): SourceEdit[] {
    const main = this.#mainOf(path);
    assertNoLink(tree, main);
    const attached = decodeOtherFiles(otherFiles, nameOf(main)).map(({ path: name, content, executable }) => {
      const file = childOf(path, name);
      assertNoLink(tree, file);
      const byDefault = tree.kind(file) ? undefined : isScript(content);
      return { path: file, content, executable: executable ?? byDefault };
    });
    const files = [{ path: main, content: this.#render(tree, main, markdown) }, ...attached];
    const size = files.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
    assertSize(size, MOST_ITEM_BYTES, tree.label(path));
    if (!tree.kind(main)) this.#assertRoom(tree, path);
    return files.map((file) => ({ ...file, root: tree.root, backup: "quiet" }));
  }

  /** A path into a skill, as the skill's folder and the other file that it names, if any. */
  #split(given: string): { item: string; inside?: string } {
    const { folder } = this.#feature;
    const [sources, feature, name, ...below] = given.replace(/^\.\//, "").split("/");
    if (!folder || sources !== SOURCE_DIR || below.length === 0 || below.includes("..")) {
      return { item: given };
    }
    const inside = below.join("/");
    return { item: `${sources}/${feature}/${name}`, inside: inside === folder.main ? undefined : inside };
  }

  #tree(disk: Disk = new Disk(this.#context)): Tree {
    return disk.tree(childOf(this.#context.cwd, childOf(SOURCE_DIR, this.#name)));
  }

  /** Of every item that is not reached through a link. */
  #paths(tree: Tree): string[] {
    const plain: Tree = { ...tree, list: (dir) => tree.list(dir).filter(({ link }) => !link) };
    return listItems(plain, "", this.#feature).map(({ path, dir }) => dir ?? path);
  }

  #identify(path: string): Data {
    return {
      [this.#feature.folder ? "relativeDirPathFromCwd" : "relativePathFromCwd"]:
        `${SOURCE_DIR}/${this.#name}/${path}`,
    };
  }

  #mainOf(path: string): string {
    return this.#feature.folder ? childOf(path, this.#feature.folder.main) : path;
  }

  #linkInside(tree: Tree, path: string): string | undefined {
    let found: string | undefined;
    if (!this.#feature.folder) return found;
    walk(tree, path, ({ link }, below) => {
      if (link) found ??= childOf(path, below);
      return !link;
    });
    return found;
  }

  #resolve(tree: Tree, given: string): string {
    const path = itemPath(this.#name, this.#feature, given);
    assertNoLink(tree, path);
    assertNoLink(tree, this.#linkInside(tree, path) ?? path);
    return path;
  }

  #read(tree: Tree, path: string): { text: string; file: string } {
    const main = this.#mainOf(path);
    const text = readText(tree, main);
    const file = tree.label(main);
    return text === undefined ? notFound(file, "Use list to see what there is") : { text, file };
  }

  /** The new text, valid as a source, with the comments that the old one had in its frontmatter. */
  #render(tree: Tree, main: string, markdown: Markdown): string {
    const file = tree.label(main);
    const next = { frontmatter: markdown.frontmatter, body: markdown.body.trim() };
    let content = renderMarkdown(next.frontmatter, next.body);
    let before: Data = {};
    try {
      const old = readText(tree, main);
      if (old !== undefined) {
        before = parseMarkdown(old, file).frontmatter;
        content = updateMarkdown(old, next, file);
      }
    } catch (error) {
      // A broken file is replaced whole.
      if (!(error instanceof RulesyncError)) throw error;
    }
    const { targets } = parseItem(content, file, this.#feature).frontmatter;
    if (targets && !sameData(targets, before.targets)) {
      checkTargets(targets, asStrings(before.targets), file, this.#context);
    }
    return content;
  }

  #assertRoom(tree: Tree, path: string): void {
    const paths = this.#paths(tree);
    if (paths.length >= MOST_ITEMS) {
      refuse(
        `The maximum number of ${this.#name} (${MOST_ITEMS}) is reached`,
        tree.label(path),
        "Delete one first",
      );
    }
    const twin = paths.find((other) => other !== path && foldName(other) === foldName(path));
    if (twin) refuse(`It differs only in case from ${tree.label(twin)}`, tree.label(path), "Use that path");
  }
}

/** An id that the file already had may be for a tool that another version knows. */
function checkTargets(
  targets: readonly string[],
  had: readonly string[],
  file: string,
  context: Context,
): void {
  if (targets.length === 0) {
    refuse(
      '"targets" is empty, so no tool would get this',
      file,
      "Leave it out for every tool, or name some",
    );
  }
  const unknown = targets.filter((entry) => !had.includes(entry)).map(idIn).filter((id) => targetProblem(id));
  if (unknown.length === 0) return;
  const customIds = customIdsOf(loadConfig(new Disk(context)).config);
  const problem = unknown.map((id) => targetProblem(id, customIds)).find(Boolean);
  if (problem) refuse(problem.reason, file, problem.hint);
}
