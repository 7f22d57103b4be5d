import { defineTarget } from "./kit.ts";
import agentsskills from "./agentsskills.ts";
import { checks } from "./gitlabduo/checks.ts";
import { permissions } from "./gitlabduo/permissions.ts";
import { subagents } from "./gitlabduo/subagents.ts";

export default defineTarget({
  id: "gitlabduo",
  name: "GitLab Duo CLI",
  dir: ".gitlab/duo",
  tools: {
    bash: "run_command",
    read: "read_file",
    write: "create_file_with_contents",
    edit: "edit_file",
    grep: "grep",
  },
  loading: { alsoReads: { rules: "AGENTS.md" } },
  rules: { root: "{dir}/chat-rules.md" },
  commands: {
    project: { dir: ".agents/commands" },
    global: { dir: "{dir}/commands" },
    only: "description",
    leavesAsText: "arguments snippets",
  },
  subagents,
  skills: {
    ...agentsskills.skills,
    project: { dir: ".agents/skills", alsoReads: ["skills"] },
    global: { dir: "{dir}/skills" },
  },
  mcp: {
    file: "{dir}/mcp.json",
    transports: "stdio http sse",
    own: { approvedTools: "anything" },
    names: { timeout: "timeoutMs" },
    local: "type command args env cwd timeout approvedTools",
    remote: "type url headers timeout approvedTools",
    write(server, { name, report }) {
      if (name !== "duo") {
        return server;
      }
      report("dropped", "Keeps this name for itself, so rename the server");
    },
  },
  hooks: {
    file: "{dir}/hooks.json",
    events: "sessionStart preToolUse sessionEnd",
    matchAll: "omitted",
    projectDir: "DUO_PROJECT_DIR",
    caveat: ({ matcher }, event) =>
      matcher && event === "preToolUse"
        ? "Its names for tools in a matcher are not documented, so try the hooks of"
        : undefined,
  },
  permissions,
  checks: { file: "{dir}/mr-review-instructions.yaml", global: false, adapter: checks },
});
