import { call } from "../calls.ts";

export default {
  name: "Letta Code",
  target: "lettacode",
  package: "@letta-ai/letta-code@0.34.98",
  program: ".bin/letta",
  env: { DISABLE_AUTOUPDATER: "1", LETTA_CODE_TELEM: "0" },
  start: ({ model, prompt }) => ({
    before: ["letta", "--backend", "local", "connect", "lmstudio", "--base-url", `${model}/v1`],
    argv: ["letta", "--backend", "local", "--model", "lmstudio/mock", "--toolset", "default", "-p", prompt],
  }),
  calls: {
    shell: (command) => call("Bash", { command, description: "A step" }),
    read: (file_path) => call("Read", { file_path }),
    write: (file_path, content) => call("Write", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("Edit", { file_path, old_string, new_string }),
  },
  skips: [{ checks: ["commands"], because: "it expands a command only in its interactive mode" }],
};
