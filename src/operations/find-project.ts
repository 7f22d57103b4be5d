import type { Data } from "../base/data.ts";
import { isWithin, resolve, upwardFrom } from "../base/paths.ts";
import type { Context } from "../host/context.ts";
import { holdsAny, repositoryRoot } from "../host/upward.ts";
import { fieldsOf, type Operation } from "./operation.ts";

/** Spelled out, so that start-up does not load the config's reader. */
const PROJECT_MARKS = [".rulesync", "rulesync.jsonc", "rulesync.local.jsonc"];
/** With one of these the caller has said where the project is. */
const PLACING_OPTIONS = ["configPath", "inputRoot", "inputRoots"];

/**
 * For a run from a subfolder: the nearest project above it in the same repository, and the input with its
 * paths still meaning what they did where they were typed.
 */
export function findProjectAbove(
  operation: Operation,
  input: Data,
  context: Context,
): { dir: string; input: Data } | undefined {
  if (PLACING_OPTIONS.some((name) => input[name] !== undefined)) return undefined;
  if (holdsAny(context.cwd, PROJECT_MARKS)) return undefined;
  const top = repositoryRoot(context);
  if (top === undefined) return undefined;
  const dir = upwardFrom(context.cwd).find((dir) => isWithin(top, dir) && holdsAny(dir, PROJECT_MARKS));
  // The home folder may be a repository of dotfiles, and its sources are for the global scope.
  if (dir === undefined || dir === context.home()) return undefined;
  const paths = fieldsOf(operation).filter(({ path, name }) => path && input[name] !== undefined);
  const anchored = paths.map(({ name }) => [name, anchor(input[name] as string | string[], context.cwd)]);
  return { dir, input: { ...input, ...Object.fromEntries(anchored) } };
}

function anchor(paths: string | string[], cwd: string): string | string[] {
  return Array.isArray(paths) ? paths.map((path) => resolve(cwd, path)) : resolve(cwd, paths);
}
