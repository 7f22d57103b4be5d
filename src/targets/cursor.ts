import { defineTarget, type ToolSkill } from "./kit.ts";
import { RULE_DIALECT } from "./cursor/rules.ts";

function readSkill({ frontmatter }: ToolSkill): void {
  // `globs` is the older name of `paths`.
  frontmatter.paths ??= frontmatter.globs;
  delete frontmatter.globs;
  if (typeof frontmatter.description === "string") {
    frontmatter.description = frontmatter.description.replace(/\n+/g, " ").trim();
  }
}

export default defineTarget({
  id: "cursor",
  name: "Cursor",
  dir: ".cursor",
  loading: {
    alsoReads: {
      rules: "AGENTS.md CLAUDE.md",
      skills: ".agents/skills .claude/skills .codex/skills",
      subagents: ".claude/agents",
      hooks: ".claude/settings.json",
    },
    inSubfolders: "AGENTS.md",
    skipsSameCommands: true,
  },
  rules: {
    global: false,
    folder: "{dir}/rules",
    ending: ".mdc",
    dialect: RULE_DIALECT,
    extras: { ".cursorrules": "cursorrules" },
  },
  commands: { dir: "{dir}/commands", oneLine: true, fields: "handoffs", dropsEmptyDescription: true },
  subagents: {
    limit: { readOnly: { readonly: true } },
    dir: "{dir}/agents",
    oneLine: true,
    fields: "model readonly is_background",
    keepsEmptyBlock: true,
  },
  skills: {
    dir: "{dir}/skills",
    fields: "paths disable-model-invocation user-invocable icon color metadata",
    oneLine: true,
    decode: readSkill,
  },
  mcp: {
    fills: "workspaceFolder workspaceFolderBasename userHome pathSeparator /",
    file: "{dir}/mcp.json",
    variables: "${env:NAME}",
  },
  hooks: {
    file: "{dir}/hooks.json",
    lockable: true,
    defaults: ({ version = 1 }) => ({ version }),
    events: `
      sessionStart sessionEnd workspaceOpen beforeSubmitPrompt preToolUse postToolUse postToolUseFailure
      beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit
      beforeTabFileRead afterTabFileEdit afterAgentResponse afterAgentThought subagentStart subagentStop
      preCompact stop`,
    keepsEventNames: true,
    tools: { bash: "Shell", write: "Write", edit: "Write", agent: "Task" },
    mcpTool: "MCP:{tool}",
    types: "command prompt",
    flat: true,
    fields: "type command timeout loop_limit matcher prompt model failClosed",
    verbatim: true,
    sets: "CLAUDE_PROJECT_DIR CURSOR_PROJECT_DIR",
  },
  permissions: {
    movedBy: "CURSOR_CONFIG_DIR linux:XDG_CONFIG_HOME/cursor",
    project: { file: "{dir}/cli.json" },
    global: { file: "{dir}/cli-config.json", defaults: { version: 1, editor: { vimMode: false } } },
    dedicated: true,
    tools: { bash: "Shell", read: "Read", write: "Write", edit: "Write", webfetch: "WebFetch", mcp: "Mcp" },
    aliases: { Edit: "edit", Grep: "grep", Glob: "glob", WebSearch: "websearch" },
    commands: "program",
    hosts: "host",
    mcp: { tool: "Mcp({server}:{tool})", server: "Mcp({server}:*)", wildcards: true },
    allTools: "restricts",
    prompts: "bash",
    lists: { allow: ["permissions", "allow"], deny: ["permissions", "deny"] },
    // It refuses a file that lacks either.
    always: ["allow", "deny"],
    sorted: true,
    settings: {
      open: true,
      first: true,
      held: "permissions",
      globalOnly: "*",
      imports: "approvalMode sandbox",
    },
  },
  ignore: { file: ".cursorignore", global: false },
  checks: { file: "{dir}/BUGBOT.md", global: false, fallbackName: "bugbot" },
});
