import { defineTarget } from "./kit.ts";
import { permissions } from "./grokcli/permissions.ts";

export default defineTarget({
  id: "grokcli",
  name: "Grok CLI",
  dir: { project: ".grok", global: ".grok", globalEnv: "GROK_HOME" },
  rules: { root: "AGENTS.md", folder: "{dir}/rules" },
  commands: { dir: "{dir}/commands", fields: "argument-hint user-invocable disable-model-invocation" },
  subagents: { dir: "{dir}/agents", oneLine: true, keepsEmptyBlock: true },
  skills: { dir: "{dir}/skills", fields: "user-invocable disable-model-invocation paths" },
  mcp: {
    file: "{dir}/config.toml",
    keys: ["mcp_servers"],
    dedicated: false,
    off: "enabled",
    dropsEmpty: true,
  },
  hooks: {
    file: "{dir}/hooks/rulesync.json",
    neighbours: { files: "*.json" },
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionDenied
      stop stopFailure stopCancelled notification subagentStart subagentStop preCompact postCompact`,
    noMatcherOn: "beforeSubmitPrompt stop",
    takesClaudeNames: "always",
    types: "command http",
    before: "env args",
    after: "url headers allowedEnvVars",
    sets: "CLAUDE_PROJECT_DIR",
    failClosed: { key: "failClosed", value: true },
    onlyOn: { failClosed: "preToolUse" },
  },
  permissions: { ...permissions, file: "{dir}/config.toml" },
});
