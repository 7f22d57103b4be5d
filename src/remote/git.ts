import * as v from "valibot";
import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { parentOf } from "../base/paths.ts";
import type { Context } from "../host/context.ts";
import { ScratchRepository } from "../host/git.ts";
import { TAR_BYTES, unpack } from "./archive.ts";
import { confineRepository } from "./local-repository.ts";
import { commitId } from "./locks.ts";
import { quoted } from "./names.ts";
import { ambiguousRef, isBelow, listedByMode, type ListedFile, type Origin } from "./origin.ts";

/** Windows allows a command line of 32,767 characters. */
const PATHSPEC_CHARACTERS = 16_000;

/** Any Git remote, through the user's own Git and its credentials. Nothing is ever checked out. */
export function gitOrigin(context: Context, url: string): Origin {
  if (context.boundary && url.startsWith("file:")) confineRepository(url, context);
  const git = new ScratchRepository(context, url);
  const listings = new Map<string, Promise<ListedFile[]>>();

  /** The commit behind each of the remote's refs that match. `^{}` marks the commit behind an annotated tag. */
  const listRefs = async (
    patterns: readonly string[],
  ): Promise<{ ids: Map<string, string>; head?: string }> => {
    const peeled = patterns.map((pattern) => `${pattern}^{}`);
    const answer = String(await git.run(["ls-remote", "--symref", "--", url, ...patterns, ...peeled]));
    const lines = answer.matchAll(/^([\da-f]{40,64})\t(.+?)(?:\^\{\})?$/gm);
    return {
      ids: new Map(lines.map(([, id, name]) => [name, id])),
      head: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(answer)?.[1],
    };
  };

  const fetchTree = async (commit: string): Promise<ListedFile[]> => {
    await git.init(commit.length === 40 ? "sha1" : "sha256");
    const fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"];
    // An old server gives only what a ref names, and a plain web server gives no shallow history.
    await git.run([...fetch, "--depth=1", "--", url, commit]).catch(() =>
      git.run([...fetch, "--", url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"])
    );
    const lines = await git.run(["ls-tree", "-r", "-l", "-z", commit]).catch((error) => {
      if (!/not a tree|not a valid object/i.test(error.message)) throw error;
      throw new RulesyncError(`The repository has no commit ${commit}`, {
        hint: "Run `rulesync install --update`",
      });
    });
    return Array.from(
      String(lines).matchAll(/(\d+) \w+ \w+ +(\S+)\t([^\0]*)\0/g),
      ([, mode, size, path]) => listedByMode(path, mode, Number(size) || 0),
    );
  };

  return {
    async resolve(asked) {
      if (v.is(commitId, asked)) return { ref: asked, id: asked };
      const names = asked === undefined ? ["HEAD"] : [asked, `refs/heads/${asked}`, `refs/tags/${asked}`];
      const { ids, head = "HEAD" } = await listRefs(names);
      const found = unique(names.flatMap((name) => ids.get(name) ?? []));
      if (found.length > 1) throw ambiguousRef(names[0]);
      if (found.length === 1) return { ref: asked ?? head, id: found[0] };
      throw new RulesyncError(`The repository has no branch or tag ${quoted(names[0])}`, {
        hint: 'Set "ref" to one, or to the full id of a commit',
      });
    },

    async tags() {
      const { ids } = await listRefs(["refs/tags/*"]);
      return Array.from(ids, ([name, id]) => ({ ref: name.replace("refs/tags/", ""), id }));
    },

    async list({ id }, dir) {
      const files = await listings.getOrInsertComputed(id, fetchTree);
      return files.filter(({ path }) => isBelow(dir, path));
    },

    async read({ id }, files) {
      let paths = unique(files.map(({ path }) => path));
      while (paths.join(" ").length > PATHSPEC_CHARACTERS) paths = unique(paths.map(parentOf));
      const archive = await unpack(
        await git.run([
          "archive",
          "--format=tar",
          "--prefix=top/",
          id,
          "--",
          ...paths.includes("") ? [] : paths,
        ], TAR_BYTES),
      );
      return files.map(({ path }) => {
        const file = archive.get(path);
        if (!file) {
          throw new RulesyncError(`Git did not give ${quoted(path)}`, { hint: "Rename it in the source" });
        }
        return file.content;
      });
    },

    close: () => git.remove(),
  };
}
