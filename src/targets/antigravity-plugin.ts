import { defineTarget } from "./kit.ts";
import ide from "./antigravity-ide.ts";

export default defineTarget({
  id: "antigravity-plugin",
  name: "Google Antigravity plugin",
  status: "plugin",
  bundle: { manifest: "plugin.json" },
  tools: ide.tools,
  rules: { root: "rules/AGENTS.md", folder: "rules", triggersIn: "antigravity" },
  subagents: { ...ide.subagents, blocks: "antigravity-ide antigravity-cli antigravity-plugin" },
  skills: ide.skills,
  mcp: { ...ide.mcp, blocks: undefined },
  hooks: { ...ide.hooks, blocks: [ide.id], gitignore: false, startsIn: undefined, cannotExport: true },
});
