import { defineTarget, kebabCase, type Markdown, rename } from "./kit.ts";
import agentPlugin from "./agent-plugin.ts";
import vibe from "./vibe.ts";

const EXTENSION = "ai.mistral.vibe";
const AGENT_FIELDS = "display_name safety active_model enabled_tools disabled_tools tools";
const MOST_DESCRIPTION = 300;

function writeAgent({ frontmatter: { name, description, ...settings }, body }: Markdown): Markdown {
  const summary = String(description || `${name} subagent`).slice(0, MOST_DESCRIPTION);
  return { frontmatter: { display_name: name, description: summary, instructions: body, ...settings }, body };
}

export default defineTarget({
  id: "vibe-plugin",
  name: "Vibe Code plugin",
  block: vibe.id,
  status: "plugin",
  bundle: {
    ...agentPlugin.bundle!,
    states: { ...agentPlugin.bundle!.states, extensions: { [EXTENSION]: { schemaVersion: 1 } } },
  },
  tools: vibe.tools,
  subagents: {
    dir: `${EXTENSION}/agents`,
    suffix: ".toml",
    stem: (_agent, name) => kebabCase(name, "agent"),
    data: { format: "toml", body: "instructions" },
    limit: vibe.subagents!.limit,
    fields: AGENT_FIELDS,
    // It refuses a key that it does not know.
    only: `name description ${AGENT_FIELDS}`,
    marks: { schema_version: 1, agent_type: "subagent" },
    write: writeAgent,
    read: ({ frontmatter, body }) => ({ frontmatter: rename(frontmatter, { display_name: "name" }), body }),
  },
  skills: { ...vibe.skills, alsoReads: [] },
  mcp: { ...agentPlugin.mcp, blocks: [vibe.id], transports: "stdio http" },
  hooks: { ...vibe.hooks, file: `${EXTENSION}/hooks.toml` },
});
