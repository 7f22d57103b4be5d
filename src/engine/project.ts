import { asData, asStrings, type Data, defined, isData, unique } from "../base/data.ts";
import { type FailureOptions, RulesyncError } from "../base/errors.ts";
import { resolve } from "../base/paths.ts";
import { FEATURE_NAMES, type FeatureName } from "../config/features.ts";
import { loadConfig, type LoadedConfig, SOURCE_DIR } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import { positionOf } from "../formats/data.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { confine, leavesBoundary } from "../host/links.ts";
import { DEFAULT_TARGET } from "../targets/defaults.ts";
import type { Target } from "../targets/target.ts";
import { customToolsOf } from "./custom-tools.ts";
import { hasWildcard, matchingFolders } from "./layers/folders.ts";
import { type Layer, layersOf, layerTree } from "./layers/layer.ts";
import { type Custom, resolveFeatures, resolveTargets } from "./names.ts";
import { SourceTrees } from "./sources.ts";

/** What a caller can set over the config. */
export interface ProjectOptions {
  targets?: readonly string[];
  features?: readonly string[];
  outputRoots?: readonly string[];
  inputRoots?: readonly string[];
  inputRoot?: string;
  configPath?: string;
  global?: boolean;
  delete?: boolean;
  simulateCommands?: boolean;
  simulateSubagents?: boolean;
  simulateSkills?: boolean;
  retireTargets?: readonly string[];
}

/** One feature of one tool, in one output root. */
export interface Job {
  target: Target;
  feature: FeatureName;
  /** Absolute. */
  root: string;
  options: Data;
}

/** The config with a caller's options laid over it. */
export interface Project {
  context: Context;
  disk: Disk;
  loaded: LoadedConfig;
  config: Config;
  global: boolean;
  custom: Custom;
  /** Absolute. */
  inputRoots: string[];
  /** Every source tree, lowest first. */
  layers: Layer[];
  /** Absolute: the folder of the packages and the personal tree. */
  base: string;
  /** The caller named source trees, and left out the project's own. */
  isExact: boolean;
  sources: SourceTrees;
  /** What this run is asked for, by feature and then in the order of the targets. */
  jobs: Job[];
  /** What a run with no options would do in this scope. None when no config names a target. */
  configured: Job[];
}

export function openProject(
  context: Context,
  options: ProjectOptions = {},
  disk: Disk = new Disk(context),
): Project {
  if (options.inputRoot !== undefined && options.inputRoots !== undefined) {
    throw new RulesyncError("inputRoot and inputRoots cannot be combined", { hint: "Keep inputRoots" });
  }
  const base = resolve(context.cwd, options.inputRoot ?? ".");
  const loaded = loadConfig(disk, options.configPath, base);
  context.configure?.(loaded.config);
  const { delete: remove, simulateCommands, simulateSubagents, simulateSkills } = options;
  const config = {
    ...loaded.config,
    ...defined({ delete: remove, simulateCommands, simulateSubagents, simulateSkills }),
  };

  const explicitRoots = rootsOf(options) ?? rootsOf(config);
  // A shared source tree's config must not send another project's output to the home folder.
  const distrustsGlobal = config.global && options.global === undefined && explicitRoots !== undefined;
  if (distrustsGlobal) {
    context.warn('"global": true in the config is ignored beside an input root. Pass --global to apply it');
  }
  const global = options.global ?? (Boolean(config.global) && !distrustsGlobal);
  if (global && !options.global && leavesBoundary(context, context.home())) {
    throw new RulesyncError('"global": true in the config leads outside the project', {
      code: "OUTSIDE_PROJECT",
      hint: "Pass global: true in the call, or start the server with `rulesync mcp --allow-path ~`",
    });
  }
  const inputRoots = expandRoots(disk, explicitRoots ?? [SOURCE_DIR]);
  const isExact = rootsOf(options) !== undefined && !inputRoots.includes(resolve(base, SOURCE_DIR));
  const layers = layersOf(disk, { loaded, base, inputRoots, isExact, global });

  const custom = customToolsOf(context, loaded, { global, isAsked: options.global === true });
  if (isData(config.outputRoots)) {
    resolveTargetsIn(loaded, custom, "outputRoots", Object.keys(config.outputRoots));
  }

  const jobsFor = (asked: ProjectOptions): Job[] => {
    const jobs = selectTargets(loaded, custom, asked).flatMap((target) => {
      if (target.status === "shut down") {
        context.warn(`${target.id}: The tool has shut down, so it gets no files. Remove it from the targets`);
        return [];
      }
      const roots = outputRootsOf(context, target, asked.outputRoots ?? config.outputRoots, global);
      return selectFeatures(config, target, asked).flatMap(([feature, options]) =>
        roots.map((root) => ({ target, feature, root, options }))
      );
    });
    return FEATURE_NAMES.flatMap((feature) => jobs.filter((job) => job.feature === feature));
  };
  return {
    context,
    disk,
    loaded,
    config,
    global,
    custom,
    inputRoots,
    layers,
    base,
    isExact,
    sources: new SourceTrees(layers.map((layer) => layerTree(disk, layer)), config, context.warn),
    jobs: jobsFor(options),
    configured: config.targets ? jobsFor({}) : [],
  };
}

