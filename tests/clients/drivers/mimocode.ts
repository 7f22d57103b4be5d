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
  calls: opencode.calls,
};
