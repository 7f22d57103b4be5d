import { defineTarget, type Hook } from "./kit.ts";
import { EXTENSION } from "./omp/extension.ts";
import { permissions, serverToolName } from "./omp/permissions.ts";
import { rules } from "./omp/rules.ts";
import pi from "./pi.ts";

function serverToolMatcher(server: string, tool: string): string | undefined {
  if (server === ".*") return tool === ".*" ? "mcp__.*" : undefined;
  if (!/^[\w-]+$/.test(server) || !/^(?:[\w-]+|[\w-]*\.\*)$/.test(tool)) return undefined;
  const name = serverToolName(server, tool);
  return name && tool.endsWith(".*") ? `${name}.*` : name;
}

function caveat({ timeout = 0 }: Hook, event: string): string | undefined {
  if (event === "beforeSubmitPrompt") return "With --print it does not run the hooks of";
  return timeout > 30 ? "It waits at most 30 seconds for the hooks of" : undefined;
}

export default defineTarget({
  id: "omp",
  name: "oh-my-pi",
  dir: { project: ".omp", global: ".omp/agent" },
  tools: {
    ...pi.tools,
    edit: ["edit", "apply_patch"],
    glob: "glob",
    ls: [],
    websearch: "web_search",
    agent: "task",
  },
  loading: {
    alsoReads: { skills: ".claude/skills .agents/skills .codex/skills" },
    fallsBackOn: ".claude/CLAUDE.md .agents/AGENTS.md AGENTS.md CLAUDE.md",
  },
  rules,
  commands: { ...pi.commands, dir: "{dir}/commands" },
  subagents: {
    dir: "{dir}/agents",
    fields: "tools model spawns thinkingLevel blocking",
    limit: { key: "tools", tools: { edit: "edit" } },
    builtIn: "main sub",
    needsDescription: true,
  },
  skills: pi.skills,
  mcp: {
    file: "{dir}/mcp.json",
    transports: "stdio http sse",
    off: "enabled",
    variables: "${NAME}",
    local: "type command args env cwd timeout disabled",
    remote: "type url headers oauth timeout disabled",
  },
  hooks: {
    file: "{dir}/extensions/rulesync-hooks.ts",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preModelInvocation postModelInvocation stop
      preToolUse postToolUse postToolUseFailure preCompact postCompact`,
    keepsEventNames: true,
    matcherOn: "preToolUse postToolUse postToolUseFailure",
    mcpMatcher: serverToolMatcher,
    caveat,
    program: EXTENSION,
  },
  permissions,
});