/** Whether the main config asks for a tool's feature that one person's local config may have left out. */
export function isWantedByTeam({ loaded, custom }: Project, id: string, feature: FeatureName): boolean {
  const [main, local] = loaded.files;
  if (!(local?.config.targets || local?.config.features) || !main.config.targets) return false;
  return selectTargets({ path: "", files: [main], config: main.config }, custom, {}).some((target) =>
    target.id === id && selectFeatures(main.config, target, {}).some(([name]) => name === feature)
  );
}

function rootsOf({ inputRoots, inputRoot }: ProjectOptions | Config): readonly string[] | undefined {
  if (inputRoots?.length) return inputRoots;
  return inputRoot === undefined ? undefined : [`${inputRoot || "."}/${SOURCE_DIR}`];
}

/** The first tree must exist, so a wildcard that matches nothing stays as it is, for the error to name. */
function expandRoots(disk: Disk, roots: readonly string[]): string[] {
  const { context } = disk;
  const expand = (root: string, index: number): string[] => {
    const steps = root.split(/[\\/]/);
    const fixed = steps.findIndex(hasWildcard);
    if (fixed < 0) return [root];
    const start = confine(context, steps.slice(0, fixed).join("/") || ".");
    const matches = matchingFolders(disk.tree(start), steps.slice(fixed).join("/"));
    if (matches.length > 0) return matches.map((folder) => resolve(start, folder));
    context.warn(`No folder matches the input root ${JSON.stringify(root)}`);
    return index === 0 ? [root] : [];
  };
  return unique(roots.flatMap(expand).map((root) => confine(context, root)));
}

function selectTargets(loaded: LoadedConfig, custom: Custom, asked: ProjectOptions): Target[] {
  if (asked.targets) return resolveTargets(asked.targets, custom);
  const { config } = loaded;
  const ids = isData(config.targets)
    ? Object.keys(config.targets)
    : config.targets as string[] ?? [DEFAULT_TARGET];
  return resolveTargetsIn(loaded, custom, "targets", ids);
}

function resolveTargetsIn(
  { config, files }: LoadedConfig,
  custom: Custom,
  key: string,
  ids: string[],
): Target[] {
  return resolveTargets(ids, custom, (id): FailureOptions => {
    const { file, text } = files.findLast((file) => file.config[key])!;
    return { file, ...positionOf(text, "json", [key, isData(config[key]) ? id : ids.indexOf(id)]) };
  });
}

/** The features to generate for a target, each with its options. */
function selectFeatures(config: Config, target: Target, asked: ProjectOptions): [FeatureName, Data][] {
  const perTarget = asData(config.targets);
  const own = perTarget[target.id] ?? perTarget["*"];
  const settings = asData(own);
  const listed = isData(own)
    ? FEATURE_NAMES.filter((name) => settings[name] ?? settings["*"])
    : own as string[] | undefined ?? config.features ?? ["rules"];
  return resolveFeatures(asked.features ?? listed).map((name) => [name, {
    gitignoreDestination: settings.gitignoreDestination,
    ...asData(settings[name]),
  }]);
}

function outputRootsOf(context: Context, target: Target, roots: unknown, global: boolean): string[] {
  if (global) return [context.home()];
  const listed = asStrings(isData(roots) ? roots[target.id] : roots);
  return unique((listed.length > 0 ? listed : ["."]).map((root) => confine(context, root)));
}
