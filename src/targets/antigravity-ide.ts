import { asText, blockOf, type Command, defineTarget, type Markdown, type Named } from "./kit.ts";

const TURBO = "// turbo";
const WORKFLOW_KEYS = "description trigger turbo";
/** The IDE and the CLI share their files, so each applies the blocks of both. */
const BLOCKS = ["antigravity-ide", "antigravity-cli"];

/** The slash name that a command asks for, in its block, at the top level or on a line of its own. */
function triggerOf(command: Command): string | undefined {
  return asText(blockOf(command, "antigravity").trigger ?? command.frontmatter.trigger) ||
    /^trigger:[ \t]*(\/[\w-]+)[ \t]*$/m.exec(command.body)?.[1];
}

function workflowStem(command: Command, name: string): string {
  const spell = (text: string): string | undefined =>
    /\w(?:[\w-]*\w)?/.exec(text.replace(/[^\w-]/g, "-"))?.[0];
  return spell(triggerOf(command) ?? name) ?? name;
}

function writeWorkflow({ frontmatter, body }: Markdown, { item, name, stem }: Named<Command>): Markdown {
  const trigger = stem === workflowStem(item, name) ? triggerOf(item) ?? `/${name}` : `/${stem}`;
  const turbo = frontmatter.turbo !== false;
  // An imported workflow has its heading and its marker already.
  const heading = body.startsWith("# Workflow: ") ? "" : `# Workflow: ${trigger}\n\n`;
  const marker = turbo && !body.endsWith(TURBO) ? `\n\n${TURBO}` : "";
  return {
    frontmatter: { description: frontmatter.description, trigger, turbo },
    body: heading + body + marker,
  };
}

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
    project: { root: "AGENTS.md", folder: "{dir}/rules", triggersIn: "antigravity" },
    global: { root: ".gemini/GEMINI.md" },
  },
  commands: {
    dir: "{dir}/workflows",
    global: { dir: ".gemini/antigravity/global_workflows" },
    block: "antigravity",
    fields: WORKFLOW_KEYS,
    only: WORKFLOW_KEYS,
    pinsShared: true,
    exclusive: true,
    stem: workflowStem,
    write: writeWorkflow,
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
    blocks: BLOCKS,
    fields:
      "tools mainAgent subagent model commandExecutionPolicy mcpServers skills plugins hidden inheritMcp",
    oneLine: true,
    sorts: true,
    pinsShared: true,
    needsDescription: true,
  },
  skills: { dir: "{dir}/skills" },
  mcp: {
    file: "{dir}/mcp_config.json",
    blocks: BLOCKS,
    off: "disabled",
    takes: "disabledTools",
    names: { url: "serverUrl" },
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
