import { unique } from "../../base/data.ts";
import { parentOf } from "../../base/paths.ts";
import { count, listed } from "../../base/words.ts";
import type { Graph } from "../../workspace/shapes.ts";
import type { Style } from "../operation.ts";
import { type Detail, group, sections, table } from "./table.ts";

type Output = Graph["outputs"][number];

const MOST_ROWS = 25;
const MOST_NAMES = 3;

export function viewGraph(graph: Graph, style: Style, detail: Detail): string {
  const { packages, alwaysRules, layers, outputs, file, mermaid } = graph;
  if (mermaid) return mermaid;
  const showsAll = detail.verbose || file !== undefined;
  const some = (names: string[]): string => listed(names, showsAll ? Infinity : MOST_NAMES);
  const shortTable = (header: string[], rows: string[][]): string => {
    const hidden = showsAll ? 0 : rows.length - MOST_ROWS;
    if (hidden <= 1) return table(style, header, rows);
    return `${table(style, header, rows.slice(0, MOST_ROWS))}\nand ${hidden} more (--verbose lists them)`;
  };
  const isFolded = !showsAll && outputs.length > MOST_ROWS;
  return sections(
    shortTable(
      ["Package", "Path", "Depends on", "Scoped rules"],
      packages.map(({ name, path, dependsOn, rules }) => [name, path, some(dependsOn), some(rules)]),
    ),
    file
      ? table(style, ["Rule that applies", "Why"], file.rules.map(({ source, reason }) => [source, reason]))
      : group(style.dim("Always on"), alwaysRules, detail),
    shortTable(
      ["Layer", "Kind", "Sources"],
      layers.length > 1
        ? layers.map(({ name, kind, sources }) => [name, kind, some(sources.map(withShadows))])
        : [],
    ),
    shortTable(
      ["Output", "For", "From"],
      (isFolded ? foldedByFolder(outputs) : outputs).map((
        { path, targets, sources },
      ) => [path, some(targets), some(sources)]),
    ),
    isFolded ? "For one file, run rulesync workspace graph <path>. --verbose lists every file" : "",
  ) || "No package, rule or output";
}

function withShadows({ source, shadows }: Graph["layers"][number]["sources"][number]): string {
  return shadows.length > 0 ? `${source} (shadows ${listed(shadows)})` : source;
}

/** One row for the files that share a folder, such as a tool's skills. */
function foldedByFolder(outputs: readonly Output[]): Output[] {
  const isNested = ({ path }: Output): number => Number(path.includes("/"));
  const topFirst = outputs.toSorted((a, b) => isNested(a) - isNested(b));
  return Array.from(Map.groupBy(topFirst, ({ path }) => folderOf(path)), ([folder, files]) => ({
    path: files.length === 1 ? files[0].path : summaryOf(folder, files),
    targets: unique(files.flatMap(({ targets }) => targets)),
    sources: foldedPaths(unique(files.flatMap(({ sources }) => sources))),
  }));
}

function foldedPaths(paths: readonly string[]): string[] {
  const folders = Map.groupBy(paths, folderOf);
  return Array.from(folders, ([folder, files]) => files.length === 1 ? files[0] : summaryOf(folder, files));
}

function summaryOf(folder: string, files: readonly unknown[]): string {
  return `${folder}/ (${count(files.length, "file")})`;
}

/** The folder just inside a hidden one, as `.rulesync/skills` is. A file in no such folder stands alone. */
function folderOf(path: string): string {
  return /^(?:.*?\/)??\.[^/]+\/[^/]+/.exec(parentOf(path))?.[0] ?? path;
}
