import { call } from "../calls.ts";

export default {
  name: "Kimi Code",
  target: "kimi-code",
  package: "@moonshot-ai/kimi-code@2.12.0",
  program: ".bin/kimi",
  env: {
    KIMI_DISABLE_TELEMETRY: "1",
    KIMI_CODE_NO_AUTO_UPDATE: "1",
    KIMI_CODE_TRUST_WORKSPACE: "1",
    KIMI_MODEL_NAME: "mock",
    KIMI_MODEL_API_KEY: "mock",
    KIMI_MODEL_PROVIDER_TYPE: "openai",
  },
  start: ({ model, prompt }) => ({
    argv: ["kimi", "-p", prompt],
    env: { KIMI_MODEL_BASE_URL: `${model}/v1` },
  }),
  calls: {
    shell: (command) => call("Bash", { command }),
    read: (path) => call("Read", { path }),
    write: (path, content) => call("Write", { path, content }),
    edit: (path, old_string, new_string) => call("Edit", { path, old_string, new_string }),
    mcp: (server, tool) => call(`mcp__${server}__${tool}`, {}),
    delegate: (subagent_type, prompt) => call("Agent", { subagent_type, prompt, description: "A step" }),
  },
  skips: [{ checks: ["commands"], because: "`kimi -p` expands no command" }, {
    checks: ["An ask beats a wider allow"],
    because: "`kimi -p` approves every ask",
  }],
};
