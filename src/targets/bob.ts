import { defineTarget, isData, NAME_LAST, nonEmpty, omit, pick, type Server } from "./kit.ts";
import { customModes } from "./roo/modes.ts";
import { permissions } from "./bob/permissions.ts";

/** Bob keeps these beside `oauth: true`, where the sources keep them inside `oauth`. */
const OAUTH_KEYS = ["clientId", "clientSecret", "scope"];

/** A bare `url` is Bob's spelling of SSE, and `httpURL` is Bob Shell's of HTTP. */
function withTransport({ httpURL, ...entry }: Server): Server {
  if (httpURL) return { ...entry, url: String(httpURL), type: "http" };
  return entry.url && !entry.type && !entry.command ? { ...entry, type: "sse" } : entry;
}

function readServer(entry: Server): Server {
  const server = withTransport(entry);
  const oauth = nonEmpty(pick(server, OAUTH_KEYS));
  return oauth && (server.oauth ?? true) === true ? { ...omit(server, OAUTH_KEYS), oauth } : server;
}

export default defineTarget({
  id: "bob",
  name: "IBM Bob",
  dir: ".bob",
  tools: {
    bash: "execute_command",
    read: "read_file",
    write: "write_file",
    edit: ["apply_diff", "search_and_replace", "insert_content"],
  },
  rules: { root: "AGENTS.md", folder: "{dir}/rules" },
  commands: { positions: "from 1", dir: "{dir}/commands", nests: true, fields: "argument-hint" },
  subagents: {
    limit: {
      key: "groups",
      tools: { read: "read", grep: "read", glob: "read", write: "edit", edit: "edit", bash: "execute" },
    },
    dir: "{dir}",
    global: { dir: "{dir}/settings" },
    adapter: (at, declared) =>
      customModes(at, declared, {
        file: "custom_modes.yaml",
        groups: "read edit execute mcp",
        more: "allowedSubagents",
      }),
  },
  skills: { dir: "{dir}/skills", fields: NAME_LAST, folderFollowsName: true },
  mcp: {
    file: "{dir}/mcp.json",
    global: { file: "{dir}/settings/mcp.json", formerly: "{dir}/mcp.json" },
    transports: "stdio http sse",
    off: "disabled",
    local: "command args *",
    remote: "type url *",
    write: (server) => ({
      ...server,
      type: server.type === "http" ? "streamable-http" : undefined,
      ...isData(server.oauth) && { oauth: true, ...pick({ ...server.oauth, ...server }, OAUTH_KEYS) },
    }),
    read: readServer,
  },
  hooks: {
    file: "{dir}/settings.json",
    global: { file: "{dir}/settings/settings.json" },
    settings: true,
    events: "sessionStart beforeSubmitPrompt preToolUse postToolUse preCompact postCompact stop",
    noMatcherOn: "sessionStart beforeSubmitPrompt preCompact postCompact stop",
    matchAll: "omitted",
    types: "command http",
    after: "url headers allowedEnvVars",
    failClosed: "exit 2",
  },
  permissions,
  ignore: { file: ".bobignore", global: false },
});
