import { spawnSync } from "node:child_process";
import { RulesyncError } from "../base/errors.ts";
import { resolve } from "../base/paths.ts";

/** Git's own `info/exclude`, for the repository whose root `cwd` is. */
export function gitExcludePath(cwd: string): string {
  const { status, stdout } = spawnSync("git", [
    "rev-parse",
    "--is-inside-work-tree",
    "--show-prefix",
    "--git-path",
    "info/exclude",
  ], { cwd, encoding: "utf8" });
  const [inside, prefix, path] = status === 0 ? stdout.split("\n") : [];
  if (inside === "true" && prefix === "") return resolve(cwd, path);
  throw new RulesyncError('"gitexclude" needs the root of a Git repository', {
    code: "GITIGNORE_FAILED",
    hint: 'Run it there, or set gitignoreDestination to "gitignore"',
  });
}
