import { defineTarget } from "./kit.ts";

export default defineTarget({
  id: "musecode",
  name: "Meta Muse Code",
  dir: { project: ".agents", global: ".config/muse", globalEnv: "XDG_CONFIG_HOME/muse" },
  runData: [".muse/worktrees/"],
  rules: { root: "AGENTS.md", global: false },
  subagents: {
    dir: "{dir}/agents",
    fields: "model effort tools disallowedTools",
    oneLine: true,
    sorts: true,
    pinsShared: true,
    needsDescription: true,
  },
  skills: { dir: "{dir}/skills", fields: "license metadata" },
  mcp: {
    project: false,
    file: "{dir}/settings.json",
    // Muse Code does not start without this key.
    defaults: { schema_version: 1 },
    keys: ["mcp_servers"],
    transports: "stdio http",
    types: { http: "streamable_http" },
    off: "enabled",
    own: { musecodeMode: ["required", "optional"] },
    names: { musecodeMode: "mode" },
    local: "transport command args env disabled musecodeMode",
    remote: "transport url headers disabled musecodeMode",
    needsArgs: true,
    dropsEmpty: true,
    notImported: "transport",
  },
});
