import { asData } from "../base/data.ts";
import { listed } from "../base/words.ts";
import type { LoadedConfig } from "../config/load.ts";
import { positionOf } from "../formats/data.ts";
import type { Context } from "../host/context.ts";
import { leavesBoundary } from "../host/links.ts";
import { customTargets, inProjectOnly } from "../targets/custom/mod.ts";
import type { Target } from "../targets/target.ts";

export function customIdsOf(config: { customTargets?: unknown }): string[] {
  return Object.keys(asData(config.customTargets));
}

/** The tools that the config declares. */
export function declaredTools({ files }: Pick<LoadedConfig, "files">): Target[] {
  const holder = files.findLast(({ config }) => config.customTargets);
  if (!holder) return [];
  return customTargets(
    holder.config.customTargets,
    holder.file,
    (path) => positionOf(holder.text, "json", path),
  );
}

/**
 * The declared tools of one run. A checkout chooses their paths, so its config cannot send them to the home
 * folder: only the caller's own `global` can, and under MCP only where the server was given that folder.
 */
export function customToolsOf(
  context: Context,
  loaded: LoadedConfig,
  scope: { global: boolean; isAsked: boolean },
): Target[] {
  const tools = declaredTools(loaded);
  if (tools.length === 0 || (scope.isAsked && !leavesBoundary(context, context.home()))) return tools;
  if (scope.global) {
    const consent = context.boundary ? "`rulesync mcp --allow-path ~`, and global in the call" : "--global";
    const ids = listed(tools.map(({ id }) => id));
    context.warn(
      `${ids}: Left out. A tool that the config declares reaches the home folder only with ${consent}`,
    );
  }
  return tools.map(inProjectOnly);
}
