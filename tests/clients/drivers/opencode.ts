import { call } from "../calls.ts";

export const mockProvider = (model) => ({
  npm: "@ai-sdk/openai-compatible",
  options: { baseURL: `${model}/v1`, apiKey: "mock" },
  models: { mock: { tool_call: true } },
});

export default {
  name: "OpenCode",
  target: "opencode",
  package: "opencode-linux-x64@1.19.5",
  program: "opencode-linux-x64/bin/opencode",
  env: {
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    // Before it loads a plugin, OpenCode would wait a minute for a package that ours does not need.
    npm_config_offline: "true",
  },
  endsOnRefusal: true,
  start: ({ model, prompt, command }) => ({
    argv: ["opencode", "run", "--model", "mock/mock", ...command ? ["--command", ...command] : [prompt]],
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider: { mock: mockProvider(model) } }) },
  }),
  calls: {
    shell: (command) => call("bash", { command, description: "A step" }),
    read: (filePath) => call("read", { filePath }),
    write: (filePath, content) => call("write", { filePath, content }),
    edit: (filePath, oldString, newString) => call("edit", { filePath, oldString, newString }),
    mcp: (server, tool) => call(`${server}_${tool}`, {}),
    delegate: (subagent_type, prompt) => call("task", { subagent_type, prompt, description: "A step" }),
  },
};
