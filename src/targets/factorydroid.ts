import { defineTarget, kebabCase } from "./kit.ts";

/** The skill that Droid's reviewer reads. */
const REVIEW_SKILL = "review-guidelines";

export default defineTarget({
  id: "factorydroid",
  name: "Factory Droid",
  dir: { project: ".factory", global: ".factory", globalEnv: "FACTORY_HOME_OVERRIDE/.factory" },
  tools: { bash: "Execute", write: "Create", webfetch: "FetchUrl", agent: "Task" },
  loading: { alsoReads: { rules: "CLAUDE.md", skills: ".agents/skills" }, pointedAt: "{dir}/rules" },
  rules: {
    styles: { folder: "{dir}/output-styles", builtIn: "default concise" },
    root: "AGENTS.md",
    project: {
      folder: "{dir}/rules",
      nested: { file: "AGENTS.md" },
      list: { needed: true },
      channels: [
        { path: "DESIGN.md", setting: ["channel", "design"] },
        { path: "{dir}/threat-model.md", setting: ["channel", "threat-model"] },
      ],
    },
  },
  commands: {
    leavesAsText: "snippets",
    dir: "{dir}/commands",
    fields: "argument-hint",
    drops: "allowed-tools",
  },
  subagents: {
    limit: {
      key: "tools",
      // One unknown name makes Droid drop the agent, and an agent cannot delegate.
      sameNames: "Read Grep Glob LS Edit WebSearch TodoWrite",
      tools: { agent: [], multiedit: [] },
      aliases: {
        "read-only": "Read Grep Glob LS",
        "edit": "Write Edit",
        "execute": "Bash",
        "web": "WebFetch WebSearch",
      },
      none: ["TodoWrite"],
    },
    dir: "{dir}/droids",
    fields: "model reasoningEffort tools mcpServers",
    sorts: true,
    pinsShared: true,
  },
  skills: {
    dir: "{dir}/skills",
    fields:
      "disable-model-invocation user-invocable enabled allowed-tools license compatibility metadata version *",
    // It skips a skill whose name has anything but small letters, digits and hyphens.
    encode({ frontmatter }, { name }) {
      frontmatter.name = kebabCase(String(frontmatter.name), name);
    },
    project: { foreign: REVIEW_SKILL },
  },
  mcp: {
    file: "{dir}/mcp.json",
    off: "disabled",
    takes: "enabledTools disabledTools",
    needsEnabledTool: true,
    variables: "${NAME}",
    expandsIn: "env headers",
    statesType: "if remote",
  },
  hooks: {
    file: "{dir}/hooks.json",
    root: [],
    fallbacks: ["{dir}/settings.json", "{dir}/hooks/hooks.json"],
    personal: "{dir}/settings.local.json",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse stop subagentStop preCompact notification`,
    before: "commandRegex preserveRiskLevel",
    group: "commandRegex matcher hooks",
    projectDir: "FACTORY_PROJECT_DIR",
    // It sets that variable to the folder where it was started.
    startsIn: "any folder",
    failClosed: "exit 2",
    mcpTool: "{server}___{tool}",
  },
  permissions: {
    file: "{dir}/settings.json",
    personal: "{dir}/settings.local.json",
    only: "bash",
    prompts: "bash",
    entries: "pattern",
    commands: "restricted-prefix",
    // What its deny list names still runs once a person agrees.
    lists: { allow: ["commandAllowlist"], ask: ["commandDenylist"], deny: ["commandBlocklist"] },
    raw: { ask: "commandDenylist", deny: "commandBlocklist" },
    sorted: true,
    settings: {
      open: true,
      first: true,
      imports: `permissionRules networkPolicy sandbox mcpPolicy enableDroidShield sessionDefaultSettings
      maxAutonomyLevel subagentAutonomyLevel interactionMode mcpAutonomyOverrides extraKnownMarketplaces
      enabledPlugins hooksDisabled disabledSkills modelPolicy missionPolicy`,
      trusting: "hooks extraKnownMarketplaces enabledPlugins mcpAutonomyOverrides",
      denyLists: "commandDenylist",
    },
  },
  checks: {
    file: `{dir}/skills/${REVIEW_SKILL}/SKILL.md`,
    global: false,
    fallbackName: REVIEW_SKILL,
    skipsFrontmatter: true,
  },
});
