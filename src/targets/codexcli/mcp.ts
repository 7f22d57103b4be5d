import {
  asData,
  type Data,
  defined,
  invert,
  isData,
  nonEmpty,
  noteNames,
  type Notes,
  omit,
  pick,
  rename,
  type Server,
  sha256,
  withNamedVariables,
  withoutNamedVariables,
  words,
  type Writing,
} from "../kit.ts";

export const TIMEOUTS = { timeout: "tool_timeout_sec", networkTimeout: "startup_timeout_sec" };
const NOT_FOR_CODEX = ["type", "transport", "alwaysAllow", "trust", "tools"];

/** In the sources' names and in its own. With `--strict-config`, any other key makes Codex refuse the file. */
const KNOWN_KEYS = `
  command args env envVars cwd url headers oauth disabled timeout networkTimeout enabledTools disabledTools
  experimentalEnvironment experimental_environment auth bearer_token bearer_token_env_var
  default_tools_approval_mode disabled_tools enabled_tools env_http_headers env_vars environment_id http_headers
  http_headers_helper http_headers_helper_env_vars name oauth_resource omit_tools_from required scopes
  startup_readiness startup_timeout_ms startup_timeout_sec supports_parallel_tool_calls
  tool_input_schema_max_bytes tool_timeout_sec`;

const OAUTH_NAMES = {
  clientId: "client_id",
  clientSecret: "client_secret",
  callbackPort: "callback_port",
  callbackUrl: "callback_url",
};
const OAUTH_KEYS = `
  client_id client_secret callback_port callback_url token_endpoint_auth_method authorization_server_issuer`;

function withKnownKeys({ codexcliTools, ...server }: Server, report: Writing["report"]): Server {
  const entry: Server = pick(server, Object.keys(server).filter((key) => words(KNOWN_KEYS).includes(key)));
  const oauth = {
    ...rename(asData(server.oauth), OAUTH_NAMES),
    ...pick(asData(server.oauth), words(OAUTH_KEYS)),
  };
  // `envFile` and `headersHelper` are reported for every tool.
  const unknown = [
    ...Object.keys(omit(defined(server), [...words(KNOWN_KEYS), "envFile", "headersHelper"])),
    ...Object.keys(omit(oauth, words(OAUTH_KEYS))).map((key) => `oauth.${key}`),
  ];
  if (unknown.length > 0) report("dropped", `Has no place for ${unknown.join(", ")} in these servers`);
  return { ...entry, oauth: nonEmpty(pick(oauth, words(OAUTH_KEYS))), tools: codexcliTools as never };
}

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
  return withKnownKeys(entry, report);
}

export function readCodexServer({ tools: _approvals, startup_timeout_ms, ...entry }: Server): Server {
  const server = withoutNamedVariables(entry, VARIABLE_KEYS);
  for (const key of Object.keys(TIMEOUTS)) {
    const time = entry[key];
    if (typeof time === "number") server[key] = Math.round(time * 1000);
  }
  server.networkTimeout ??= startup_timeout_ms as number | undefined;

  const { oauth } = entry;
  if (isData(oauth)) server.oauth = rename(oauth, invert(OAUTH_NAMES));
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
