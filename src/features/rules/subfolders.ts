import ignore, { type Ignore } from "ignore";
import { LIMITS } from "../../base/limits.ts";
import { childOf, isPlainPath, parentOf, shorten } from "../../base/paths.ts";
import { type Entry, type Kind, type Tree, walk } from "../../host/tree.ts";
import { words } from "../name-lists.ts";

export const SUBFOLDER_HINT = 'Use a folder inside the project, such as "packages/api"';

const SKIPPED = ["node_modules", "__pycache__"];
/** Deeper down, as in `packages/build`, these are ordinary names. */
const SKIPPED_AT_TOP = words("vendor third_party dist build out target coverage tmp temp venv");

/** The plain form of a subproject's path: `""` for the project itself, and `undefined` if it leads outside. */
export function subfolderOf(path: string): string | undefined {
  if (/^[\\/]|^~(?:[\\/]|$)/.test(path)) return undefined;
  const folder = path.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".").join("/");
  return folder === "" || isPlainPath(folder) ? folder : undefined;
}

/** By the tree's `list`, which its copies share. Many tools ask, and the walk covers the whole project. */
const walked = new WeakMap<Tree["list"], [string, readonly Entry[]][]>();

/**
 * The subfolders that hold a file or folder of this name. Links, dependencies, other checkouts and what Git ignores are left out,
 * since their instructions are not the project's own.
 */
export function subfoldersWith(tree: Tree, wanted: string, wantedKind: Kind = "file"): string[] {
  const isWanted = ({ name, kind, link }: Entry): boolean => name === wanted && kind === wantedKind && !link;
  const folders = walked.getOrInsertComputed(
    tree.list,
    () => ownFolders(tree).map((folder) => [folder, tree.list(folder)]),
  );
  const paths = folders.filter(([, entries]) => entries.some(isWanted)).map(([folder]) =>
    childOf(folder, wanted)
  );
  return paths.sort().map(parentOf);
}

function ownFolders(tree: Tree): string[] {
  const matchers = new Map<string, Ignore | undefined>();
  const matcherIn = (folder: string): Ignore | undefined => {
    if (!matchers.has(folder)) {
      const path = childOf(folder, ".gitignore");
      const isRegular = tree.list(folder).some(({ name, kind, link }) =>
        name === ".gitignore" && kind === "file" && !link
      );
      // Git takes any bytes here, so a line that is not UTF-8 must not cost the others.
      matchers.set(folder, isRegular ? ignore().add(new TextDecoder().decode(tree.bytes(path))) : undefined);
    }
    return matchers.get(folder);
  };
  const isIgnored = (path: string): boolean => {
    for (let folder = parentOf(path);; folder = parentOf(folder)) {
      const verdict = matcherIn(folder)?.test(`${shorten(folder, path)}/`);
      if (verdict?.ignored || verdict?.unignored || folder === "") return Boolean(verdict?.ignored);
    }
  };
  const isCheckout = (path: string): boolean => tree.list(path).some(({ name }) => name === ".git");
  const found: string[] = [];
  walk(tree, "", ({ name, kind, link }, path) => {
    // Only folders are tested: generated files are often ignored by name.
    const isOwn = !link && kind === "dir" && name[0] !== "." && !SKIPPED.includes(name) &&
      !SKIPPED_AT_TOP.includes(path) &&
      path.split("/").length <= LIMITS.folderDepth && isPlainPath(path) && !isIgnored(path) &&
      !isCheckout(path);
    if (isOwn) found.push(path);
    return isOwn;
  });
  return found;
}
