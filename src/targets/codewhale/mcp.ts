import {
  type Data,
  type Declared,
  mcpAdapter,
  omit,
  readData,
  referencesIn,
  type Server,
  UNEXPANDED,
  withNamedVariables,
  withoutNamedVariables,
  type Writing,
} from "../kit.ts";

const VARIABLE_KEYS = { env: "env_vars", bearer: "bearer_token_env_var", headers: "env_headers" };

function write(server: Server, { transport, report }: Writing): Data {
  const entry = server.command ? { ...server } : withNamedVariables(server, VARIABLE_KEYS);
  if (referencesIn(omit(entry, ["env"])).length > 0) report("dropped", UNEXPANDED);
  for (const key of ["timeout", "networkTimeout"] as const) {
    entry[key] = server[key] ? Math.ceil(server[key] / 1000) : undefined;
  }
  return { ...entry, transport: transport === "sse" ? transport : undefined };
}

function read({ enabled, ...entry }: Server): Server {
  const server = withoutNamedVariables(entry, VARIABLE_KEYS);
  for (const key of ["timeout", "networkTimeout"] as const) {
    if (typeof server[key] === "number") server[key] *= 1000;
  }
  return enabled === false ? { ...server, disabled: true } : server;
}

export const mcp: Declared<"mcp"> = {
  file: "{dir}/mcp.json",
  transports: "stdio http sse",
  off: "disabled",
  variables: "${NAME}",
  lacksDefaults: true,
  needsEnabledTool: true,
  names: {
    enabledTools: "enabled_tools",
    disabledTools: "disabled_tools",
    timeout: "execute_timeout",
    networkTimeout: "connect_timeout",
  },
  local: "command args env cwd disabled enabledTools disabledTools timeout networkTimeout",
  remote: "url transport headers disabled enabledTools disabledTools timeout networkTimeout",
  write,
  read,
  // It refuses a file that has both keys.
  adapter(at, declared) {
    const key = "mcpServers" in readData(at.tree, declared.file) ? "mcpServers" : "servers";
    return mcpAdapter(at, { ...declared, keys: [key] });
  },
};
