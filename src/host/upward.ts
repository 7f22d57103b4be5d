// Looking above the working folder, with no Git process.
import { childOf, upwardFrom } from "../base/paths.ts";
import type { Context } from "./context.ts";
import { isPlaceholder } from "./git-folder.ts";
import { leavesBoundary } from "./links.ts";
import { exists } from "./probes.ts";

/** False also where a sandbox forbids looking. */
export function holdsAny(dir: string, names: readonly string[]): boolean {
  try {
    return names.some((name) => exists(childOf(dir, name)));
  } catch {
    return false;
  }
}

/** The top of the working tree that holds `dir`. The search stops at the boundary, if there is one. */
export function repositoryRoot(context: Context, dir: string = context.cwd): string | undefined {
  for (const folder of upwardFrom(dir)) {
    if (leavesBoundary(context, folder, folder)) return undefined;
    if (holdsAny(folder, [".git"]) && !isPlaceholder(childOf(folder, ".git"))) return folder;
  }
}
