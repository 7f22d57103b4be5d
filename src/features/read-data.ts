import type { Data } from "../base/data.ts";
import { formatOf } from "../formats/data.ts";
import { parseMasking, readingsOf } from "../formats/repeated-keys.ts";
import { readText, type Tree } from "../host/tree.ts";

/** What one of a tool's data files holds, or `undefined` if it is absent. */
export function readDataIfAny(tree: Tree, path: string, format = formatOf(path)): Data | undefined {
  const text = readText(tree, path);
  if (text === undefined) return undefined;
  const read = parseMasking(text, format, tree.label(path));
  // Of a key that is set twice the tool takes the last value.
  return read.text === text ? read.data : readingsOf(read.data, () => true)[0];
}

/** The same, where an absent file counts as an empty one. */
export function readData(tree: Tree, path: string, format = formatOf(path)): Data {
  return readDataIfAny(tree, path, format) ?? {};
}
