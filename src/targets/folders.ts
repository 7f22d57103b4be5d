// Where a tool's own folder is.
import { type Data, isData } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { childOf, parentOf, resolve } from "../base/paths.ts";
import type { Machine } from "../features/adapter.ts";
import { words } from "../features/name-lists.ts";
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

/** The global folder, where a variable has moved it. */
function movedDir({ globalEnv }: Folders, machine: Machine): string | undefined {
  for (const word of machine.global ? words(globalEnv) : []) {
    const [variable, ...below] = word.split("/");
    const folder = folderInVariable(machine, variable);
    if (folder) return childOf(folder, below.join("/"));
  }
}

/** What `{dir}` stands for in this scope. */
export function dirOf(folders: Folders, machine: Machine): string {
  if (!machine.global) return folders.project;
  const usual = machine.os === "win32" ? folders.windows ?? folders.global : folders.global;
  return movedDir(folders, machine) ?? usual ?? "";
}

/** The absolute folders outside the output root that a tool's adapters may write. */
export function outsideFolders(target: Target, machine: Machine): string[] {
  if (target.homes) return target.homes(machine);
  const moved = movedDir(foldersOf(target), machine);
  return moved ? [moved] : [];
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
