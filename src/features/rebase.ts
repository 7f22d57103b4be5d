// An edit was made to the file as it was last written. Rebasing makes it an edit of what would be written now.
import { asData, type Data, unique } from "../base/data.ts";
import { listed } from "../base/words.ts";
import type { Notes } from "./adapter.ts";
import type { Merge } from "./feature.ts";
import {
  areLists,
  areMaps,
  mergeData,
  mergeLists,
  mergeMaps,
  type Settle,
  type Sides,
} from "./merge-data.ts";

/** How a feature's data divides into entries. */
export interface Shape {
  /** Whether the map or list at a path is one value, rather than a collection of entries. */
  isWhole?(path: readonly string[]): boolean;
  /** Equal for two versions of one list item. By default, its whole value. */
  keyOf?(item: unknown): string;
}

export interface Rebased {
  /** With the sources' value wherever both sides changed one. */
  agreed: Data;
  /** With the tool's value there. */
  disputed: Data;
  /** The paths of those values. */
  conflicts: (readonly string[])[];
}

export function rebase(sides: Sides<Data>, { isWhole, keyOf }: Shape = {}): Rebased {
  const conflicts = new Map<string, readonly string[]>();
  const preferring = (side: "ours" | "theirs"): Data => {
    const settle: Settle = (inner, path) => {
      const isDivided = !isWhole?.(path);
      if (isDivided && areMaps(inner)) return mergeMaps(inner, settle, path);
      if (isDivided && areLists(inner)) {
        const { items, hasRivals } = mergeLists(inner, choose, path, keyOf);
        if (hasRivals) conflicts.set(path.join("."), path);
        return items;
      }
      return choose(inner, path);
    };
    const choose: Settle = (inner, path) => {
      conflicts.set(path.join("."), path);
      return inner[side];
    };
    return asData(mergeData(sides, settle));
  };
  const agreed = preferring("ours");
  const disputed = conflicts.size > 0 ? preferring("theirs") : agreed;
  return { agreed, disputed, conflicts: [...conflicts.values()] };
}

/** A tool's files beside what the source, as it is now, would generate. */
export interface Comparison<T> extends Omit<Merge<T>, "base"> {
  /** Each difference is an edit, to be carried back. Otherwise it is a conflict, and both sides are kept. */
  edited: boolean;
}

/** Makes a feature's merge from its way to lay a comparison over the source. */
export function threeWay<T extends Data>(
  layOver: (comparison: Comparison<T>, notes: Notes) => T,
  shape?: Shape,
): (merge: Merge<T>, notes: Notes) => T {
  return ({ base, ...merge }, notes) => {
    if (!base) return layOver({ ...merge, edited: false }, notes);
    const sides = { base, ours: merge.expected ?? {}, theirs: merge.imported };
    const { agreed, disputed, conflicts } = rebase(sides, shape);
    const carried = layOver({ ...merge, imported: agreed as T, edited: true }, notes);
    if (conflicts.length === 0) return carried;
    const places = listed(unique(conflicts.map((path) => path.join("."))));
    notes.note("notice", `Conflict: the sources and the tool's file both changed ${places}`);
    const rest = { source: carried, imported: disputed as T, expected: agreed as T, edited: false };
    return layOver({ ...merge, ...rest }, notes);
  };
}
