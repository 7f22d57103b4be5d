import { call } from "../calls.ts";
import opencode, { mockProvider } from "./opencode.ts";

export default {
  name: "MiMo Code",
  target: "mimocode",
  package: "@mimo-ai/mimocode-linux-x64@0.1.15",
  program: "@mimo-ai/mimocode-linux-x64/bin/mimo",
  env: {
    MIMOCODE_DISABLE_AUTOUPDATE: "1",
    MIMOCODE_DISABLE_MODELS_FETCH: "1",
    MIMOCODE_DISABLE_LSP_DOWNLOAD: "1",
    npm_config_offline: "true",
  },
  endsOnRefusal: true,
  start: ({ model, prompt, command }) => ({
    argv: ["mimo", "run", "--model", "mock/mock", ...command ? ["--command", ...command] : [prompt]],
    env: { MIMOCODE_CONFIG_CONTENT: JSON.stringify({ provider: { mock: mockProvider(model) } }) },
  }),
  calls: {
    ...opencode.calls,
    read: (file_path) => call("read", { file_path }),
    write: (file_path, content) => call("write", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("edit", { file_path, old_string, new_string }),
    delegate: (subagent_type, prompt) =>
      call("actor", { operation: { action: "run", subagent_type, prompt, description: "A step" } }),
  },
  skips: [{ checks: ["A command takes its arguments"], because: "its `run` adds a line break to them" }],
};
