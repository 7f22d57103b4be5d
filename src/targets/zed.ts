import { defineTarget, isData, rename, SHARED_SKILLS } from "./kit.ts";
import { permissions } from "./zed/permissions.ts";

const SETTINGS = "{dir}/settings.json";

export default defineTarget({
  id: "zed",
  name: "Zed",
  dir: {
    project: ".zed",
    global: ".config/zed",
    windows: "AppData/Roaming/Zed",
    globalEnv: "linux:XDG_CONFIG_HOME/zed",
  },
  loading: {
    fallsBackOn:
      ".cursorrules .windsurfrules .clinerules .github/copilot-instructions.md AGENT.md AGENTS.md CLAUDE.md GEMINI.md",
  },
  rules: { root: ".rules", global: { root: "AGENTS.md" } },
  skills: { dir: SHARED_SKILLS, fields: "disable-model-invocation *", enforces: "standard" },
  mcp: {
    file: SETTINGS,
    project: { dedicated: false },
    keys: ["context_servers"],
    transports: "stdio http",
    // An entry with no transport configures a server that an extension provides.
    takesBare: true,
    off: "enabled",
    variables: "inherited",
    local: "* command args env timeout disabled",
    remote: "* url headers timeout disabled",
    drops: "type alwaysAllow trust cwd networkTimeout tools",
    // Older settings hold the command as an object.
    read: (entry) =>
      isData(entry.command) ? { ...entry, ...rename(entry.command, { path: "command" }) } : entry,
  },
  permissions: { ...permissions, file: SETTINGS },
  ignore: { file: SETTINGS, keys: ["private_files"], syntax: "names", global: { empty: {} } },
});
