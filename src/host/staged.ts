import { RulesyncError } from "../base/errors.ts";
import { childOf, isWithin, nameOf, parentOf, resolve, shorten, upwardFrom } from "../base/paths.ts";
import type { Context } from "./context.ts";
import { circularLink, MOST_LINKS } from "./links.ts";
import { askGit, indexEntries, type IndexEntry, LINK_MODE, listFromGit } from "./repository.ts";
import { makeScratchFolder, removeScratchFolder } from "./scratch.ts";
import { type FolderEntry, folderEntry, type Storage, SYSTEM } from "./storage.ts";
import type { Kind } from "./tree.ts";
import { repositoryRoot } from "./upward.ts";

const SUBMODULE_MODE = 0o160000;
/** One person's config and sources have no say in what the team commits. */
const PERSONAL_NAME = /\.local(?:\.\w+)?$/;

/**
 * The working tree as it would be if only the staged changes had been made. What Git ignores, such as
 * installed sources, is read from the disk, and so is each file that Git finds equal to its staged version.
 */
export class StagedStorage implements Storage, Disposable {
  readonly #top: string;
  readonly #files = new Map<string, IndexEntry>();
  readonly #folders = new Map<string, Set<string>>();
  /** Ignored files and folders, and submodules. */
  readonly #onDisk = new Set<string>();
  /** The files with changes that are not staged. */
  readonly #changed = new Set<string>();
  #linkTargets?: Map<string, string>;
  #scratch?: string;

