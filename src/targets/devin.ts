import { defineTarget } from "./kit.ts";
import { permissions } from "./permissions/devin.ts";

const SKILLS = {
  dir: "{dir}/skills",
  fields: "argument-hint model subagent agent allowed-tools permissions triggers",
};

export default defineTarget({
  id: "devin",
  name: "Devin Desktop",
  dir: { project: ".devin", global: ".config/devin" },
  tools: { bash: "exec", read: "read", write: "write", edit: "edit", multiedit: "multi_edit" },
  loading: { limit: { most: 12_000, unit: "characters", within: "{dir}/rules/" } },
  alsoIgnored: { commands: ["{dir}/workflows/"], skills: [".config/devin/skills/"] },
  importsHome: "subagents",
  rules: { root: "AGENTS.md", personal: ["AGENTS.local.md"], folder: ".devin/rules", triggersIn: "devin" },
  commands: { ...SKILLS, asSkills: true },
  subagents: {
    dir: "{dir}/agents",
    suffix: "/AGENT.md",
    fields: "model allowed-tools permissions max-nesting",
    sorts: true,
    pinsShared: true,
  },
  skills: { ...SKILLS, startersKey: "triggers" },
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
  },
  permissions: { adapter: permissions },
  ignore: {
    project: { file: ".devinignore", formerly: [".codeiumignore", ".windsurfignore"] },
    global: { file: ".codeium/.codeiumignore" },
  },
});
