import { call } from "../calls.ts";

export default {
  name: "Reasonix",
  target: "reasonix",
  package: "reasonix@1.38.11",
  program: "@reasonix/cli-linux-x64/bin/reasonix",
  env: { MOCK_KEY: "mock", REASONIX_TELEMETRY: "0" },
  start({ place, model, prompt }) {
    place.write({
      "~/.reasonix/.env": "MOCK_KEY=mock\n",
      "~/.reasonix/config.toml": `
        default_model = "mock"
        providers = [{ name = "mock", kind = "openai", base_url = "${model}/v1", model = "mock", api_key_env = "MOCK_KEY" }]
      `,
    });
    // Its subagents are started by name, and the model is given no list of them.
    return {
      listings: [["reasonix", "subagent", "list"]],
      argv: ["reasonix", "-p", "--permission-mode", "workspace-write", prompt],
    };
  },
  calls: {
    shell: (command) => call("bash", { command }),
    read: (path) => call("read_file", { path }),
    write: (path, content) => call("write_file", { path, content }),
    edit: (path, old_string, new_string) => call("edit_file", { path, old_string, new_string }),
    search: (query) => call("use_capability", { action: "search", query, limit: 8 }),
    mcp: (server, tool) => call(`mcp__${server}__${tool}`, {}),
  },
  skips: [{
    checks: ["agents"],
    in: ["subfolder"],
    because: "`reasonix subagent list` looks only in the folder where it starts",
  }, { checks: ["commands"], because: "`reasonix -p` expands no command" }],
};
