import { childOf, isWithin } from "../../base/paths.ts";
import { CONFIG_FILE, SOURCE_DIR } from "../../config/load.ts";
import { subfoldersWith } from "../../features/rules/subfolders.ts";
import { type Checkup, unlessBroken } from "./checkup.ts";
import { type Diagnostic, sourceWarning } from "./diagnostic.ts";

/** Source trees in subfolders that are no layer of this project, and belong to no project of their own. */
export function unreadTrees({ project, disk, root }: Checkup): Diagnostic[] {
  if (!project || project.global) return [];
  const read = new Set(project.layers.map((layer) => disk.anchor(layer.root).real));
  const holders = unlessBroken(() => subfoldersWith(root, SOURCE_DIR, "dir")) ?? [];
  const unread = holders.filter((folder) => !read.has(root.real(childOf(folder, SOURCE_DIR))));
  const projects = unread.length > 0 ? subfoldersWith(root, CONFIG_FILE) : [];
  return unread.filter((folder) => !projects.some((other) => isWithin(other, folder))).map((folder) =>
    sourceWarning(childOf(folder, SOURCE_DIR), {}, {
      code: "unread-tree",
      reason: "Nothing reads this source tree",
      hint: `Add ${JSON.stringify(folder)} to "packages" in the config, or give it a config of its own`,
    })
  );
}
