import { call } from "../calls.ts";
import opencode, { mockProvider } from "./opencode.ts";

export default {
  name: "OpenCode 2",
  target: "opencode",
  package: "@opencode/cli-linux-x64@2.2.5",
  program: "@opencode/cli-linux-x64/bin/opencode",
  env: opencode.env,
  endsOnRefusal: true,
  start: ({ model, prompt }) => ({
    argv: ["opencode", "run", "--standalone", "--model", "mock/mock", prompt],
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider: { mock: mockProvider(model) } }) },
  }),
  calls: {
    shell: (command) => call("shell", { command }),
    read: (path) => call("read", { path }),
    write: (path, content) => call("write", { path, content }),
    edit: (path, oldString, newString) => call("edit", { path, oldString, newString }),
    mcp: (server, tool) => call("execute", { code: `return await tools["${server}"]["${tool}"]({})` }),
    fetch: (url) => call("webfetch", { url }),
    delegate: (agent, prompt) => call("subagent", { agent, prompt, description: "A step" }),
  },
};
