import {
  asData,
  asText,
  type Data,
  isData,
  noteNames,
  type Notes,
  omit,
  rename,
  type Server,
  sha256,
  withNamedVariables,
  withoutNamedVariables,
  type Writing,
} from "../kit.ts";

export const TIMEOUTS = { timeout: "tool_timeout_sec", networkTimeout: "startup_timeout_sec" };
const NOT_FOR_CODEX = ["type", "transport", "alwaysAllow", "trust", "tools"];

const VARIABLE_KEYS = { env: "envVars", bearer: "bearer_token_env_var", headers: "env_http_headers" };
const OF_A_PROCESS = ["args", "env", "envVars", "env_vars", "cwd"];

// A field of the other transport, a list as `tools` or a negative timeout makes Codex refuse the whole file.
export function writeCodexServer(server: Server, { transport, report }: Writing): Data {
  if (transport === "sse" || transport === "ws") {
    report("notice", `Has no ${transport} transport, so it will try streamable HTTP with these servers`);
  }
  if (server.tools) {
    report("widened", "Does not read `tools` as a list. Use enabledTools in these servers", "restriction");
  }
  const isAddress = server.url && !server.command;
  const named = withNamedVariables({ ...server, envVars: server.envVars ?? server.env_vars }, VARIABLE_KEYS);
  const entry = omit(named, [...NOT_FOR_CODEX, ...isAddress ? OF_A_PROCESS : ["headers"]]);
  for (const key of Object.keys(TIMEOUTS)) {
    const time = entry[key];
    if (typeof time === "number") entry[key] = time < 0 ? undefined : time / 1000;
  }
  const oauth = asData(entry.oauth);
  if (asText(oauth.clientId)) entry.oauth = { ...oauth, client_id: oauth.client_id ?? oauth.clientId };
  return entry;
}

export function readCodexServer({ tools: _approvals, startup_timeout_ms, ...entry }: Server): Server {
  const server = withoutNamedVariables(entry, VARIABLE_KEYS);
  for (const key of Object.keys(TIMEOUTS)) {
    const time = entry[key];
    if (typeof time === "number") server[key] = Math.round(time * 1000);
  }
  server.networkTimeout ??= startup_timeout_ms as number | undefined;

  const { oauth } = entry;
  if (isData(oauth)) {
    server.oauth = "clientId" in oauth
      ? omit(oauth, ["client_id"])
      : rename(oauth, { client_id: "clientId" });
  }
  return entry.url && !entry.command ? { ...server, type: "http" } : server;
}

/** Codex takes only letters, digits, `_` and `-`. A name that would be empty or taken gets a hash. */
export function codexNames(names: readonly string[], notes: Notes): string[] {
  const isValid = (name: string): boolean => /^[\w-]+$/.test(name);
  const taken = new Set(names.filter(isValid));
  const changes: string[] = [];
  const valid = names.map((name) => {
    if (isValid(name)) return name;
    const plain = name.toLowerCase().replace(/[^\w-]+/g, "_").replace(/^_+|(?<!_)_+$/g, "");
    const chosen = plain && !taken.has(plain) ? plain : `${plain || "mcp"}_${sha256(name).slice(0, 8)}`;
    taken.add(chosen);
    changes.push(`"${name}" is ${chosen}`);
    return chosen;
  });
  noteNames(notes, "notice", "Allows only letters, digits, _ and - in a server's name", changes);
  return valid;
}
