// The user's own Git repository. Nothing here changes it.
import { spawnSync } from "node:child_process";
import { resolve } from "../base/paths.ts";
import { RulesyncError } from "../base/errors.ts";
import { loseTrail } from "./probes.ts";

/** A repository's config must not make a question start a program, or take the lock of the index. */
const QUIET_OPTIONS = ["--no-optional-locks", "-c", "core.fsmonitor=false"];

/** What Git prints, or `undefined` when it fails, is not installed or may not be started. */
export function askGit(dir: string, args: readonly string[], input?: string): string | undefined {
  loseTrail();
  try {
    const { status, stdout } = spawnSync("git", [...QUIET_OPTIONS, ...args], {
      cwd: dir,
      input,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    return status === 0 ? stdout : undefined;
  } catch {
    return undefined;
  }
}

/** The records of a command that was given `-z`. */
export function listFromGit(dir: string, args: readonly string[], input?: string): string[] | undefined {
  return askGit(dir, args, input)?.split("\0").slice(0, -1);
}

/** Git's own `info/exclude`, for the repository whose root `cwd` is. */
export function gitExcludePath(cwd: string): string {
  const answer = askGit(cwd, [
    "rev-parse",
    "--is-inside-work-tree",
    "--show-prefix",
    "--git-path",
    "info/exclude",
  ]);
  const [inside, prefix, path] = answer?.split("\n") ?? [];
  if (inside === "true" && prefix === "") return resolve(cwd, path);
  throw new RulesyncError('"gitexclude" needs the root of a Git repository', {
    code: "GITIGNORE_FAILED",
    hint: 'Run it there, or set gitignoreDestination to "gitignore"',
  });
}

/** The files below `dir` that match a glob and that Git tracks or would offer to add. */
export function visibleFiles(dir: string, globs: readonly string[]): { path: string; isTracked: boolean }[] {
  if (globs.length === 0) return [];
  const options = ["-z", "-t", "--cached", "--others", "--exclude-standard"];
  const records = listFromGit(dir, ["ls-files", ...options, "--", ...globs.map((glob) => `:(glob)${glob}`)]);
  return (records ?? []).map((record) => ({ path: record.slice(2), isTracked: record[0] !== "?" }));
}

export const LINK_MODE = 0o120000;

export interface IndexEntry {
  /** Relative to the folder that was asked about. */
  path: string;
  mode: number;
  object: string;
  isUnmerged: boolean;
  /** Git was told not to compare it with the file on disk. */
  isOverlooked: boolean;
}

/** What is staged. In a commit hook, that is the index which Git names in the environment. */
export function indexEntries(dir: string): IndexEntry[] | undefined {
  return listFromGit(dir, ["ls-files", "-z", "--stage", "-v"])?.map((record) => {
    const tab = record.indexOf("\t");
    const [tag, mode, object, stage] = record.slice(0, tab).split(" ");
    const path = record.slice(tab + 1);
    return { path, mode: parseInt(mode, 8), object, isUnmerged: stage !== "0", isOverlooked: tag !== "H" };
  });
}
