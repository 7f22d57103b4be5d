import { COMMON_TOOLS, defineTarget } from "./kit.ts";

const SETTINGS = "{dir}/settings.json";

export default defineTarget({
  id: "qwencode",
  name: "Qwen Code",
  dir: { project: ".qwen", global: ".qwen", globalEnv: "QWEN_HOME" },
  tools: {
    bash: "run_shell_command",
    read: "read_file",
    write: "write_file",
    edit: "edit",
    grep: "grep_search",
    glob: "glob",
    webfetch: "web_fetch",
  },
  loading: { alsoReads: { rules: "AGENTS.md", skills: ".agents/skills" }, expandsImports: true },
  rules: {
    styles: { folder: "{dir}/output-styles", keys: "keep-coding-instructions" },
    root: "QWEN.md",
    personal: ["{dir}/QWEN.local.md"],
    folder: "{dir}/rules",
    frontmatter: { keys: "paths description", globs: "paths", anchorsNames: true },
  },
  commands: {
    dir: "{dir}/commands",
    nests: true,
    fields: "when_to_use argument-hint disable-model-invocation",
    placeholders: "braces",
  },
  subagents: {
    limit: {
      key: "tools",
      tools: { ls: "list_directory", websearch: "web_search", todowrite: "todo_write", skill: "skill" },
      mcpTool: "mcp__{server}__{tool}",
      none: ["todo_write"],
    },
    dir: "{dir}/agents",
    oneLine: true,
    fields: "model approvalMode tools disallowedTools maxTurns color mcpServers hooks",
    keepsEmptyBlock: true,
    needsDescription: true,
    nameMarks: "_-",
  },
  skills: {
    dir: "{dir}/skills",
    fields:
      "priority paths user-invocable disable-model-invocation allowedTools model hooks when_to_use argument-hint",
    lists: "paths",
    nameMarks: "_:.-",
  },
  mcp: {
    settings: { allowed: ["mcp", "allowed"], excluded: ["mcp", "excluded"] },
    file: SETTINGS,
    names: { enabledTools: "includeTools", disabledTools: "excludeTools" },
    variables: "${NAME}",
    lacksDefaults: true,
    local: "* enabledTools disabledTools",
    urlIsSse: true,
  },
  hooks: {
    file: SETTINGS,
    switches: ["disableAllHooks"],
    emptyLists: true,
    events: `
      sessionStart sessionEnd sessionDelete instructionsLoaded beforeSubmitPrompt userPromptExpansion
      preToolUse postToolUse postToolUseFailure postToolBatch permissionRequest permissionDenied
      stop stopFailure subagentStart subagentStop preCompact postCompact notification messageDisplay
      todoCreated todoCompleted fileChanged`,
    takesClaudeNames: "in lists",
    types: "command prompt http function",
    fields: `
      type command url timeout name description statusMessage async env shell headers allowedEnvVars once
      prompt model sequential matcher`,
    onlyOn: { once: "http", prompt: "prompt" },
    readOrder: "",
    group: "matcher hooks sequential",
    groupWide: ["sequential"],
    sets: "CLAUDE_PROJECT_DIR QWEN_PROJECT_DIR",
    failClosed: "exit 2",
  },
  permissions: {
    file: SETTINGS,
    dedicated: true,
    tools: COMMON_TOOLS,
    commands: "unquoted",
    paths: "extglob",
    hosts: "site",
    mcp: "servers",
    allTools: "restricts",
    sorted: true,
    brokenDeny: "whole-tool",
    settings: {
      keys: {
        tools: "table",
        "tools.approvalMode": ["plan", "default", "auto-edit", "auto", "yolo"],
        security: "table",
        autoMode: "table",
        "skills.disabled": "strings",
        "skills.defaultDisabled": "strings",
        "skills.enabled": "strings",
        "skills.disabledLevels": "strings",
        "general.outputStyle": "string",
      },
      places: { autoMode: ["permissions", "autoMode"] },
      imports:
        `tools.approvalMode tools.autoAccept tools.sandbox tools.sandboxImage tools.disabled tools.visible
      tools.listDirectory tools.todoWrite tools.eager tools.workflowsEnabled security.folderTrust
      security.allowedHttpHookUrls security.allowPrivateNetworkHooks security.allowedInsecureVoiceBaseUrls autoMode
      skills.disabled skills.defaultDisabled skills.enabled skills.disabledLevels general.outputStyle`,
      globalOnly:
        "tools.workflowsEnabled security.allowPrivateNetworkHooks security.allowedInsecureVoiceBaseUrls",
      trusting: "tools.* security.* autoMode.*",
      denyLists: "skills.disabled skills.disabledLevels",
    },
  },
  checks: { file: "{dir}/review-rules.md", global: false, fallbackName: "review-rules" },
  ignore: { file: ".qwenignore", global: false },
});
