import { call } from "../calls.ts";

export default {
  name: "Cline",
  target: "cline",
  package: "cline@3.0.76",
  program: "@cline/cli-linux-x64/bin/cline",
  env: { CLINE_NO_AUTO_UPDATE: "1", CLINE_TELEMETRY_DISABLED: "1", CLINE_SESSION_BACKEND_MODE: "local" },
  endsOnRefusal: true,
  start: ({ model, prompt }) => ({
    // This only stores the endpoint.
    before: ["cline", "auth", "-p", "openai-compatible", "-k", "mock", "-m", "mock", "-b", `${model}/v1`],
    argv: ["cline", "--act", "--auto-approve", "true", prompt],
  }),
  calls: {
    shell: (command) => call("run_commands", { commands: [command] }),
    read: (path) => call("read_files", { files: [{ path }] }),
    write: (path, new_text) => call("editor", { path, new_text }),
    edit: (path, old_text, new_text) => call("editor", { path, old_text, new_text }),
    mcp: (server, tool) => call(`${server}__${tool}`, {}),
    delegate: (agent, prompt) => call(`subagent_${agent}`, { prompt }),
  },
  skips: [{
    checks: ["rules"],
    in: ["subfolder"],
    because: "it reads rules only in the folder where it starts",
  }, {
    checks: ["path-forms"],
    in: ["subfolder", "global"],
    because: "each refusal costs a start, and `top` tries the same guard",
  }, {
    checks: ["A `beforeSubmitPrompt` hook fires"],
    because: "a run of one prompt does not send the event",
  }],
};
