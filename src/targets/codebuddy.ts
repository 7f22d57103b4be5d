import claudecode from "./claudecode.ts";
import { COMMON_TOOLS, defineTarget } from "./kit.ts";

export default defineTarget({
  id: "codebuddy",
  name: "CodeBuddy Code",
  dir: { project: ".codebuddy", global: ".codebuddy", globalEnv: "CODEBUDDY_CONFIG_DIR" },
  alsoIgnored: { rules: ["{dir}/CODEBUDDY.md"] },
  importsHome: "rules",
  commands: {
    dir: "{dir}/commands",
    nests: true,
    fields: "allowed-tools argument-hint model disable-model-invocation",
    positions: "from 1",
  },
  subagents: {
    limit: { key: "tools", sameNames: "*", as: "commas", none: "TodoWrite" },
    dir: "{dir}/agents",
    fields:
      "model tools disallowedTools permissionMode maxTurns skills memory effort background initialPrompt mcpServers",
    sorts: true,
    pinsShared: true,
    needsDescription: true,
  },
  skills: {
    dir: "{dir}/skills",
    fields: "allowed-tools disable-model-invocation user-invocable context agent model hooks",
  },
  mcp: {
    project: { ...claudecode.mcp, ...claudecode.mcp!.project, movedBy: undefined },
    global: { file: "{dir}/.mcp.json", variables: "${NAME}", statesType: "if remote" },
  },
  loading: { alsoReads: { skills: ".agents/skills" }, fallsBackOn: "AGENTS.md", expandsImports: true },
  rules: {
    root: "CODEBUDDY.md",
    rootName: "CODEBUDDY",
    fallbacks: ["{dir}/CODEBUDDY.md"],
    personal: ["CODEBUDDY.local.md", "{dir}/CODEBUDDY.local.md"],
    folder: "{dir}/rules",
    frontmatter: {
      keys: "description enabled alwaysApply paths",
      globs: "paths",
      everything: {},
      // It defaults to true, which overrides `paths`.
      limited: { alwaysApply: false },
      imports: "paths alwaysApply enabled description",
    },
  },
  hooks: {
    file: "{dir}/settings.json",
    personal: "{dir}/settings.local.json",
    settings: true,
    events: `
      sessionStart sessionEnd setup instructionsLoaded configChange beforeSubmitPrompt userPromptExpansion
      preToolUse postToolUse postToolUseFailure permissionRequest permissionDenied notification
      elicitation elicitationResult stop stopFailure preCompact postCompact subagentStart subagentStop
      teammateIdle taskCreated taskCompleted worktreeCreate worktreeRemove cwdChanged fileChanged`,
    noMatcherOn: `
      beforeSubmitPrompt stop cwdChanged worktreeCreate worktreeRemove taskCreated taskCompleted teammateIdle`,
    takesClaudeNames: "always",
    types: "command prompt http agent",
    before: "once async if",
    after: "url headers model",
    projectDir: "CODEBUDDY_PROJECT_DIR",
    failClosed: "exit 2",
  },
  permissions: {
    file: "{dir}/settings.json",
    personal: "{dir}/settings.local.json",
    tools: { ...COMMON_TOOLS, notebookedit: "NotebookEdit", skill: "Skill" },
    // In a trusted project it looks at the allows before the asks.
    order: "allow-before-ask",
    folds: { write: "edit" },
    commands: "wildcard",
    paths: "rootless",
    hosts: "domain",
    mcp: { tool: "mcp__{server}__{tool}", server: "mcp__{server}", all: "mcp__*", cannotAllowAll: true },
    allTools: "restricts",
    spread: "websearch",
    sorted: true,
    settings: {
      keys: {
        "permissions.defaultMode": "string",
        "permissions.additionalDirectories": "strings",
        "memory.parentDiscovery": "any",
        autoReview: "table",
        autoMode: "table",
      },
      refused: { "write these as rules": "permissions.allow permissions.ask permissions.deny" },
      globalOnly: "autoReview autoMode",
      trusting: "permissions.additionalDirectories autoReview autoMode",
      safe: { "permissions.defaultMode": ["default", "plan", "dontAsk"] },
    },
  },
});
