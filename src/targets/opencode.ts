import { type Action, defineTarget, mcpParts, type Permission, pick, toPolicy } from "./kit.ts";
import { pluginHooks } from "./opencode/hooks.ts";
import { servers } from "./opencode/mcp.ts";
import { modeOf, withInlineAgents, withInlineCommands, withMode } from "./opencode/prompts.ts";
import { registeredRules } from "./opencode/rules.ts";
import { withConfiguredRoots } from "./opencode/skills.ts";
import { inConfig, opencodePermissions } from "./opencode/permissions.ts";

/** OpenCode names a server's tool `server_tool`, so a restriction needs that key to take effect. */
function serverRestrictions(rules: Permission[]): Record<string, Action> {
  const renamed = (["ask", "deny"] as const).flatMap((action) =>
    rules.filter((rule) => rule.action === action).flatMap(({ category, pattern }) => {
      const { server = "*", tool = "*" } = mcpParts(category === "mcp" ? `mcp__${pattern}` : category);
      return server.includes("*") ? [] : { category: "mcp", pattern: `${server}_${tool}`, action };
    })
  );
  return toPolicy(renamed).mcp ?? {};
}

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
    adapter: registeredRules("opencode", { findsNested: true }),
  },
  commands: {
    dir: "{dir}/commands",
    otherDirs: ["{dir}/command"],
    nests: true,
    fields: "agent subtask model",
    adapter: withInlineCommands,
  },
  subagents: {
    limit: { key: "tools", as: "switches", alsoOff: "codesearch *_*" },
    dir: "{dir}/agents",
    otherDirs: ["{dir}/agent"],
    nests: true,
    fields: "mode model temperature top_p prompt disable tools permission",
    sorts: true,
    pinsShared: true,
    write: (agent) => withMode(agent, "subagent"),
    read: (agent, { name }) => withMode(agent, modeOf(name)),
    adapter: withInlineAgents,
  },
  skills: {
    dir: "{dir}/skills",
    alsoReads: ["{dir}/skill"],
    fields: "license compatibility metadata allowed-tools",
    adapter: withConfiguredRoots,
  },
  mcp: servers("opencode", (connection, server) => ({
    ...pick(server, ["timeout", "oauth", "protocol", "codemode"]),
    ...connection,
  })),
  hooks: pluginHooks("export const RulesyncHooksPlugin = plugin;", "notification"),
  permissions: {
    adapter: inConfig("opencode"),
    ...opencodePermissions({
      shared: ["task"],
      plain: ["webfetch", "websearch", "todowrite", "question", "doom_loop"],
      mirror: serverRestrictions,
    }),
  },
});
