import { dirOf, type Folders, type Machine, resolve } from "../kit.ts";

export const FOLDERS: Folders = {
  project: ".hermes",
  global: ".hermes",
  windows: "AppData/Local/hermes",
  globalEnv: "HERMES_HOME",
};

export const CONFIG = "{dir}/config.yaml";

/** Hermes's profile: relative to the output root in the global scope, and absolute from a project. */
export function profileDir(at: Machine): string {
  const dir = dirOf(FOLDERS, { ...at, global: true });
  return at.global ? dir : resolve(at.home(), dir);
}
