import { asData, asList, asText, type Data, defineTarget, SHARED_SKILLS } from "./kit.ts";
import { PANEL_KEYS, readVibeServer, writeVibeServer } from "./vibe/mcp.ts";
import { withPromptFiles } from "./vibe/subagents.ts";
import { permissions } from "./vibe/permissions.ts";

/** Vibe reads a glob, unless `re:` marks a regular expression. */
function vibeMatch(matcher: string): string {
  return !matcher.startsWith("re:") && /[|()^$+\\]|\.\*/.test(matcher) ? `re:${matcher}` : matcher;
}

/** Vibe tells the main agent's events from a subagent's by the name that they match. */
const MAIN_AGENT = "main";
const OTHER_AGENTS = "re:^(?!main$).*";

function matchOf(matcher: string, event: string): string | undefined {
  if (event === "stop" || event === "beforeSubmitPrompt") return MAIN_AGENT;
  if (event === "subagentStop") return matcher === "*" ? OTHER_AGENTS : vibeMatch(matcher);
  return event.endsWith("ToolUse") ? vibeMatch(matcher) : undefined;
}

function writeHook({ name, ...handler }: Data, type: string, index: number, event: string): Data {
  const stem = event === "subagentStop" ? "post_subagent" : type;
  // Names must differ, so one that was numbered for an earlier position is numbered again.
  const isNumbered = name === undefined || new RegExp(`^${stem}-\\d+$`).test(name as string);
  const match = matchOf(handler.match as string, event);
  return { name: isNumbered ? `${stem}-${index}` : name, type, ...handler, match };
}

/** The hooks of its newer events go last, so that the others keep their lines. */
function rankOf(hook: unknown): number {
  const { type, match } = asData(hook);
  return Number(!String(type).endsWith("_tool") && !(type === "post_agent" && match === MAIN_AGENT));
}

function readHook({ match, ...handler }: Data): Data {
  if (match === MAIN_AGENT || match === OTHER_AGENTS) return handler;
  return { ...handler, match: asText(match)?.replace(/^re:/, "") };
}

export default defineTarget({
  id: "vibe",
  name: "Vibe Code",
  dir: { project: ".vibe", global: ".vibe", globalEnv: "VIBE_HOME" },
  // A hook's matching ignores case, so Bash, Edit and Grep need no translation.
  tools: {
    read: "read_file",
    write: "write_file",
    webfetch: "web_fetch",
    websearch: "web_search",
    agent: "task",
  },
  runData: ["{dir}/plugin-data/"],
  importsHome: "subagents",
  rules: { root: "AGENTS.md", nested: { file: "AGENTS.md" } },
  subagents: {
    limit: {
      key: "enabled_tools",
      tools: { bash: "bash", edit: "edit", grep: "grep" },
      mcpTool: "{server}_{tool}",
      mcpServer: "{server}_*",
      none: ["todo"],
    },
    dir: "{dir}/agents",
    suffix: ".toml",
    data: { format: "toml", body: "system_prompt" },
    fields: `
      agent_type display_name description safety active_model system_prompt_id compaction_prompt
      compaction_prompt_id enabled_tools disabled_tools tools`,
    sorts: true,
    pinsShared: true,
    exclusive: true,
    repeats: ["description"],
    adapter: withPromptFiles,
  },
  skills: {
    dir: "{dir}/skills",
    alsoReads: [SHARED_SKILLS],
    fields: "license compatibility metadata user-invocable disable-model-invocation allowed-tools",
    builtIn: "vibe skill-creator",
  },
  mcp: {
    file: "{dir}/config.toml",
    keys: ["mcp_servers"],
    isList: true,
    dedicated: false,
    collection: { keeps: PANEL_KEYS },
    transports: "stdio http sse",
    off: "disabled",
    names: { disabledTools: "disabled_tools" },
    variables: "none",
    write: writeVibeServer,
    read: readVibeServer,
  },
  hooks: {
    file: "{dir}/hooks.toml",
    eventKey: "type",
    events: `
      sessionStart=session_start sessionEnd=session_end beforeSubmitPrompt=pre_agent notification=notification
      preModelInvocation=pre_llm postModelInvocation=post_llm preToolUse=pre_tool postToolUse=post_tool
      subagentStop=post_agent stop=post_agent`,
    otherEvents: [],
    olderEvents: "before_tool=preToolUse after_tool=postToolUse post_agent_turn=stop",
    matcherOn: "preToolUse postToolUse subagentStop",
    matchAll: "star",
    fields: "name command matcher=match timeout strict description",
    onlyOn: { strict: "preToolUse postToolUse" },
    readOrder: "matcher timeout name description",
    caveat: ({ command }) =>
      command?.includes("\\") ? "It skips a hook whose command has a backslash" : undefined,
    write: writeHook,
    read: readHook,
    finish: ({ hooks }) => ({ hooks: asList(hooks).toSorted((a, b) => rankOf(a) - rankOf(b)) }),
    readEvent: (type, { match = MAIN_AGENT }) =>
      type === "post_agent" && match !== MAIN_AGENT && match !== "*" ? "subagentStop" : undefined,
    tools: { bash: ["bash", "process_start"] },
    mcpTool: "{server}_{tool}",
  },
  permissions: { ...permissions, file: "{dir}/config.toml" },
  ignore: { file: ".vibeignore", global: false },
});
