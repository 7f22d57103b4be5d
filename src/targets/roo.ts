import { defineTarget, NAME_LAST } from "./kit.ts";
import { customModes } from "./roo/modes.ts";
import { withModeFolders } from "./roo/rules.ts";
import { permissions } from "./roo/permissions.ts";

export default defineTarget({
  id: "roo",
  name: "Roo Code",
  status: "deprecated",
  dir: ".roo",
  loading: { modeKey: "mode" },
  rules: {
    root: "AGENTS.md",
    // An AGENTS.md is read in the workspace only.
    global: { root: "{dir}/rules/AGENTS.md" },
    personal: ["AGENTS.local.md"],
    folder: "{dir}/rules",
    adapter: withModeFolders,
  },
  commands: {
    dir: "{dir}/commands",
    nests: true,
    block: "roo",
    fields: "argument-hint mode",
    exclusive: true,
  },
  subagents: {
    block: "roo",
    limit: {
      key: "groups",
      tools: { read: "read", grep: "read", glob: "read", write: "edit", edit: "edit", bash: "command" },
    },
    global: false,
    dir: "",
    adapter: (at, declared) =>
      customModes(at, declared, {
        file: ".roomodes",
        groups: "read edit command mcp",
        more: "allowedMcpServers",
      }),
  },
  skills: { dir: "{dir}/skills", block: "roo", fields: NAME_LAST, folderFollowsName: true },
  mcp: {
    fills: "workspaceFolder",
    file: "{dir}/mcp.json",
    global: false,
    types: { http: "streamable-http" },
    off: "disabled",
    takes: "disabledTools",
    variables: "${env:NAME}",
    // It refuses the file for a longer timeout, or for a `url` with no `type`.
    mostSeconds: 3600,
    statesType: "if remote",
  },
  permissions: { ...permissions, file: ".vscode/settings.json", global: false },
  ignore: { file: ".rooignore", global: false },
});
