import * as v from "valibot";
import { doctorSchema } from "./doctor.ts";
import { FEATURE_NAMES } from "./features.ts";
import { sourceSchema } from "./sources.ts";

/** What every tool takes. */
const PLUGIN_NAME = /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/;

const flag = v.optional(v.boolean());
const feature = v.picklist([...FEATURE_NAMES, "*"]);
const destination = v.optional(v.picklist(["gitignore", "gitattributes", "gitexclude"]));
const path = v.pipe(v.string(), v.nonEmpty("A path cannot be empty"));
const paths = v.array(path);

export const featureOptions = v.looseObject({
  gitignoreDestination: destination,
  ruleDiscoveryMode: v.optional(v.picklist(["none", "explicit"])),
  includeRoot: flag,
  includeLocalRoot: flag,
  fileMode: v.optional(v.picklist(["shared", "local"])),
  configShape: v.optional(v.picklist(["v1", "v2"])),
});

const targetFeatures = v.union([
  v.array(feature),
  v.strictObject({
    gitignoreDestination: destination,
    ...Object.fromEntries(
      feature.options.map((name) => [name, v.optional(v.union([v.boolean(), featureOptions]))]),
    ),
  }),
]);

/** `rulesync.jsonc` and `rulesync.local.jsonc`. Target ids are checked where the targets are known. */
export const configSchema = v.looseObject({
  $schema: v.optional(v.string()),
  targets: v.optional(v.union([v.array(v.string()), v.record(v.string(), targetFeatures)])),
  features: v.optional(v.array(feature)),
  outputRoots: v.optional(v.union([paths, v.record(v.string(), v.union([v.string(), paths]))])),
  inputRoots: v.optional(v.pipe(paths, v.nonEmpty("List at least one source tree"))),
  inputRoot: v.optional(path),
  packages: v.optional(paths),
  delete: flag,
  layout: v.optional(v.picklist(["separate", "shared"])),
  notice: flag,
  verbose: flag,
  silent: flag,
  global: flag,
  dryRun: flag,
  check: flag,
  simulateCommands: flag,
  simulateSubagents: flag,
  simulateSkills: flag,
  preserveUnownedHooks: flag,
  deriveSubprojectPathFromGlobs: flag,
  flattenedCommandNaming: v.optional(v.picklist(["basename", "path"])),
  language: v.optional(v.picklist(["en", "ja", "zh-CN", "zh-TW", "ko", "fr", "de", "es", "pt-BR", "ru"])),
  gitignoreTargetsOnly: flag,
  gitignoreDestination: destination,
  sources: v.optional(v.array(sourceSchema)),
  doctor: v.optional(doctorSchema),
  plugin: v.optional(v.looseObject({
    name: v.pipe(
      v.string(),
      v.regex(PLUGIN_NAME, "Use lower-case letters and digits, with single hyphens between"),
    ),
    version: v.optional(v.string()),
    description: v.optional(v.string()),
  })),
  // Each is checked where the targets are known.
  customTargets: v.optional(v.record(v.string(), v.unknown())),
});

export type Config = v.InferOutput<typeof configSchema>;
