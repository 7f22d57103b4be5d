import type { Tree } from "../host/tree.ts";
import { curatedPath, type Installed, isAsLocked, isShadowed, nameKeeper, readInstalled } from "./curated.ts";
import { LOCK_FILES } from "./locks.ts";
import { covers, lockedItem, lockedNames, lockFileOf, SourceLocks } from "./source-lock.ts";
import { isSelected, KINDS, type Source } from "./source.ts";

/** One way in which the config, the lock files and the installed files disagree. `rulesync install` mends each. */
export interface Drift {
  status: "not-locked" | "not-installed" | "changed" | "left-over";
  /** Empty for a left-over. */
  source: string;
  /** The lock file, or the installed skill or rule, from the project's root. */
  path: string;
  /** Set when `install` needs this `--mode`. */
  mode?: "gh" | "apm";
}

/** What an earlier install left, after a pull took it out of the config or the lock. */
function leftOvers(tree: Tree, installed: Installed, wanted: ReadonlySet<string>): Drift[] {
  return KINDS.flatMap((kind) =>
    [...installed[kind].keys()].filter((name) =>
      !wanted.has(curatedPath(kind, name)) && !isShadowed(tree, kind, name)
    )
      .map((name): Drift => ({ status: "left-over", source: "", path: curatedPath(kind, name) }))
  );
}

/** Compares declared sources with their locks and with what is installed in the project. It makes no request. */
export function lockDrift(tree: Tree, sources: readonly Source[]): Drift[] {
  if (sources.length === 0 && !tree.kind(LOCK_FILES.repositories) && !tree.kind(LOCK_FILES.packages)) {
    return [];
  }
  const locks = new SourceLocks(tree);
  const installed = readInstalled(tree);
  const claim = nameKeeper(tree);
  const wanted = new Set<string>();
  const drift = sources.flatMap((source): Drift[] => {
    const entry = locks.entryOf(source);
    if (!covers(source, entry)) {
      return [{ status: "not-locked", source: source.name, path: lockFileOf(source) }];
    }
    return KINDS.flatMap((kind) =>
      lockedNames(entry, kind).flatMap((name): Drift[] => {
        if (
          !source[kind] || !isSelected(source[kind], name) || claim(source, kind, name) !== "granted"
        ) return [];
        const path = curatedPath(kind, name);
        const files = installed[kind].get(name);
        wanted.add(path);
        if (isAsLocked(files, lockedItem(entry, kind, name))) return [];
        return [{ status: files ? "changed" : "not-installed", source: source.name, path }];
      })
    );
  });
  // Without a source's lock, there is no telling which items are its own.
  if (drift.some(({ status }) => status === "not-locked")) return drift;
  return [...drift, ...leftOvers(tree, installed, wanted)];
}
