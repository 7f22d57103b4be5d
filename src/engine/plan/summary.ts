import { unique } from "../../base/data.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import { FEATURES } from "../../features/mod.ts";
import type { Change } from "./plan.ts";

export interface PlanOperation {
  action: "write" | "delete";
  kind: "file" | "directory" | "key";
  feature: FeatureName;
  path: string;
  /** A top-level key of a shared file. */
  key?: string;
}

export interface PlanDocument {
  version: 2;
  operations: PlanOperation[];
}

export type Written = Record<FeatureName, { count: number; paths: string[] }>;

const featuresOf = (change: Change): FeatureName[] =>
  change.features ?? (change.feature ? [change.feature] : []);

function byFeature(changes: readonly Change[]): [FeatureName, Change[]][] {
  return FEATURE_NAMES.map((
    feature,
  ) => [feature, changes.filter((change) => featuresOf(change).includes(feature))]);
}

/** The folder that a file belongs to, for a feature whose items are folders. */
function itemFolders(feature: FeatureName, paths: readonly string[]): (path: string) => string | undefined {
  const definition = FEATURES[feature];
  const ending = definition.kind === "items" && definition.folder ? `/${definition.folder.main}` : undefined;
  const folders = new Set(
    ending ? paths.filter((path) => path.endsWith(ending)).map((path) => path.slice(0, -ending.length)) : [],
  );
  return (path) => {
    for (
      let slash = path.indexOf("/");
      folders.size > 0 && slash !== -1;
      slash = path.indexOf("/", slash + 1)
    ) {
      if (folders.has(path.slice(0, slash))) return path.slice(0, slash);
    }
  };
}

/** What is written, by feature. A skill counts once, however many files it has. */
export function written(changes: readonly Change[]): Written {
  return Object.fromEntries(
    byFeature(changes).map(([feature, own]) => {
      const paths = own.filter(({ content }) => content !== null).map(({ path }) => path);
      const folderOf = itemFolders(feature, paths);
      const folders = paths.map(folderOf);
      return [feature, {
        count: folders.filter((folder) => !folder).length + unique(folders.filter(Boolean)).length,
        paths,
      }];
    }),
  ) as Written;
}

/** The plan as programs read it. */
export function planDocument(changes: readonly Change[]): PlanDocument {
  const operations = byFeature(changes).flatMap(([feature, own]): PlanOperation[] => {
    const sorted = own.toSorted((a, b) => a.path < b.path ? -1 : 1);
    const groups = Map.groupBy(sorted, ({ content }) => content === null);
    const [writes, removed] = [groups.get(false) ?? [], (groups.get(true) ?? []).map(({ path }) => path)];
    const folderOf = itemFolders(feature, removed);
    return [
      ...writes.map(({ path }) => ({ action: "write", kind: "file", feature, path } as const)),
      ...writes.filter((change) => change.feature === feature).flatMap(({ path, removedKeys = [] }) =>
        removedKeys.map((key) => ({ action: "delete", kind: "key", feature, path, key } as const))
      ),
      ...Array.from(
        new Map(
          removed.map((path) => [folderOf(path) ?? path, folderOf(path) ? "directory" : "file"] as const),
        ),
        ([path, kind]) => ({ action: "delete", kind, feature, path } as const),
      ),
    ];
  });
  return { version: 2, operations };
}
