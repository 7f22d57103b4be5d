import { Buffer } from "node:buffer";
import ignore, { type Ignore } from "ignore";
import { childOf, isWithin, parentOf, resolve, shorten, upwardFrom } from "../base/paths.ts";
import type { Context } from "./context.ts";
import { folderNamedIn, isPlaceholder } from "./git-folder.ts";
import { listFromGit } from "./repository.ts";
import { readFile, SYSTEM } from "./storage.ts";

/** A Git working tree, as its files describe it. Every run with personal sources asks, so Git is not started. */
export class WorkTree {
  /** Absolute and real, as are the paths that it is asked about. */
  readonly top: string;
  /** Absent where the repository, if there is one, lies above what we may look at. */
  readonly #gitDir: string | undefined;
  readonly #matchers = new Map<string, Ignore | undefined>();
  #tracks?: (path: string) => boolean;

  private constructor(top: string, gitDir?: string) {
    this.top = top;
    this.#gitDir = gitDir;
  }

  /** The one that holds a real folder. `undefined` when it is known to be in none. */
  static around(dir: string, { boundary }: Context): WorkTree | undefined {
    let below = dir;
    for (const top of upwardFrom(dir)) {
      const path = childOf(top, ".git");
      const isClosed = boundary && !boundary.some((open) => isWithin(open, top));
      const kind = isClosed ? "other" : SYSTEM.kind(path);
      if (kind === "other") return new WorkTree(below);
      if (kind === "dir" && !isPlaceholder(path)) return new WorkTree(top, path);
      if (kind === "file") {
        // A linked worktree or a submodule names its Git folder.
        const gitDir = folderNamedIn(path, textOf(path));
        return new WorkTree(top, SYSTEM.kind(childOf(gitDir, "HEAD")) === "file" ? gitDir : undefined);
      }
      below = top;
    }
    return undefined;
  }

  /** Git's `info/exclude`, which all worktrees of a repository share. */
  get excludeFile(): string | undefined {
    const gitDir = this.#gitDir;
    return gitDir && resolve(gitDir, textOf(childOf(gitDir, "commondir")).trim(), "info/exclude");
  }

  /** Whether the `.gitignore` files match a path, or else these lines of `info/exclude`. */
  matches(path: string, excluded: Ignore): boolean {
    const steps = shorten(this.top, path).split("/");
    // Nothing in an ignored folder can be brought back.
    return steps.some((_, index) => {
      const isFolder = index < steps.length - 1;
      const step = childOf(this.top, steps.slice(0, index + 1).join("/"));
      return this.#verdict(step, isFolder ? "/" : "", excluded);
    });
  }

  tracks(path: string): boolean {
    this.#tracks ??= this.#gitDir ? trackedIn(this.#gitDir, this.top) : () => false;
    return this.#tracks(shorten(this.top, path));
  }

  /** The nearest file with a matching line decides. */
  #verdict(path: string, ending: string, excluded: Ignore): boolean {
    for (const dir of upwardFrom(parentOf(path))) {
      const verdict = this.#matcherIn(dir)?.test(shorten(dir, path) + ending);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
      if (dir === this.top) break;
    }
    return excluded.ignores(shorten(this.top, path) + ending);
  }

  #matcherIn(dir: string): Ignore | undefined {
    return this.#matchers.getOrInsertComputed(dir, () => {
      const text = textOf(childOf(dir, ".gitignore"));
      return text === "" ? undefined : matcherOf(text);
    });
  }
}

export function matcherOf(lines: string): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
}

/** Git takes any bytes in its files, so a line that is not UTF-8 must not cost the others. */
export function textOf(path: string): string {
  return SYSTEM.kind(path) === "file" ? new TextDecoder().decode(readFile(path)) : "";
}

const NAME_LENGTH = 0xfff;
const EXTENDED = 0x4000;

function trackedIn(gitDir: string, top: string): (path: string) => boolean {
  const bytes = readFile(childOf(gitDir, "index"));
  if (!bytes) return () => false;
  const index = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isSplit = SYSTEM.list(gitDir).some(({ name }) => name.startsWith("sharedindex."));
  const holdsWholeNames = index.length >= 12 && index.readUInt32BE(4) < 4 && !isSplit;
  return holdsWholeNames ? (path) => hasEntry(index, path) : trackedByGit(top);
}

/** In the index a name ends with NUL, and follows flags that hold its length. A false yes only withholds. */
function hasEntry(index: Buffer, path: string): boolean {
  const name = Buffer.from(`${path}\0`);
  const length = Math.min(name.length - 1, NAME_LENGTH);
  for (let at = index.indexOf(name, 12); at >= 0; at = index.indexOf(name, at + 1)) {
    if ((index.readUInt16BE(at - 2) & NAME_LENGTH) === length) return true;
    if ((index.readUInt16BE(at - 4) & (EXTENDED | NAME_LENGTH)) === (EXTENDED | length)) return true;
  }
  return false;
}

/** For the index formats that are opt-in. If Git does not answer, every file counts as tracked. */
function trackedByGit(top: string): (path: string) => boolean {
  const listed = listFromGit(top, ["ls-files", "-z"]);
  const tracked = new Set(listed);
  return (path) => listed === undefined || tracked.has(path);
}
