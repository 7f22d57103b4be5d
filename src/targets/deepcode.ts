import { defineTarget, FILTERS, kebabCase, SHARED_SKILLS } from "./kit.ts";
import { readServer, writeServer } from "./deepcode/mcp.ts";
import { PERMISSIONS } from "./deepcode/permissions.ts";

const CONFIG = "deepcode_config.json";
const IN_CONFIG = { file: CONFIG, global: { file: `{dir}/${CONFIG}` } };

export default defineTarget({
  id: "deepcode",
  name: "DeepCode",
  dir: { project: ".agents", global: ".deepcode" },
  tools: {
    bash: "bash",
    read: "read",
    write: "write",
    edit: "edit",
    grep: "grep",
    glob: "glob",
    webfetch: "web_fetch",
    agent: "spawn_agent",
  },
  rules: { root: "AGENTS.md", nested: { file: "AGENTS.md" } },
  subagents: {
    dir: "{dir}/presets",
    global: { dir: "{dir}/agent-presets" },
    stem: (_agent, name) => kebabCase(name.slice(0, 64), "agent"),
    fields: "tools disallowed-tools prompt-mode allow-spawn model order",
    limit: { key: "tools" },
  },
  skills: { dir: SHARED_SKILLS },
  mcp: {
    ...IN_CONFIG,
    dedicated: false,
    collection: { keeps: ["approvalMode", "tools", "credentialEnv", "requiredEnvVars"] },
    transports: "stdio http sse",
    types: { http: "streamableHttp" },
    nameMarks: "._-",
    off: "enabled",
    takes: FILTERS,
    variables: "none",
    // It refuses a key that it does not know.
    local: "type command args cwd env enabledTools disabledTools disabled",
    remote: "type url headers enabledTools disabledTools disabled",
    write: writeServer,
    read: readServer,
  },
  permissions: { ...PERMISSIONS, ...IN_CONFIG },
});
