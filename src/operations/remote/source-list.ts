import { defined, nonEmpty } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { nameOf, parentOf } from "../../base/paths.ts";
import { loadConfig, type LoadedConfig } from "../../config/load.ts";
import type { SourceEntry } from "../../config/sources.ts";
import { updateData } from "../../formats/data.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import { decodeText } from "../../host/tree.ts";
import { declaredSources } from "../../remote/declared.ts";
import type { FileUpdate } from "../../remote/plan.ts";
import type { Source } from "../../remote/source.ts";

/** The config's `sources`, for a command that edits them. */
export interface SourceList {
  disk: Disk;
  loaded: LoadedConfig;
  /** The config, as messages show it. */
  file: string;
  sources: Source[];
  /** What these entries declare, and the edit that puts them in the config with its comments kept. */
  replace(entries: SourceEntry[]): { sources: Source[]; update: FileUpdate };
}

export function openSourceList(context: Context, configPath: string | undefined): SourceList {
  const disk = new Disk(context);
  const loaded = loadConfig(disk, configPath);
  context.configure?.(loaded.config);
  const file = disk.label(loaded.path);
  const main = loaded.files.find((found) => found.file === file);
  if (!main) {
    throw new RulesyncError("No such configuration file", { file, hint: "Run `rulesync init` first" });
  }
  const override = loaded.files.find((found) => found.file !== file && found.config.sources);
  if (override) {
    throw new RulesyncError(`Its "sources" would hide those in ${file}`, {
      file: override.file,
      hint: `Move them there, or pass --config ${override.file}`,
    });
  }
  const [root, path] = [parentOf(loaded.path), nameOf(loaded.path)];
  const replace: SourceList["replace"] = (entries) => {
    const config = defined({ ...main.config, sources: nonEmpty(entries) });
    const content = updateData(decodeText(disk.tree(root).bytes(path)!, file), config, "json", file);
    const edited = { ...loaded, config, files: [{ file, text: content, config }] };
    return { sources: declaredSources(edited, context), update: { root, path, content, backup: "none" } };
  };
  return { disk, loaded, file, sources: declaredSources(loaded, context), replace };
}
