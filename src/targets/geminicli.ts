import { defineTarget, type Markdown, sha256 } from "./kit.ts";
import { permissions } from "./geminicli/permissions.ts";
import tabnine from "./tabnine.ts";

const SETTINGS = "{dir}/settings.json";

/** It skips an agent whose name has anything but lower-case ASCII letters, digits, `-` and `_`. */
function withSlug({ frontmatter, body }: Markdown): Markdown {
  const parts = String(frontmatter.name).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(
    /[\w-]+/g,
  );
  const name = parts?.join("-") ?? `agent-${sha256(String(frontmatter.name)).slice(0, 8)}`;
  return { frontmatter: { ...frontmatter, name }, body };
}

export default defineTarget({
  id: "geminicli",
  name: "Gemini CLI",
  dir: { project: ".gemini", global: ".gemini", globalEnv: "GEMINI_CLI_HOME/.gemini" },
  tools: {
    ...tabnine.tools,
    ls: "list_directory",
    todowrite: "write_todos",
    skill: "activate_skill",
    agent: "invoke_agent",
  },
  mcpTool: "mcp_{server}_{tool}",
  loading: { alsoReads: { skills: ".agents/skills" }, expandsImports: true },
  rules: { root: "GEMINI.md", nested: { file: "GEMINI.md" } },
  commands: tabnine.commands,
  subagents: {
    dir: "{dir}/agents",
    limit: { key: "tools", mcpTool: "mcp_{server}_{tool}", mcpServer: "mcp_{server}_*" },
    fields: "kind display_name tools mcp_servers model temperature max_turns timeout_mins",
    // It skips an agent with any other key. The last three are those of a remote one.
    only: `
      name description kind display_name tools mcp_servers model temperature max_turns timeout_mins
      agent_card_url agent_card_json auth`,
    needsDescription: true,
    write: withSlug,
  },
  skills: { dir: "{dir}/skills" },
  mcp: {
    file: SETTINGS,
    dedicated: false,
    transports: "stdio http sse",
    names: { enabledTools: "includeTools", disabledTools: "excludeTools" },
    variables: "${NAME}",
    local: "command args * enabledTools disabledTools",
    remote: "url type * enabledTools disabledTools",
    // With no `type`, it tries both remote transports.
    statesType: "as authored",
    settings: { allowed: ["mcp", "allowed"], excluded: ["mcp", "excluded"] },
  },
  hooks: tabnine.hooks,
  permissions,
  ignore: { file: ".geminiignore", global: false },
});
