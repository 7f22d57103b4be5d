import { isWithin } from "../base/paths.ts";
import { Checkout } from "../host/checkout.ts";
import type { Guard } from "./plan/guard.ts";
import { OutputsLock } from "./plan/lock.ts";
import { isWantedByTeam, type Job, type Project, type ProjectOptions } from "./project.ts";

// Which runs and jobs are the team's, and so go into the outputs lock.

/** Settings by which one person's outputs differ from the team's in more than the choice of tools and features. */
const RESHAPING = [
  "inputRoot",
  "inputRoots",
  "outputRoots",
  "simulateCommands",
  "simulateSubagents",
  "simulateSkills",
] as const;

/** `rulesync-outputs.lock` for `rulesync.jsonc`. None unless a config in the project names the tools and the sources. */
export function openOutputsLock(
  project: Project,
  options: ProjectOptions,
  guard: Guard,
): OutputsLock | undefined {
  const { context, disk, loaded, inputRoots } = project;
  const config = disk.label(loaded.path);
  const [main] = loaded.files;
  if (project.global || options.inputRoot || options.inputRoots) return undefined;
  if (!isWithin(context.cwd, loaded.path) || main?.file !== config || !main.config.targets) return undefined;
  const name = config.replace(/\.jsonc?$/, "").replaceAll("/", "-") + "-outputs.lock";
  const destination = guard.locate(context.cwd, name);
  if (destination.linked || (destination.kind && destination.kind !== "file")) {
    context.warn(`${name} is not a regular file and is ignored. Remove it`);
    return undefined;
  }
  return new OutputsLock(
    guard,
    destination,
    disk.label(inputRoots[0]),
    config,
    checkoutOf(project)!.sidesOf(destination.real),
  );
}

/** Whether the local config makes this run's outputs no guide to the team's. The lock is then only read. */
export function isReshaped({ loaded: { files: [, local] } }: Project): boolean {
  return RESHAPING.some((key) => local?.config[key] !== undefined);
}

/** For a configured job: whether the committed config asks for it, and it writes inside the project. */
export function isTeamsJob(project: Project, { target, feature, root }: Job): boolean {
  const { context, loaded } = project;
  const local = loaded.files[1]?.config;
  const isChosenLocally = Boolean(local?.targets || local?.features);
  return isWithin(context.cwd, root) && (!isChosenLocally || isWantedByTeam(project, target.id, feature));
}

/** Git's view of the project. None for the global scope, whose files no commit holds. */
export function checkoutOf({ context, disk, global, inputRoots, loaded }: Project): Checkout | undefined {
  if (global) return undefined;
  const dir = disk.anchor(context.cwd).real;
  const inProject = [...inputRoots, loaded.path].filter((path) => isWithin(context.cwd, path));
  return new Checkout(dir, inProject.map((path) => disk.locate(path).real));
}
