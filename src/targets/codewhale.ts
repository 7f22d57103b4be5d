import { defineTarget } from "./kit.ts";
import { constitution } from "./codewhale/constitution.ts";
import { hooks } from "./codewhale/hooks.ts";
import { mcp } from "./codewhale/mcp.ts";
import { commands, subagents } from "./codewhale/prompts.ts";
import { userRules } from "./codewhale/user-rules.ts";

export default defineTarget({
  id: "codewhale",
  name: "Codewhale",
  dir: { project: ".codewhale", global: ".codewhale", globalEnv: "CODEWHALE_HOME" },
  tools: {
    bash: "exec_shell",
    read: "read_file",
    write: "write_file",
    edit: ["edit_file", "apply_patch"],
    grep: "grep_files",
    glob: "file_search",
    ls: "list_dir",
  },
  mcpTool: "mcp_{server}_{tool}",
  loading: {
    alsoReads: { skills: ".agents/skills .claude/skills .cursor/skills .opencode/skills" },
    fallsBackOn: "CLAUDE.md",
    loadsAll: true,
  },
  rules: { root: "AGENTS.md", project: { folder: "{dir}/rules", naming: { joinsFolders: true } } },
  commands,
  subagents,
  skills: { dir: "{dir}/skills", fields: "*" },
  mcp,
  hooks,
  permissions: { project: constitution, global: userRules },
});
