import { defineTarget } from "./kit.ts";
import claudecode from "./claudecode.ts";
import { withoutScheduledTasks } from "./claudecode/skills.ts";

export default defineTarget({
  id: "claudecode-plugin",
  name: "Claude Code plugin",
  block: claudecode.id,
  status: "plugin",
  bundle: { manifest: ".claude-plugin/plugin.json" },
  commands: claudecode.commands,
  subagents: {
    ...claudecode.subagents,
    // Claude Code does not let a plugin's agent set these.
    takes: (key, value) =>
      key === "isolation" ? value === "worktree" : !["hooks", "mcpServers", "permissionMode"].includes(key),
  },
  skills: { ...claudecode.skills, adapter: withoutScheduledTasks },
  mcp: { file: ".mcp.json", variables: "${NAME}", statesType: "if remote" },
  hooks: {
    ...claudecode.hooks,
    file: "hooks/hooks.json",
    projectDir: "CLAUDE_PLUGIN_ROOT",
    sets: "CLAUDE_PROJECT_DIR",
    lockable: false,
  },
});
