import { RulesyncError } from "../../base/errors.ts";
import { isAbsolute } from "../../base/paths.ts";
import type { Machine } from "../../features/adapter.ts";
import { homeFromVariable } from "../tool-home.ts";

const VARIABLE = "DEEPAGENTS_HOME";

export function homes(at: Machine): string[] {
  const dir = at.global ? homeFromVariable(at, VARIABLE) : undefined;
  if (!dir) return [];
  const value = at.env(VARIABLE)!.trim();
  // The tool itself refuses to start with any other spelling.
  if ((isAbsolute(value) || value.startsWith("~/")) && dir !== at.home()) return [dir];
  throw new RulesyncError(`${VARIABLE} cannot be "${value}"`, {
    hint: "Use an absolute path or one that starts with ~/, and not the home folder itself",
  });
}

export function configDir(at: Machine): string {
  return homes(at)[0] ?? ".deepagents";
}
