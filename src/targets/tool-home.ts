import { RulesyncError } from "../base/errors.ts";
import { parentOf, resolve } from "../base/paths.ts";
import type { Machine } from "../features/adapter.ts";

/** The absolute folder that a tool's home variable names, if it is set. */
export function homeFromVariable(machine: Machine, variable: string): string | undefined {
  const value = machine.env(variable)?.trim();
  if (!value) return undefined;
  const dir = value.startsWith("~/") ? resolve(machine.home(), value.slice(2)) : resolve(value);
  if (parentOf(dir) !== dir && !value.split(/[\\/]/).includes("..")) return dir;
  throw new RulesyncError(`${variable} cannot be "${value}"`, {
    hint: "Set it to a folder below the root of the disk, with no `..` in its path",
  });
}
