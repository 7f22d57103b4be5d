import { spawnSync } from "node:child_process";
import { project } from "./project.ts";

const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];

/** A scratch project that is a Git repository. `git` must succeed, and gives what it printed. */
export function checkout(files = {}) {
  const place = project(files);
  const tryGit = (...args) =>
    spawnSync("git", [...AUTHOR, ...args], { cwd: place.dir, env: place.env, encoding: "utf8" });
  const git = (...args) => {
    const { status, stdout, stderr } = tryGit(...args);
    if (status !== 0) throw new Error(`git ${args.join(" ")} exited ${status}:\n${stderr}`);
    return stdout;
  };
  git("init", "--quiet", "--initial-branch=main");
  const commitAll = () => {
    git("add", "--all");
    git("commit", "--quiet", "--message=Change");
  };
  return Object.assign(place, { git, tryGit, commitAll });
}
