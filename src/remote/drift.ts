import type { Tree } from "../host/tree.ts";
import { curatedPath, installedItems, isAsLocked, nameKeeper } from "./curated.ts";
import { covers, lockedItem, lockedNames, lockFileOf, SourceLocks } from "./source-lock.ts";
import { isSelected, KINDS, type Source } from "./source.ts";

/** One way in which the config, the lock files and the installed files disagree. `rulesync install` mends each. */
export interface Drift {
  status: "not-locked" | "not-installed" | "changed" | "left-over";
  source: string;
  /** The lock file, or the installed skill or rule, from the project's root. */
  path: string;
  /** Set when `install` needs this `--mode`. */
  mode?: "gh" | "apm";
}

/** Compares declared sources with their locks and with what is installed in the project. It makes no request. */
export function lockDrift(tree: Tree, sources: readonly Source[]): Drift[] {
  if (sources.length === 0) return [];
  const locks = new SourceLocks(tree);
  const installed = { skills: installedItems(tree, "skills"), rules: installedItems(tree, "rules") };
  const claim = nameKeeper(tree);
  return sources.flatMap((source): Drift[] => {
    const entry = locks.entryOf(source);
    if (!covers(source, entry)) {
      return [{ status: "not-locked", source: source.name, path: lockFileOf(source) }];
    }
    return KINDS.flatMap((kind) =>
      lockedNames(entry, kind).flatMap((name): Drift[] => {
        if (!source[kind] || !isSelected(source[kind], name) || claim(kind, name) !== "granted") return [];
        const files = installed[kind].get(name);
        if (isAsLocked(files, lockedItem(entry, kind, name))) return [];
        return [{
          status: files?.length ? "changed" : "not-installed",
          source: source.name,
          path: curatedPath(kind, name),
        }];
      })
    );
  });
}
