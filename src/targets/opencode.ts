import { defineTarget } from "./kit.ts";
import { OPENCODE } from "./opencode/config.ts";
import { SETUP } from "./opencode/hooks-v2.ts";
import { pluginHooks } from "./opencode/hooks.ts";
import { noteHeaders, withOldAgentKeys, withOldCommandKeys } from "./opencode/new-keys.ts";
import { inEitherShape } from "./opencode/permission-shapes.ts";
import { OPENCODE_KEYS } from "./opencode/permissions.ts";
import { modeOf, withInlineAgents, withInlineCommands, withMode } from "./opencode/prompts.ts";
import { registeredRules } from "./opencode/rules.ts";
import { serversInEitherShape } from "./opencode/server-shapes.ts";
import { withConfiguredRoots, withManualOnly } from "./opencode/skills.ts";

export default defineTarget({
  id: "opencode",
  name: "OpenCode",
  dir: { project: ".opencode", global: ".config/opencode", globalEnv: "XDG_CONFIG_HOME/opencode" },
  tools: {
    bash: "bash",
    read: "read",
    write: "write",
    edit: "edit",
    multiedit: "multiedit",
    grep: "grep",
    glob: "glob",
    ls: "list",
    webfetch: "webfetch",
    websearch: "websearch",
    todowrite: "todowrite",
    skill: "skill",
    agent: "task",
  },
  loading: {
    alsoReads: { skills: ".agents/skills .claude/skills" },
    fallsBackOn: "CLAUDE.md",
    loadsAll: true,
  },
  runData: ["{dir}/package-lock.json"],
  rules: {
    root: "AGENTS.md",
    folder: "{dir}/memories",
    nested: { file: "AGENTS.md" },
    list: {},
    // It attaches a nested file when it reads a file below it. Registered, that would always be loaded.
    adapter: registeredRules(OPENCODE, { findsNested: true }),
  },
  commands: {
    positions: "from 1",
    dir: "{dir}/commands",
    otherDirs: ["{dir}/command"],
    nests: true,
    fields: "agent subtask model",
    write: withOldCommandKeys,
    adapter: withInlineCommands(OPENCODE),
  },
  subagents: {
    limit: { key: "tools", as: "switches", alsoOff: "codesearch *_*" },
    dir: "{dir}/agents",
    otherDirs: ["{dir}/agent"],
    nests: true,
    fields: "mode model temperature top_p prompt disable tools permission",
    sorts: true,
    pinsShared: true,
    write(agent, named, notes) {
      noteHeaders(agent, named, notes);
      return withMode(withOldAgentKeys(agent), "subagent");
    },
    read: (agent, { name }) => withMode(agent, modeOf(name)),
    adapter: withInlineAgents(OPENCODE),
  },
  skills: {
    dir: "{dir}/skills",
    alsoReads: ["{dir}/skill"],
    fields: "license compatibility metadata allowed-tools disable-model-invocation",
    adapter: withManualOnly(withConfiguredRoots(OPENCODE)),
  },
  mcp: serversInEitherShape(),
  hooks: pluginHooks(SETUP, "notification"),
  permissions: inEitherShape(OPENCODE_KEYS),
});
