import { type Data, unique } from "../base/data.ts";
import { childOf, nameOf, parentOf } from "../base/paths.ts";
import { formatOf, parseData } from "../formats/data.ts";
import type { Disk } from "../host/disk.ts";
import { readText } from "../host/tree.ts";
import { exactMatcher, withoutDots } from "./globs.ts";
import { type Manager, MANAGERS, parseGoFile } from "./manifests.ts";
import { orSkip } from "./patience.ts";
import type { Scan } from "./scan.ts";

export const TOP = ".";

export interface Package {
  name: string;
  /** Its folder, or `TOP`. */
  path: string;
  manager: Manager["id"];
  /** By their number of files, most first. */
  languages: string[];
  /** Everything that its manifest names. */
  dependencies: string[];
  /** The paths of the packages among them. */
  dependsOn: string[];
}

const ENDINGS = {
  typescript: "ts tsx mts cts",
  javascript: "js jsx mjs cjs",
  python: "py pyi",
  go: "go",
  rust: "rs",
  java: "java",
  kotlin: "kt",
  csharp: "cs",
  ruby: "rb",
  php: "php",
  swift: "swift",
  c: "c h",
  cpp: "cc cpp hpp",
  sql: "sql",
  terraform: "tf",
};
const LANGUAGES = new Map(
  Object.entries(ENDINGS).flatMap(([language, endings]) =>
    endings.split(" ").map((ending) => [ending, language])
  ),
);
/** A config file or two in another language do not make it one of the package's. */
const LEAST_SHARE = 0.1;

export function languagesOf(files: readonly string[]): string[] {
  const code = Map.groupBy(files, (file) => LANGUAGES.get(file.slice(file.lastIndexOf(".") + 1)));
  const least = (files.length - (code.get(undefined)?.length ?? 0)) * LEAST_SHARE;
  return [...code].sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([language, { length }]) => language && length >= least ? language : []);
}

/** Finds the innermost package that holds a path. */
export function ownerFinder(packages: readonly Package[]): (path: string) => Package | undefined {
  const owners = new Map<string, Package | undefined>([["", undefined]]);
  for (const found of packages.toReversed()) owners.set(found.path === TOP ? "" : found.path, found);
  const ownerOfFolder = (folder: string): Package | undefined => {
    if (!owners.has(folder)) owners.set(folder, ownerOfFolder(folder === "/" ? "" : parentOf(folder)));
    return owners.get(folder);
  };
  return (path) => owners.get(path) ?? ownerOfFolder(parentOf(path));
}

/** The package at the top, and the members of each workspace that is declared there. */
export function findPackages(disk: Disk, { files }: Scan): Package[] {
  const tree = disk.tree();
  const names = new Set(
    MANAGERS.flatMap(({ manifests, workspaceFiles = [] }) => [...manifests, ...workspaceFiles]),
  );
  const present = new Set(files.filter((file) => names.has(nameOf(file))));
  const read = (folder: string, candidates: readonly string[]): Data | undefined => {
    const path = candidates.map((name) => childOf(folder, name)).find((path) => present.has(path));
    return path === undefined ? undefined : orSkip(disk.context, () => {
      const text = readText(tree, path)!;
      return nameOf(path).startsWith("go.") ? parseGoFile(text) : parseData(text, formatOf(path), path);
    });
  };
  const folders = unique([...present].map(parentOf)).sort();
  const found = new Map<string, Package>();
  for (const manager of MANAGERS) {
    const workspace = read("", manager.workspaceFiles ?? manager.manifests);
    if (!workspace) continue;
    for (const folder of ["", ...folders.filter(memberTest(manager.members(workspace)))]) {
      const manifest = found.has(folder) ? undefined : read(folder, manager.manifests);
      const name = manifest && (manager.name(manifest) ?? nameOf(folder));
      if (!name) continue;
      const dependencies = unique(manager.dependencies(manifest));
      found.set(folder, {
        name,
        path: folder || TOP,
        manager: manager.id,
        languages: [],
        dependencies,
        dependsOn: [],
      });
    }
  }
  const packages = [...found.keys()].sort().map((folder) => found.get(folder)!);
  const keyOf = (manager: string, name: string): string =>
    `${/npm|deno/.test(manager) ? "js" : manager} ${name}`;
  const paths = new Map(packages.map(({ manager, name, path }) => [keyOf(manager, name), path]));
  // Hidden folders hold the tools' scripts, not the package's code.
  const owned = Map.groupBy(files.filter((file) => file[0] !== "."), ownerFinder(packages));
  return packages.map((own) => ({
    ...own,
    languages: languagesOf(owned.get(own) ?? []),
    dependsOn: own.dependencies.flatMap((name) => paths.get(keyOf(own.manager, name)) ?? [])
      .filter((path) => path !== own.path),
  }));
}

function memberTest(globs: readonly string[]): (folder: string) => boolean {
  const [wanted, excluded] = [false, true].map((isNegated) =>
    globs.filter((glob) => glob.startsWith("!") === isNegated)
      .flatMap((glob) => exactMatcher(withoutDots(glob.replace(/^!/, ""))) ?? [])
  );
  return (folder) =>
    wanted.some((matches) => matches(folder)) && !excluded.some((matches) => matches(folder));
}
