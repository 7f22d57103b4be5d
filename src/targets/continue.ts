import { defineTarget, NAME_LAST } from "./kit.ts";

export default defineTarget({
  id: "continue",
  name: "Continue",
  status: "deprecated",
  dir: { project: ".continue", global: ".continue", globalEnv: "CONTINUE_GLOBAL_DIR" },
  tools: { webfetch: "Fetch" },
  importsHome: "rules",
  loading: { alsoReads: { skills: ".claude/skills" } },
  rules: {
    root: "AGENTS.md",
    global: { root: "{dir}/rules/AGENTS.md" },
    folder: "{dir}/rules",
    frontmatter: {
      keys: "name description globs regex alwaysApply",
      globs: "globs",
      everything: {},
      onDemand: { alwaysApply: false },
      forcedOn: { alwaysApply: true },
      lists: "regex",
      imports: "alwaysApply name regex",
    },
  },
  commands: { dir: "{dir}/prompts", nameKey: "name", marks: { invokable: true } },
  skills: { dir: "{dir}/skills", fields: NAME_LAST, folderFollowsName: true },
  mcp: {
    file: "{dir}/mcpServers/mcp.json",
    transports: "stdio http sse",
    local: "type command args env",
    remote: "type url headers",
  },
  hooks: {
    file: "{dir}/settings.json",
    settings: true,
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionRequest
      stop subagentStart subagentStop preCompact notification configChange teammateIdle taskCompleted
      worktreeCreate worktreeRemove`,
    noMatcherOn: "beforeSubmitPrompt stop teammateIdle taskCompleted worktreeCreate worktreeRemove",
    types: "command prompt http agent",
    before: "once async statusMessage",
    after: "url headers allowedEnvVars model",
    projectDir: "CONTINUE_PROJECT_DIR",
    failClosed: "exit 2",
    caveat: "Its CLI, as of 1.5.47, runs no hook, so these do nothing there",
  },
  permissions: {
    project: false,
    file: "{dir}/permissions.yaml",
    tools: { bash: "Bash", read: "Read", edit: "Edit", write: "Write" },
    commands: "whole-line",
    // It looks for the path under a name that only one of its editing tools uses.
    paths: "unmatched",
    hosts: "url",
    allTools: "suffices",
    spread: "write",
    // Continue fails on the whole file when an entry has a parenthesis of its own.
    reserved: "()",
    lists: { deny: ["exclude"], ask: ["ask"], allow: ["allow"] },
  },
  ignore: {
    file: ".continueignore",
    global: { file: "{dir}/.continueignore" },
    caveat: "Its CLI can still read the ignored paths",
  },
});
