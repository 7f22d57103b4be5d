import { defineTarget } from "./kit.ts";
import zcode from "./zcode.ts";

export default defineTarget({
  id: "zcode-plugin",
  name: "ZCode plugin",
  block: zcode.id,
  status: "plugin",
  bundle: { manifest: ".zcode-plugin/plugin.json" },
  commands: zcode.commands,
  subagents: { ...zcode.subagents, project: {}, global: false },
  skills: zcode.skills,
  mcp: {
    ...zcode.mcp,
    file: ".mcp.json",
    global: false,
    keys: ["mcpServers"],
    blocks: [zcode.id],
    off: "enabled",
  },
  hooks: {
    ...zcode.hooks,
    file: "hooks/hooks.json",
    global: false,
    root: ["hooks"],
    switchedOnBy: undefined,
    projectDir: "ZCODE_PLUGIN_ROOT",
  },
});
