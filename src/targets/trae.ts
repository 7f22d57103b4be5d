import { defineTarget, type Markdown, omit } from "./kit.ts";
import agentsskills from "./agentsskills.ts";
import { permissions } from "./trae/permissions.ts";
import { rules } from "./trae/rules.ts";

/** It takes only a name of up to 50 letters, digits and hyphens that starts with a letter. */
function withValidName({ frontmatter, body }: Markdown): Markdown {
  const parts = String(frontmatter.name).match(/[a-z\d]+/gi) ?? [];
  const name = parts.join("-").replace(/^(?![a-z])/i, "agent-").slice(0, 50).replace(/-$/, "");
  return { frontmatter: { ...frontmatter, name }, body };
}

export default defineTarget({
  id: "trae",
  name: "Trae",
  dir: ".trae",
  rules,
  commands: {
    dir: "{dir}/commands",
    nests: true,
    // It looks three folders deep.
    stem: (_command, name) => name.replace(/(?<=^(?:[^/]+\/){3}.*)\//g, "-"),
    // Names must differ, and a file's own is the default.
    write: ({ frontmatter, body }, { stem }) => ({
      frontmatter: { name: stem.replaceAll("/", "-"), ...frontmatter },
      body,
    }),
    read: ({ frontmatter, body }, { name }) => ({
      frontmatter: frontmatter.name === name.replaceAll("/", "-") ? omit(frontmatter, ["name"]) : frontmatter,
      body,
    }),
  },
  subagents: {
    global: false,
    dir: "{dir}/agents",
    fields: "model tools disallowedTools mcpServers",
    needsDescription: true,
    write: withValidName,
  },
  skills: { ...agentsskills.skills, dir: "{dir}/skills" },
  mcp: {
    file: "{dir}/mcp.json",
    global: false,
    transports: "stdio http sse",
    local: "type command args env",
    remote: "type url headers",
    statesType: "as authored",
    variables: "none",
    fills: "workspaceFolder",
  },
  hooks: {
    file: "{dir}/hooks.json",
    defaults: { version: 1 },
    events: "sessionStart beforeSubmitPrompt preToolUse postToolUse stop notification",
    matcherOn: "preToolUse postToolUse notification",
    matchAll: "omitted",
    tools: { bash: "RunCommand" },
    group: "matcher loop_limit hooks",
    groupWide: ["loop_limit"],
    after: "loop_limit",
    onlyOn: { loop_limit: "stop" },
  },
  permissions,
  ignore: {
    file: "{dir}/.ignore",
    global: false,
    caveat: "It only keeps these files out of its index and context",
  },
});
