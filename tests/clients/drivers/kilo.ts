import opencode, { mockProvider } from "./opencode.ts";

export default {
  name: "Kilo",
  target: "kilo",
  package: "@kilocode/cli-linux-x64@7.7.9",
  program: "@kilocode/cli-linux-x64/bin/kilo",
  env: {
    KILO_NO_DAEMON: "1",
    KILO_DISABLE_AUTOUPDATE: "1",
    KILO_DISABLE_MODELS_FETCH: "1",
    KILO_DISABLE_DEFAULT_PLUGINS: "1",
    KILO_DISABLE_LSP_DOWNLOAD: "1",
    KILO_DISABLE_PRESENCE: "1",
    KILO_DISABLE_SESSION_INGEST: "1",
    KILO_DISABLE_CODEBASE_INDEXING: "1",
    KILO_TELEMETRY_LEVEL: "off",
    npm_config_offline: "true",
  },
  endsOnRefusal: true,
  start({ model, prompt, command }) {
    const config = { model: "mock/mock", small_model: "mock/mock", provider: { mock: mockProvider(model) } };
    return {
      argv: ["kilo", "run", ...command ? ["--command", ...command] : [prompt]],
      env: { KILO_CONFIG_CONTENT: JSON.stringify(config) },
    };
  },
  calls: opencode.calls,
  skips: [{
    checks: ["ignores"],
    in: ["subfolder"],
    because: "it does not apply the project's ignore file there",
  }],
};
