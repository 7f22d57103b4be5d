import {
  asData,
  asStrings,
  asText,
  type Data,
  type Declared,
  FILTERS,
  invert,
  nonEmpty,
  omit,
  pick,
  rename,
  type Server,
  soleTimeout,
  words,
} from "../kit.ts";

const HERMES_SERVER_KEYS = words(`
  auth client_cert client_key connect_timeout supports_parallel_tool_calls oauth idle_timeout_seconds
  max_lifetime_seconds protocol lazy ssl_verify skip_preflight keepalive_interval trust sampling
  elicitation identity_header lifecycle
`);

const HERMES_OAUTH_KEYS = words(`
  redirect_uri redirect_host client_id client_secret client_name client_metadata_url
  token_endpoint_auth_method application_type user_agent flow scope redirect_port timeout cimd
`);

/** The keys of Hermes's `tools` table. */
const HERMES_TOOL_KEYS = {
  enabledTools: "include",
  disabledTools: "exclude",
  promptsEnabled: "prompts",
  resourcesEnabled: "resources",
};

function hermesOptions(server: Server): Data {
  const oauth = asData(server.oauth);
  const scope = oauth.scope ?? nonEmpty(asStrings(oauth.scopes))?.join(" ");
  // Other tools' `trust: true` is not one of Hermes's levels.
  const own = { trust: asText(server.trust), oauth: nonEmpty(pick({ ...oauth, scope }, HERMES_OAUTH_KEYS)) };
  // MiMo Code has a word under the same key.
  const sampling = nonEmpty(asData(server.sampling));
  return pick({ ...server, ...own, sampling }, HERMES_SERVER_KEYS);
}

export const mcp: Declared<"mcp"> = {
  keys: ["mcp_servers"],
  off: "enabled",
  takes: [...FILTERS, "sampling"],
  mostSeconds: Infinity,
  write: (server, { transport }) => ({
    ...pick(server, server.command ? ["command", "args", "env"] : ["url", "headers"]),
    transport: transport === "sse" ? transport : undefined,
    disabled: server.disabled,
    timeout: soleTimeout(server),
    ...hermesOptions(server),
    tools: nonEmpty(rename(pick(server, Object.keys(HERMES_TOOL_KEYS)), HERMES_TOOL_KEYS)),
  }),
  read: (entry) => ({
    ...pick(entry, ["command", "args", "env", "url", "headers"]),
    type: entry.transport === "sse" ? "sse" : undefined,
    ...pick(entry, ["disabled", "timeout"]),
    ...rename(pick(asData(entry.tools), Object.values(HERMES_TOOL_KEYS)), invert(HERMES_TOOL_KEYS)),
    ...hermesOptions(entry),
  }),
  portable: (server) => nonEmpty(pick(server, HERMES_SERVER_KEYS)) && omit(server, HERMES_SERVER_KEYS),
};
