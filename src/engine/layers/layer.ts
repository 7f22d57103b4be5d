import { unique } from "../../base/data.ts";
import { childOf, nameOf } from "../../base/paths.ts";
import { type LoadedConfig, SOURCE_DIR } from "../../config/load.ts";
import type { Disk } from "../../host/disk.ts";
import type { Tree } from "../../host/tree.ts";
import { installedTrees } from "../../remote/trees.ts";
import { packageFolders } from "./folders.ts";

export const PERSONAL_DIR = `${SOURCE_DIR}.local`;

/** One source tree of a run. */
export interface Layer {
  kind: "installed" | "project" | "package" | "personal";
  /** As messages show it: an installed source's address, a package's folder, or else the tree's path. */
  name: string;
  /** Absolute. */
  root: string;
}

/** A tree without `layer` is the project's own. */
export type LayerTree = Tree & { layer?: Layer };

export function layerTree(disk: Disk, layer: Layer): LayerTree {
  return { ...disk.tree(layer.root), layer };
}

/** A package's folder, from the project's root. */
export function packageOf(layer: Layer | undefined): string | undefined {
  return layer?.kind === "package" ? layer.name : undefined;
}

export interface Stack {
  loaded: LoadedConfig;
  /** Absolute: the folder that holds the project's `.rulesync/`. */
  base: string;
  inputRoots: readonly string[];
  /** The caller named the trees, and left out the project's own, so no other layer is added. */
  isExact: boolean;
  global: boolean;
}

/** Every layer, lowest first: installed sources, input roots, packages, and one person's tree. */
export function layersOf(disk: Disk, { loaded, base, inputRoots, isExact, global }: Stack): Layer[] {
  const installed = installedTrees(isExact ? {} : loaded.config).map(({ source, path }): Layer => ({
    kind: "installed",
    name: source,
    root: childOf(base, path),
  }));
  const ofKind = (kind: Layer["kind"]) => (root: string): Layer => ({ kind, name: disk.label(root), root });
  const isPersonal = (root: string): boolean => nameOf(root) === PERSONAL_DIR;
  const packages = isExact || global ? [] : packageFolders(disk.tree(base), loaded, disk.context.warn);
  const hasPersonal = !isExact && disk.tree(base).kind(PERSONAL_DIR) === "dir";
  const personal = [...inputRoots.filter(isPersonal), ...hasPersonal ? [childOf(base, PERSONAL_DIR)] : []];
  return [
    ...installed,
    ...inputRoots.filter((root) => !isPersonal(root)).map(ofKind("project")),
    ...packages.map((name): Layer => ({
      kind: "package",
      name,
      root: `${childOf(base, name)}/${SOURCE_DIR}`,
    }))
      .filter(({ root }) => !inputRoots.includes(root)),
    ...unique(personal).map(ofKind("personal")),
  ];
}
