import { childOf, isPlainPath, isWithin, shorten } from "../../base/paths.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import { RulesyncError } from "../../base/errors.ts";

// The text of `rulesync-outputs.lock`. Its columns, with tabs between:
//
//   file  tool:feature[:output root]                          a whole file
//   file  tool:feature[:output root]  shared  [default keys]  a file that we have a part in
//   file  tool:feature[:output root]  entry   keys  [item]    an entry of it; `found` if it was there before us

const VERSION = 1;
const HEADER = "# What `rulesync generate` wrote, so that every clone can retract it. Commit this file.";
const IGNORED = /^(?:#|[<|=>]{7}|\s*$)/;
const KINDS = ["file", "shared", "entry", "found"] as const;

export interface LockLine {
  target: string;
  feature: FeatureName;
  /** Relative to the working directory. */
  root: string;
  /** Relative to `root`. */
  path: string;
  kind: typeof KINDS[number];
  /** The keys that lead to an entry, or to the list that holds it. For `shared`, the file's default keys. */
  keys?: readonly string[];
  /** The name of a list's item. */
  item?: string;
}

export function stringifyLine({ target, feature, root, path, kind, keys, item }: LockLine): string {
  const owned = root === "."
    ? `${path}\t${target}:${feature}`
    : `${childOf(root, path)}\t${target}:${feature}:${root}`;
  if (kind === "file") return owned;
  if (!keys?.length && item === undefined) return `${owned}\t${kind}`;
  const located = `${owned}\t${kind}\t${JSON.stringify(keys)}`;
  return item === undefined ? located : `${located}\t${item.replace(/[%\p{Cc}]/gu, encodeURIComponent)}`;
}

export function stringifyLock(lines: readonly string[]): string {
  return `${[HEADER, `version ${VERSION}`, ...[...new Set(lines)].sort()].join("\n")}\n`;
}

/** Conflict markers are passed over, so a conflicted lock means the lines of both sides. */
export function parseLock(text: string, file: string, warn: (message: string) => void): LockLine[] {
  const lines: LockLine[] = [];
  const damaged: number[] = [];
  for (const [index, row] of text.split("\n").entries()) {
    const line = parseLine(row);
    if (line) lines.push(line);
    else if (!IGNORED.test(row) && !isVersion(row, file, index + 1)) damaged.push(index + 1);
  }
  if (damaged.length > 0) {
    warn(`${file}:${damaged[0]}: A damaged line is ignored: what it listed may count as hand-written`);
  }
  return lines;
}

function isVersion(row: string, file: string, line: number): boolean {
  const version = /^version (\d+)\s*$/.exec(row)?.[1];
  if (Number(version) > VERSION) {
    throw new RulesyncError("A newer Rulesync wrote this file", { file, line, hint: "Upgrade Rulesync" });
  }
  return version !== undefined;
}

function parseLine(row: string): LockLine | undefined {
  const [file, owner = "", kind = "file", keys, item] = row.split("\t") as [
    string,
    string?,
    LockLine["kind"]?,
    ...string[],
  ];
  const [, target, feature, root = "."] = /^([^:]+):([^:]+)(?::(.+))?$/.exec(owner) ?? [];
  if (!FEATURE_NAMES.includes(feature as FeatureName) || !KINDS.includes(kind) || !isPlainPath(file)) {
    return undefined;
  }
  if (root !== "." && (root === file || !isWithin(root, file))) return undefined;
  const line: LockLine = { target, feature: feature as FeatureName, root, path: shorten(root, file), kind };
  if (keys === undefined) return kind === "file" || kind === "shared" ? line : undefined;
  try {
    line.keys = JSON.parse(keys);
    line.item = item === undefined ? undefined : decodeURIComponent(item);
  } catch {
    return undefined;
  }
  const isLocated = Array.isArray(line.keys) && line.keys.length > 0 &&
    line.keys.every((key) => typeof key === "string");
  return isLocated ? line : undefined;
}
