import { COMMON_TOOLS, defineTarget } from "./kit.ts";
import claudecode from "./claudecode.ts";

export default defineTarget({
  id: "commandcode",
  name: "Command Code",
  dir: ".commandcode",
  alsoIgnored: { permissions: ["{dir}/settings.local.json"] },
  rules: { root: "AGENTS.md" },
  commands: { positions: "from 1", dir: "{dir}/commands", nests: true, bodyOnly: true },
  subagents: {
    limit: {
      key: "tools",
      tools: {
        read: "read_file",
        grep: "grep",
        glob: "glob",
        ls: "read_directory",
        write: "write_file",
        edit: "edit_file",
        bash: "shell_command",
        webfetch: "web_fetch",
        websearch: "web_search",
      },
    },
    dir: "{dir}/agents",
    oneLine: true,
    fields: "tools disallowedTools model reasoningEffort maxTurns permissionMode background showOutput",
    keepsEmptyBlock: true,
    builtIn: "explore plan review general",
  },
  skills: {
    dir: "{dir}/skills",
    fields: "license compatibility metadata disable-model-invocation user-invocable * name description",
    folderFollowsName: true,
  },
  mcp: {
    project: { ...claudecode.mcp, ...claudecode.mcp!.project, ignoresCwd: false },
    global: {
      file: "{dir}/mcp.json",
      transports: "stdio http sse",
      off: "enabled",
      local: "transport command args disabled env",
      remote: "transport url headers oauth disabled env",
      importsLast: "disabled",
    },
  },
  hooks: {
    file: "{dir}/settings.json",
    settings: true,
    events: "sessionStart preToolUse postToolUse stop",
    noMatcherOn: "sessionStart stop",
    // Matching ignores case, so Read, Write and Edit need no translation.
    tools: { bash: "SHELL", grep: "SEARCH", ls: "LIST", webfetch: "WEB_FETCH", websearch: "WEB_SEARCH" },
    projectDir: "COMMANDCODE_PROJECT_DIR",
    failClosed: "exit 2",
  },
  permissions: {
    file: "{dir}/settings.json",
    tools: { ...COMMON_TOOLS, bash: "Shell" },
    only: "bash read edit write grep glob webfetch websearch",
    anyCase: true,
    aliases: {
      powershell: "bash",
      shell_command: "bash",
      monitor_command: "bash",
      kill_shell: "bash",
      notebookedit: "edit",
      write_file: "write",
      web_fetch: "webfetch",
      web_search: "websearch",
    },
    mcp: { tool: "mcp__{server}__{tool}", server: "mcp__{server}", wildcards: true, cannotAllowAll: true },
    allTools: "restricts",
    sorted: true,
    settings: {
      keys: {
        "permissions.defaultMode": "string",
        "permissions.additionalDirectories": "strings",
        "permissions.disableBypass": "any",
      },
      refused: { "write these as rules": "permissions.allow permissions.ask permissions.deny" },
      trusting: "permissions.additionalDirectories",
      safe: { "permissions.defaultMode": ["default", "plan"] },
    },
  },
});
