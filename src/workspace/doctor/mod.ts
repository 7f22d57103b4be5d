import { nonEmpty } from "../../base/data.ts";
import { isWithin, resolve, shorten } from "../../base/paths.ts";
import { type Layer, layerTree } from "../../engine/layers/layer.ts";
import { openProject } from "../../engine/project.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { type MemoryFile, overlayTree } from "../../host/tree.ts";
import { checkBlocks } from "./blocks.ts";
import { Checkup, unlessBroken } from "./checkup.ts";
import { type ConfigDiagnosis, diagnoseConfig } from "./config.ts";
import type { Diagnostic, Severity } from "./diagnostic.ts";
import { FEATURE_CHECKS } from "./features.ts";
import { applyIgnores } from "./ignores.ts";
import { deadLinks } from "./links.ts";
import { deadGlobs, oversizedRules } from "./rules.ts";
import { slipIn, type SourceFile, Sources } from "./sources.ts";
import { checkText, textsOf } from "./texts.ts";
import { translationErrors } from "./translation.ts";
import { unreadTrees } from "./unread-trees.ts";

interface Diagnosis {
  diagnostics: Diagnostic[];
  summary: { errors: number; warnings: number; infos: number };
  passed: boolean;
}

interface DoctorOptions {
  configPath?: string;
  strict?: boolean;
}

/** Checks the config and the sources, and writes nothing. */
export async function diagnoseAll(context: Context, options: DoctorOptions = {}): Promise<Diagnosis> {
  const { config, checkup } = open(context, options);
  return conclude(config, checkup, await deadGlobs(checkup, checkup.sources.files), options);
}

/** The same without the globs, which take a search of the repository. */
export function diagnose(context: Context, options: DoctorOptions = {}): Diagnosis {
  const { config, checkup } = open(context, options);
  return conclude(config, checkup, [], options);
}

/** `unwritten` holds files by absolute path, to be read as if they were on disk. */
function open(
  context: Context,
  { configPath }: DoctorOptions,
  unwritten: readonly (readonly [string, MemoryFile])[] = [],
): { config: ConfigDiagnosis; checkup: Checkup } {
  // What a run would warn about is a finding here, and the config's `silent` must not hide the findings.
  const disk = new Disk({ ...context, warn: () => {}, configure: undefined });
  const config = diagnoseConfig(disk, configPath);
  const project = unlessBroken(() => openProject(disk.context, { configPath }, disk));
  const layers = project?.layers ??
    config.inputRoots.map((root): Layer => ({ kind: "project", name: disk.label(root), root }));
  const trees = layers.map((layer) => {
    const { root } = layer;
    const tree = layerTree(disk, layer);
    const own = unwritten.filter(([path]) => isWithin(root, path)).map((
      [path, file],
    ) => [shorten(root, path), file]);
    return own.length > 0 ? overlayTree(tree, Object.fromEntries(own)) : tree;
  });
  const only = nonEmpty(unwritten.map(([path]) => disk.label(path)));
  const sources = new Sources(trees, config.customIds, only);
  return { config, checkup: new Checkup(disk, { configPath }, sources, project) };
}

function conclude(
  config: ConfigDiagnosis,
  checkup: Checkup,
  globs: Diagnostic[],
  { strict }: DoctorOptions,
): Diagnosis {
  const { diagnostics, files } = checkup.sources;
  const inSources = [
    ...diagnostics,
    ...globs,
    ...checkFiles(checkup, files),
    ...oversizedRules(checkup),
    ...unreadTrees(checkup),
  ];
  const { kept, unused } = applyIgnores([...config.diagnostics, ...inSources.sort(byPlace)], config.ignores);
  const all = [...kept, ...unused.map(({ index, hint }) => config.unusedIgnore(index, hint))];
  const withSeverity = (level: Severity): Diagnostic[] => all.filter(({ severity }) => severity === level);
  const [errors, warnings, infos] = [withSeverity("error"), withSeverity("warning"), withSeverity("info")];
  return {
    diagnostics: [...errors, ...warnings, ...infos],
    summary: { errors: errors.length, warnings: warnings.length, infos: infos.length },
    passed: errors.length === 0 && !(strict && warnings.length > 0),
  };
}

/** The findings for some source files as they would be with this content. The keys are their paths. */
export async function diagnoseUnwritten(
  context: Context,
  contents: Readonly<Record<string, MemoryFile>>,
): Promise<Diagnostic[]> {
  const unwritten = Object.entries(contents).map(([path, file]) =>
    [resolve(context.cwd, path), file] as const
  );
  const { config, checkup } = open(context, {}, unwritten);
  const labels = new Set(unwritten.map(([path]) => checkup.disk.label(path)));
  const isAsked = ({ file }: { file: string }): boolean => labels.has(file);
  const files = checkup.sources.files.filter(isAsked);
  const found = [
    ...checkup.sources.diagnostics,
    ...await deadGlobs(checkup, files),
    ...checkFiles(checkup, files),
    ...files.flatMap((source) => translationErrors(checkup, source)),
  ];
  return applyIgnores(found.filter(isAsked).sort(byPlace), config.ignores).kept;
}

function checkFiles(checkup: Checkup, files: readonly SourceFile[]): Diagnostic[] {
  return files.flatMap((source) => {
    const inTexts = textsOf(source).flatMap((text) => [...checkText(text), ...deadLinks(checkup, text)]);
    if (source.isInstalled) return inTexts;
    const slips = [
      ...checkBlocks(checkup, source),
      ...FEATURE_CHECKS[source.feature]?.(checkup, source) ?? [],
    ];
    return [...inTexts, ...slips.map((slip) => slipIn(source, slip))];
  });
}

function byPlace(a: Diagnostic, b: Diagnostic): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0);
}
