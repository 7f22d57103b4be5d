import { defineTarget, globsIn, NAME_LAST, type RuleDialect, SHARED_SKILLS } from "./kit.ts";
import { checks } from "./amp/checks.ts";
import { PLUGIN } from "./amp/plugin.ts";
import { permissions } from "./amp/permissions.ts";

const SETTINGS = ["{dir}/settings.jsonc", "{dir}/settings.json"];

const RULE_DIALECT: RuleDialect = {
  expresses: ["globs"],
  keys: ["globs"],
  // With any glob a rule waits until a file is read.
  write: (_rule, { when, globs }) => ({ globs: when === "globs" ? globs : undefined }),
  read: (header) => header.globs ? { globs: globsIn(header.globs) } : undefined,
};

export default defineTarget({
  id: "amp",
  name: "Amp",
  dir: { project: ".amp", global: ".config/amp", globalEnv: "XDG_CONFIG_HOME/amp" },
  tools: {
    bash: ["Bash", "shell_command", "async_shell_command"],
    write: ["create_file", "apply_patch"],
    edit: ["edit_file", "apply_patch"],
    glob: ["glob", "Glob"],
    webfetch: "read_web_page",
    websearch: "web_search",
    agent: "Task",
  },
  loading: { alsoReads: { skills: ".claude/skills" }, fallsBackOn: "AGENT.md CLAUDE.md" },
  rules: {
    root: "AGENTS.md",
    project: {
      folder: ".agents/memories",
      dialect: RULE_DIALECT,
      nested: { file: "AGENTS.md", inDialect: true },
      list: { needed: true },
    },
  },
  skills: { dir: SHARED_SKILLS, fields: NAME_LAST, global: { dir: ".config/agents/skills" } },
  mcp: { file: SETTINGS, keys: ["amp.mcpServers"], project: { dedicated: false } },
  hooks: {
    file: "{dir}/plugins/rulesync-hooks.ts",
    events: "sessionStart beforeSubmitPrompt preToolUse postToolUse stop",
    keepsEventNames: true,
    otherEvents: "changes.prompt",
    matcherOn: "preToolUse postToolUse",
    needsMatcher: true,
    program: PLUGIN,
  },
  permissions: { ...permissions, file: SETTINGS },
  checks: { file: ".agents/checks", global: { file: "{dir}/checks" }, adapter: checks },
});
