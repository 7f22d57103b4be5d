import {
  asData,
  asList,
  asStrings,
  asText,
  type Data,
  forwarding,
  isData,
  mapValues,
  nonEmpty,
  noteNames,
  type Notes,
  omit,
  rename,
  type Server,
  sha256,
  soleVariable,
  splitForwarded,
  unique,
  type Writing,
} from "../kit.ts";

export const TIMEOUTS = { timeout: "tool_timeout_sec", networkTimeout: "startup_timeout_sec" };
const NOT_FOR_CODEX = ["type", "transport", "alwaysAllow", "trust", "tools"];

/** Codex hands a process only the variables that `env_vars` names. */
function codexProcess(server: Server): Data {
  const { forwarded, fixed } = splitForwarded(server.env);
  const envVars = unique([...asList(server.envVars ?? server.env_vars), ...forwarded]);
  return { ...omit(server, ["headers"]), env: fixed, envVars: nonEmpty(envVars) };
}

/** Codex expands nothing in a header, but reads a whole header or a bearer token from a named variable. */
function codexAddress(server: Server): Data {
  const headers: Data = {};
  const named = { ...asData(server.env_http_headers) };
  let bearer = server.bearer_token_env_var;
  for (const [header, value] of Object.entries(server.headers ?? {})) {
    const token = header.toLowerCase() === "authorization" ? soleVariable(value, "Bearer ") : undefined;
    const variable = soleVariable(value);
    if (token) bearer ??= token;
    else if (variable) named[header] = variable;
    else headers[header] = value;
  }
  const rest = omit(server, ["args", "env", "envVars", "env_vars", "cwd"]);
  return { ...rest, headers, bearer_token_env_var: bearer, env_http_headers: named };
}

// A field of the other transport, a list as `tools` or a negative timeout makes Codex refuse the whole file.
export function writeCodexServer(server: Server, { transport, report }: Writing): Data {
  if (transport === "sse" || transport === "ws") {
    report("notice", `Has no ${transport} transport, so it will try streamable HTTP with these servers`);
  }
  if (server.tools) {
    report("widened", "Does not read `tools` as a list. Use enabledTools in these servers", "restriction");
  }
  const entry = omit(
    server.url && !server.command ? codexAddress(server) : codexProcess(server),
    NOT_FOR_CODEX,
  );
  for (const key of Object.keys(TIMEOUTS)) {
    const time = entry[key];
    if (typeof time === "number") entry[key] = time < 0 ? undefined : time / 1000;
  }
  const oauth = asData(entry.oauth);
  if (asText(oauth.clientId)) entry.oauth = { ...oauth, client_id: oauth.client_id ?? oauth.clientId };
  return entry;
}

export function readCodexServer({ tools: _approvals, startup_timeout_ms, ...entry }: Server): Server {
  const server: Server = omit(entry, ["bearer_token_env_var", "env_http_headers"]);
  for (const key of Object.keys(TIMEOUTS)) {
    const time = entry[key];
    if (typeof time === "number") server[key] = Math.round(time * 1000);
  }
  server.networkTimeout ??= startup_timeout_ms as number | undefined;

  const forwarded = asStrings(entry.envVars);
  if (forwarded.length > 0) server.env = { ...forwarding(forwarded), ...entry.env };
  server.envVars = nonEmpty(asList(entry.envVars).filter(isData));

  const named = mapValues(asData(entry.env_http_headers), (name) => `\${${name}}`);
  if (entry.bearer_token_env_var) named.Authorization = `Bearer \${${entry.bearer_token_env_var}}`;
  if (nonEmpty(named)) server.headers = { ...entry.headers, ...named };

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
