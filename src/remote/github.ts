import { createHash } from "node:crypto";
import * as v from "valibot";
import { mapConcurrently } from "../base/concurrency.ts";
import { RulesyncError } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";
import { HttpError } from "../host/http.ts";
import { type Archive, pickFrom } from "./archive.ts";
import { type GitHubApi, unlessMissing } from "./github-api.ts";
import { commitId } from "./locks.ts";
import { quoted } from "./names.ts";
import {
  ambiguousRef,
  isBelow,
  listedByMode,
  type ListedFile,
  ListingTooLarge,
  type Origin,
  SOURCE_LIMITS,
} from "./origin.ts";

/** Up to this many files, a request for each is no dearer than an archive. */
const FEW_FILES = 4;
/** How many bytes of the repository are worth downloading to save one request. */
const BYTES_PER_REQUEST = 2 << 20;
/** Past this many files, requests would use up the 60 an hour that GitHub gives without a token. */
const MANY_FILES = 30;
const ARCHIVE_BYTES = 1 << 30;

const tagsSchema = v.array(v.object({ name: v.string(), commit: v.object({ sha: v.string() }) }));

const treeSchema = v.object({
  truncated: v.optional(v.boolean()),
  tree: v.array(
    v.object({
      path: v.string(),
      mode: v.string(),
      type: v.string(),
      sha: commitId,
      size: v.optional(v.number(), 0),
    }),
  ),
});
type Listing = v.InferOutput<typeof treeSchema>;

function blobId(content: Uint8Array, like: string): string {
  return createHash(like.length === 40 ? "sha1" : "sha256").update(`blob ${content.length}\0`).update(content)
    .digest("hex");
}

export function githubOrigin(api: GitHubApi): Origin {
  const listings = new Map<string, Promise<Listing>>();
  const listing = (id: string, isRecursive: boolean): Promise<Listing> => {
    const route = `/git/trees/${id}${isRecursive ? "?recursive=1" : ""}`;
    return listings.getOrInsertComputed(route, () => api.json(route, treeSchema));
  };

  /** GitHub cuts a listing at 100,000 entries or 7 MB. Then the way to `path` is walked a folder at a time. */
  const entriesAt = async (id: string, dir: string, path: string): Promise<Listing["tree"]> => {
    const isRecursive = dir === "" || dir === path;
    let found = await listing(id, isRecursive);
    const isWhole = isRecursive && !found.truncated;
    if (!isWhole && dir !== path) found = await listing(id, false);
    if (found.truncated) {
      throw new ListingTooLarge(`GitHub cannot list all of ${quoted(dir)}`, { hint: "Name a narrower path" });
    }
    const entries = found.tree.map((entry) => ({ ...entry, path: childOf(dir, entry.path) }));
    const next = !isWhole && entries.find((entry) => entry.type === "tree" && isBelow(entry.path, path));
    return next ? entriesAt(next.sha, next.path, path) : entries.filter((entry) => isBelow(path, entry.path));
  };

  const archiveOf = async (commit: string, wanted: readonly ListedFile[]): Promise<Archive | undefined> => {
    if (wanted.length <= FEW_FILES) return undefined;
    const { tree, truncated } = await listing(commit, true);
    const bytes = truncated ? Infinity : tree.reduce((sum, { size }) => sum + size, 0);
    if (wanted.length <= MANY_FILES && bytes > wanted.length * BYTES_PER_REQUEST) return undefined;
    const paths = new Set(wanted.map(({ path }) => path));
    try {
      return await api.stream(`/tarball/${commit}`, ARCHIVE_BYTES, (chunks) => pickFrom(chunks, paths));
    } catch (error) {
      if (!(error instanceof RulesyncError)) throw error;
      // Archives come from another host, which a firewall may block while it lets the API through.
      return undefined;
    }
  };

  const commitAt = async (route: string): Promise<string | undefined> => {
    try {
      return String(await api.bytes(`/commits/${route}`, "application/vnd.github.sha", 1 << 20)).trim();
    } catch (error) {
      if (!(error instanceof HttpError && error.status === 422)) throw error;
    }
  };

  const isAmbiguous = async (ref: string): Promise<boolean> => {
    if (ref.startsWith("refs/") || v.is(commitId, ref)) return false;
    const tag = await commitAt(`tags/${encodeURIComponent(ref)}`).catch(unlessMissing);
    const branch = tag && await commitAt(`heads/${encodeURIComponent(ref)}`).catch(unlessMissing);
    return Boolean(branch) && branch !== tag;
  };

  return {
    async resolve(asked) {
      const ref = asked ?? (await api.json("", v.object({ default_branch: v.string() }))).default_branch;
      const id = await commitAt(encodeURIComponent(ref));
      if (id === undefined) {
        throw new RulesyncError(`The repository has no branch, tag or commit ${quoted(ref)}`, {
          hint: "Check the ref",
        });
      }
      if (!v.is(commitId, id)) throw new RulesyncError(`GitHub gave no commit for ${quoted(ref)}`);
      if (asked !== undefined && await isAmbiguous(asked)) throw ambiguousRef(asked);
      return { ref, id };
    },

    async tags() {
      const tags = await api.json("/tags?per_page=100", tagsSchema).catch(unlessMissing) ?? [];
      return tags.map(({ name, commit }) => ({ ref: name, id: commit.sha }));
    },

    async list({ id }, path) {
      const entries = (await entriesAt(id, "", path)).filter(({ type }) => type !== "tree");
      return entries.map(({ path, mode, sha, size }) => ({ ...listedByMode(path, mode, size), blob: sha }));
    },

    async read({ id }, files) {
      const archive = await archiveOf(id, files);
      return mapConcurrently(files, async ({ path, blob = "" }) => {
        // A repository's attributes can leave a file out of its archive, or rewrite it there.
        const packed = archive?.get(path)?.content;
        if (packed && blobId(packed, blob) === blob) return packed;
        const content = await api.bytes(
          `/git/blobs/${blob}`,
          "application/vnd.github.raw+json",
          SOURCE_LIMITS.bytes,
        );
        if (blobId(content, blob) === blob) return content;
        throw new RulesyncError(`${quoted(path)} does not match its checksum`, { hint: "Run again" });
      });
    },
  };
}
