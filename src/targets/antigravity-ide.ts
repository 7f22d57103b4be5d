import { defineTarget } from "./kit.ts";

/** The IDE and the CLI share their files, so each applies the blocks of both. */
const BLOCKS = ["antigravity-ide", "antigravity-cli"];

export default defineTarget({
  id: "antigravity-ide",
  name: "Google Antigravity IDE",
  dir: { project: ".agents", global: ".gemini/config" },
  tools: {
    bash: "run_command",
    read: ["view_file", "read_file"],
    write: ["write_to_file", "write_file"],
    edit: ["replace_file_content", "edit_file"],
  },
  loading: { limit: { most: 12_000, unit: "characters", within: "{dir}/rules/" } },
  rules: {
    root: "AGENTS.md",
    global: { root: ".gemini/GEMINI.md" },
    // A file without a trigger is discarded.
    folder: "{dir}/rules",
    triggersIn: "antigravity",
  },
  commands: {
    dir: "{dir}/skills",
    asSkills: true,
    formerly: "{dir}/workflows",
    global: { formerly: ".gemini/antigravity/global_workflows" },
    block: "antigravity",
    namedBy: "trigger",
    fields: "disable-model-invocation",
  },
  subagents: {
    limit: {
      key: "tools",
      tools: {
        grep: "grep_search",
        glob: "find_by_name",
        ls: "list_dir",
        webfetch: "read_url_content",
        websearch: "search_web",
      },
    },
    dir: "{dir}/agents",
    blocks: ["gitlabduo", ...BLOCKS],
    fields:
      "tools mainAgent subagent model commandExecutionPolicy mcpServers skills plugins hidden inheritMcp",
    oneLine: true,
    sorts: true,
    pinsShared: true,
    needsDescription: true,
  },
  skills: { dir: "{dir}/skills", fields: "disable-model-invocation metadata" },
  mcp: {
    file: "{dir}/mcp_config.json",
    blocks: BLOCKS,
    off: "disabled",
    takes: "disabledTools",
    names: { url: "serverUrl", timeout: "timeoutSeconds" },
    mostSeconds: Infinity,
    local: "*",
    drops: "type",
  },
  hooks: {
    file: "{dir}/hooks.json",
    set: "rulesync",
    events: `
      sessionStart preToolUse postToolUse stop preModelInvocation=PreInvocation postModelInvocation=PostInvocation`,
    noMatcherOn: "sessionStart preModelInvocation postModelInvocation stop",
    // A group on one of these makes it skip the whole file.
    flatOn: "SessionStart PreInvocation PostInvocation Stop",
    startsIn: "its own folder",
  },
  permissions: {
    file: ".antigravity/settings.json",
    global: false,
    tools: {
      bash: "command",
      read: "read_file",
      write: "write_file",
      edit: "write_file",
      webfetch: "read_url",
      websearch: "read_url",
      mcp: "mcp",
    },
    commands: "word-prefix",
    paths: "folder",
    hosts: "subdomains",
    // The entry for a search also covers every fetch.
    patterns: { websearch: "no-allow" },
    mcp: { tool: "mcp({server}/{tool})", server: "mcp({server}/*)", all: "mcp(*)" },
    entries: "full-call",
    sorted: true,
  },
});
