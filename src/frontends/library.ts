import type { Data } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { FEATURE_NAMES, type FeatureName } from "../config/features.ts";
import type { PlanDocument } from "../engine/plan/summary.ts";
import { SourceError } from "../engine/source-files.ts";
import { createContext } from "../host/context.ts";
import { invoke } from "../operations/invoke.ts";
import type { InputSchema, Operation } from "../operations/operation.ts";
import { convert } from "../operations/sync/convert.ts";
import { generate as generateOperation } from "../operations/sync/generate.ts";
import { importTool } from "../operations/sync/import.ts";
import { init as initOperation } from "../operations/sync/init.ts";
import { type FileChange, flatten } from "../operations/sync/report.ts";
import type { SkillSummary } from "../operations/sync/run-generate.ts";
import type { InitData } from "../operations/sync/run-init.ts";
import { share as shareOperation } from "../operations/sync/share.ts";
import type { ShareData } from "../operations/sync/share-view.ts";
import { TARGETS } from "../targets/mod.ts";
import { present } from "./cli/output.ts";

/** One of the nine kinds of source. */
export type Feature = FeatureName;

/** A tool's id, such as `claudecode`: one of {@linkcode ALL_TOOL_TARGETS}. */
export type ToolTarget = string;

/** Every feature. */
export const ALL_FEATURES: readonly Feature[] = FEATURE_NAMES;

/** Every tool's id. */
export const ALL_TOOL_TARGETS: readonly ToolTarget[] = TARGETS.map(({ id }) => id);

/** What every function takes. */
export interface BaseOptions {
  /** By default those of the config; for a conversion, all. */
  features?: (Feature | "*")[];
  /** By default `rulesync.jsonc`. */
  configPath?: string;
  /** Work on the tools' files in the home folder. */
  global?: boolean;
  /** Work out the result, and write nothing. */
  dryRun?: boolean;
  /** With `silent: false`, list each file. */
  verbose?: boolean;
  /** Print nothing. It is on by default. */
  silent?: boolean;
}

/** The options of {@linkcode generate}. Each falls back to the config. */
export interface GenerateOptions extends BaseOptions {
  targets?: ToolTarget[];
  outputRoots?: string[];
  /** Source trees; later ones are laid over earlier ones. */
  inputRoots?: string[];
  /** @deprecated The parent of a `.rulesync` folder. Use `inputRoots`. */
  inputRoot?: string;
  /** Also remove, after a backup, what else is in the managed folders and lists. */
  delete?: boolean;
  simulateCommands?: boolean;
  simulateSubagents?: boolean;
  simulateSkills?: boolean;
  /** Tools whose outputs are to be removed. It needs `features`. */
  retireTargets?: ToolTarget[];
  /** Write nothing. `hasDiff` tells whether a file is out of date. */
  check?: boolean;
  /** Reject, and write nothing, when a tool would not enforce a restriction of the sources. */
  strict?: boolean;
}

/** The options of {@linkcode importFromTool}. */
export interface ImportOptions extends BaseOptions {
  /** Without it, the edits to the generated files of all configured tools are imported. */
  target?: ToolTarget;
  /** The folder that holds the tool's files. */
  outputRoot?: string;
  /** Write nothing, and give the changes as `diff`. */
  diff?: boolean;
}

/** The options of {@linkcode convertFromTool}. */
export interface ConvertOptions extends BaseOptions {
  from: ToolTarget;
  to: ToolTarget[];
}

/** A count for each feature, such as `rulesCount`, and the run's warnings. */
export type Counts = Record<`${Feature}Count`, number> & { warnings: string[] };

/** What {@linkcode importFromTool} found. */
export interface ImportResult extends Counts {
  /** The sources that were, or would be, changed. */
  changes: FileChange[];
  /** With the option `diff`, those changes as a unified diff. */
  diff?: string;
}

/** What {@linkcode convertFromTool} wrote. */
export type ConvertResult = Counts;

