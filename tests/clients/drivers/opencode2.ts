import { call } from "../calls.ts";
import opencode, { mockProvider } from "./opencode.ts";

const RUN = ["opencode", "run", "--model", "mock/mock"];

/** `run` takes no slash command, so the first start gives it to the server, in a session of its own. */
function afterCommand([name, ...words], directory) {
  const session = { id: "ses_command", model: { providerID: "mock", id: "mock" }, location: { directory } };
  const script = `
    opencode api post /api/session -d "$1" && opencode api post /api/session/ses_command/command -d "$2"
    ${RUN.join(" ")} --session ses_command "Go on"`;
  return ["sh", "-c", script, "sh", JSON.stringify(session), JSON.stringify({ name, text: words.join(" ") })];
}

export default {
  name: "OpenCode 2",
  target: "opencode",
  package: "@opencode/cli-linux-x64@2.2.5",
  program: "@opencode/cli-linux-x64/bin/opencode",
  env: opencode.env,
  endsOnRefusal: true,
  start: ({ model, prompt, command, cwd }) => ({
    argv: command ? afterCommand(command, cwd) : [...RUN, "--standalone", prompt],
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
