import { defineTarget, NAME_LAST } from "./kit.ts";

export default defineTarget({
  id: "cortexcode",
  name: "Snowflake Cortex Code",
  dir: { project: ".cortex", global: ".snowflake/cortex" },
  rules: { root: "AGENTS.md", global: false },
  subagents: {
    limit: { key: "tools", sameNames: "Read Grep Glob Write Edit Bash WebFetch WebSearch" },
    dir: "{dir}/agents",
    oneLine: true,
    fields: "tools model",
    keepsEmptyBlock: true,
  },
  skills: { dir: "{dir}/skills", fields: NAME_LAST, folderFollowsName: true },
  mcp: {
    project: false,
    file: "{dir}/mcp.json",
    transports: "stdio http sse",
    local: "type command args *",
    remote: "type url *",
  },
  hooks: {
    file: "{dir}/settings.json",
    global: { file: "{dir}/hooks.json" },
    settings: true,
    events: `
      sessionStart sessionEnd setup beforeSubmitPrompt preToolUse postToolUse permissionRequest
      stop subagentStop preCompact notification`,
    noMatcherOn: "beforeSubmitPrompt stop",
    types: "command prompt",
    before: "enabled source statusMessage",
    projectDir: "CORTEX_PROJECT_DIR",
    tools: { bash: "bash", read: "read", write: "write", edit: "edit", grep: "grep", glob: "glob" },
    failClosed: "exit 2",
  },
});
