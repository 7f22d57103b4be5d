import { call } from "../calls.ts";

export default {
  name: "Factory Droid",
  target: "factorydroid",
  package: "droid@0.215.0",
  program: "@factory/cli-linux-x64/bin/droid",
  env: { FACTORY_DROID_AUTO_UPDATE_ENABLED: "false", FACTORY_OTEL_ENABLED: "false" },
  listsRules: true,
  endsOnRefusal: true,
  start({ place, model, prompt }) {
    const mock = {
      model: "mock",
      displayName: "mock",
      baseUrl: `${model}/v1`,
      apiKey: "mock",
      provider: "generic-chat-completion-api",
    };
    place.write({ "~/.factory/settings.json": { customModels: [mock] } });
    return { argv: ["droid", "exec", "-m", "custom:mock-0", "--auto", "high", prompt] };
  },
  calls: {
    shell: (command) =>
      call("Execute", { command, riskLevel: "low", riskLevelReason: "A step", summary: "A step" }),
    read: (file_path) => call("Read", { file_path }),
    write: (file_path, content) => call("Create", { file_path, content }),
    edit: (file_path, old_str, new_str) => call("Edit", { file_path, old_str, new_str }),
    mcp: (server, tool) => call(`${server}___${tool}`, {}),
    search: (query) => call("ToolSearch", { query }),
  },
  skips: [
    {
      checks: ["A rule for other files stays out", "A rule for `**/*` loads at the start"],
      because: "the model picks rules from a list",
    },
    { checks: ["A read deny holds for a relative path"], because: "it reads only by absolute paths" },
    { checks: ["A `beforeSubmitPrompt` hook fires"], because: "`droid exec` submits no prompt" },
  ],
};
