import { RulesyncError } from "../../base/errors.ts";
import { childOf, nameOf, parentOf, resolve } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import { documentPath } from "../../engine/sources.ts";
import { applyEdits, type Edit } from "../../engine/state/edits.ts";
import { FEATURES } from "../../features/mod.ts";
import { SCAFFOLDS } from "../../features/scaffolds.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { pathProblem, quoted } from "../../remote/names.ts";
import type { Outcome } from "../operation.ts";

interface ScaffoldOptions {
  name?: string;
  force?: boolean;
  /** Gives the text, in place of the feature's own starter. */
  starter?: (name: string) => string;
}

/** Where a feature's starter goes. For a single-file feature, that is the spelling in effect. */
function placeOf(
  disk: Disk,
  featureName: FeatureName,
  name: string | undefined,
): Required<Pick<Edit, "root" | "path">> {
  const feature = FEATURES[featureName];
  const sources = childOf(disk.context.cwd, SOURCE_DIR);
  if (feature.kind === "document") {
    if (name !== undefined) throw new RulesyncError(`${featureName} is one file, and takes no --name`);
    const path = resolve(sources, documentPath(disk.tree(sources), feature) ?? feature.files[0]);
    return { root: parentOf(path), path: nameOf(path) };
  }
  if (name === undefined) {
    throw new RulesyncError(`A new ${featureName.slice(0, -1)} needs a name`, { hint: "Pass --name <name>" });
  }
  if (!/^[a-z\d][\w.-]*$/i.test(name) || pathProblem(name)) {
    throw new RulesyncError(`${quoted(name)} cannot be a name on every system`, {
      hint: "Start with a letter or digit, and go on with those, dots, hyphens or underscores",
    });
  }
  return {
    root: childOf(sources, featureName),
    path: feature.folder ? childOf(name, feature.folder.main) : `${name}.md`,
  };
}

export async function runScaffold(
  feature: FeatureName,
  options: ScaffoldOptions,
  context: Context,
): Promise<Outcome<{ created: string[]; skipped: string[] }>> {
  const name = options.name?.replace(/\.md$/i, "");
  const disk = new Disk(context);
  const { root, path } = placeOf(disk, feature, name);
  const label = disk.label(childOf(root, path));
  const exists = (disk: Disk): boolean => disk.tree(root).kind(path) !== undefined;
  let mayReplace = options.force;
  // `progress` is unset under --silent, which asks nothing.
  if (!mayReplace && context.ask && context.progress && exists(disk)) {
    mayReplace = /^y(es)?$/i.test((await context.ask(`Replace ${label}? [y/N] `)).trim());
    if (!mayReplace) return { data: { created: [], skipped: [label] }, message: `Kept ${label}` };
  }
  await applyEdits(context, "add", (disk) => {
    if (!mayReplace && exists(disk)) {
      throw new RulesyncError("The file already exists", { file: label, hint: "Pass --force to replace it" });
    }
    return [{ root, path, content: (options.starter ?? SCAFFOLDS[feature])(name ?? "") }];
  });
  return { data: { created: [label], skipped: [] }, message: `Created ${label}` };
}
