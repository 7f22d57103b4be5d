import type { Support } from "../../features/adapter.ts";
import { type Action, type Permission, toPolicy } from "../../features/permissions/policy.ts";
import { configFile } from "./config.ts";
import { opencodePermissions } from "../shared/opencode/permissions.ts";

/** OpenCode names a server's tool `server_tool`, so a restriction needs that key to take effect. */
function serverRestrictions(rules: Permission[]): Record<string, Action> {
  const renamed = (["ask", "deny"] as const).flatMap((action) =>
    rules.filter((rule) => rule.action === action).flatMap(({ category, pattern }) => {
      const name = category === "mcp" ? `mcp__${pattern}` : category;
      const [, server, tool = "*"] = /^mcp__([^*]+?)(?:__(.+))?$/s.exec(name) ?? [];
      return server ? [{ category: "mcp", pattern: `${server}_${tool}`, action }] : [];
    })
  );
  return toPolicy(renamed).mcp ?? {};
}

export const permissions: Support<"permissions"> = (at) =>
  opencodePermissions(at, {
    path: configFile(at, "opencode"),
    keys: { agent: "task" },
    shared: { task: "agent" },
    plain: ["webfetch", "websearch", "todowrite", "question", "doom_loop"],
    mirror: serverRestrictions,
  });
