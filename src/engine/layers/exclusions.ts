import { isWithin, nameOf, parentOf, shorten } from "../../base/paths.ts";
import { matcherOf, textOf, WorkTree } from "../../host/work-tree.ts";
import { Disk } from "../../host/disk.ts";
import type { Change } from "../plan/plan.ts";
import { planEdits } from "../state/edits.ts";

const END = "# End of Rulesync's personal files";

/**
 * What Git does not see of one working tree. Files made for one person are listed in a block of `info/exclude`,
 * which no commit carries. All paths are real locations.
 */
export class Exclusions {
  readonly #disk: Disk;
  readonly #workTree: WorkTree;
  readonly #file: string | undefined;
  /** Projects and worktrees share the file, so each has a block of its own. */
  readonly #start: string;
  readonly #otherLines: string[];
  readonly #before: string[] = [];
  readonly #hidden = new Set<string>();
  #excluded?: ReturnType<typeof matcherOf>;

  constructor(disk: Disk, workTree: WorkTree) {
    this.#disk = disk;
    this.#workTree = workTree;
    this.#file = workTree.excludeFile;
    this.#start = `# Rulesync's personal files in ${JSON.stringify(disk.anchor(disk.context.cwd).real)}`;
    const text = this.#file ? textOf(this.#file) : "";
    this.#otherLines = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
    const start = this.#otherLines.indexOf(this.#start);
    const end = this.#otherLines.indexOf(END, start);
    if (start >= 0 && end > start) {
      this.#before = this.#otherLines.splice(start, end - start + 1).slice(1, -1);
    }
  }

  get top(): string {
    return this.#workTree.top;
  }

  /** Whether Git ignores a file without our help. One that it tracks is not ignored, whatever matches it. */
  ignores(path: string): boolean {
    return this.#file !== undefined && this.#matches(path) && !this.#workTree.tracks(path);
  }

  /** Whether an earlier run hid it. */
  hid(path: string): boolean {
    return this.#before.includes(this.#lineFor(path));
  }

  /** Keeps a file or a folder out of Git. False if that cannot be done. */
  hide(path: string): boolean {
    if (this.#workTree.tracks(path)) return false;
    if (this.#matches(path)) return true;
    if (this.#file === undefined) return false;
    const line = this.#lineFor(path);
    // A `!` line of a `.gitignore` outranks ours.
    if (!this.#workTree.matches(path, matcherOf(line))) return false;
    this.#hidden.add(line);
    return true;
  }

  /** The change to `info/exclude`, if any. An earlier line is kept for as long as its file `staysPersonal`. */
  changes(staysPersonal: (path: string) => boolean): Change[] {
    const kept = this.#before.filter((line) => staysPersonal(this.top + line.replace(/\\(.)/g, "$1")));
    const lines = [...new Set([...kept, ...this.#hidden])].sort();
    if (this.#file === undefined || lines.join("\n") === this.#before.join("\n")) return [];
    const block = lines.length > 0 ? [this.#start, ...lines, END] : [];
    const content = [...this.#otherLines, ...block].map((line) => `${line}\n`).join("");
    // Git chooses where the file is: for a linked worktree, outside the project.
    const { context } = this.#disk;
    const root = parentOf(this.#file);
    const disk = new Disk({ ...context, boundary: context.boundary && [...context.boundary, root] });
    return planEdits(disk, [{ root, path: nameOf(this.#file), content, backup: "none" }]);
  }

  #matches(path: string): boolean {
    this.#excluded ??= matcherOf(this.#otherLines.join("\n"));
    return this.#workTree.matches(path, this.#excluded);
  }

  #lineFor(path: string): string {
    return `/${shorten(this.top, path).replace(/[\\*?[\] ]/g, "\\$&")}`;
  }
}

/** The working trees that a run writes into, each opened when first asked for. */
export class WorkTrees {
  readonly #disk: Disk;
  readonly #byRoot = new Map<string, Exclusions | undefined>();
  readonly #byTop = new Map<string, Exclusions>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** For a path at or below an output root. `undefined` outside any repository, where nothing is committed. */
  around(root: string, path: string = this.#disk.anchor(root).real): Exclusions | undefined {
    const exclusions = this.#byRoot.getOrInsertComputed(root, () => {
      const workTree = WorkTree.around(this.#disk.anchor(root).real, this.#disk.context);
      return workTree &&
        this.#byTop.getOrInsertComputed(workTree.top, () => new Exclusions(this.#disk, workTree));
    });
    return exclusions && isWithin(exclusions.top, path) ? exclusions : undefined;
  }

  changes(staysPersonal: (path: string) => boolean): Change[] {
    return [...this.#byTop.values()].flatMap((exclusions) => exclusions.changes(staysPersonal));
  }
}
