import {
  asStrings,
  type Data,
  forwarding,
  nonEmpty,
  pick,
  referencesIn,
  type Server,
  soleTimeout,
  splitForwarded,
  UNEXPANDED,
  unique,
  type Writing,
} from "../kit.ts";

const GOOSE_SERVER_TYPES = ["stdio", "streamable_http", "sse"];

/** The same map holds Goose's built-in extensions. */
export function isGooseServer({ type, cmd, command, uri, url }: Data): boolean {
  return type ? GOOSE_SERVER_TYPES.includes(String(type)) : Boolean(cmd ?? command ?? uri ?? url);
}

// Goose reads a variable, for a process or for a header, only when `env_keys` names it.
export function writeExtension(server: Server, { name, transport, report }: Writing): Data {
  const { forwarded, fixed } = splitForwarded(server.env);
  const isLocal = transport === "stdio";
  if (isLocal && referencesIn([server.command, server.args, fixed]).length > 0) {
    report("dropped", UNEXPANDED);
  }
  if (transport === "sse") {
    report("notice", "Has no sse transport, so it will try streamable HTTP with these servers");
  }
  const env = forwarded.length > 0 ? nonEmpty(fixed) : server.env;
  const variables = isLocal ? forwarded : referencesIn([server.url, server.headers]).map(({ name }) => name);
  return {
    name,
    type: transport,
    ...isLocal ? { ...pick(server, ["command", "args"]), env } : pick(server, ["url", "headers"]),
    env_keys: nonEmpty(unique(variables)),
    enabled: !server.disabled,
    timeout: soleTimeout(server),
  };
}

export function readExtension(entry: Server): Server | undefined {
  if (!isGooseServer(entry)) return undefined;
  const forwarded = entry.command ? nonEmpty(asStrings(entry.env_keys)) : undefined;
  const env = forwarded ? { ...forwarding(forwarded), ...entry.env } : entry.env;
  return pick({ ...entry, env }, ["type", "command", "args", "url", "env", "headers", "disabled", "timeout"]);
}
