import { asText, defineTarget, pick } from "./kit.ts";
import opencode from "./opencode.ts";
import type { Config } from "./opencode/config.ts";
import { pluginHooks } from "./opencode/hooks.ts";
import { servers } from "./opencode/mcp.ts";
import { OPENCODE_KEYS, opencodePermissions } from "./opencode/permissions.ts";
import { withInlineAgents, withInlineCommands } from "./opencode/prompts.ts";
import { registeredRules } from "./opencode/rules.ts";
import { withConfiguredRoots } from "./opencode/skills.ts";

const CONFIG: Config = { name: "mimocode", isInFolder: true };
const SERVER_KEYS = ["timeout", "oauth", "sampling", "alwaysDirectTools"];

const ENTRY =
  `// A plugin loads too late to hear of the first session, so its first prompt stands for its start.
export async function RulesyncHooksPlugin(context) {
  const hooks = await plugin(context);
  const started = new Set();
  return {
    ...hooks,
    event: (message) => message.event.type === "session.created" || hooks.event(message),
    async "chat.message"(input) {
      const isNew = !started.has(input?.sessionID);
      started.add(input?.sessionID);
      if (isNew) await senders(context.directory).send("sessionStart", { session_id: input?.sessionID });
      await hooks["chat.message"](input);
    },
  };
}`;

export default defineTarget({
  id: "mimocode",
  name: "MiMo Code",
  dir: {
    project: ".mimocode",
    global: ".config/mimocode",
    globalEnv: "MIMOCODE_HOME/config XDG_CONFIG_HOME/mimocode",
  },
  tools: { ...opencode.tools, notebookedit: "notebook_edit", agent: "actor" },
  loading: { alsoReads: { skills: ".agents/skills" }, fallsBackOn: "CLAUDE.md", loadsAll: true },
  rules: { ...opencode.rules, adapter: registeredRules(CONFIG, { findsNested: true }) },
  commands: { ...opencode.commands, adapter: withInlineCommands(CONFIG) },
  subagents: { ...opencode.subagents, adapter: withInlineAgents(CONFIG) },
  skills: { ...opencode.skills, adapter: withConfiguredRoots(CONFIG) },
  mcp: {
    ...servers(CONFIG, (connection, server) => ({
      // Hermes has a table under the same key.
      ...pick({ ...server, sampling: asText(server.sampling) }, SERVER_KEYS),
      ...connection,
    })),
    own: { sampling: "anything", alwaysDirectTools: "anything" },
  },
  hooks: pluginHooks(ENTRY, "notification"),
  permissions: opencodePermissions(CONFIG, {
    ...OPENCODE_KEYS,
    shared: ["actor", "notebook_edit"],
    readsInFull: true,
  }),
});
