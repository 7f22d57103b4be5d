import {
  asData,
  invert,
  mcpAdapter,
  nonEmpty,
  omit,
  type OwnCode,
  pick,
  readData,
  rename,
  type Server,
  soleVariable,
} from "../kit.ts";

/** Defaults for every server, which the tool's block sets and only the global `config.toml` can hold. */
const DEFAULTS = {
  startupTimeoutMs: "startup_timeout_ms",
  toolTimeoutMs: "tool_timeout_ms",
  defaultDeferred: "default_deferred",
  reconnectInitialDelayMs: "reconnect_initial_delay_ms",
  reconnectMaxDelayMs: "reconnect_max_delay_ms",
};

/** Kimi expands nothing in a header, but reads a bearer token from a named variable. */
export function writeServer(server: Server): Server {
  const headers = server.headers ?? {};
  const header = Object.keys(headers).find((name) => name.toLowerCase() === "authorization");
  const variable = header && soleVariable(headers[header], "Bearer ");
  if (!variable) return server;
  const others = nonEmpty(omit(headers, [header])) as Server["headers"];
  return { ...server, headers: others, bearerTokenEnvVar: server.bearerTokenEnvVar ?? variable };
}

export function readServer({ transport, disabled, bearerTokenEnvVar, ...entry }: Server): Server {
  const headers = bearerTokenEnvVar
    ? { ...entry.headers, Authorization: `Bearer \${${bearerTokenEnvVar}}` }
    : entry.headers;
  return { ...entry, headers, type: transport ?? entry.type, disabled };
}

export const withDefaults: OwnCode<"mcp"> = (at, declared) => {
  const config = `${at.dir}/config.toml`;
  const adapter = mcpAdapter(at, declared);
  return {
    ...adapter,
    claims: at.global ? [...adapter.claims, { kind: "shared", path: config }] : adapter.claims,
    emit(source, context) {
      const artifacts = adapter.emit(source, context);
      const defaults = nonEmpty(pick(asData(source[at.block]), Object.keys(DEFAULTS)));
      if (defaults && at.global) {
        artifacts.push({ path: config, data: { mcp: rename(defaults, DEFAULTS) } });
      } else if (defaults) {
        context.note("dropped", "Defaults for all servers are written only with --global");
      }
      return artifacts;
    },
    ingest(context) {
      const source = adapter.ingest(context);
      const table = at.global && context.attempt(() => readData(at.tree, config).mcp);
      const defaults = nonEmpty(pick(asData(table), Object.values(DEFAULTS)));
      return defaults ? { ...source, [at.block]: rename(defaults, invert(DEFAULTS)) } : source;
    },
  };
};
