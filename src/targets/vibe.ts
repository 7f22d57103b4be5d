import { asText, type Data, defineTarget, SHARED_SKILLS } from "./kit.ts";
import { PANEL_KEYS, readVibeServer, writeVibeServer } from "./vibe/mcp.ts";
import { withPromptFiles } from "./vibe/subagents.ts";
import { permissions } from "./vibe/permissions.ts";

/** Vibe reads a glob, unless `re:` marks a regular expression. */
function vibeMatch(matcher: string): string {
  return !matcher.startsWith("re:") && /[|()^$+\\]|\.\*/.test(matcher) ? `re:${matcher}` : matcher;
}

function writeHook({ name, ...handler }: Data, type: string, index: number): Data {
  // Names must differ, so one that was numbered for an earlier position is numbered again.
  const isNumbered = name === undefined || new RegExp(`^${type}-\\d+$`).test(name as string);
  const match = type === "post_agent" ? undefined : vibeMatch(handler.match as string);
  return { name: isNumbered ? `${type}-${index}` : name, type, ...handler, match };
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
    fields: "license compatibility metadata user-invocable allowed-tools",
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
    events: "preToolUse=pre_tool postToolUse=post_tool stop=post_agent",
    otherEvents: [],
    olderEvents: "before_tool=preToolUse after_tool=postToolUse post_agent_turn=stop",
    noMatcherOn: "stop",
    matchAll: "star",
    fields: "name command matcher=match timeout strict description",
    onlyOn: { strict: "preToolUse postToolUse" },
    readOrder: "matcher timeout name description",
    caveat: ({ command }) =>
      command?.includes("\\") ? "It skips a hook whose command has a backslash" : undefined,
    write: writeHook,
    read: (handler) => ({ ...handler, match: asText(handler.match)?.replace(/^re:/, "") }),
  },
  permissions: { ...permissions, file: "{dir}/config.toml" },
  ignore: { file: ".vibeignore", global: false },
});
