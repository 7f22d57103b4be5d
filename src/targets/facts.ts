// What follows from all the tools' declarations together.
import type * as v from "valibot";
import { unique } from "../base/data.ts";
import type { FeatureName } from "../config/features.ts";
import { type KeyKind, sourceSchema } from "../features/mcp/schema.ts";
import { FEATURES } from "../features/mod.ts";
import { words } from "../features/name-lists.ts";
import { fileMovers, foldersOf, inProject, parseMover } from "./folders.ts";
import { TARGETS } from "./mod.ts";
import type { Loading, Target } from "./target.ts";

/** The keys of a server that are some tool's own. */
function ownServerKeys(): Record<string, KeyKind> {
  return Object.assign({}, ...TARGETS.map(({ mcp }) => mcp?.own));
}

export function privateServerKeys(): string[] {
  return Object.keys(ownServerKeys());
}

/** The schema of a single-file source, with the keys that the tools add to it. */
export function documentSchema(feature: { schema: v.GenericSchema }): v.GenericSchema {
  return feature === FEATURES.mcp ? sourceSchema(ownServerKeys()) : feature.schema;
}

/** The environment variables that move a tool's folder. */
export function folderVariables(): string[] {
  const named = TARGETS.flatMap((target) => [foldersOf(target).globalEnv, ...fileMovers(target)]);
  return unique(named.flatMap((movers) => words(movers)).map((word) => parseMover(word).variable)).sort();
}

/** Whether `import --global` puts a feature in the home folder's sources. Existing setups expect this split. */
export function importsToHome({ importsHome }: Target, feature: FeatureName): boolean {
  return words(`skills mcp hooks permissions`).concat(words(importsHome)).includes(feature);
}

export function loadingOf(target: Target): Loading {
  return inProject(target, target.loading ?? {});
}
