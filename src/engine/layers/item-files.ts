import { RulesyncError } from "../../base/errors.ts";
import { childOf, foldName } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import type { Notes } from "../../features/adapter.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import { CURATED, type ItemFile, listItems } from "../source-files.ts";
import { type LayerTree, packageOf } from "./layer.ts";
import { namesApart, type Use } from "./package-names.ts";

/** An item in force, not yet read. */
export interface Found {
  tree: LayerTree;
  file: ItemFile;
  /** The real location of its file or folder. */
  real: string;
  /** It has another name than its file, to keep it apart from a namesake. */
  isRenamed?: boolean;
  /** The sources of the same name in earlier layers, which it replaces. */
  shadows: string[];
}

const sourceOf = ({ tree, file }: Found): string => tree.label(file.path);

/** A feature's items across the layers. A later one replaces an earlier of its name, but a package's never does. */
export function findItems(
  trees: readonly LayerTree[],
  name: FeatureName,
  feature: ItemFeature<Item>,
  notes: Notes,
): Found[] {
  const byName = new Map<string, Found>();
  const ofPackages: Found[] = [];
  for (const tree of trees) {
    const own = itemsIn(tree, name, feature, notes);
    if (tree.layer?.kind === "package") {
      ofPackages.push(...own.values());
      continue;
    }
    // A tree's own items come before its installed ones, and replace them.
    for (const [key, installed] of itemsIn(tree, childOf(name, CURATED), feature, notes)) {
      own.set(key, own.has(key) ? replacing(installed, own.get(key)!, notes) : installed);
    }
    for (const [key, found] of own) {
      byName.set(key, byName.has(key) ? replacing(byName.get(key)!, found, notes) : found);
    }
  }
  const all = [...byName.values(), ...ofPackages];
  return withoutLinks(ofPackages.length > 0 ? keptApart(all, feature) : all, name);
}

function itemsIn(tree: LayerTree, dir: string, feature: ItemFeature<Item>, notes: Notes): Map<string, Found> {
  const byName = new Map<string, Found>();
  for (const file of listItems(tree, dir, feature, notes)) {
    const found = { tree, file, real: tree.real(file.dir ?? file.path), shadows: [] };
    const twin = byName.get(foldName(file.name));
    if (twin) {
      throw new RulesyncError(`${sourceOf(found)} and ${sourceOf(twin)} are one name on macOS and Windows`, {
        hint: "Rename one of them",
      });
    }
    byName.set(foldName(file.name), found);
  }
  return byName;
}

function replacing(earlier: Found, later: Found, notes: Notes): Found {
  if (earlier.real === later.real) return later;
  if (earlier.file.name === later.file.name) {
    return { ...later, shadows: [...earlier.shadows, sourceOf(earlier), ...later.shadows] };
  }
  notes.note(
    "notice",
    `${sourceOf(later)} and ${sourceOf(earlier)} differ only in case, so only one is used`,
  );
  return later;
}

function keptApart(all: readonly Found[], feature: ItemFeature<Item>): Found[] {
  const useOf = ({ tree: { layer }, file }: Found): Use => ({
    name: file.name,
    folder: packageOf(layer),
  });
  // One person's names must not change what the team's files are called.
  const isShared = ({ tree, shadows }: Found): boolean =>
    tree.layer?.kind !== "personal" || shadows.length > 0;
  // Items that the tools do not call by name go by their package's folder, which is always free.
  const nameFor = feature.identity
    ? ({ name, folder = "" }: Use): string => childOf(folder, name)
    : namesApart(all.filter(isShared).map(useOf));
  return all.map((found) => {
    const name = nameFor(useOf(found));
    return { ...found, file: { ...found.file, name }, isRenamed: name !== found.file.name };
  });
}

/** Two names for one file are one source, under its own name rather than a link's. Each package keeps its use of one. */
function withoutLinks(all: readonly Found[], name: FeatureName): Found[] {
  const byPlace = new Map<string, Found>();
  for (const found of all) {
    const { tree: { layer }, file: { path, dir = path }, real } = found;
    const place = layer?.kind === "package" ? `${layer.name}\n${real}` : real;
    if (!byPlace.has(place) || real.endsWith(dir.slice(name.length))) byPlace.set(place, found);
  }
  return [...byPlace.values()];
}
