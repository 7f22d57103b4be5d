import { join } from "../../base/paths.ts";
import type { Machine } from "../../features/adapter.ts";
import { homeFromVariable } from "../tool-home.ts";

/** Hermes's profile: relative to the output root in the global scope, and absolute from a project. */
export function profileDir(at: Machine): string {
  const standard = at.os === "win32" ? "AppData/Local/hermes" : ".hermes";
  return homeFromVariable(at, "HERMES_HOME") ?? (at.global ? standard : join(at.home(), standard));
}

export function homes(at: Machine): string[] {
  return [profileDir({ ...at, global: false })];
}

export function configFile(at: Machine): string {
  return `${profileDir(at)}/config.yaml`;
}
