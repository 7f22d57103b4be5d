import { asStrings, type Data, defineTarget, moveFirst, type Server, words, type Writing } from "./kit.ts";
import copilot from "./copilot.ts";

const SERVER_KEY_ORDER = `
  type command args url env disabled networkTimeout timeout trust cwd transport alwaysAllow tools headers`;

function writeServer({ enabledTools, ...server }: Server, { transport, report }: Writing): Data {
  if (enabledTools && server.tools) {
    report("dropped", "enabledTools takes the place of `tools` in these servers");
  }
  const entry = moveFirst({ ...server, tools: enabledTools ?? server.tools }, words(SERVER_KEY_ORDER));
  return { ...entry, type: server.type ?? transport };
}

/** `["*"]` is the default here, but as `enabledTools` it would leave other tools one tool named `*`. */
function readServer({ tools, ...entry }: Server): Server {
  return {
    ...entry,
    enabledTools: asStrings(tools).includes("*") ? undefined : tools as string[] | undefined,
  };
}

export default defineTarget({
  ...copilot,
  id: "copilotcli",
  name: "GitHub Copilot CLI",
  tools: {
    bash: "bash",
    powershell: "powershell",
    read: "view",
    write: ["create", "apply_patch"],
    edit: ["edit", "apply_patch"],
    grep: ["grep", "rg"],
    glob: "glob",
    webfetch: "web_fetch",
    websearch: "web_search",
    agent: "task",
    askuserquestion: "ask_user",
    todowrite: "update_todo",
  },
  mcpTool: "{server}-{tool}",
  loading: {
    alsoReads: {
      rules: "AGENTS.md CLAUDE.md GEMINI.md",
      skills: ".agents/skills .claude/skills",
      subagents: ".claude/agents",
      hooks: "{dir}/hooks .claude/settings.json",
    },
    borrows: { folder: ".claude/rules", from: "claudecode" },
    inSubfolders: "AGENTS.md CLAUDE.md",
    skipsCopies: true,
    expandsImports: true,
  },
  alsoIgnored: {
    subagents: [".copilot/agents/"],
    mcp: [".copilot/mcp-config.json"],
    hooks: [".copilot/hooks/"],
  },
  commands: undefined,
  subagents: {
    ...copilot.subagents,
    otherSuffixes: [],
    fields:
      "name target tools model models modelPolicy disable-model-invocation user-invocable mcp-servers metadata",
    sorts: true,
    repeats: ["name"],
    write: ({ frontmatter, body }) => ({ frontmatter: { description: "", ...frontmatter }, body }),
  },
  mcp: {
    file: "{dir}/mcp.json",
    global: { file: "{dir}/mcp-config.json" },
    transports: "stdio http sse",
    types: { "local": "local", "streamable-http": "http" },
    takes: "enabledTools",
    variables: "${NAME}",
    notImported: "type=stdio",
    write: writeServer,
    read: readServer,
  },
  hooks: {
    ...copilot.hooks,
    file: "{dir}/hooks/copilotcli-hooks.json",
    global: { file: "{dir}/hooks/copilot-hooks.json", switchesIn: "{dir}/settings.json" },
    switches: ["disableAllHooks"],
    switchesIn: "{dir}/copilot/settings.json",
    sets: "CLAUDE_PROJECT_DIR",
    blocks: ["copilot", "copilotcli"],
    events: `${copilot.hooks!.events} permissionRequest notification beforeMCPExecution=preMcpToolCall`,
    matcherOn: "preToolUse postToolUse permissionRequest notification preCompact subagentStart",
    needsMatcher: false,
    matchAll: "omitted",
    types: "command prompt http",
    refuses: ({ type }, event) =>
      type === "prompt" && event !== "sessionStart"
        ? "it takes prompt hooks at sessionStart only"
        : undefined,
    fields: "type matcher command args shell env prompt url headers allowedEnvVars timeout=timeoutSec",
    carries: (field, { type, args }) =>
      type === "prompt" ? field === "prompt" : field !== "prompt" && !(field === "shell" && args),
    readOrder: "args shell prompt matcher timeout url headers allowedEnvVars cwd env",
    adapter: undefined,
  },
  permissions: {
    // A repository may only add denials.
    project: { file: "{dir}/copilot/settings.json", lists: { deny: ["deniedUrls"] } },
    global: { file: "{dir}/settings.json", lists: { deny: ["deniedUrls"], allow: ["allowedUrls"] } },
    only: "webfetch",
    hosts: "https",
    prompts: "webfetch",
    entries: "pattern",
    settings: {
      keys: { defaultPermissionMode: ["manual", "assisted", "allow-all"] },
      globalOnly: "defaultPermissionMode",
      safe: { defaultPermissionMode: ["manual"] },
    },
  },
});
