import type { Data } from "../../base/data.ts";
import { resolve } from "../../base/paths.ts";
import type { Notes } from "../../features/adapter.ts";
import type { DocumentFeature } from "../../features/feature.ts";
import { readText } from "../../host/tree.ts";
import { parseDocument } from "../source-files.ts";
import type { Layer, LayerTree } from "./layer.ts";

/** One layer's file of a single-file feature. */
export interface LayerDocument {
  tree: LayerTree;
  /** As messages show it. */
  file: string;
  real: string;
  data: Data;
}

/** The file that holds a single-file feature in a source tree, if any does. */
export function documentPath(tree: LayerTree, feature: DocumentFeature<Data>): string | undefined {
  // A file beside the tree belongs to the tree's owner, which an installed or a personal tree does not have.
  const looksBeside = tree.layer?.kind !== "installed" && tree.layer?.kind !== "personal";
  return feature.files
    .filter((name) => looksBeside || !name.startsWith("../"))
    .map((name) => name.startsWith("../") ? resolve(tree.root, name) : name)
    .find((path) => tree.kind(path) !== undefined);
}

export function readDocuments(
  trees: readonly LayerTree[],
  feature: DocumentFeature<Data>,
  notes: Notes,
): LayerDocument[] {
  const byPlace = new Map<string, LayerDocument>();
  for (const tree of trees) {
    const path = documentPath(tree, feature);
    if (path === undefined) continue;
    const [file, real] = [tree.label(path), tree.real(path)];
    const place = tree.layer?.kind === "package" ? file : real;
    byPlace.set(place, {
      tree,
      file,
      real,
      data: parseDocument(readText(tree, path)!, file, feature, notes),
    });
  }
  return [...byPlace.values()];
}

/** Lays each document over those before it. A note starts with the file that caused it. */
export function overlayAll(
  documents: readonly { layer?: Layer; file: string; data: Data }[],
  feature: DocumentFeature<Data>,
  notes: Notes,
): Data | undefined {
  let merged = documents[0]?.data;
  for (const { layer, file, data } of documents.slice(1)) {
    merged = feature.overlay(merged, data, {
      note: (kind, message) => notes.note(kind, `${file}: ${message}`),
      mayLift: !layer || layer.kind === "project",
    });
  }
  return merged;
}