  constructor(context: Context) {
    const top = repositoryRoot(context);
    const entries = top === undefined ? undefined : indexEntries(top);
    if (!entries) {
      throw new RulesyncError("--staged needs Git and a repository", {
        hint: "Run it inside one, or leave it out",
      });
    }
    this.#top = SYSTEM.real(top!);
    const unmerged = entries.find(({ isUnmerged }) => isUnmerged);
    if (unmerged) {
      const hint = "Resolve the conflict and `git add` the file";
      throw new RulesyncError("The file is not merged yet", { file: unmerged.path, hint });
    }
    // A file that `git add --intent-to-add` announced is in the index, and will not be committed.
    const announced = new Set(this.#paths("diff-files", "--name-only", "--diff-filter=A"));
    for (const entry of entries) {
      const path = childOf(this.#top, entry.path);
      if (announced.has(path)) continue;
      if (entry.mode === SUBMODULE_MODE) this.#onDisk.add(path);
      else this.#files.set(path, entry);
    }
    for (
      const path of this.#paths("ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
    ) {
      this.#onDisk.add(path);
    }
    for (const path of this.#paths("diff-files", "--name-only", "--ignore-submodules")) {
      this.#changed.add(path);
    }
    for (const path of [...this.#files.keys(), ...this.#onDisk]) this.#addToFolders(path);
  }

  real(path: string, hops = 0): string {
    if (!isWithin(this.#top, path) || path === this.#top) return SYSTEM.real(path);
    if (hops > MOST_LINKS) throw circularLink(path);
    const place = childOf(this.real(parentOf(path), hops), nameOf(path));
    if (this.#isOnDisk(place)) return SYSTEM.real(place);
    const file = this.#files.get(place);
    return file?.mode === LINK_MODE
      ? this.real(resolve(parentOf(place), this.#targetOf(file)), hops + 1)
      : place;
  }

  kind(path: string): Kind | undefined {
    const real = this.real(path);
    if (this.#isOnDisk(real)) return this.#isPersonal(real) ? undefined : SYSTEM.kind(real);
    if (this.#files.has(real)) return "file";
    return this.#folders.has(real) || real === this.#top ? "dir" : undefined;
  }

  list(dir: string): FolderEntry[] {
    const isShown = (path: string): boolean => this.#isOnDisk(path) && !this.#isPersonal(path);
    const onDisk = SYSTEM.list(dir).filter(({ name }) => isShown(childOf(dir, name)));
    const staged = [...this.#folders.get(dir) ?? []].filter((path) => !this.#isOnDisk(path)).map((path) => {
      const file = this.#files.get(path);
      if (!file) return folderEntry(nameOf(path), "dir");
      return folderEntry(nameOf(path), file.mode === LINK_MODE ? "link" : "file");
    });
    return [...onDisk, ...staged];
  }

  read(path: string, label: () => string, expected?: Uint8Array): Uint8Array | undefined {
    const file = this.#files.get(path);
    const differs = file && (file.isOverlooked || this.#changed.has(path));
    return SYSTEM.read(differs ? this.#checkOut(file) : path, label, expected);
  }

  mode(path: string): number {
    return (this.#files.get(path)?.mode ?? SYSTEM.mode(path)) & 0o777;
  }

  /** Those of these real paths that no commit would take in. */
  ignoredAmong(paths: readonly string[]): Set<string> {
    // Git refuses to judge a path outside the repository or inside a submodule.
    const [outside, inside] = [
      paths.filter((path) => this.#isOnDisk(path)),
      paths.filter((path) => !this.#isOnDisk(path)),
    ];
    const input = inside.map((path) => `./${shorten(this.#top, path)}\0`).join("");
    const ignored = input === ""
      ? []
      : listFromGit(this.#top, ["check-ignore", "-z", "--stdin"], input) ?? [];
    return new Set([...outside, ...ignored.map((path) => resolve(this.#top, path))]);
  }

  [Symbol.dispose](): void {
    if (this.#scratch) removeScratchFolder(this.#scratch);
  }

  #paths(command: string, ...options: string[]): string[] {
    const paths = listFromGit(this.#top, [command, "-z", ...options]);
    if (!paths) throw new RulesyncError(`git ${command} failed`, { hint: "See what `git status` says" });
    return paths.map((path) => childOf(this.#top, path.replace(/\/$/, "")));
  }

  #addToFolders(path: string): void {
    for (let child = path; child !== this.#top; child = parentOf(child)) {
      const children = this.#folders.getOrInsertComputed(parentOf(child), () => new Set());
      if (children.has(child)) return;
      children.add(child);
    }
  }

  #isOnDisk(path: string): boolean {
    if (this.#files.has(path)) return false;
    return !isWithin(this.#top, path) || upwardFrom(path).some((place) => this.#onDisk.has(place));
  }

  #isPersonal(path: string): boolean {
    return isWithin(this.#top, path) && PERSONAL_NAME.test(path);
  }

  #targetOf({ object }: IndexEntry): string {
    if (!this.#linkTargets) {
      const links = this.#files.values().filter(({ mode }) => mode === LINK_MODE);
      const input = Array.from(links, ({ object }) => `${object}\n`).join("");
      const answer = askGit(this.#top, ["cat-file", "--batch"], input) ?? "";
      const targets = answer.matchAll(/^(\w+) blob \d+\n(.*)$/gm);
      this.#linkTargets = new Map(targets.map(([, id, target]) => [id, target]));
    }
    return this.#linkTargets.get(object) ?? object;
  }

  /** A copy of the staged file, through Git's filters. The first call also copies all that changed, in one process. */
  #checkOut({ path, isOverlooked }: IndexEntry): string {
    const wanted = new Set(isOverlooked ? [path] : []);
    if (!this.#scratch) {
      this.#scratch = makeScratchFolder("rulesync-staged-");
      for (const changed of this.#changed) {
        if (this.#files.has(changed)) wanted.add(shorten(this.#top, changed));
      }
    }
    const command = [
      "checkout-index",
      "--force",
      "--ignore-skip-worktree-bits",
      `--prefix=${this.#scratch}/`,
      "-z",
      "--stdin",
    ];
    if (wanted.size > 0 && askGit(this.#top, command, `${[...wanted].join("\0")}\0`) === undefined) {
      throw new RulesyncError("Git could not give the staged version", { file: path });
    }
    return childOf(this.#scratch, path);
  }
}