/** What {@linkcode generate} wrote. */
export interface GenerateResult extends Counts, Record<`${Feature | "activation"}Paths`, string[]> {
  activationCount: number;
  skills: SkillSummary[];
  /** Whether any file was, or would be, written or removed. */
  hasDiff: boolean;
  plan: PlanDocument;
  /** A source could not be read, so nothing was written. `warnings` says why. */
  sourceLoadFailed: boolean;
  sourceLoadFailedFeatures: Feature[];
}

/** The options of {@linkcode init}. */
export interface InitOptions extends Pick<BaseOptions, "dryRun" | "verbose" | "silent"> {
  /** By default, the tools that have files in the project. */
  targets?: ToolTarget[];
}

/** What {@linkcode init} adopted, what it left alone, and what each tool lacks. */
export type InitResult = InitData & { warnings: string[] };

/** The options of {@linkcode share}. */
export interface ShareOptions extends Pick<BaseOptions, "dryRun" | "verbose" | "silent"> {
  /** Such as `skills`, `rules/style` or `mcp/docs`. By default, all that neither runs nor grants. */
  sources?: string[];
  /** The tools that get them. By default, all that are configured. */
  targets?: ToolTarget[];
  /** Also set the config's layout. */
  layout?: "shared" | "separate";
}

/** What {@linkcode share} gave each tool, with its tokens before and after. */
export type ShareResult = ShareData & { warnings: string[] };

async function call<Input extends InputSchema, Result>(
  operation: Operation<Input, Result>,
  { verbose, silent = true, ...input }: BaseOptions,
): Promise<Result & { warnings: string[] }> {
  const context = createContext();
  const outcome = await invoke(operation, input as Data, context);
  const warnings = [...context.warnings];
  if (outcome.failure?.isError) {
    throw new RulesyncError(outcome.failure.message, { code: outcome.failure.code });
  }
  if (!silent) await present(operation as Operation, outcome, context, { verbose });
  return { ...outcome.data, warnings };
}

/**
 * Writes each tool's files from the sources in the working directory.
 *
 * ```ts ignore
 * const { rulesCount } = await generate({ targets: ["claudecode", "cursor"], features: ["rules"] });
 * ```
 */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  try {
    const { features, skills, hasDiff, plan, warnings } = await call(generateOperation, options);
    const figures = {
      ...flatten(features, "Count", ({ count }) => count),
      ...flatten(features, "Paths", ({ paths }) => paths),
    };
    return {
      ...figures,
      skills,
      hasDiff,
      plan,
      warnings,
      sourceLoadFailed: false,
      sourceLoadFailedFeatures: [],
    };
  } catch (error) {
    // Callers of this interface look for a flag on the result, except for these three features.
    if (
      !(error instanceof SourceError) ||
      error.features.some((name) => ["rules", "commands", "skills"].includes(name))
    ) throw error;
    const none = Object.fromEntries([...FEATURE_NAMES, "activation"].map((name) => [name, 0])) as Record<
      Feature | "activation",
      number
    >;
    return {
      ...flatten(none, "Count", () => 0),
      ...flatten(none, "Paths", (): string[] => []),
      skills: [],
      hasDiff: false,
      plan: { version: 2, operations: [] },
      warnings: error.problems.map(({ message }) => message),
      sourceLoadFailed: true,
      sourceLoadFailedFeatures: [...error.features],
    };
  }
}

/** Sets up `.rulesync/` and the config, adopting the tools' files that are in the working directory. */
export function init(options: InitOptions = {}): Promise<InitResult> {
  return call(initOperation, options);
}

/** Offers sources to the configured tools that lack them. {@linkcode generate} then writes their files. */
export function share(options: ShareOptions = {}): Promise<ShareResult> {
  return call(shareOperation, options);
}

/** Merges the edits to generated files, or all of one tool's files, into `.rulesync/`. */
export async function importFromTool(options: ImportOptions = {}): Promise<ImportResult> {
  const { features, changes, diff, warnings } = await call(importTool, options);
  return { ...flatten(features, "Count", ({ count }) => count), changes, diff, warnings } as ImportResult;
}

/** Writes one tool's files for other tools, with no sources in between. */
export async function convertFromTool(options: ConvertOptions): Promise<ConvertResult> {
  const { features, warnings } = await call(convert, options);
  return { ...flatten(features, "Count", ({ count }) => count), warnings } as Counts;
}
