import { asStrings, valueAt } from "../../base/data.ts";
import { childOf, isRooted, isWithin, resolve, shorten } from "../../base/paths.ts";
import type { Place, Support } from "../../features/adapter.ts";
import { firstOfEachName } from "../../features/markdown-files.ts";
import { readData } from "../../features/read-data.ts";
import { readSkills, skillFolders } from "../../features/skills/folders.ts";
import { PACKAGING } from "../../features/skills/mod.ts";
import { firstFile } from "../../host/tree.ts";
import { configDir } from "../shared/opencode/config.ts";

/** The folders in `skills.paths` of the config. One that leaves the config's own folder is never read. */
function configuredSkillRoots(tree: Place["tree"], dir: string): string[] {
  const config = firstFile(
    tree,
    ["opencode.jsonc", "opencode.json", ".opencode/opencode.jsonc", ".opencode/opencode.json"].map((name) =>
      childOf(dir, name)
    ),
  );
  if (!config) return [];
  const settings = readData(tree, config);
  const bound = resolve(tree.root, dir);
  return asStrings(valueAt(settings, ["skills", "paths"])).filter((path) => !isRooted(path))
    .map((path) => resolve(bound, path)).filter((path) => isWithin(bound, path)).map((path) =>
      shorten(tree.root, path)
    )
    .filter((path) => isWithin(tree.real(dir), tree.real(path)));
}

export const skills: Support<"skills"> = (at) => {
  const base = configDir(at, "opencode");
  const options = {
    dir: `${base}/skills`,
    alsoReads: [`${base}/skill`],
    fields: [...PACKAGING, "allowed-tools"],
  };
  const adapter = skillFolders(at, options);
  return {
    ...adapter,
    ingest(context) {
      const roots = context.attempt(() => configuredSkillRoots(at.tree, at.global ? base : "")) ?? [];
      return firstOfEachName([
        ...adapter.ingest(context)!,
        ...roots.flatMap((root) => readSkills(at, root, options, context)),
      ], context);
    },
  };
};
