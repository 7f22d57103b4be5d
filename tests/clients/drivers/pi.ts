import { call } from "../calls.ts";

export default {
  name: "Pi",
  target: "pi",
  package: "@earendil-works/pi-coding-agent@1.12.0",
  program: ".bin/pi",
  env: { PI_OFFLINE: "1", PI_TELEMETRY: "0" },
  start({ place, model, prompt }) {
    const mock = {
      baseUrl: `${model}/v1`,
      api: "openai-completions",
      apiKey: "mock",
      models: [{ id: "mock" }],
    };
    place.write({ "~/.pi/agent/models.json": { providers: { mock } } });
    return { argv: ["pi", "--approve", "--provider", "mock", "--model", "mock", "-p", prompt] };
  },
  calls: {
    shell: (command) => call("bash", { command }),
    read: (path) => call("read", { path }),
    write: (path, content) => call("write", { path, content }),
    edit: (path, oldText, newText) => call("edit", { path, edits: [{ oldText, newText }] }),
    mcp: (server, tool) => call("codemode", { code: `return await tools.mcp__${server}__${tool}({});` }),
    search: (query) => call("codemode", { code: `return await api(${JSON.stringify({ query })});` }),
  },
  skips: [{
    in: ["subfolder"],
    except: ["rules"],
    because: "it reads `.pi/` only in the folder where it starts",
  }],
};
