import { childOf, isPlainPath, isRooted, isWithin, parentOf, shorten, upwardFrom } from "../../base/paths.ts";
import type { Disk, Location } from "../../host/disk.ts";
import { STATE_DIR } from "../../host/state.ts";
import { walk } from "../../host/tree.ts";

/** A path that may be written or removed, unless `refusal` says why not. */
export interface Destination extends Location {
  path: string;
  label: string;
  /** The real folder that holds it. */
  base: string;
  refusal?: string;
}

/** Decides where an output really lands, and whether it may. */
export class Guard {
  readonly disk: Disk;
  #sources: ReadonlySet<string>;

  /** `sources` are real locations that no output may land on or in. */
  constructor(disk: Disk, sources: ReadonlySet<string> = new Set()) {
    this.disk = disk;
    this.#sources = sources;
  }

  /** `path` is relative to `root`, or absolute below one of `homes`. */
  locate(root: string, path: string, homes: readonly string[] = []): Destination {
    const folder = isRooted(path) ? homes.find((home) => isWithin(home, path)) : root;
    const below = folder === root && !isRooted(path) ? path : folder && shorten(folder, path);
    if (!folder || !below || !isPlainPath(below)) {
      const refusal = "its name leads out of the output root";
      return {
        real: childOf(root, path),
        kind: undefined,
        linked: false,
        path,
        label: path,
        base: root,
        refusal,
      };
    }
    const absolute = childOf(folder, below);
    const base = this.disk.anchor(folder).real;
    const { real, kind, linked } = this.disk.locate(absolute);
    const isAllowed = !linked || isWithin(base, real) ||
      this.disk.context.boundary?.some((dir) => isWithin(dir, real));
    const refusal = isAllowed ? undefined : `a symbolic link leads out of the output root, to ${real}`;
    return { real, kind, linked, path, label: this.disk.label(absolute), base, refusal };
  }

  /** Why a destination may not change. Asked only for those that would, since it costs more than `locate`. */
  objection({ refusal, real, base, kind, linked, path }: Destination): string | undefined {
    if (refusal) return refusal;
    if (kind === "dir") return "a folder is in its place";
    if (kind === "other" && !linked) return "it is not a regular file";
    const project = this.disk.anchor(this.disk.context.cwd).real;
    const inside = `/${shorten(isWithin(project, real) ? project : base, real).toLowerCase()}/`;
    const isExcludeFile = !linked && path === "exclude" && inside === "/.git/info/exclude/";
    if (inside.includes("/.git/") && !isExcludeFile || inside.includes(`/${STATE_DIR}/`)) {
      return "it would land in Git's or our own state";
    }
    for (const at of upwardFrom(real)) {
      if (this.#sources.has(at)) return `it would land on the source ${this.disk.label(real)}`;
    }
  }

  /** A regular file that stands where a folder on the way to this destination must go. */
  blocker(root: string, { path, kind }: Destination): Destination | undefined {
    if (kind !== undefined || isRooted(path)) return undefined;
    for (let dir = parentOf(path); dir !== ""; dir = parentOf(dir)) {
      const found = this.disk.locate(childOf(root, dir));
      if (found.kind !== undefined) return found.kind === "file" ? this.locate(root, dir) : undefined;
    }
  }

  /** The files of a folder that stands where this file must go. None if it holds anything but plain files. */
  occupants(root: string, { path, kind, linked }: Destination): Destination[] {
    if (kind !== "dir" || linked || isRooted(path)) return [];
    const found = walk(this.disk.tree(root, true), path, () => true).map((name) =>
      this.locate(root, childOf(path, name))
    );
    return found.some((file) => file.linked || this.objection(file)) ? [] : found;
  }

  /** What a destination holds now. A link that leads nowhere holds nothing. */
  read(destination: Destination, expected?: Uint8Array): Uint8Array | undefined {
    const isReadable = destination.kind === "file" && !(destination.refusal && this.disk.context.boundary);
    return isReadable ? this.disk.read(destination, destination.label, expected) : undefined;
  }
}
