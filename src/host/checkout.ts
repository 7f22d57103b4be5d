import { Buffer } from "node:buffer";
import { hash } from "node:crypto";
import { isWithin, shorten } from "../base/paths.ts";
import { incomingRevision } from "./git-folder.ts";
import { askGit } from "./repository.ts";

/** An update of installed sources shows only in their lock files. */
const LOCKS = ":(glob)rulesync*.lock*";

/**
 * Tells what a pull, a checkout or a merge put in the working tree from what someone edited. No process starts
 * until the first question. Without Git or a repository, nothing counts as committed.
 */
export class Checkout {
  readonly #dir: string;
  readonly #sources: readonly string[];
  /** The blob of each file, by revision and top folder. */
  readonly #blobs = new Map<string, Map<string, string>>();
  #revisions?: string[];
  #committedEdits?: Set<string>;

  /** `dir` is the real project folder, and `sources` are the real paths of all that outputs are made from. */
  constructor(dir: string, sources: readonly string[]) {
    this.#dir = dir;
    this.#sources = sources.filter((path) => isWithin(dir, path)).map((path) =>
      `:(literal)${shorten(dir, path) || "."}`
    );
  }

  tracks(real: string): boolean {
    return this.#blobsOf(real).length > 0;
  }

  /** Whether these bytes are the committed file, or what an unfinished merge made of it. */
  holds(real: string, bytes: Uint8Array): boolean {
    return this.#blobsOf(real).some((blob) => isBlob(blob, bytes));
  }

  /** As `holds`, but not for an edit that someone committed. */
  brought(real: string, bytes: Uint8Array): boolean {
    return this.holds(real, bytes) && !this.#isCommittedEdit(real);
  }

  /** The text that Git brought, whatever the file holds now. */
  text(real: string): string | undefined {
    const [blob] = this.#blobsOf(real);
    return blob && !this.#isCommittedEdit(real) ? this.#git("cat-file", "blob", blob) : undefined;
  }

  /** A file's text on each side of an unfinished merge. At other times none, and no process starts. */
  sidesOf(real: string): string[] {
    this.#revisions ??= this.#findRevisions();
    if (this.#revisions.length === 1) return [];
    return this.#blobsOf(real).flatMap((blob) => this.#git("cat-file", "blob", blob) ?? []);
  }

  /** Blobs are compared, and not the index, which trusts timestamps and may be told to overlook a file. */
  #blobsOf(real: string): string[] {
    if (!isWithin(this.#dir, real)) return [];
    const path = shorten(this.#dir, real);
    const [top] = path.split("/", 1);
    this.#revisions ??= this.#findRevisions();
    return this.#revisions.flatMap((revision) =>
      this.#blobs.getOrInsertComputed(`${revision}:${top}`, () => this.#list(revision, top)).get(path) ?? []
    );
  }

  #findRevisions(): string[] {
    const incoming = incomingRevision(this.#dir);
    // AUTO_MERGE counts only during a merge: a popped stash leaves one too, which holds someone's edits.
    return incoming ? ["AUTO_MERGE", "HEAD", incoming] : ["HEAD"];
  }

  #list(revision: string, top: string): Map<string, string> {
    const listing = this.#git("--literal-pathspecs", "ls-tree", "-r", "-z", revision, "--", top) ?? "";
    return new Map(Array.from(listing.matchAll(/ blob (\w+)\t([^\0]+)/g), ([, blob, path]) => [path, blob]));
  }

  /** An output that was committed after the last change to any source, and differs from them, is not just behind. */
  #isCommittedEdit(real: string): boolean {
    this.#committedEdits ??= new Set(this.#committedSinceSources());
    return this.#committedEdits.has(shorten(this.#dir, real));
  }

  #committedSinceSources(): string[] {
    if (this.#sources.length === 0 || this.#revisions!.length > 1) return [];
    const changed = this.#git(
      "status",
      "--porcelain",
      "--untracked-files=normal",
      "--",
      ...this.#sources,
      LOCKS,
    );
    if (changed !== "") return [];
    const last = this.#git("rev-list", "-1", "HEAD", "--", ...this.#sources, LOCKS)?.trimEnd();
    if (!last) return [];
    return this.#git("diff-tree", "-r", "-z", "--name-only", "--relative", last, "HEAD")?.split("\0") ?? [];
  }

  #git(...args: string[]): string | undefined {
    return askGit(this.#dir, args);
  }
}

/** Git may have turned the line endings on the way to the working tree. */
function isBlob(blob: string, bytes: Uint8Array): boolean {
  const algorithm = blob.length === 64 ? "sha256" : "sha1";
  const blobOf = (content: Uint8Array): string =>
    hash(algorithm, Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]), "hex");
  if (blobOf(bytes) === blob) return true;
  const withUnixNewlines = bytes.filter((byte, at) => byte !== 13 || bytes[at + 1] !== 10);
  return withUnixNewlines.length < bytes.length && blobOf(withUnixNewlines) === blob;
}
