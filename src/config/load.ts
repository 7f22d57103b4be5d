import { type Data, isData } from "../base/data.ts";
import { type Position, RulesyncError } from "../base/errors.ts";
import { childOf, nameOf, parentOf, resolve } from "../base/paths.ts";
import { suggest } from "../base/words.ts";
import { parseData, positionOf } from "../formats/data.ts";
import { validate } from "../formats/validate.ts";
import type { Disk } from "../host/disk.ts";
import { readText, type Tree } from "../host/tree.ts";
import { type Config, configSchema } from "./schema.ts";

export const CONFIG_FILE = "rulesync.jsonc";
export const LOCAL_CONFIG_FILE = "rulesync.local.jsonc";
export const SOURCE_DIR = ".rulesync";

export interface ConfigFile {
  /** As messages show it. */
  file: string;
  text: string;
  config: Config;
}

export interface LoadedConfig {
  /** The absolute path of the main file, whether or not it exists. */
  path: string;
  /** The files that exist: the main one, then the local one. */
  files: ConfigFile[];
  /** The local file laid over the main one. */
  config: Config;
}

export function unknownKeys(data: Data): { key: string; hint: string }[] {
  const known = Object.keys(configSchema.entries);
  return Object.keys(data).filter((key) => !known.includes(key))
    .map((key) => ({ key, hint: suggest(key === "baseDirs" ? "outputRoots" : key, known) }));
}

/** The keys that cannot stand together in one file. */
export function configConflicts(data: Data): { code: string; key: string; reason: string; hint: string }[] {
  const conflicts = [];
  if (isData(data.targets) && data.features) {
    const reason = '"features" cannot stand beside the object form of "targets"';
    conflicts.push({
      code: "targets-features-conflict",
      key: "features",
      reason,
      hint: "List them under each target",
    });
  }
  if (data.inputRoot && data.inputRoots) {
    const reason = '"inputRoot" cannot stand beside "inputRoots"';
    conflicts.push({ code: "input-roots-conflict", key: "inputRoot", reason, hint: 'Keep "inputRoots"' });
  }
  return conflicts;
}

export function readConfigFile(
  tree: Tree,
  name: string,
  warn: (message: string) => void,
): ConfigFile | undefined {
  const text = readText(tree, name);
  if (text === undefined) return undefined;
  const file = tree.label(name);
  const locate = (path: readonly (string | number)[]): Position => positionOf(text, "json", path);
  const data = parseData(text, "json", file);
  validate(configSchema, data, file, locate);
  for (const { key, hint } of unknownKeys(data)) {
    warn(`${file}:${locate([key]).line}: Unknown key "${key}" is ignored. ${hint}`);
  }
  const [conflict] = configConflicts(data);
  if (conflict) {
    throw new RulesyncError(conflict.reason, {
      file,
      hint: conflict.hint,
      code: "VALIDATION_FAILED",
      ...locate([conflict.key]),
    });
  }
  return { file, text, config: data as Data as Config };
}

/** Reads the config and the local file beside it. Only a `configPath` that was asked for must exist. */
export function loadConfig(disk: Disk, configPath?: string, base: string = disk.context.cwd): LoadedConfig {
  const path = resolve(base, configPath ?? CONFIG_FILE);
  const tree = disk.tree(parentOf(path));
  const [main, local] = [nameOf(path), LOCAL_CONFIG_FILE].map((name) =>
    readConfigFile(tree, name, disk.context.warn)
  );
  if (!main && configPath !== undefined && path !== childOf(base, CONFIG_FILE)) {
    throw new RulesyncError("No such configuration file", { file: disk.label(path), hint: "Check the path" });
  }
  const files = [main, local].filter((file) => file !== undefined);
  return { path, files, config: { ...main?.config, ...local?.config } };
}
