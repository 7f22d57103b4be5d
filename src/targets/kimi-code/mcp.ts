import { asData, invert, mcpAdapter, nonEmpty, type OwnCode, pick, readData, rename } from "../kit.ts";

/** Defaults for every server, which the tool's block sets and only the global `config.toml` can hold. */
const KIMI_TIMEOUTS = { startupTimeoutMs: "startup_timeout_ms", toolTimeoutMs: "tool_timeout_ms" };

export const withTimeouts: OwnCode<"mcp"> = (at, declared) => {
  const config = `${at.dir}/config.toml`;
  const adapter = mcpAdapter(at, declared);
  return {
    ...adapter,
    claims: at.global ? [...adapter.claims, { kind: "shared", path: config }] : adapter.claims,
    emit(source, context) {
      const artifacts = adapter.emit(source, context);
      const timeouts = nonEmpty(pick(asData(source[at.block]), Object.keys(KIMI_TIMEOUTS)));
      if (timeouts && at.global) {
        artifacts.push({ path: config, data: { mcp: rename(timeouts, KIMI_TIMEOUTS) } });
      } else if (timeouts) {
        context.note("dropped", "Default timeouts for all servers are written only with --global");
      }
      return artifacts;
    },
    ingest(context) {
      const source = adapter.ingest(context);
      const table = at.global && context.attempt(() => readData(at.tree, config).mcp);
      const timeouts = nonEmpty(pick(asData(table), Object.values(KIMI_TIMEOUTS)));
      return timeouts ? { ...source, [at.block]: rename(timeouts, invert(KIMI_TIMEOUTS)) } : source;
    },
  };
};
