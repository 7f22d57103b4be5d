import { defineTarget, kebabCase, type OwnCode, ruleFiles } from "./kit.ts";
import { HOOKS } from "./zero/hooks.ts";

const unlessHidden: OwnCode<"rules"> = (at, declared) => {
  const files = ruleFiles(at, declared);
  return {
    ...files,
    emit(rules, context) {
      if (at.tree.kind("AGENTS.md")) context.note("notice", `Reads AGENTS.md in place of ${declared.root}`);
      return files.emit(rules, context);
    },
  };
};

export default defineTarget({
  id: "zero",
  name: "Zero",
  dir: { project: ".zero", global: ".config/zero", windows: "AppData/Roaming/zero" },
  tools: {
    bash: ["bash", "exec_command", "write_stdin", "terminal_session"],
    read: ["read_file", "read_minified_file"],
    write: "write_file",
    edit: ["edit_file", "apply_patch"],
    ls: "list_directory",
    askuserquestion: "ask_user",
    agent: "Task",
  },
  mcpTool: "mcp_{server}_{tool}",
  loading: { limit: { most: 8 * 1024, unit: "bytes", within: "ZERO.md" } },
  rules: { root: "ZERO.md", project: { adapter: unlessHidden } },
  subagents: {
    dir: "{dir}/specialists",
    oneLine: true,
    fields: "extends model reasoningEffort tools",
    only: "name description extends model reasoningEffort tools",
    limit: { key: "tools" },
    needsDescription: true,
    write: ({ frontmatter, body }, { stem }) => ({
      frontmatter: { ...frontmatter, name: kebabCase(String(frontmatter.name), kebabCase(stem, "agent")) },
      body,
    }),
  },
  skills: { project: false, dir: ".local/share/zero/skills", oneLine: true },
  mcp: {
    file: "{dir}/config.json",
    keys: ["mcp", "servers"],
    dedicated: false,
    // One server that it cannot read switches all of them off.
    transports: "stdio http",
    nameMarks: "._-",
    off: "disabled",
    variables: "none",
    own: { zeroOauth: "anything" },
    names: { zeroOauth: "oauth" },
    local: "type command args env disabled",
    remote: "type url headers auth zeroOauth disabled",
    write: (server) => server.zeroOauth ? { ...server, auth: "oauth" } : server,
  },
  hooks: HOOKS,
});
