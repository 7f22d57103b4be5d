import { childOf, nameOf, shorten } from "../base/paths.ts";
import type { ListedFile } from "./origin.ts";
import type { Source } from "./source.ts";

export const SKILL_FILE = "SKILL.md";

/** A skill or a rule that a source has. */
export interface Offer {
  /** The skill's folder or the rule's file. */
  base: string;
  files: ListedFile[];
  /** A skill that is the whole of the source's path. */
  isRoot?: boolean;
}

/** Each folder directly below `dir`, by name. */
export function foldersIn(dir: string, files: readonly ListedFile[]): Map<string, Offer> {
  const nested = files.filter(({ path }) => shorten(dir, path).includes("/"));
  const folders = Map.groupBy(nested, ({ path }) => shorten(dir, path).split("/")[0]);
  return new Map([...folders].map(([name, files]) => [name, { base: childOf(dir, name), files }]));
}

export function hasSkillFile({ base, files }: Offer): boolean {
  return files.some(({ path }) => path === childOf(base, SKILL_FILE));
}

export function rulesIn(dir: string, files: readonly ListedFile[]): Map<string, Offer> {
  const direct = files.filter(({ path }) => /^[^/]+\.md$/i.test(shorten(dir, path)));
  return new Map(direct.map((file) => [nameOf(file.path).slice(0, -3), { base: file.path, files: [file] }]));
}

/**
 * The skills below `dir`. When `dir` is itself a skill, it goes by the one name that was selected, or else by
 * its own. `locked` are names that a lock file settled, which keep their meaning.
 */
export function skillsIn(
  source: Source,
  dir: string,
  files: ListedFile[],
  locked: readonly string[],
): Map<string, Offer> {
  const folders = foldersIn(dir, files);
  // Hidden folders at the root belong to the repository, not to the skill.
  const own = files.filter(({ path }) => !/^\.[^/]*\//.test(shorten(dir, path)));
  const root = { base: dir, files: own, isRoot: true };
  if (!hasSkillFile(root)) return folders;
  const [first, ...more] = source.skills!.names;
  if (first !== "*") return more.length > 0 || folders.has(first) ? folders : new Map([[first, root]]);
  if ([...folders.values()].some(hasSkillFile) || locked.some((name) => folders.has(name))) return folders;
  return new Map([[
    nameOf(dir || source.address.replace(/\/+$/, "").replace(/\/?\.git$/, "").replace(":", "/")),
    root,
  ]]);
}
