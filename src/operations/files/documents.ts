import { Buffer } from "node:buffer";
import type { Data } from "../../base/data.ts";
import { join, nameOf, parentOf } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import { parseDocument } from "../../engine/source-files.ts";
import { applyEdits } from "../../engine/state/edits.ts";
import type { DocumentFeature } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { SILENT } from "../../features/notes.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { decodeText, type Tree } from "../../host/tree.ts";
import { checkedPut } from "./checked-put.ts";
import { assertNoLink, assertSize, MOST_ITEM_BYTES, notFound } from "./place.ts";

const MOST_IGNORE_BYTES = 100 * 1024;

interface Spelling {
  tree: Tree;
  name: string;
  relativePathFromCwd: string;
}

/** One single-file source, as text. An older spelling of its name is used where that is what exists. */
export class DocumentStore {
  readonly #context: Context;
  readonly #feature: DocumentFeature<Data>;

  constructor(context: Context, name: FeatureName) {
    this.#context = context;
    this.#feature = FEATURES[name] as DocumentFeature<Data>;
  }

  isNamedBy(path: unknown): boolean {
    return this.#feature.files.some((file) => join(SOURCE_DIR, file) === path);
  }

  get(): Data {
    const [{ tree, name, relativePathFromCwd }] = this.#spellings(new Disk(this.#context));
    const bytes = tree.bytes(name);
    if (!bytes) notFound(relativePathFromCwd, "Use put to create it");
    return { relativePathFromCwd, content: decodeText(bytes, relativePathFromCwd) };
  }

  async put(content: string): Promise<Data> {
    const [{ tree, name, relativePathFromCwd }] = this.#spellings(new Disk(this.#context));
    const most = this.#feature.format === "lines" ? MOST_IGNORE_BYTES : MOST_ITEM_BYTES;
    assertSize(Buffer.byteLength(content), most, relativePathFromCwd);
    const source = parseDocument(content, relativePathFromCwd, this.#feature);
    this.#feature.prepare?.(source, SILENT);
    const diagnostics = await checkedPut(
      this.#context,
      () => [{ root: tree.root, path: name, content, backup: "quiet" }],
    );
    return { relativePathFromCwd, content, diagnostics };
  }

  /** Every spelling goes, since an older one would take effect once the newer is gone. */
  async delete(): Promise<Data> {
    const [{ relativePathFromCwd }] = this.#spellings(new Disk(this.#context));
    await applyEdits(
      this.#context,
      "delete",
      (disk) =>
        this.#spellings(disk).map(({ tree, name }) => ({
          root: tree.root,
          path: name,
          content: null,
          backup: "quiet",
        })),
    );
    return { relativePathFromCwd };
  }

  /** Those that exist, or else the one to create. */
  #spellings(disk: Disk): Spelling[] {
    const all = this.#feature.files.map((file): Spelling => {
      const relativePathFromCwd = join(SOURCE_DIR, file);
      const tree = disk.tree(join(this.#context.cwd, parentOf(relativePathFromCwd)));
      assertNoLink(tree, nameOf(file));
      return { tree, name: nameOf(file), relativePathFromCwd };
    });
    const existing = all.filter(({ tree, name }) => tree.kind(name));
    return existing.length > 0 ? existing : [all[0]];
  }
}
