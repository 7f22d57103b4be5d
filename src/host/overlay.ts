import { childOf, nameOf, parentOf } from "../base/paths.ts";
import { type FolderEntry, folderEntry, type Storage } from "./storage.ts";
import { toBytes } from "./tree.ts";

interface PendingFile {
  real: string;
  content: string | Uint8Array | null;
  executable?: boolean;
}

/** Lists each folder once, for a command that plans many times over a disk that does not change. */
export function withListingsKept(base: Storage): Storage {
  const listings = new Map<string, FolderEntry[]>();
  return { ...base, list: (dir) => listings.getOrInsertComputed(dir, () => base.list(dir)) };
}

/** `base` as it would be with these files written or removed. */
export function withFiles(base: Storage, pending: readonly PendingFile[]): Storage {
  const files = new Map(pending.map((file) => [file.real, file]));
  const folders = new Map<string, Map<string, FolderEntry>>();
  for (const { real } of pending.filter(({ content }) => content !== null)) {
    for (let at = real; nameOf(at) !== ""; at = parentOf(at)) {
      const entries = folders.getOrInsertComputed(parentOf(at), () => new Map());
      if (entries.has(nameOf(at))) break;
      entries.set(nameOf(at), folderEntry(nameOf(at), at === real ? "file" : "dir"));
    }
  }
  return {
    real: base.real,
    kind(path) {
      if (files.has(path)) return files.get(path)!.content === null ? undefined : "file";
      return folders.has(path) ? "dir" : base.kind(path);
    },
    list(dir) {
      const kept = base.list(dir).filter(({ name }) => !files.has(childOf(dir, name)));
      const names = new Set(kept.map(({ name }) => name));
      return [...kept, ...folders.get(dir)?.values().filter(({ name }) => !names.has(name)) ?? []];
    },
    read(path, label, expected) {
      const content = files.get(path)?.content;
      if (content === undefined) return base.read(path, label, expected);
      return content === null ? undefined : toBytes(content);
    },
    mode(path) {
      const file = files.get(path);
      if (!file) return base.mode(path) || (folders.has(path) ? 0o755 : 0);
      if (file.executable === undefined) return base.mode(path) || 0o644;
      return file.executable ? 0o755 : 0o644;
    },
  };
}
