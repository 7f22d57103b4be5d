import { childOf, foldName, isWithin, nameOf, resolve, shorten } from "../base/paths.ts";
import { readText, type Tree, walk } from "../host/tree.ts";
import type { IngestContext, Notes, Place } from "./adapter.ts";
import type { Claim, FileArtifact } from "./artifact.ts";
import type { Item } from "./feature.ts";
import { type Named, nameFiles, type Naming } from "./file-names.ts";

/** Where a tool keeps one file for each item. */
export interface FolderLayout<T extends Item = Item> extends Naming<T> {
  dir: string;
  /** What follows the stem: `.md` by default, or such as `.toml` and `/AGENT.md`. */
  suffix?: string;
  /** Other suffixes that `import` reads. */
  otherSuffixes?: readonly string[];
  /** Other folders that `import` reads. Of two files with one name, the earlier folder's wins. */
  otherDirs?: readonly string[];
  /** A folder that the tool no longer reads. `import` still does, and what we wrote there is retracted. */
  formerly?: string;
  /** `import` reads subfolders, though none is written. */
  readsNested?: boolean;
}

/** One of the tool's files. */
export interface FoundFile {
  /** Its path below its folder, without the suffix. */
  name: string;
  path: string;
  /** Its path as messages show it. */
  source: string;
  text: string;
}

export type Parsed = Pick<Item, "frontmatter" | "body"> & { name?: string };

interface MarkdownFiles<T extends Item> extends FolderLayout<T> {
  render(named: Named<T>, notes: Notes): string;
  /** `undefined` for a file that is something else. */
  parse(found: FoundFile): Parsed | undefined;
}

/** An adapter for any feature whose sources are items. */
export interface ItemAdapter<T extends Item = Item> {
  claims: Claim[];
  fields?: readonly string[];
  emit(items: T[], notes: Notes): FileArtifact[];
  ingest(context: IngestContext): T[];
}

/** One file for each item, in one folder. */
export function markdownFiles<T extends Item = Item>(at: Place, files: MarkdownFiles<T>): ItemAdapter<T> {
  const { dir, suffix = ".md", otherSuffixes = [], formerly, nests, readsNested = nests } = files;
  const otherDirs = [...files.otherDirs ?? [], ...formerly ? [formerly] : []];
  const descends = readsNested || suffix.includes("/");
  const nameIn = (path: string, ending: string, mayNest?: boolean): string | undefined => {
    const name = path.slice(0, -ending.length);
    const fits = path.slice(name.length).toLowerCase() === ending.toLowerCase();
    return fits && name !== "" && (mayNest || !name.includes("/")) ? name : undefined;
  };
  const read = (folder: string, below: string): T | undefined => {
    const name = [suffix, ...otherSuffixes].map((ending) => nameIn(below, ending, readsNested)).find(Boolean);
    if (name === undefined) return undefined;
    const path = childOf(folder, below);
    const source = at.tree.label(path);
    const parsed = files.parse({ name, path, source, text: readText(at.tree, path) ?? "" });
    return parsed && { ...parsed, name: parsed.name ?? name, source } as T;
  };
  return {
    claims: [
      { kind: "folder", path: dir, holds: (path) => nameIn(path, suffix, nests) !== undefined },
      ...otherDirs.map((path): Claim => ({
        kind: "folder",
        path,
        importOnly: true,
        retired: path === formerly,
        holds: (below) => nameIn(below, suffix, readsNested) !== undefined,
      })),
    ],
    emit: (items, notes) =>
      nameFiles(items, files, notes).map((named) => ({
        path: childOf(dir, named.stem + suffix),
        content: files.render(named, notes),
        sources: [named.item.source],
      })),
    ingest: (context) =>
      firstOfEachName(
        [dir, ...otherDirs].flatMap((folder) =>
          walk(at.tree, folder, ({ name, kind }) => name[0] !== "." && (descends || kind !== "dir"))
            .flatMap((below) => context.attempt(() => read(folder, below)) ?? [])
        ),
        context,
      ),
  };
}

/** Drops each item that an earlier one hides, and names those that say something else. */
export function firstOfEachName<T extends Item>(items: readonly T[], notes: Notes): T[] {
  const kept = new Map<string, T>();
  const nested = new Map<string, T>();
  for (const item of items) {
    const key = foldName(item.name);
    const rival = kept.get(key);
    if (rival && rival.body !== item.body) {
      notes.note(
        "dropped",
        `"${item.name}" in ${item.source} is not imported: ${rival.source} has that name`,
      );
    }
    // A folder that several tools share may hold a flattened copy of a nested item.
    const original = nested.get(key);
    if (rival || (original?.body === item.body && folderOf(original) !== folderOf(item))) continue;
    kept.set(key, item);
    if (key.includes("/")) nested.set(nameOf(key), item);
  }
  return [...kept.values()];
}

/** The folder that an item's name is relative to. */
function folderOf({ name, source }: Item): string {
  return source.split("/").slice(0, -name.split("/").length).join("/");
}

/**
 * The trimmed text of a file that a tool's file points at. One outside `tree` and `dir` is never read,
 * since what `import` reads is committed.
 */
export function readReferenced(tree: Tree, dir: string, reference: string): string | undefined {
  const path = resolve(tree.root, dir, reference);
  const bound = [tree.root, resolve(tree.root, dir)].find((folder) => isWithin(folder, path));
  if (bound === undefined) return undefined;
  const below = shorten(tree.root, path);
  const isInside = tree.kind(below) === "file" && isWithin(tree.real(bound), tree.real(below));
  return isInside ? readText(tree, below)?.trim() : undefined;
}
