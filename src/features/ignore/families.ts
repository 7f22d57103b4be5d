import { asStrings, type Data, nest, nonEmpty, unique, valueAt } from "../../base/data.ts";
import { firstFile, type Tree } from "../../host/tree.ts";
import type { Adapter, Place } from "../adapter.ts";
import type { Claim, Collection } from "../artifact.ts";
import { noteNames } from "../notes.ts";
import { readData } from "../read-data.ts";
import { anchored, type IgnoreSource, isNegation, joinLines, patternsOf } from "./lines.ts";

const LINES: Collection = {
  at: ["lines"],
  kind: "list",
  protects: ({ value }) => !isNegation(value as string),
  arrange(foreign, ours) {
    // A repeat of one of our lines would trade places with it on every run.
    const written = new Set(ours.map(({ value }) => value));
    return joinLines(
      ours,
      foreign.filter(({ value }) => !written.has(value)),
      ({ value }) => value as string,
    );
  },
};

/** The first of these files that exists. */
export function readIgnoreFile(tree: Tree, paths: readonly string[]): IgnoreSource | undefined {
  const path = firstFile(tree, paths);
  return path ? readData(tree, path, "lines") : undefined;
}

/** Where a tool keeps the paths that it must not read. */
export interface IgnoreDeclaration {
  file: string;
  /** Older names of the file, which `import` falls back on. */
  formerly?: readonly string[];
  /** For a settings file, the keys that lead to the list. Otherwise the file is in `.gitignore` syntax. */
  keys?: readonly string[];
  /** The list holds rules for several tools, and each pattern is written as `<tool>(<pattern>)`. */
  tool?: string;
  /** Top-level keys that the settings need. */
  defaults?: Data;
  /** The settings are one person's. */
  personal?: boolean;
  /** What the settings get for a source with no pattern. Without it, that creates no file. */
  empty?: Data;
}

export function ignoreAdapter(at: Place, declared: IgnoreDeclaration): Adapter<"ignore"> {
  return declared.keys ? ignoreList(at, declared.keys, declared) : ignoreFile(at, declared);
}

function ignoreFile(at: Place, { file: path, formerly = [] }: IgnoreDeclaration): Adapter<"ignore"> {
  return {
    claims: [
      { kind: "shared", path, format: "lines", dedicated: true, collections: [LINES] },
      ...formerly.map((path): Claim => ({ kind: "file", path, importOnly: true })),
    ],
    emit: ({ lines = [] }) => [{ path, data: { lines: lines.map(anchored) } }],
    ingest: () => readIgnoreFile(at.tree, [path, ...formerly]),
  };
}

function ignoreList(
  at: Place,
  keys: readonly string[],
  { file: path, tool, defaults, personal, empty }: IgnoreDeclaration,
): Adapter<"ignore"> {
  const [open, close] = tool ? [`${tool}(`, ")"] : ["", ""];
  return {
    claims: [{
      kind: "shared",
      path,
      personal,
      collections: [{ at: keys, kind: "list", protects: () => true }],
    }],
    emit(source, notes) {
      const patterns = unique(patternsOf(source));
      const negations = patterns.filter(isNegation);
      noteNames(notes, "narrowed", "The ignore list has no order, so these exempt nothing", negations);
      const entries = nonEmpty(patterns.map((pattern) => open + pattern + close).sort());
      return [{
        path,
        data: entries ? nest(keys, entries) : empty ?? {},
        defaults,
        creates: empty !== undefined,
      }];
    },
    ingest() {
      const settings = readData(at.tree, path);
      const lines = asStrings(valueAt(settings, keys))
        .filter((entry) => entry.startsWith(open) && entry.endsWith(close) && !/[\r\n]/.test(entry))
        .map((entry) => entry.slice(open.length, entry.length - close.length));
      return { lines: lines.filter(Boolean) };
    },
  };
}
