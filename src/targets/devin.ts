import { defineTarget } from "./kit.ts";

const SKILLS = {
  dir: "{dir}/skills",
  fields: "argument-hint model subagent agent allowed-tools permissions triggers",
  // It names Devin's own tools.
  unshared: "allowed-tools",
  startersKey: "triggers",
};

export default defineTarget({
  id: "devin",
  name: "Devin Desktop",
  dir: {
    project: ".devin",
    global: ".config/devin",
    windows: "AppData/Roaming/devin",
    globalEnv: "unix:XDG_CONFIG_HOME/devin",
  },
  tools: { bash: "exec", read: "read", write: "write", edit: "edit", multiedit: "multi_edit" },
  loading: { limit: { most: 12_000, unit: "characters", within: "{dir}/rules/" } },
  alsoIgnored: { commands: ["{dir}/workflows/"], skills: [".config/devin/skills/"] },
  importsHome: "subagents",
  rules: { root: "AGENTS.md", personal: ["AGENTS.local.md"], folder: ".devin/rules", triggersIn: "devin" },
  commands: { positions: "from 1", ...SKILLS, asSkills: true },
  subagents: {
    limit: { key: "allowed-tools", tools: { grep: "grep", glob: "glob" }, mcpTool: "mcp__{server}__{tool}" },
    dir: "{dir}/agents",
    suffix: "/AGENT.md",
    fields: "model allowed-tools permissions max-nesting",
    sorts: true,
    pinsShared: true,
  },
  skills: SKILLS,
  mcp: {
    file: "{dir}/mcp_config.json",
    formerly: "{dir}/config.json",
    personal: "{dir}/mcp_config.local.json",
    off: "disabled",
    takes: "disabledTools",
  },
  hooks: {
    project: { file: "{dir}/hooks.v1.json", root: [] },
    global: { file: "{dir}/config.json", gitignore: false },
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse permissionRequest stop
      postCompact=PostCompaction`,
    noMatcherOn: "sessionStart sessionEnd beforeSubmitPrompt stop postCompact",
    types: "command prompt",
    failClosed: { key: "fail_closed", value: true },
    onlyOn: { failClosed: "preToolUse" },
  },
  permissions: {
    file: "{dir}/config.json",
    global: { dedicated: true },
    order: "longest-allow",
    tools: {
      bash: "Exec",
      read: "Read",
      write: "Write",
      edit: "Write",
      webfetch: "Fetch",
      websearch: "web_search",
    },
    aliases: { ExecExact: "bash", exec: "bash" },
    commands: "word-prefix",
    hosts: "domain-or-url",
    patterns: { websearch: "whole-tool" },
    sorted: true,
    settings: {
      keys: {
        sandbox: "any",
        permission_mode: "string",
        requiredPlugins: "any",
        optionalPlugins: "any",
        forbiddenPlugins: "any",
      },
      globalOnly: "sandbox permission_mode",
      projectOnly: "requiredPlugins optionalPlugins forbiddenPlugins",
      trusting: "sandbox.excluded.allow sandbox.excluded.ask permission_mode requiredPlugins optionalPlugins",
      safe: { "sandbox.network_mode": ["limited"], "sandbox.allowed_domains": [] },
      denyLists: "sandbox.denied_domains sandbox.excluded.deny forbiddenPlugins",
    },
  },
  ignore: {
    project: { file: ".devinignore", formerly: [".codeiumignore", ".windsurfignore"] },
    global: { file: ".codeium/.codeiumignore" },
  },
});
