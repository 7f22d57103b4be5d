import { call } from "../calls.ts";

export default {
  name: "Continue",
  target: "continue",
  package: "@continuedev/cli@1.5.47",
  program: ".bin/cn",
  env: {
    CONTINUE_METRICS_ENABLED: "0",
    CONTINUE_CLI_ENABLE_TELEMETRY: "0",
    CONTINUE_ALLOW_ANONYMOUS_TELEMETRY: "0",
  },
  endsOnRefusal: true,
  start({ place, model, prompt }) {
    const mock = {
      name: "mock",
      provider: "openai",
      model: "mock",
      apiKey: "mock",
      apiBase: `${model}/v1`,
      capabilities: ["tool_use"],
      roles: ["chat"],
    };
    place.write({ "~/.continue/permissions.yaml": { allow: ["Write", "Edit", "MultiEdit"] } });
    place.write({
      "~/.continue/config.yaml": { name: "mock", version: "1.0.0", schema: "v1", models: [mock] },
    });
    return { argv: ["cn", "-p", prompt] };
  },
  calls: {
    shell: (command) => call("Bash", { command }),
    read: (filepath) => call("Read", { filepath }),
    write: (filepath, content) => call("Write", { filepath, content }),
    edit: (file_path, old_string, new_string) => call("Edit", { file_path, old_string, new_string }),
  },
  skips: [{ in: ["subfolder"], because: "it reads rules and skills only in the folder where it starts" }, {
    checks: [
      "A rule with globs arrives once",
      "commands",
      "servers",
      "server-limits",
      "A rule for `*.{ts,tsx}` loads",
      "A rule for `./api/**` loads",
      "A rule for `*.py` loads in a subfolder",
    ],
    because: "only the editor extension reads them, and this is the CLI",
  }],
};
