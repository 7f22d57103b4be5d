import { childOf, isRooted, parentOf } from "../base/paths.ts";
import type { Plan } from "../engine/plan/plan.ts";
import type { Project } from "../engine/project.ts";
import { overlayTree, toBytes, type Tree } from "../host/tree.ts";
import type { Scan } from "./scan.ts";

/** The files that tools look for all over a project: Markdown, and whatever is in a hidden folder. */
const MAY_INSTRUCT = /\.md$|(?:^|\/)\./;

function foldersOf(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let at = parentOf(path); at !== "" && !folders.has(at); at = parentOf(at)) folders.add(at);
  }
  return folders;
}

/**
 * Gives each output root as it will be once the plan is applied. Its listings leave out the folders that hold
 * only code, which every tool with nested instructions would otherwise walk again.
 */
export function plannedTrees(
  { context, disk, global }: Project,
  plan: Plan | undefined,
  { files, skipped }: Scan,
): (root: string) => Tree {
  const below = (root: string, path: string): string => isRooted(path) ? path : childOf(root, path);
  const changes = plan?.changes ?? [];
  const byReal = new Map(changes.map(({ real, content }) => [real, content]));
  const written = Object.fromEntries(
    changes.flatMap(({ label, content }) => content === null ? [] : [[below(context.cwd, label), content]]),
  );
  const onlyCode = foldersOf(files);
  const telling = [...files, ...skipped, ...changes.map(({ label }) => label)].filter((path) =>
    MAY_INSTRUCT.test(path)
  );
  for (const folder of foldersOf(telling)) onlyCode.delete(folder);

  const treeAt = (root: string): Tree => {
    const tree = overlayTree(disk.tree(root, global), written);
    const isRemoved = (path: string): boolean => byReal.size > 0 && byReal.get(tree.real(path)) === null;
    return {
      ...tree,
      kind: (path) => isRemoved(path) ? undefined : tree.kind(path),
      list: (dir) =>
        tree.list(dir).filter(({ name, kind, link }) =>
          kind === "dir"
            ? !onlyCode.has(tree.label(childOf(dir, name)))
            : link || !isRemoved(childOf(dir, name))
        ),
      bytes(path) {
        // By real location, since a link may lead to a file that the plan writes under another name.
        const content = byReal.get(tree.real(path));
        if (content === undefined) return tree.bytes(path);
        return content === null ? undefined : toBytes(content);
      },
    };
  };
  const trees = new Map<string, Tree>();
  return (root) => trees.getOrInsertComputed(root, () => treeAt(root));
}
