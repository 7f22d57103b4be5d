import { childOf, foldName, parentOf, shorten } from "../base/paths.ts";
import { SOURCE_DIR } from "../config/load.ts";
import type { Tree } from "../host/tree.ts";
import { digest, readFolder, refuseLink } from "./integrity.ts";
import type { FileContent } from "./origin.ts";
import type { FileUpdate } from "./plan.ts";
import type { LockedItem } from "./source-lock.ts";
import { type Kind, KINDS, type Source } from "./source.ts";
import { TREES_DIR } from "./trees.ts";

/** What `install` has put in the project: the files of each item, by its kind and name. */
export type Installed = Record<Kind, Map<string, FileContent[]>>;

function folderOf(kind: Kind): string {
  return kind === "trees" ? TREES_DIR : `${SOURCE_DIR}/${kind}/.curated`;
}

/** The files of such an item go below its place. Any other item is one file, with the path `""`. */
export function isFolderKind(kind: Kind): boolean {
  return kind === "skills" || kind === "trees";
}

function placeOf(kind: Kind, name: string): string {
  return isFolderKind(kind) ? name : `${name}.md`;
}

export function curatedPath(kind: Kind, name: string): string {
  return childOf(folderOf(kind), placeOf(kind, name));
}

function installedItems(tree: Tree, kind: Kind): Map<string, FileContent[]> {
  const dir = folderOf(kind);
  if (tree.list(parentOf(dir)).some(({ name, link }) => link && name === ".curated")) refuseLink(tree, dir);
  const items = new Map<string, FileContent[]>();
  for (const file of readFolder(tree, dir)) {
    const [name] = file.path.split("/", 1);
    if (!isFolderKind(kind)) {
      if (file.path.endsWith(".md")) items.set(file.path.slice(0, -3), [{ ...file, path: "" }]);
    } else if (name !== file.path) {
      items.getOrInsert(name, []).push({ ...file, path: shorten(name, file.path) });
    }
  }
  return items;
}

export function readInstalled(tree: Tree): Installed {
  return Object.fromEntries(KINDS.map((kind) => [kind, installedItems(tree, kind)])) as Installed;
}

/** Whether the project has its own item of this name, which wins over an installed one. */
export function isShadowed(tree: Tree, kind: Kind, name: string): boolean {
  return kind !== "trees" && tree.kind(`${SOURCE_DIR}/${kind}/${placeOf(kind, name)}`) !== undefined;
}

/**
 * Hands each name to the first source that asks for it. The project's own rule keeps a selected one from being
 * installed, as the lock format has it. All else, and all of a baseline, is installed and only loses at `generate`.
 */
export function nameKeeper(
  tree: Tree,
): (source: Source, kind: Kind, name: string) => "granted" | "local" | "taken" {
  const taken = new Set<string>();
  return (source, kind, name) => {
    if (kind === "rules" && !source.baseline && isShadowed(tree, kind, name)) return "local";
    const key = `${kind}/${foldName(name)}`;
    if (taken.has(key)) return "taken";
    taken.add(key);
    return "granted";
  };
}

export function integrityOf(files: readonly FileContent[], isFromGitHub: boolean): string {
  const sorted = files.toSorted((a, b) => a.path.localeCompare(b.path, "en"));
  return `sha256-${digest(sorted, isFromGitHub)}`;
}

export function isAsLocked(
  files: readonly FileContent[] | undefined,
  locked: LockedItem | undefined,
): boolean {
  if (!files?.length || !locked) return false;
  const expected = locked.folderIntegrity ?? locked.integrity;
  return integrityOf(files, false) === expected || integrityOf(files, true) === expected;
}

/** The updates that turn an item's present files into these. A feature's folder may be a link. */
export function itemUpdates(
  tree: Tree,
  kind: Kind,
  name: string,
  present: readonly FileContent[],
  files: readonly FileContent[],
  backup: FileUpdate["backup"],
): FileUpdate[] {
  const kept = new Set(files.map(({ path }) => path));
  const dropped = present.filter(({ path }) => !kept.has(path)).map(({ path }) => ({ path, content: null }));
  return [...dropped, ...files].map((file) => ({
    ...file,
    root: childOf(tree.root, parentOf(folderOf(kind))),
    path: childOf(`.curated/${placeOf(kind, name)}`, file.path),
    backup,
  }));
}
