import { defineTarget } from "./kit.ts";
import augmentcode from "./augmentcode.ts";

export default defineTarget({
  id: "augmentcode-plugin",
  name: "AugmentCode plugin",
  block: augmentcode.id,
  status: "plugin",
  bundle: { manifest: ".augment-plugin/plugin.json" },
  tools: augmentcode.tools,
  rules: { ...augmentcode.rules, global: false },
  commands: { dir: "commands", nests: true, fields: "model", only: "description model" },
  // A plugin's agent has no list of tools.
  subagents: { dir: "agents", oneLine: true, fields: "model hidden", only: "name description model hidden" },
  skills: { dir: "skills" },
  mcp: { file: ".mcp.json", blocks: [augmentcode.id] },
  hooks: {
    ...augmentcode.hooks,
    file: "hooks/hooks.json",
    personal: undefined,
    projectDir: "AUGMENT_PLUGIN_ROOT",
  },
});
