import { defineTarget, isRestriction, type Permission, spellings, withBareDenies } from "./kit.ts";
import { guardedIgnore, guardedPermissions } from "./cline/guard.ts";
import { hookScripts } from "./cline/hooks.ts";

const RULES = ".clinerules";
const DOCUMENTS = "Documents/Cline";

/** Cline has no ask. One under `*` need not name a command, so it only withholds the allows that it overlaps. */
function denyAsks(rules: Permission[]): Permission[] {
  const commands = rules.filter(({ category }) => category === "bash");
  const asks = new Set(commands.filter(({ action, inherited }) => action === "ask" && !inherited));
  const restated = commands.map((rule): Permission => asks.has(rule) ? { ...rule, action: "deny" } : rule);
  return withBareDenies(restated, commands.every(isRestriction) ? "always" : "allowed");
}

export default defineTarget({
  id: "cline",
  name: "Cline",
  dir: { project: ".cline", global: ".cline", globalEnv: "CLINE_DIR" },
  tools: {
    read: "read_files",
    grep: "search_codebase",
    glob: "search_codebase",
    bash: "run_commands",
    write: ["editor", "apply_patch"],
    edit: ["editor", "apply_patch"],
    webfetch: "fetch_web_content",
    skill: "skills",
    askuserquestion: "ask_question",
  },
  loading: { alsoReads: { skills: ".agents/skills .claude/skills" } },
  rules: {
    frontmatter: {
      keys: "paths alwaysApply description disabled enabled",
      imports: "disabled enabled",
      globs: "paths",
      everything: { alwaysApply: true },
    },
    // The CLI reads no subfolder.
    naming: { joinsFolders: true },
    // It was a single file before it was a folder.
    extras: { [RULES]: "clinerules" },
    project: { root: "AGENTS.md", folder: RULES, foreign: ["workflows", "hooks", "skills"] },
    global: { root: ".agents/AGENTS.md", folder: `${DOCUMENTS}/Rules` },
  },
  commands: {
    leavesAsText: "arguments snippets",
    dir: `${RULES}/workflows`,
    global: { dir: `${DOCUMENTS}/Workflows` },
    bodyOnly: true,
  },
  subagents: {
    limit: {
      key: "tools",
    },
    dir: "{dir}/agents",
    suffix: ".yaml",
    otherSuffixes: [".yml"],
    oneLine: true,
    fields: "tools skills providerId modelId maxIterations",
    needsDescription: true,
  },
  skills: { dir: "{dir}/skills", folderFollowsName: true },
  mcp: {
    movedBy: "CLINE_DATA_DIR/settings",
    project: false,
    file: "{dir}/data/settings/cline_mcp_settings.json",
    types: { "http": "streamableHttp", "streamable-http": "streamableHttp" },
    off: "disabled",
    mostSeconds: Infinity,
    // The editor expands these, and the CLI does not.
    variables: "${env:NAME}",
    expandsIn: [],
  },
  hooks: {
    file: `${RULES}/hooks/rulesync-hooks.json`,
    global: { file: `${DOCUMENTS}/Hooks/rulesync-hooks.json` },
    events: `
      sessionStart=TaskStart sessionEnd=SessionShutdown beforeSubmitPrompt preToolUse postToolUse preCompact
      notification taskCompleted=TaskComplete afterError=TaskError stopCancelled=TaskCancel`,
    otherEvents: [],
    matcherOn: "preToolUse postToolUse",
    // Its editor extension has names of its own.
    tools: {
      read: ["read_files", "read_file"],
      grep: ["search_codebase", "search_files"],
      bash: ["run_commands", "execute_command"],
      write: ["editor", "apply_patch", "write_to_file"],
      edit: ["editor", "apply_patch", "replace_in_file"],
      webfetch: ["fetch_web_content", "web_fetch"],
    },
    mcpMatcher: (server, tool) => `${server}__${tool}`,
    failClosed: "exit 2",
    adapter: hookScripts,
  },
  permissions: {
    file: "{dir}/command-permissions.json",
    global: false,
    dedicated: true,
    adapter: guardedPermissions,
    only: "bash",
    restate: denyAsks,
    commands: { write: ({ pattern }) => spellings(pattern) },
    entries: "pattern",
    lists: { allow: ["allow"], deny: ["deny"] },
    always: ["allow", "deny"],
    sorted: true,
    settings: {
      keys: { allowRedirects: "boolean" },
      held: "allowRedirects",
    },
    render: ({ settings }) => ({ allowRedirects: settings.allowRedirects ?? false }),
    read: (file, { listed }) => ({
      rules: listed,
      settings: { allowRedirects: file.allowRedirects === true || undefined },
    }),
  },
  ignore: { file: ".clineignore", global: false, adapter: guardedIgnore },
});
