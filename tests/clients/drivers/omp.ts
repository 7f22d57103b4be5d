import { call } from "../calls.ts";

export default {
  name: "oh-my-pi",
  target: "omp",
  package: "@oh-my-pi/pi-coding-agent@19.9.4",
  program: ".bin/omp",
  env: { PI_OFFLINE: "1", PI_EDIT_VARIANT: "replace" },
  start({ place, model, prompt }) {
    const mock = {
      baseUrl: `${model}/v1`,
      api: "openai-completions",
      apiKey: "mock",
      models: [{ id: "mock" }],
    };
    place.write({ "~/.omp/agent/models.yml": JSON.stringify({ providers: { mock } }) });
    return { argv: ["omp", "--model", "mock/mock", "-p", prompt] };
  },
  calls: {
    shell: (command) => call("bash", { command }),
    read: (path) => call("read", { path }),
    write: (path, content) => call("write", { path, content }),
    edit: (path, old_string, new_string) => call("edit", { path, old_string, new_string }),
    // It leaves the server's name out where the tool's starts with it.
    mcp: (server, tool) => call(`mcp__${tool.startsWith(`${server}_`) ? "" : `${server}_`}${tool}`, {}),
  },
  skips: [{
    checks: [
      "A rule for `*.{ts,tsx}` loads",
      "A rule for `./api/**` loads",
      "A rule for `*.py` loads in a subfolder",
    ],
    because: "it lists such a rule with its globs, and leaves it to the model to read it",
  }, {
    checks: ["A deny holds in a chain of commands"],
    because: "no pattern allows a chain, so beside an ask it refuses the twin's too",
  }],
};
