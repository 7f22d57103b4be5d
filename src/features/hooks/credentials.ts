import { asData, asStrings, canonical, unique } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import { replaceCredentials } from "../mcp/credentials.ts";
import type { McpSource } from "../mcp/mod.ts";
import { everyHook, type HooksSource } from "./schema.ts";

/** Turns literal credentials in the headers of http hooks into variable references, as for an MCP server. */
export function sanitizeHooks(imported: HooksSource, notes: Notes): HooksSource {
  const safe = structuredClone(imported);
  const hooks = everyHook(safe).map(({ hook }) => hook).filter(({ headers }) => headers);
  const servers = [...Map.groupBy(hooks, ({ url, headers }) => canonical([url, headers])).values()];
  const nameOf = (index: number): string => index === 0 ? "hook" : `hook_${index + 1}`;
  const document = {
    mcpServers: Object.fromEntries(servers.map(([{ headers }], index) => [nameOf(index), { headers }])),
  } as McpSource;
  const replaced = replaceCredentials(document);
  const found = Map.groupBy(replaced.found, ({ server }) => server);
  const cleaned = asData(replaced.safe.mcpServers);
  servers.forEach((peers, index) => {
    const variables = found.get(nameOf(index))?.map(({ variable }) => variable) ?? [];
    if (variables.length === 0) return;
    for (const hook of peers) {
      hook.headers = asData(cleaned[nameOf(index)]).headers;
      hook.allowedEnvVars = unique([...asStrings(hook.allowedEnvVars), ...variables]);
    }
    const names = unique(variables).join(", ");
    notes.note(
      "notice",
      `A credential in a hook's headers is not imported. Set ${names} in your environment`,
    );
  });
  return safe;
}
