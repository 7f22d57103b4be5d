import { Buffer, isUtf8 } from "node:buffer";
import { asStrings, type Data } from "../../base/data.ts";
import { messageOf, RulesyncError } from "../../base/errors.ts";
import { childOf, foldName, isPlainPath, parentOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import { targetProblem } from "../../engine/names.ts";
import { listItems, parseItem } from "../../engine/source-files.ts";
import { applyEdits, type Edit } from "../../engine/state/edits.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { SILENT } from "../../features/notes.ts";
import { type Markdown, parseMarkdown, renderMarkdown, updateMarkdown } from "../../formats/markdown.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { readText, type Tree, walk } from "../../host/tree.ts";
import { assertNoLink, assertSize, itemPath, MOST_ITEM_BYTES, refuse } from "./place.ts";

const MOST_ITEMS = 1000;

interface OtherFile {
  name: string;
  body: string;
  encoding?: "utf-8" | "base64";
}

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

  get(given: string): Data {
    const tree = this.#tree();
    const path = this.#resolve(tree, given);
    const { text, file } = this.#read(tree, path);
    const otherFiles = this.#feature.folder?.attachments(tree, path, SILENT).map(
      ({ path: name, content }) => {
        const encoding = isUtf8(content) ? "utf-8" : "base64";
        return { name, body: Buffer.from(content).toString(encoding), encoding };
      },
    );
    return { ...this.#identify(path), ...parseMarkdown(text, file), otherFiles };
  }

  /** A skill's other files that are not given stay as they are. */
  async put(
    given: string,
    { frontmatter, body }: Markdown,
    otherFiles: readonly OtherFile[] = [],
  ): Promise<Data> {
    const path = itemPath(this.#name, this.#feature, given);
    const attached = otherFiles.map((file) => ({
      path: childOf(path, this.#attachmentName(file.name)),
      content: decode(file),
    }));
    assertDistinct(attached.map(({ path }) => path));
    await applyEdits(this.#context, "put", (disk): Edit[] => {
      const tree = this.#tree(disk);
      const main = this.#mainOf(path);
      for (const file of [main, ...attached.map(({ path }) => path)]) assertNoLink(tree, file);
      const content = this.#render(tree, main, { frontmatter, body });
      assertSize(
        attached.reduce((size, { content }) => size + content.length, Buffer.byteLength(content)),
        MOST_ITEM_BYTES,
        tree.label(path),
      );
      if (!tree.kind(main)) this.#assertRoom(tree, path);
      return [{ path: main, content }, ...attached].map((edit) => ({
        ...edit,
        root: tree.root,
        backup: "quiet",
      }));
    });
    const echoed = this.#feature.folder &&
      otherFiles.map((file) => ({ ...file, encoding: file.encoding ?? "utf-8" }));
    return { ...this.#identify(path), frontmatter, body, otherFiles: echoed };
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
    if (text !== undefined) return { text, file: tree.label(main) };
    throw new RulesyncError("No such file", {
      file: tree.label(main),
      code: "NOT_FOUND",
      hint: "Use list to see what there is",
    });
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
        [before, content] = [parseMarkdown(old, file).frontmatter, updateMarkdown(old, next, file)];
      }
    } catch (error) {
      // A broken file is replaced whole.
      if (!(error instanceof RulesyncError)) throw error;
    }
    const { targets = [] } = parseItem(content, file, this.#feature).frontmatter;
    const problem = targets.filter((id) => !asStrings(before.targets).includes(id)).map(targetProblem).find(
      Boolean,
    );
    return problem ? refuse(problem.reason, file, problem.hint) : content;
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

  #attachmentName(name: string): string {
    const path = name.replace(/^\.\//, "");
    if (isPlainPath(path) && foldName(path) !== foldName(this.#feature.folder!.main)) return path;
    return refuse(
      `Invalid name for other file ${name}`,
      undefined,
      "Use a path inside the skill's folder, such as references/logo.png",
    );
  }
}

function assertDistinct(paths: readonly string[]): void {
  const names = new Set(paths.map(foldName));
  if (names.size < paths.length) refuse("Two other files have the same name");
  for (const path of paths) {
    for (let dir = parentOf(path); dir !== ""; dir = parentOf(dir)) {
      if (names.has(foldName(dir))) {
        refuse(`${dir} cannot be both a file and a folder`, undefined, "Rename one");
      }
    }
  }
}

function decode({ name, body, encoding = "utf-8" }: OtherFile): Uint8Array {
  const bytes = Buffer.from(body, encoding);
  if (encoding === "utf-8") return bytes;
  const padded = bytes.toString("base64");
  const spellings = [padded, padded.replaceAll("+", "-").replaceAll("/", "_")].flatMap((
    text,
  ) => [text, text.replace(/={1,2}$/, "")]);
  return spellings.includes(body) ? bytes : refuse(`Invalid base64 body for other file ${name}`);
}
