import { childOf, firstFile, type Place } from "../kit.ts";

// `name` is what OpenCode, or a fork of it, calls its settings file.

/** Where the settings may stand, by precedence. */
export function configFiles(at: Place, name: string): string[] {
  const dirs = at.global ? [at.dir] : ["", at.dir];
  return dirs.flatMap((dir) => [`${name}.jsonc`, `${name}.json`].map((file) => childOf(dir, file)));
}

/** The first of them that exists, or else the first. Every feature must patch the same one. */
export function configFile(at: Place, name: string): string {
  const paths = configFiles(at, name);
  return firstFile(at.tree, paths) ?? paths[0];
}
