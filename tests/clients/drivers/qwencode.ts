import { call } from "../calls.ts";

export default {
  name: "Qwen Code",
  target: "qwencode",
  package: "@qwen-code/qwen-code@0.24.4",
  program: ".bin/qwen",
  start({ place, model, prompt }) {
    place.write({
      "~/.qwen/settings.json": {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "openai" } },
      },
    });
    return {
      before: ["qwen", "mcp", "approve", "--all"],
      argv: ["qwen", "-p", prompt, "--approval-mode", "yolo"],
      env: { OPENAI_BASE_URL: `${model}/v1`, OPENAI_API_KEY: "mock", OPENAI_MODEL: "mock" },
    };
  },
  calls: {
    shell: (command) => call("run_shell_command", { command }),
    read: (file_path) => call("read_file", { file_path }),
    write: (file_path, content) => call("write_file", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("edit", { file_path, old_string, new_string }),
    mcp: (server, tool) => call("tool_call", { name: `mcp__${server}__${tool}`, arguments: {} }),
    fetch: (url) => call("web_fetch", { url, prompt: "Summarize" }),
    delegate: (subagent_type, prompt) =>
      call("agent", { subagent_type, prompt, description: "A step", run_in_background: false }),
  },
  skips: [
    {
      in: ["subfolder"],
      except: ["rules"],
      because: "but for rules, it reads `.qwen/` only in the folder where it starts",
    },
    { checks: ["A read deny holds for a relative path"], because: "it reads only by absolute paths" },
    {
      checks: ["An ask beats a wider allow"],
      because: "the mode that runs without a person approves every ask",
    },
  ],
};
