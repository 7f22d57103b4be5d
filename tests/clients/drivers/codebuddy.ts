import { call } from "../calls.ts";
import claude from "./claudecode.ts";

export default {
  name: "CodeBuddy",
  target: "codebuddy",
  package: "@tencent-ai/codebuddy-code@2.192.0",
  program: ".bin/codebuddy",
  env: { DISABLE_AUTOUPDATER: "1", DISABLE_TELEMETRY: "1" },
  start({ place, model, prompt }) {
    const mock = {
      id: "mock",
      name: "mock",
      vendor: "OpenAI",
      apiKey: "mock",
      url: `${model}/v1/chat/completions`,
      supportsToolCall: true,
    };
    place.write({
      "~/.codebuddy/models.json": { models: [mock] },
      "~/.codebuddy/settings.json": {
        trustedDirectories: [place.dir],
        permissions: {
          allow: ["Bash(mkdir guarded)", "DeferExecuteTool", "mcp__watched"],
          additionalDirectories: [place.path("~/.keys")],
        },
      },
    });
    const approval = ["--settings", JSON.stringify({ enableAllProjectMcpServers: true })];
    return {
      argv: ["codebuddy", "--model", "mock", "--permission-mode", "acceptEdits", ...approval, "-p", prompt],
    };
  },
  calls: {
    ...claude.calls,
    search: (query) => call("ToolSearch", { queries: [query] }),
    mcp: (server, tool) => call("DeferExecuteTool", { toolName: `mcp__${server}__${tool}`, params: {} }),
  },
  skips: [{
    checks: ["An ask beats a wider allow"],
    because: "the wider allow is withheld for any ask, the twin's too",
  }, {
    in: ["subfolder"],
    because: "it reads `.codebuddy/` only in the folder where it starts",
  }],
};
