import { RulesyncError } from "../../base/errors.ts";
import { childOf, isPlainPath, isWithin, join, shorten } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import type { Item, ItemFeature } from "../../features/feature.ts";
import type { Tree } from "../../host/tree.ts";

export const MOST_ITEM_BYTES = 1024 * 1024;

export function refuse(reason: string, file?: string, hint?: string): never {
  throw new RulesyncError(reason, { file, hint, code: "VALIDATION_FAILED" });
}

export function notFound(file: string, hint: string): never {
  throw new RulesyncError("No such file", { file, hint, code: "NOT_FOUND" });
}

export function assertSize(bytes: number, most: number, file: string): void {
  if (bytes > most) {
    refuse(`The size of ${bytes} bytes exceeds the maximum of ${most} bytes`, file, "Split it");
  }
}

/** The exact item that a caller's path names, relative to the feature's folder. Anything unclear is refused. */
export function itemPath(name: FeatureName, feature: ItemFeature<Item>, given: string): string {
  const folder = childOf(SOURCE_DIR, name);
  const example = childOf(folder, feature.folder ? "name" : "name.md");
  const invalid = (why: string): never =>
    refuse(`Invalid path "${given}": ${why}`, undefined, `Use a path such as ${example}`);
  if (given.split(/[\\/]/).includes("..")) invalid("it holds a .. segment");
  const path = join(given).replace(/\/$/, "");
  const isBare = !path.includes("/") && name !== "subagents";
  if (!isBare && (!isWithin(folder, path) || path === folder)) invalid(`it must be inside ${folder}/`);
  const below = shorten(folder, path);
  if (!isPlainPath(below) || /(^|\/)\./.test(below)) invalid("a name in it is empty or starts with a dot");
  if (feature.folder && below.includes("/")) invalid(`it must be a folder directly inside ${folder}/`);
  if (!feature.folder && !/\.md$/i.test(below)) invalid("it must end in .md");
  return below;
}

/** A link committed to a repository must not hand an agent another file, or take its write elsewhere. */
export function assertNoLink(tree: Tree, path: string): void {
  let dir = "";
  for (const name of path.split("/")) {
    const entry = tree.list(dir).find((entry) =>
      entry.name.toLowerCase() === name.toLowerCase() && entry.link
    );
    dir = childOf(dir, name);
    if (entry) {
      refuse(
        "It is a symbolic link, which is not followed here",
        tree.label(dir),
        "Replace the link with a file or folder",
      );
    }
  }
}
