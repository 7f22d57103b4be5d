import { asData, asList, type Data, isData } from "../base/data.ts";
import { type Position, RulesyncError } from "../base/errors.ts";
import { childOf, nameOf, parentOf, resolve } from "../base/paths.ts";
import { nearest } from "../base/words.ts";
import { parseData, positionOf } from "../formats/data.ts";
import type { KeyPath } from "../formats/syntax.ts";
import { validate } from "../formats/validate.ts";
import type { Disk } from "../host/disk.ts";
import { readText, type Tree } from "../host/tree.ts";
import { type Config, configSchema, featureOptions } from "./schema.ts";
import { sourceSchema } from "./sources.ts";

export const CONFIG_FILE = "rulesync.jsonc";
export const LOCAL_CONFIG_FILE = "rulesync.local.jsonc";
export const SOURCE_DIR = ".rulesync";

const MISNAMED = /^\.?rulesync(?:\.config)?\.(?:json[c5]?|ya?ml|toml)(?:\.txt)?$/i;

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

export function unknownKeys(data: Data): { path: KeyPath; reason: string; hint: string }[] {
  const unknownIn = (holder: unknown, schema: { entries: Data }, above: KeyPath) => {
    const known = Object.keys(schema.entries);
    return Object.keys(asData(holder)).filter((key) => !known.includes(key)).map((key) => {
      const meant = nearest(key === "baseDirs" ? "outputRoots" : key, known);
      const hint = meant ? `Did you mean "${meant}"?` : "Remove it, or see `rulesync docs configuration`";
      return { path: [...above, key], reason: `Unknown key "${key}" is ignored`, hint };
    });
  };
  return [
    ...unknownIn(data, configSchema, []),
    ...asList(data.sources).flatMap((source, index) => unknownIn(source, sourceSchema, ["sources", index])),
    ...Object.entries(asData(data.targets)).flatMap(([id, features]) =>
      Object.entries(asData(features)).flatMap(([name, options]) =>
        unknownIn(options, featureOptions, ["targets", id, name])
      )
    ),
  ];
}

/** A config under a name that is not read, where there is none under the right one. */
export function misnamedConfig(tree: Tree, name: string): RulesyncError | undefined {
  if (name !== CONFIG_FILE || tree.kind(name)) return undefined;
  const found = tree.list("").find((entry) => MISNAMED.test(entry.name));
  if (!found) return undefined;
  const options = { file: tree.label(found.name), hint: `Rename it to ${CONFIG_FILE}` };
  return new RulesyncError("Nothing reads this name, so the defaults apply", options);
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

/** Older configs gave each tool its features in `features`. */
function refuseFeatureMap({ features }: Data, file: string, locate: (path: KeyPath) => Position): void {
  if (!isData(features)) return;
  throw new RulesyncError('"features" must be a list. The features of each tool now stand in "targets"', {
    file,
    ...locate(["features"]),
    hint: `Remove "features", and write "targets": ${JSON.stringify(features)}`,
  });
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
  refuseFeatureMap(data, file, locate);
  validate(configSchema, data, file, locate);
  for (const { path, reason, hint } of unknownKeys(data)) {
    warn(`${file}:${locate(path).line}: ${reason}. ${hint}`);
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
  const misnamed = misnamedConfig(tree, nameOf(path));
  if (misnamed) disk.context.warn(misnamed.message);
  const files = [main, local].filter((file) => file !== undefined);
  return { path, files, config: { ...main?.config, ...local?.config } };
}
