import { RulesyncError } from "../base/errors.ts";
import { childOf, isRooted, parentOf } from "../base/paths.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { assertInBoundary, confine } from "../host/links.ts";
import { readText, type Tree, walk } from "../host/tree.ts";
import { percentDecoded } from "./address.ts";

/** Where a repository keeps its history. */
const STORES = ["objects", "refs", "packed-refs"];

function refuse(reason: string, hint: string, file?: string): never {
  throw new RulesyncError(reason, { code: "OUTSIDE_PROJECT", hint, file });
}

/** Under MCP, a `file://` repository must be inside the project, wherever Git would look for any part of it. */
export function confineRepository(url: string, context: Context): void {
  const path = percentDecoded(url.slice("file://".length));
  // Git takes all up to `@[...]` for a host, even in the middle of a path.
  if (path[0] !== "/" || /[?#]/.test(url) || /^\/\/|@\[|[\\\p{Cc}]|\/\.\.(?:\/|$)/u.test(path)) {
    refuse(
      "A file:// source cannot hold a host, a .. segment, or any of ? # \\ @[",
      "Write file:///path/inside/the/project",
    );
  }
  const root = confine(context, context.os === "win32" ? path.slice(1) : path);
  const disk = new Disk(context);
  const seen = new Set<string>();
  const visit = (place: string): void => {
    const { real, kind } = disk.anchor(place);
    if (!kind || seen.has(real)) return;
    seen.add(real);
    assertInBoundary(context, real, place);
    const follow = (from: string, named: string | undefined): void => {
      if (named) visit(isRooted(named) ? named : childOf(from, named));
    };
    if (kind === "dir") {
      const tree = disk.tree(real);
      assertOwnHistory(tree);
      return follow(real, readText(tree, "commondir")?.replace(/[\r\n]+$/, ""));
    }
    // A worktree's or a submodule's `.git` is a file that names the real folder.
    const pointer = readText(disk.tree(parentOf(real)), real)!;
    follow(parentOf(place), /^gitdir: (.*?)[\r\n]*$/s.exec(pointer)?.[1]);
  };
  for (const suffix of ["", "/.git", ".git", ".git/.git"]) visit(root + suffix);
}

function assertOwnHistory(tree: Tree): void {
  const borrowed = (path: string): never =>
    refuse("The repository takes history from another place", "Use a full copy of it", tree.label(path));
  for (const { name, link } of tree.list("").filter(({ name }) => STORES.includes(name.toLowerCase()))) {
    if (link) borrowed(name);
    walk(tree, name, ({ link }, path) => !link || borrowed(childOf(name, path)));
  }
  if (tree.kind("objects/info/alternates")) borrowed("objects/info/alternates");
}
