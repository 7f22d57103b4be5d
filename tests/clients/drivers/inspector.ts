import { BINARY, project } from "../../support/project.ts";
import { PROBE } from "../probe.mjs";

const LIST_TOOLS = "mcp-inspector --cli --config servers.json --server server --method tools/list --strict";

const UNPORTABLE_SERVER = {
  command: "node",
  args: [PROBE, "broken.log"],
  env: { PROBE_SCHEMA: JSON.stringify({ type: "object", properties: { anything: true } }) },
};

const accepts = (...args) => async (sound, launch) => {
  const server = sound ? { command: BINARY, args: ["mcp", ...args] } : UNPORTABLE_SERVER;
  const place = project({ "servers.json": { mcpServers: { server } } });
  const { status, output } = await launch(place, LIST_TOOLS.split(" "));
  if (!output.includes('"inputSchema"')) throw new Error(`The Inspector listed no tools:\n${output}`);
  return status === 0;
};

export default {
  name: "MCP Inspector",
  package: "@modelcontextprotocol/inspector@2.19.0",
  program: ".bin/mcp-inspector",
  inspections: {
    "The default profile's schemas are accepted": accepts(),
    "The workspace profile's schemas are accepted": accepts("--profile", "workspace"),
  },
};
