import { RulesyncError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { childOf, isRooted, nameOf, parentOf } from "../base/paths.ts";

/** `other` is a device, a pipe or a link that leads nowhere. */
export type Kind = "file" | "dir" | "other";

export interface Entry {
  name: string;
  /** For a link, the kind of what it points at. */
  kind: Kind;
  link: boolean;
}

/** A read-only view of a folder. Paths are relative to it (`""` is the folder itself) or absolute. */
export interface Tree {
  readonly root: string;
  kind(path: string): Kind | undefined;
  /** Sorted by name; empty when there is no such folder. */
  list(dir: string): readonly Entry[];
  /** `undefined` only when nothing is there: a file that cannot be read throws. */
  bytes(path: string): Uint8Array | undefined;
  isExecutable(path: string): boolean;
  /** The absolute path, with every link followed. */
  real(path: string): string;
  /** The path as messages show it. */
  label(path: string): string;
  /** Takes out of a text what is no part of its content. */
  clean?(text: string): string;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });
const encoder = new TextEncoder();

export function toBytes(content: string | Uint8Array): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

/** UTF-8 text without its byte order mark. Line endings stay as they are. */
export function decodeText(bytes: Uint8Array, file: string): string {
  if (bytes.length > LIMITS.textBytes) {
    throw new RulesyncError("The file is larger than the limit of 16 MiB", { file, hint: "Split it" });
  }
  try {
    return utf8.decode(bytes);
  } catch {
    throw new RulesyncError("The file is not UTF-8 text", { file, hint: "Save it as UTF-8" });
  }
}

/** A file's text, with `\n` line endings. */
export function readText(tree: Tree, path: string): string | undefined {
  const bytes = tree.bytes(path);
  if (!bytes) return undefined;
  const text = decodeText(bytes, tree.label(path)).replace(/\r\n?/g, "\n");
  return tree.clean?.(text) ?? text;
}

export function firstFile(tree: Tree, paths: readonly string[]): string | undefined {
  return paths.find((path) => tree.kind(path) !== undefined);
}

/**
 * The files below a folder, as sorted paths relative to it. Links are followed, each real folder is
 * visited once, and `keep` prunes: by default it leaves out hidden names.
 */
export function walk(
  tree: Tree,
  dir: string,
  keep: (entry: Entry, path: string) => boolean = (entry) => entry.name[0] !== ".",
): string[] {
  const files: string[] = [];
  const visited = new Set<string>();
  const linked: [string, number][] = [];
  const refuse = (what: string): never => {
    throw new RulesyncError(`The folder holds more than the limit of ${what}`, { file: tree.label(dir) });
  };
  const visit = (below: string, depth: number): void => {
    const folder = childOf(dir, below);
    if (visited.size === visited.add(tree.real(folder)).size) return;
    if (depth > LIMITS.folderDepth) refuse(`${LIMITS.folderDepth} levels`);
    for (const entry of tree.list(folder)) {
      const path = childOf(below, entry.name);
      if (!keep(entry, path)) continue;
      if (entry.kind !== "dir") files.push(path);
      else if (entry.link) linked.push([path, depth + 1]);
      else visit(path, depth + 1);
    }
    if (files.length > LIMITS.filesPerFolder) refuse(`${LIMITS.filesPerFolder} files`);
  };
  visit("", 0);
  // Links go last, so that a folder reached both ways keeps its own name.
  for (const [path, depth] of linked) visit(path, depth);
  return files.sort();
}

export type MemoryFile = string | Uint8Array | { content: string | Uint8Array; executable?: boolean };

/** A tree over files held in memory, keyed by relative or absolute path. */
export function memoryTree(files: Readonly<Record<string, MemoryFile>>, root = "/project"): Tree {
  const real = (path: string): string => isRooted(path) ? path : childOf(root, path);
  const contents = new Map<string, { content: string | Uint8Array; executable?: boolean }>();
  const folders = new Map<string, Map<string, Entry>>();
  for (const [path, file] of Object.entries(files)) {
    contents.set(real(path), typeof file === "object" && "content" in file ? file : { content: file });
    let kind: Kind = "file";
    for (let at = real(path); nameOf(at) !== ""; at = parentOf(at)) {
      const entries = folders.get(parentOf(at)) ?? new Map<string, Entry>();
      folders.set(parentOf(at), entries.set(nameOf(at), { name: nameOf(at), kind, link: false }));
      kind = "dir";
    }
  }
  return {
    root,
    kind(path) {
      if (contents.has(real(path))) return "file";
      return folders.has(real(path)) ? "dir" : undefined;
    },
    list: (dir) => [...folders.get(real(dir))?.values() ?? []].sort(byName),
    bytes: (path) => contents.has(real(path)) ? toBytes(contents.get(real(path))!.content) : undefined,
    isExecutable: (path) => contents.get(real(path))?.executable ?? false,
    real,
    label: (path) => path,
  };
}

/** `base` as it would be with these files written. */
export function overlayTree(base: Tree, files: Readonly<Record<string, MemoryFile>>): Tree {
  const top = memoryTree(files, base.root);
  const holder = (path: string): Tree => top.kind(path) === "file" ? top : base;
  return {
    ...base,
    kind: (path) => top.kind(path) ?? base.kind(path),
    list: (dir) =>
      [...new Map([...base.list(dir), ...top.list(dir)].map((entry) => [entry.name, entry])).values()].sort(
        byName,
      ),
    bytes: (path) => holder(path).bytes(path),
    isExecutable: (path) => holder(path).isExecutable(path),
  };
}

export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
