import { defineTarget, pick } from "./kit.ts";
import opencode from "./opencode.ts";
import type { Config } from "./opencode/config.ts";
import { NAMED_EXPORT, pluginHooks } from "./opencode/hooks.ts";
import { servers } from "./opencode/mcp.ts";
import { OPENCODE_KEYS, opencodePermissions } from "./opencode/permissions.ts";
import { withInlineAgents, withInlineCommands } from "./opencode/prompts.ts";
import { registeredRules } from "./opencode/rules.ts";
import { withConfiguredRoots } from "./opencode/skills.ts";

const CONFIG: Config = { name: "mimocode", isInFolder: true };
const SERVER_KEYS = ["timeout", "oauth", "sampling", "alwaysDirectTools"];

export default defineTarget({
  id: "mimocode",
  name: "MiMo Code",
  dir: { project: ".mimocode", global: ".config/mimocode", globalEnv: "XDG_CONFIG_HOME/mimocode" },
  tools: opencode.tools,
  loading: { loadsAll: true },
  rules: { ...opencode.rules, adapter: registeredRules(CONFIG, { findsNested: true }) },
  commands: { ...opencode.commands, adapter: withInlineCommands(CONFIG) },
  subagents: { ...opencode.subagents, adapter: withInlineAgents(CONFIG) },
  skills: { ...opencode.skills, adapter: withConfiguredRoots(CONFIG) },
  mcp: {
    ...servers(CONFIG, (connection, server) => ({ ...pick(server, SERVER_KEYS), ...connection })),
    own: { sampling: ["deny", "ask", "allow"], alwaysDirectTools: "anything" },
  },
  hooks: pluginHooks(NAMED_EXPORT, "notification"),
  permissions: opencodePermissions(CONFIG, OPENCODE_KEYS),
});
