import { RulesyncError } from "../base/errors.ts";
import { childOf, isWithin, parentOf, shorten } from "../base/paths.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { confine } from "../host/links.ts";
import { type Entry, toBytes, walk } from "../host/tree.ts";
import { isBelow, type ListedFile, type Origin } from "./origin.ts";

/** What tools keep in a folder, as opposed to its content. */
const NOT_CONTENT = new Set([
  ".git",
  "node_modules",
  ".curated",
  ".rulesync-state",
  ".rulesync.local",
  ".DS_Store",
]);

/** A folder on this machine, as it is now. It has no revisions, so only the lock's checksums pin it. */
export function folderOrigin(context: Context, folder: string): Origin {
  const disk = new Disk(context);
  const { real: root, kind } = disk.anchor(confine(context, folder));
  if (kind !== "dir") {
    throw new RulesyncError("No such folder", {
      hint: "Give it from the project's root. For a package, install it first",
    });
  }
  if (root === disk.anchor(context.cwd).real) {
    throw new RulesyncError("A project cannot be its own source", {
      hint: "Name the folder that holds the files",
    });
  }
  const tree = disk.tree(root);
  const files: ListedFile[] = [];
  const note = ({ name, kind, link }: Entry, path: string): boolean => {
    if (NOT_CONTENT.has(name)) return false;
    const isRegular = !link && kind === "file";
    if (link || kind !== "dir") {
      files.push({
        path,
        size: 0,
        executable: isRegular && tree.isExecutable(path),
        isRegular,
        isLink: link,
      });
    }
    return !link;
  };
  walk(tree, "", note);

  /** As a relative link. One that leaves the folder is given a target that is never followed. */
  const targetOf = (link: string): string => {
    const real = disk.locate(childOf(root, link)).real;
    const up = parentOf(link).replace(/[^/]+/g, "..");
    return isWithin(root, real) ? childOf(up, shorten(root, real)) : "/";
  };

  const contentOf = ({ path, isLink }: ListedFile): Uint8Array =>
    isLink ? toBytes(targetOf(path)) : tree.bytes(path)!;

  return {
    resolve: () => Promise.resolve({ ref: "HEAD", id: "" }),
    tags: () => Promise.resolve([]),
    list: (_pin, dir) => Promise.resolve(files.filter(({ path }) => isBelow(dir, path))),
    read: (_pin, wanted) => Promise.resolve(wanted.map(contentOf)),
  };
}
