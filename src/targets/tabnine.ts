import { defineTarget, NAME_LAST } from "./kit.ts";

const SETTINGS = "{dir}/settings.json";
const GUIDELINES = ".tabnine/guidelines";

export default defineTarget({
  id: "tabnine",
  name: "Tabnine CLI",
  status: "deprecated",
  dir: ".tabnine/agent",
  tools: {
    bash: "run_shell_command",
    read: "read_file",
    write: "write_file",
    edit: "replace",
    grep: "grep_search",
    glob: "glob",
    webfetch: "web_fetch",
    websearch: "google_web_search",
  },
  loading: { pointedAt: GUIDELINES },
  rules: { root: "TABNINE.md", folder: GUIDELINES, list: { needed: true } },
  commands: {
    dir: "{dir}/commands",
    suffix: ".toml",
    nests: true,
    data: { format: "toml", body: "prompt" },
    placeholders: "braces",
  },
  subagents: {
    limit: { key: "tools" },
    dir: "{dir}/agents",
    oneLine: true,
    fields: "kind tools model temperature max_turns timeout_mins",
    keepsEmptyBlock: true,
    needsDescription: true,
  },
  skills: { dir: "{dir}/skills", fields: NAME_LAST, folderFollowsName: true },
  mcp: {
    file: SETTINGS,
    dedicated: false,
    transports: "stdio http sse",
    names: { enabledTools: "includeTools", disabledTools: "excludeTools" },
    local: "command args * enabledTools disabledTools",
    remote: "url type * enabledTools disabledTools",
    // With no `type`, Tabnine tries both remote transports.
    statesType: "as authored",
  },
  hooks: {
    file: SETTINGS,
    settings: true,
    events: `
      sessionStart sessionEnd notification beforeToolSelection beforeSubmitPrompt=BeforeAgent stop=AfterAgent
      preModelInvocation=BeforeModel postModelInvocation=AfterModel preToolUse=BeforeTool postToolUse=AfterTool
      preCompact=PreCompress`,
    matchAll: "omitted",
    fields: "type command name description timeout env sequential matcher",
    readOrder: "",
    group: "matcher hooks sequential",
    groupWide: ["sequential"],
    timeoutUnit: "milliseconds",
  },
  permissions: {
    file: SETTINGS,
    spread: "write webfetch websearch grep glob",
    commands: "allowed-prefix",
    otherPatterns: "none",
    prompts: "bash",
    lists: { allow: ["tools", "allowed"], deny: ["tools", "exclude"] },
    raw: { allow: "tools.allowed", deny: "tools.exclude" },
    strictestOnly: true,
    settings: {
      first: true,
      keys: { tools: "any", general: "any" },
      refused: {
        "set these by hand, as they choose a program or a host": `tools.discoveryCommand tools.callCommand
        tools.shell.pager tools.sandbox.command general.tabnineHost general.preferredEditor`,
      },
      trusting: "tools.allowed",
      safe: { "tools.sandbox": [true], "general.defaultApprovalMode": ["default", "plan"] },
    },
  },
  ignore: { file: ".tabnineignore", global: false },
});
