import {
  asData,
  asStrings,
  type Data,
  defined,
  defineTarget,
  FILTERS,
  nonEmpty,
  type Server,
} from "./kit.ts";

const OPTIONS =
  "requestTimeoutMs connectionTimeoutMs supportsParallelToolCalls codex enabledTools disabledTools disabled";

/** An empty `include` would offer every tool. */
function writeServer({ enabledTools, disabledTools, ...server }: Server): Data {
  const exclude = enabledTools?.length === 0 ? ["*"] : nonEmpty(disabledTools);
  return { ...server, toolFilter: nonEmpty(defined({ include: nonEmpty(enabledTools), exclude })) };
}

function readServer({ toolFilter, transport, ...entry }: Server): Server {
  const { include, exclude } = asData(toolFilter);
  const filters = { enabledTools: nonEmpty(asStrings(include)), disabledTools: nonEmpty(asStrings(exclude)) };
  return { type: transport, ...entry, ...filters };
}

export default defineTarget({
  id: "openclaw",
  name: "OpenClaw",
  dir: { project: ".agents", global: ".openclaw" },
  loading: { limit: { most: 20_000, unit: "characters", within: "AGENTS.md" } },
  rules: { root: "AGENTS.md", global: { root: "{dir}/workspace/AGENTS.md" } },
  skills: {
    dir: "{dir}/skills",
    fields: `
      homepage user-invocable disable-model-invocation command-dispatch command-tool command-arg-mode metadata`,
  },
  mcp: {
    project: false,
    file: "{dir}/openclaw.json",
    keys: ["mcp", "servers"],
    dedicated: false,
    transports: "stdio http sse",
    types: { http: "streamable-http" },
    off: "enabled",
    takes: FILTERS,
    // It refuses the whole file for a key that it does not know.
    local: `command args env cwd ${OPTIONS}`,
    remote: `url transport headers auth oauth sslVerify clientCert clientKey ${OPTIONS}`,
    write: writeServer,
    read: readServer,
  },
});
