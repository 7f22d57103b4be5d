import { defineTarget } from "./kit.ts";
import devin from "./devin.ts";

export default defineTarget({
  id: "devin-plugin",
  name: "Devin plugin",
  block: devin.id,
  status: "plugin",
  bundle: { manifest: ".devin-plugin/plugin.json" },
  tools: devin.tools,
  rules: { root: "AGENTS.md", folder: "rules", triggersIn: devin.id },
  subagents: { ...devin.subagents, otherSuffixes: [".md"] },
  skills: devin.skills,
  mcp: { ...devin.mcp, file: ".mcp.json", blocks: [devin.id], formerly: undefined, personal: undefined },
  hooks: {
    ...devin.hooks,
    project: { file: "hooks.json", root: [] },
    global: false,
    projectDir: "DEVIN_PLUGIN_ROOT",
  },
});
