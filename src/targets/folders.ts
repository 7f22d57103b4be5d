// Where a tool's own folder is.
import { type Data, isData } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { childOf, parentOf, resolve } from "../base/paths.ts";
import { FEATURE_NAMES } from "../config/features.ts";
import type { Machine } from "../features/adapter.ts";
import { lookUp, type Words, words } from "../features/name-lists.ts";
import type { Folders, Target } from "./target.ts";

export function foldersOf({ dir = { project: "" } }: Target): Folders {
  return typeof dir === "string" ? { project: dir, global: dir } : dir;
}

/** The absolute folder that a variable names, if it is set. */
export function folderInVariable(machine: Machine, variable: string): string | undefined {
  const value = machine.env(variable)?.trim();
  if (!value) return undefined;
  const dir = value.startsWith("~/") ? resolve(machine.home(), value.slice(2)) : resolve(machine.cwd, value);
  if (parentOf(dir) !== dir && !value.split(/[\\/]/).includes("..")) return dir;
  throw new RulesyncError(`${variable} cannot be "${value}"`, {
    hint: "Set it to a folder below the root of the disk, with no `..` in its path",
  });
}

/** The parts of a word of `globalEnv`. */
export function parseMover(word: string): { systems?: string; variable: string; below: string } {
  const [, systems, variable, below = ""] = /^(?:(\w+):)?(\w+)(?:\/(.*))?$/.exec(word)!;
  return { systems, variable, below };
}

function countsOn(os: string, systems: string | undefined): boolean {
  return !systems || (systems === "unix" ? os !== "win32" : os === systems);
}

/** In the global scope, the folder that the first of these variables names. */
export function movedFolder(movers: Words | undefined, machine: Machine): string | undefined {
  for (const word of machine.global ? words(movers) : []) {
    const { systems, variable, below } = parseMover(word);
    const folder = countsOn(machine.os, systems) && folderInVariable(machine, variable);
    if (folder) return childOf(folder, below);
  }
}

/** The variables that move single files of a tool. */
export function fileMovers(target: Target): Words[] {
  return FEATURE_NAMES.flatMap((feature) => target[feature]?.movedBy ?? []);
}

/** What `{dir}` stands for in this scope. */
export function dirOf(folders: Folders, machine: Machine): string {
  if (!machine.global) return folders.project;
  const usual = lookUp({ win32: folders.windows, darwin: folders.macos }, machine.os) ?? folders.global;
  const moved = movedFolder(folders.globalEnv, machine);
  const isUsual = !moved || (usual && moved === resolve(machine.home(), usual));
  return isUsual ? usual ?? "" : moved;
}

/** The absolute folders outside the output root that a tool's adapters may write. */
export function outsideFolders(target: Target, machine: Machine): string[] {
  if (target.homes) return target.homes(machine);
  if (!machine.global) return [];
  return [foldersOf(target).globalEnv, ...fileMovers(target)].flatMap((movers) =>
    movedFolder(movers, machine) ?? []
  );
}

const DIR = "{dir}";

/** Fills in `{dir}` at the start of every text and key. */
export function withDir<T>(value: T, dir: string): T {
  if (typeof value === "string") {
    return value.startsWith(DIR) ? childOf(dir, value.slice(DIR.length + 1)) as T : value;
  }
  if (Array.isArray(value)) return value.map((item) => withDir(item, dir)) as T;
  if (!isData(value) || "~standard" in value) return value;
  const filled: Data = {};
  for (const key in value) filled[withDir(key, dir)] = withDir(value[key], dir);
  return filled as T;
}

/** Facts of a tool that are stated for a project, with their paths filled in. */
export function inProject<T>(target: Target, facts: T): T {
  return withDir(facts, foldersOf(target).project);
}
