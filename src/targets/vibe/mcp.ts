import { type Data, nonEmpty, omit, pick, referencesIn, type Server, words, type Writing } from "../kit.ts";

/** Vibe refuses these beside an `auth` table. */
const STATIC_AUTH_KEYS = ["headers", "api_key_env", "api_key_header", "api_key_format"];

/** Its `/mcp` panel writes these into an entry. */
export const PANEL_KEYS = ["prompt", "sampling_enabled", "disabled", "disabled_tools"];

const VIBE_OPTIONS = words("cwd auth startup_timeout_sec tool_timeout_sec prompt sampling_enabled disabled");

/** Vibe expands nothing in a header, but builds one header from one named variable. */
function withKeyVariable(server: Server): Server {
  if (server.api_key_env || !server.url) return server;
  for (const [header, value] of Object.entries(server.headers ?? {})) {
    const [reference, another] = referencesIn(value);
    const format = reference && value.replace(reference.text, "{token}");
    if (!format || another || /[{}]/.test(value.replace(reference.text, ""))) continue;
    return {
      ...server,
      headers: nonEmpty(omit(server.headers!, [header])) as Server["headers"],
      api_key_env: reference.name,
      api_key_header: header,
      api_key_format: format,
    };
  }
  return server;
}

export function readVibeServer(entry: Server): Server {
  const {
    api_key_env: variable,
    api_key_header: header = "Authorization",
    api_key_format: format = "Bearer {token}",
  } = entry;
  const headers = variable
    ? { ...entry.headers, [String(header)]: String(format).replace("{token}", () => `\${${variable}}`) }
    : entry.headers;
  const keys = [...words("disabledTools transport type url headers command args env"), ...VIBE_OPTIONS];
  return pick({ ...entry, type: entry.transport, headers }, keys);
}

export function writeVibeServer(server: Server, { transport, report }: Writing): Data {
  if (transport === "sse") report("notice", "Has no sse transport, so it will try HTTP with these servers");
  const stated = server.transport ?? server.type ?? transport;
  return {
    transport: stated === "sse" ? "http" : stated,
    ...pick(server, ["command", "args", "url"]),
    ...!server.auth && pick(withKeyVariable(server), STATIC_AUTH_KEYS),
    ...pick(server, [...VIBE_OPTIONS, "disabledTools", "env"]),
  };
}
