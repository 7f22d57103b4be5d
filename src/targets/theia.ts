import { commandFiles, defineTarget, type OwnCode, rename } from "./kit.ts";
import agentsskills from "./agentsskills.ts";

/** The folder holds other templates too, so only commands are imported, and nothing there is swept. */
const amongTemplates: OwnCode<"commands"> = (at, declared) => ({
  ...commandFiles(at, declared),
  claims: [{ kind: "folder", path: declared.dir, borrowed: true, gitignore: false }],
});

export default defineTarget({
  id: "theia",
  name: "Eclipse Theia AI",
  dir: { project: ".theia" },
  rules: { root: "AGENTS.md" },
  commands: {
    positions: "from 1",
    dir: ".prompts",
    suffix: ".prompttemplate",
    fields: "commandArgumentHint commandAgents",
    nameKey: "commandName",
    write: ({ frontmatter, body }) => ({
      frontmatter: { isCommand: true, ...rename(frontmatter, { description: "commandDescription" }) },
      body,
    }),
    read: ({ frontmatter: { isCommand, ...settings }, body }) =>
      isCommand ? { frontmatter: rename(settings, { commandDescription: "description" }), body } : undefined,
    adapter: amongTemplates,
  },
  subagents: {
    dir: ".agents/agents",
    suffix: "/agent.md",
    fields: "defaultLLM showInChat",
    drops: "id",
    defaults: { defaultLLM: "default/universal" },
    needsDescription: true,
  },
  skills: { ...agentsskills.skills, global: {} },
  mcp: {
    file: "{dir}/settings.json",
    keys: ["ai-features.mcp.mcpServers"],
    dedicated: false,
    collection: { keeps: ["registryMetadata"] },
    transports: "stdio http sse",
    names: { url: "serverUrl" },
    own: { autostart: "flag", deferLoading: "flag", serverAuthToken: "text", serverAuthTokenHeader: "text" },
    local: "command args env autostart deferLoading",
    remote: "url headers oauth serverAuthToken serverAuthTokenHeader autostart deferLoading",
    notImported: "registryMetadata",
  },
});
