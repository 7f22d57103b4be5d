// The tools' files that `init` does not take over, each with the reason.
import { childOf, parentOf, upwardFrom } from "../../base/paths.ts";
import { type Tree, walk } from "../../host/tree.ts";
import { UNREAD_PATHS } from "../../targets/signs.ts";
import type { Trial } from "../trial.ts";
import type { Survey } from "./detect.ts";

export const REASONS = {
  credential: "holds a literal credential, which must not enter the sources",
  outside: "is a link that leads out of the project",
  otherProject: "belongs to a submodule or a nested checkout",
  inexact: "would not be generated as it is",
  pointer: "only imports a file that is adopted",
  unread: "is not in a form or place that Rulesync reads",
  otherTool: "is for a tool that is not set up",
};

export interface Leftover {
  path: string;
  /** Only these entries of the file. */
  entries?: string[];
  reason: string;
}

export class Leftovers {
  readonly #files = new Map<string, string>();
  readonly #entries = new Map<string, Leftover>();

  constructor(earlier?: Leftovers) {
    if (!earlier) return;
    this.#files = new Map(earlier.#files);
    this.#entries = structuredClone(earlier.#entries);
  }

  note(path: string, reason: string): void {
    this.#files.getOrInsert(path, reason);
  }

  noteEntry(path: string, entry: string, reason: string): void {
    this.#entries.getOrInsert(`${path}\n${reason}`, { path, reason, entries: [] }).entries!.push(entry);
  }

  /** Whatever lies in a tool's places and is no output of the trial, whether or not a reason was noted. */
  list(tree: Tree, surveys: readonly Survey[], { writers }: Trial): Leftover[] {
    const reasons = new Map(this.#files);
    const named = new Set([...this.#entries.values()].map(({ path }) => path));
    for (const { binding, source, files } of surveys.flatMap(({ readings }) => readings)) {
      if (!Array.isArray(source)) continue;
      for (const path of files.keys()) if (!named.has(path)) reasons.getOrInsert(path, REASONS.inexact);
      const owners = new Set([...files.keys()].map(parentOf));
      const isAttachment = (path: string): boolean =>
        binding.job.feature === "skills" && upwardFrom(parentOf(path)).some((folder) => owners.has(folder));
      const folders = binding.adapter.claims.filter((claim) => claim.kind === "folder" && !claim.borrowed);
      for (const path of folders.flatMap(({ path }) => textFilesAt(tree, path))) {
        if (!isAttachment(path)) reasons.getOrInsert(path, REASONS.unread);
      }
    }
    for (const path of UNREAD_PATHS.flatMap((path) => textFilesAt(tree, path))) {
      reasons.getOrInsert(path, REASONS.unread);
    }
    const files = [...reasons].filter(([path]) => !writers.has(tree.real(path))).map(([path, reason]) => ({
      path,
      reason,
    }));
    return [...files, ...this.#entries.values()].sort((a, b) => a.path < b.path ? -1 : 1);
  }
}

function textFilesAt(tree: Tree, path: string): string[] {
  if (tree.kind(path) === "file") return [path];
  if (tree.kind(path) !== "dir") return [];
  const found = walk(tree, path, ({ name, link }) => name[0] !== "." && !link);
  return found.filter((below) => /\.mdc?$/i.test(below)).map((below) => childOf(path, below));
}
