import { RulesyncError } from "../base/errors.ts";
import { childOf, nameOf, parentOf, resolve } from "../base/paths.ts";
import { FEATURE_NAMES } from "../config/features.ts";
import { CONFIG_FILE, LOCAL_CONFIG_FILE, SOURCE_DIR } from "../config/load.ts";
import { FEATURES } from "../features/mod.ts";
import type { Context } from "../host/context.ts";
import { walk } from "../host/tree.ts";
import type { Watched } from "../host/watch.ts";
import { matchingFolders } from "./layers/folders.ts";
import { PERSONAL_DIR } from "./layers/layer.ts";
import { openProject, type ProjectOptions } from "./project.ts";

/** Every folder that holds a source or the config, with the names in it that `generate` reads. */
export function watchedFolders(context: Context, options: ProjectOptions): Watched[] {
  const config = resolve(context.cwd, options.inputRoot ?? ".", options.configPath ?? CONFIG_FILE);
  const files = [config, childOf(parentOf(config), LOCAL_CONFIG_FILE)];
  const folders: string[] = [];
  try {
    const { disk, layers, base, config } = openProject(context, options);
    files.push(childOf(base, PERSONAL_DIR));
    // A package may gain a tree, and a folder of packages a package.
    for (const pattern of config.packages ?? []) {
      const holders = matchingFolders(disk.tree(base), parentOf(pattern.replace(/\/+$/, "")));
      folders.push(...holders.filter(Boolean).map((holder) => childOf(base, holder)));
      const members = matchingFolders(disk.tree(base), pattern);
      files.push(...members.map((member) => resolve(base, member, SOURCE_DIR)));
    }
    for (const { root } of layers) {
      const tree = disk.tree(root);
      files.push(root);
      for (const name of FEATURE_NAMES) {
        const feature = FEATURES[name];
        const paths = (feature.kind === "items" ? [name] : feature.files).map((path) => resolve(root, path));
        files.push(...paths, ...paths.map(tree.real));
        if (feature.kind !== "items" || tree.kind(name) !== "dir") continue;
        folders.push(tree.real(name));
        walk(tree, name, ({ kind, link, name: entry }, path) => {
          if (kind === "dir" || link) (kind === "dir" ? folders : files).push(tree.real(childOf(name, path)));
          return entry !== ".git";
        });
      }
    }
  } catch (error) {
    // The run itself reports it. What was found so far is watched, so that the fix is seen.
    if (!(error instanceof RulesyncError)) throw error;
  }
  const named = new Set(files);
  const inFolder = (dir: string): Watched => ({
    dir,
    matters: (name) => named.has(childOf(dir, name)) || name === nameOf(dir),
  });
  return [
    ...[...new Set(files.map(parentOf))].map(inFolder),
    ...folders.map((dir) => ({ dir, matters: () => true })),
  ];
}
