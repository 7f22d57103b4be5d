import { defineTarget, pick, words } from "./kit.ts";
import { agentSkills, markManual, withoutAgents } from "./reasonix/subagents.ts";

const CONFIG = "reasonix.toml";
const GLOBAL_CONFIG = "{dir}/config.toml";
const SERVER_KEYS = `
  type command args url env headers startup_timeout_seconds call_timeout_seconds tool_timeout_seconds
  concurrency auto_start disabled`;

export default defineTarget({
  id: "reasonix",
  name: "Reasonix",
  dir: { project: ".reasonix", global: ".reasonix", globalEnv: "REASONIX_HOME" },
  tools: {
    bash: "bash",
    read: "read_file",
    grep: "grep",
    glob: "glob",
    ls: "ls",
    write: "write_file",
    edit: "edit_file",
    webfetch: "web_fetch",
  },
  importsHome: "subagents ignore",
  loading: {
    alsoReads: { rules: "AGENTS.md CLAUDE.md", skills: ".agents/skills .claude/skills" },
    expandsImports: true,
  },
  rules: {
    root: "REASONIX.md",
    personal: ["REASONIX.local.md"],
    nested: { file: "REASONIX.md", suffix: "-reasonix", exclusive: true },
  },
  commands: {
    leavesAsText: "snippets",
    positions: "from 1",
    dir: "{dir}/commands",
    nests: true,
    fields: "argument-hint",
  },
  subagents: {
    limit: {
      key: "allowed-tools",
      mcpTool: "mcp__{server}__{tool}",
      none: ["todo_write"],
    },
    dir: "{dir}/skills",
    suffix: "/SKILL.md",
    fields: "model effort allowed-tools color",
    sorts: true,
    pinsShared: true,
    adapter: agentSkills,
  },
  skills: {
    dir: "{dir}/skills",
    fields: "disable-model-invocation user-invocable",
    encode: markManual,
    adapter: withoutAgents,
  },
  mcp: {
    project: { file: CONFIG, dedicated: false },
    global: { file: GLOBAL_CONFIG },
    keys: ["plugins"],
    isList: true,
    transports: "stdio http sse",
    off: "auto_start",
    variables: "${NAME}",
    local: SERVER_KEYS,
    read: (entry) => pick(entry, words(`type command args env url ${SERVER_KEYS}`)),
  },
  hooks: {
    file: "{dir}/settings.json",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionRequest
      stop stopFailure subagentStop preCompact notification postModelInvocation=PostLLMCall`,
    otherEvents: [],
    matcherOn: "preToolUse postToolUse postToolUseFailure permissionRequest",
    flat: true,
    fields: "command matcher=match description timeout",
    timeoutUnit: "milliseconds",
    failClosed: "exit 2",
  },
  permissions: {
    file: CONFIG,
    global: { file: GLOBAL_CONFIG, dedicated: true },
    tools: {
      bash: "Bash",
      edit: "Edit",
      read: "read_file",
      write: "write_file",
      grep: "grep",
      glob: "glob",
      webfetch: "web_fetch",
      websearch: "web_search",
      notebookedit: "notebook_edit",
      agent: ["task", "spawn_agents"],
    },
    // Older files have Claude Code's names, which match nothing.
    aliases: {
      Read: "read",
      Write: "write",
      Grep: "grep",
      Glob: "glob",
      WebFetch: "webfetch",
      WebSearch: "websearch",
      NotebookEdit: "notebookedit",
      Agent: "agent",
    },
    paths: "as-typed",
    patterns: { webfetch: "none", websearch: "none", agent: "none" },
    spread: "websearch grep glob agent",
    sorted: true,
    // They hold `Bash=<literal>`, which matches one whole command.
    raw: { allow: "rawAllow", ask: "rawAsk", deny: "rawDeny" },
    settings: {
      keys: {
        sandbox: "table",
        agent: "table",
        mode: ["ask", "allow", "deny"],
        askOnExternalOrigin: "boolean",
        "tools.disabled": "strings",
        allowDynamicBash: "boolean",
        rawAllow: "strings",
        rawAsk: "strings",
        rawDeny: "strings",
      },
      places: {
        allowDynamicBash: ["permissions", "allow_dynamic_bash"],
        mode: ["permissions", "mode"],
        askOnExternalOrigin: ["permissions", "ask_on_external_origin"],
      },
      globalOnly: "askOnExternalOrigin",
      imports: `mode askOnExternalOrigin tools.disabled allowDynamicBash sandbox agent.plan_mode_allowed_tools
        agent.plan_mode_read_only_commands`,
      refused: { "the tool no longer reads it": "agent.plan_mode_allowed_tools" },
      trusting: "allowDynamicBash sandbox.network sandbox.allow_write",
      safe: { mode: ["ask", "deny"], "sandbox.bash": ["enforce"], "sandbox.workspace_root": ["", "."] },
      denyLists: "sandbox.forbid_read tools.disabled",
    },
  },
  ignore: {
    file: CONFIG,
    global: { file: GLOBAL_CONFIG, empty: {} },
    keys: ["permissions", "deny"],
    tool: "read_file",
    formerTool: "Read",
    syntax: "as-typed",
  },
});
