import { call } from "../calls.ts";

const shell = (command) => call("bash", { command, description: "A step" });

export default {
  name: "Copilot CLI",
  target: "copilotcli",
  package: "@github/copilot@1.0.102",
  program: ".bin/copilot",
  env: { COPILOT_OFFLINE: "true", COPILOT_MODEL: "mock" },
  start({ place, model, prompt }) {
    place.write({ "~/.copilot/config.json": { trustedFolders: [place.dir] } });
    return {
      argv: ["copilot", "-p", prompt, "--allow-all-tools", "--allow-all-paths", "--no-auto-update"],
      env: { COPILOT_PROVIDER_BASE_URL: `${model}/v1` },
    };
  },
  calls: {
    shell,
    read: (path) => call("view", { path }),
    write: (path, file_text) => call("create", { path, file_text }),
    edit: (path, old_str, new_str) => call("edit", { path, old_str, new_str }),
    mcp: (server, tool) => call(`${server}-${tool}`, {}),
    request: (url) => shell(`curl --silent ${url}`),
    delegate: (agent_type, prompt) =>
      call("task", { agent_type, prompt, name: "step", description: "A step" }),
  },
  skips: [{
    checks: ["A host deny stops a request"],
    in: ["top", "subfolder"],
    because: "`copilot -p` does not apply the denied hosts of a project",
  }],
};
