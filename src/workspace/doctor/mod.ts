import { resolve } from "pathe";
import { isWithin, shorten } from "../../base/paths.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { type MemoryFile, overlayTree } from "../../host/tree.ts";
import { diagnoseConfig } from "./config.ts";
import type { Diagnostic, Severity } from "./diagnostic.ts";
import { diagnoseSources } from "./sources.ts";

interface Diagnosis {
  diagnostics: Diagnostic[];
  summary: { errors: number; warnings: number; infos: number };
  passed: boolean;
}

/** Checks the config and the sources, and writes nothing. */
export function diagnose(
  context: Context,
  { configPath, strict }: { configPath?: string; strict?: boolean } = {},
): Diagnosis {
  const disk = new Disk(context);
  const { diagnostics, inputRoots } = diagnoseConfig(disk, configPath);
  const all = [...diagnostics, ...inputRoots.flatMap((root) => diagnoseSources(disk, disk.tree(root)))];
  const [errors, warnings, infos] = ["error", "warning", "info"].map((level) =>
    all.filter(({ severity }) => severity === level as Severity)
  );
  return {
    diagnostics: [...errors, ...warnings, ...infos],
    summary: { errors: errors.length, warnings: warnings.length, infos: infos.length },
    passed: errors.length === 0 && !(strict && warnings.length > 0),
  };
}

/** The findings for some source files as they would be with this content. The keys are their paths. */
export function diagnoseUnwritten(
  context: Context,
  contents: Readonly<Record<string, MemoryFile>>,
): Promise<Diagnostic[]> {
  const disk = new Disk(context);
  const files = Object.entries(contents).map(([path, content]) => ({
    path: resolve(context.cwd, path),
    content,
  }));
  const found = diagnoseConfig(disk, undefined).inputRoots.flatMap((root) => {
    const own = files.filter(({ path }) => isWithin(root, path));
    const overlay = Object.fromEntries(own.map(({ path, content }) => [shorten(root, path), content]));
    return diagnoseSources(disk, overlayTree(disk.tree(root), overlay));
  });
  return Promise.resolve(found.filter(({ file }) => files.some(({ path }) => disk.label(path) === file)));
}
