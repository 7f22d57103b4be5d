import { defineTarget } from "./kit.ts";
import agentsskills from "./agentsskills.ts";
import claudecode from "./claudecode.ts";
import { permissions } from "./qoder/permissions.ts";
import { rules } from "./qoder/rules.ts";

export default defineTarget({
  id: "qoder",
  name: "Qoder",
  dir: ".qoder",
  loading: { alsoReads: { skills: ".agents/skills" } },
  personalFiles: { "{dir}/settings.json": "{dir}/settings.local.json" },
  rules,
  commands: {
    dir: "{dir}/commands",
    nests: true,
    write: ({ frontmatter, body }, { name }) => ({
      frontmatter: { ...frontmatter, description: frontmatter.description || `${name} command` },
      body,
    }),
  },
  subagents: {
    dir: "{dir}/agents",
    fields:
      "tools disallowedTools model permissionMode maxTurns timeoutMins color skills isolation mcpServers hooks",
    limit: { key: "tools", sameNames: "*" },
    needsDescription: true,
  },
  skills: { ...agentsskills.skills, dir: "{dir}/skills" },
  mcp: {
    project: { ...claudecode.mcp, ...claudecode.mcp!.project, ignoresCwd: false },
    global: { file: "{dir}/settings.json", dedicated: false, blocks: ["qoder"], statesType: "if remote" },
  },
  hooks: {
    file: "{dir}/settings.json",
    settings: true,
    projectDir: "QODER_PROJECT_DIR",
    events: `
      sessionStart sessionEnd setup beforeSubmitPrompt preToolUse postToolUse postToolUseFailure
      permissionRequest permissionDenied notification stop stopFailure subagentStart subagentStop preCompact
      postCompact instructionsLoaded configChange cwdChanged fileChanged worktreeCreate worktreeRemove
      taskCreated taskCompleted teammateIdle elicitation elicitationResult`,
    noMatcherOn:
      "beforeSubmitPrompt stop cwdChanged worktreeCreate worktreeRemove taskCreated taskCompleted teammateIdle",
    types: "command http prompt agent",
    failClosed: "exit 2",
    after: `
      if statusMessage once shell env args async asyncRewake rewakeMessage rewakeSummary url headers
      allowedEnvVars model tools maxTurns`,
  },
  permissions,
  ignore: { file: ".qoderignore", global: false, caveat: "It only keeps these files out of its index" },
});
