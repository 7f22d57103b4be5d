import { call, PATCH_CALLS } from "../calls.ts";

const shell = (cmd) => call("exec_command", { cmd });

export default {
  name: "Codex",
  target: "codexcli",
  package: "@openai/codex@0.177.4",
  program: ".bin/codex",
  start({ place, model, prompt }) {
    place.write({
      "~/.codex/config.toml": `
        model = "gpt-5.5"
        model_provider = "mock"
        check_for_update_on_startup = false
        analytics.enabled = false
        model_providers.mock = { name = "mock", base_url = "${model}/v1", wire_api = "responses" }
        projects.${JSON.stringify(place.dir)}.trust_level = "trusted"
      `,
    });
    // Codex runs a project's hooks only once someone has reviewed them, and these are the checks' own.
    return { argv: ["codex", "exec", "--strict-config", "--dangerously-bypass-hook-trust", prompt] };
  },
  calls: {
    shell,
    read: (path) => shell(`cat '${path}'`),
    ...PATCH_CALLS,
    mcp: (server, tool) => ({ ...call(tool, {}), namespace: `mcp__${server}` }),
    delegate: (agent_type, message) => ({
      ...call("spawn_agent", { agent_type, message }),
      namespace: "multi_agent_v1",
      startsSubagent: true,
    }),
    search: (query) => call("tool_search", { query }),
  },
  skips: [{
    checks: ["path-denies", "path-forms"],
    in: ["subfolder"],
    because:
      "it takes the subfolder for the root of each path, as `generate` warns, and then cannot start its sandbox",
  }, { checks: ["commands"], because: "`codex exec` expands no command" }],
};
