import { spawnSync } from "node:child_process";
import { project } from "./project.ts";

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "gc.auto=0"];
// Git would take a dropped tool's folder for renamed, and move new files into another tool's.
const MERGING = ["-c", "merge.directoryRenames=false"];

/** A scratch project with real Git. `git` gives what was printed and must succeed; `tryGit` gives whether it did. */
function withGit(place) {
  const run = (args) =>
    spawnSync("git", [...IDENTITY, ...MERGING, ...args], {
      cwd: place.dir,
      env: place.env,
      encoding: "utf8",
    });
  const git = (...args) => {
    const { status, stdout, stderr } = run(args);
    if (status !== 0) throw new Error(`git ${args.join(" ")} exited ${status}:\n${stdout}${stderr}`);
    return stdout;
  };
  return Object.assign(place, {
    git,
    tryGit: (...args) => run(args).status === 0,
    commit() {
      git("add", "-A");
      git("commit", "-q", "--allow-empty", "-m", "Change");
      return place;
    },
  });
}

export function repository(files) {
  const place = withGit(project(files));
  place.git("init", "-q", "-b", "main");
  return place;
}

export function cloneOf(origin, ...options) {
  const place = withGit(project());
  place.git("clone", "-q", ...options, `file://${origin.dir}`, ".");
  return place;
}
