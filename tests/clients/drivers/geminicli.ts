import { call } from "../calls.ts";

export default {
  name: "Gemini CLI",
  target: "geminicli",
  package: "@google/gemini-cli@0.72.0",
  program: ".bin/gemini",
  env: { GEMINI_API_KEY: "mock", GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
  start({ place, model, prompt }) {
    place.write({
      "~/.gemini/settings.json": {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      },
    });
    return {
      argv: ["gemini", "--model", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt", prompt],
      env: { GOOGLE_GEMINI_BASE_URL: model },
    };
  },
  calls: {
    shell: (command) => call("run_shell_command", { command }),
    read: (file_path) => call("read_file", { file_path }),
    write: (file_path, content) => call("write_file", { file_path, content }),
    edit: (file_path, old_string, new_string) =>
      call("replace", { file_path, old_string, new_string, instruction: "A step" }),
    mcp: (server, tool) => call(`mcp_${server}_${tool}`, {}),
    fetch: (url) => call("web_fetch", { prompt: `Summarize ${url}` }),
    delegate: (agent_name, prompt) => call("invoke_agent", { agent_name, prompt }),
  },
  skips: [{ in: ["subfolder"], because: "it reads .gemini/ only in the folder where it starts" }],
};
