import { defineTarget } from "./kit.ts";

const GLOBAL_CONFIG = "{dir}/cli/config.json";

export default defineTarget({
  id: "zcode",
  name: "ZCode (Z.ai)",
  dir: ".zcode",
  rules: { root: "AGENTS.md" },
  commands: { positions: "from 1", dir: "{dir}/commands", fields: "argument-hint" },
  subagents: {
    limit: {
      key: "tools",
      sameNames: "Read Grep Glob Write Edit Bash WebFetch WebSearch TodoWrite",
      mcpTool: "mcp__{server}__{tool}",
      none: ["TodoWrite"],
    },
    project: { drops: "permissionMode" },
    dir: "{dir}/agents",
    oneLine: true,
    fields: "model thoughtLevel color tools disallowedTools maxTurns injectAgentsMd mcpServers",
    sorts: true,
  },
  skills: { dir: "{dir}/skills", fields: "when_to_use license metadata" },
  mcp: {
    file: "{dir}/config.json",
    global: { file: GLOBAL_CONFIG },
    keys: ["mcp", "servers"],
    dedicated: false,
    transports: "stdio http sse",
    off: "enable",
    own: { zcodeOauth: "anything" },
    names: { zcodeOauth: "oauth", timeout: "timeoutMs" },
    local: "command args env timeout alwaysLoad protocolVersion disabled",
    remote: "type url headers zcodeOauth timeout alwaysLoad protocolVersion disabled",
    needsArgs: true,
    dropsEmpty: true,
  },
  hooks: {
    file: "{dir}/config.json",
    global: { file: GLOBAL_CONFIG },
    settings: true,
    root: ["hooks", "events"],
    switchedOnBy: ["hooks", "enabled"],
    events:
      "sessionStart beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionRequest stop",
    noMatcherOn: "beforeSubmitPrompt stop",
    matchAll: "omitted",
    before: "async enabled statusMessage shell",
    failClosed: { key: "onError", value: "deny" },
    onlyOn: { failClosed: "preToolUse" },
  },
});
