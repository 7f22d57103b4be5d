import { unique } from "../base/data.ts";
import { FEATURE_NAMES } from "../config/features.ts";
import { detectTargets } from "../engine/adopt/detect.ts";
import { openProject, type ProjectOptions } from "../engine/project.ts";
import type { Context } from "../host/context.ts";
import { findPackages } from "./packages.ts";
import { orSkip } from "./patience.ts";
import { scanRepository } from "./scan.ts";
import type { Summary } from "./shapes.ts";
import { isInitialized } from "./survey.ts";

export async function summarize(context: Context, options: ProjectOptions): Promise<Summary> {
  const project = openProject(context, options);
  const { disk, config, configured, sources } = project;
  const packages = findPackages(disk, await scanRepository(disk));
  return {
    initialized: isInitialized(project),
    tools: {
      configured: unique(configured.map(({ target }) => target.id)),
      detected: detectTargets(project).map(({ id }) => id),
    },
    sources: FEATURE_NAMES.flatMap((feature) => {
      const source = orSkip(context, () => sources.authored(feature));
      const files = Array.isArray(source) ? source.length : sources.documents.get(feature)?.length;
      return files ? { feature, files } : [];
    }),
    // A URL may carry a token.
    remoteSources: (config.sources ?? []).map(({ source, ref }) => ({
      source: source.replace(/(?<=\/\/)[^/]*@/, ""),
      ref,
    })),
    packages: packages.map(({ name, path, manager, languages }) => ({ name, path, manager, languages })),
  };
}
