// After a pull or in a fresh clone, the tools' files were generated elsewhere, from the committed sources.
import { RulesyncError } from "../../base/errors.ts";
import { childOf, parentOf, resolve } from "../../base/paths.ts";
import { parseData } from "../../formats/data.ts";
import type { Checkout } from "../../host/checkout.ts";
import { type MemoryFile, overlayTree, toBytes } from "../../host/tree.ts";
import type { Project } from "../project.ts";
import { layerTree } from "../layers/layer.ts";
import { CURATED } from "../source-files.ts";
import { type SourceOf, SourceTrees } from "../sources.ts";
import type { Variant } from "./renditions.ts";

/** The sources as Git has them. `gone` are the labels of those that may have been removed since. */
export function committedSources(project: Project, checkout: Checkout, gone: readonly string[]): SourceOf {
  const { disk, layers, config, context: { cwd } } = project;
  const present = new SourceTrees(layers.map((layer) => layerTree(disk, layer)), config, () => {});
  const realOf = (label: string): string => disk.locateKnown(resolve(cwd, label));
  const committedVersions = (labels: readonly string[]): Record<string, MemoryFile> => {
    const files: Record<string, MemoryFile> = {};
    for (const label of labels.filter((label) => checkout.tracks(realOf(label)))) {
      const bytes = disk.tree().bytes(resolve(cwd, label));
      const text = bytes && checkout.holds(realOf(label), bytes) ? undefined : checkout.text(realOf(label));
      if (text !== undefined) files[resolve(cwd, label)] = text;
    }
    return files;
  };
  const isEveryones = (source: string): boolean =>
    checkout.tracks(realOf(source)) || source.includes(`/${CURATED}/`) ||
    present.standings.get(source)?.layer?.kind === "installed";

  const loaded = new Map<string, ReturnType<SourceOf>>();
  return (feature) =>
    loaded.getOrInsertComputed(feature, () => {
      const now = present.authored(feature);
      const labels = Array.isArray(now)
        ? now.flatMap(({ source, files = [] }) => [
          source,
          ...files.map(({ path }) => childOf(parentOf(source), path)),
        ])
        : present.documents.get(feature) ?? [];
      const files = committedVersions([...labels, ...Array.isArray(now) ? gone : []]);
      const trees = layers.map((layer) => overlayTree(layerTree(disk, layer), files));
      const then = new SourceTrees(trees, config, () => {}).team.get(feature);
      return Array.isArray(then) ? then.filter(({ source }) => isEveryones(source)) : then;
    });
}

/** Whether the committed file at `real` is this variant, or for a settings file holds all of its entries. */
export function isCommitted(checkout: Checkout, real: string, { content, shared }: Variant): boolean {
  if (!shared) return checkout.holds(real, toBytes(content));
  const text = shared.ids.length > 0 ? checkout.text(real) : undefined;
  if (text === undefined) return false;
  try {
    const data = parseData(text, shared.format, real);
    return shared.entries.reconcile(data, { written: new Map(), held: new Set() }).data === data;
  } catch (error) {
    if (error instanceof RulesyncError) return false;
    throw error;
  }
}
