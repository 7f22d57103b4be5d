import { defineTarget } from "./kit.ts";

const EDITORS = ["file_editor", "apply_patch", "write_file", "edit", "planning_file_editor"];

// Its rules and skills come from `agentsmd` and `agentsskills`.
export default defineTarget({
  id: "openhands",
  name: "OpenHands",
  dir: ".openhands",
  tools: {
    bash: "terminal",
    read: ["read_file", "file_editor", "planning_file_editor"],
    write: EDITORS,
    edit: EDITORS,
    ls: "list_directory",
    glob: "glob",
    grep: "grep",
    todowrite: "task_tracker",
    agent: "task",
  },
  mcpTool: "(?:{server}_)?{tool}",
  mcp: {
    project: false,
    file: "{dir}/mcp.json",
    dedicated: false,
    transports: "stdio http sse",
    off: "enabled",
    local: "command args env disabled",
    remote: "url transport headers auth disabled",
    // Not confirmed, so a reference gets a warning.
    variables: "none",
  },
  hooks: {
    global: false,
    file: "{dir}/hooks.json",
    // An empty file would hide the user's own hooks.
    settings: true,
    gitignore: true,
    root: [],
    events: `
      preToolUse=pre_tool_use postToolUse=post_tool_use beforeSubmitPrompt=user_prompt_submit stop=stop
      sessionStart=session_start sessionEnd=session_end`,
    olderEvents: `
      PreToolUse=preToolUse PostToolUse=postToolUse UserPromptSubmit=beforeSubmitPrompt Stop=stop
      SessionStart=sessionStart SessionEnd=sessionEnd`,
    otherEvents: [],
    matcherOn: "preToolUse postToolUse",
    fields: "command timeout async matcher",
    timeoutUnit: "whole seconds",
  },
});
