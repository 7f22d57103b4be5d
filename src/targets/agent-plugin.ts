import { type Data, defineTarget, referencesIn, type Server, UNEXPANDED, type Writing } from "./kit.ts";
import agentsskills from "./agentsskills.ts";

const SCHEMAS = "https://agent-plugins.org/schemas/1.0.0";

/** A client refuses any other form of `command` or `cwd`, and expands only its own two placeholders. */
function writeServer(server: Server, { report }: Writing): Data | undefined {
  const { command = "", cwd = "./" } = server;
  if (
    !/^(?:\.\/.*|[^/\\]*)$/.test(String(command)) || !/^(?:\.\/|\$\{PLUGIN_(?:ROOT|DATA)\})/.test(String(cwd))
  ) {
    return void report(
      "dropped",
      "Takes only a bare name or ./ in command, and ./ in cwd, so these are left out",
    );
  }
  if (referencesIn(server).some(({ name }) => !/^PLUGIN_(?:ROOT|DATA)$/.test(name))) {
    report("dropped", UNEXPANDED);
  }
  return server;
}

export default defineTarget({
  id: "agent-plugin",
  name: "Agent Plugins 1.0",
  status: "plugin",
  bundle: { manifest: "plugin.json", states: { $schema: `${SCHEMAS}/plugin.schema.json` } },
  skills: { ...agentsskills.skills, dir: "skills" },
  mcp: {
    file: "mcp.json",
    defaults: { $schema: `${SCHEMAS}/mcp.schema.json` },
    transports: "stdio http sse",
    types: { http: "streamable-http" },
    local: "type command args env cwd",
    remote: "type url headers",
    write: writeServer,
  },
});
