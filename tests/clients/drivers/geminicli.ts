import { call } from "../calls.ts";

/** A person accepts each of a project's agents once. The tool keeps the hash of its file. */
const ACCEPT_AGENTS = `
  const folder = ".gemini/agents/";
  const texts = fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => fs.readFileSync(folder + name, "utf8")) : [];
  const hashes = texts.map((text) => [/^name: (.*)/m.exec(text)[1], require("node:crypto").hash("sha256", text)]);
  const file = os.homedir() + "/.gemini/acknowledgments/agents.json";
  fs.writeFileSync(file, JSON.stringify({ [process.cwd()]: Object.fromEntries(hashes) }));`;

export default {
  name: "Gemini CLI",
  target: "geminicli",
  package: "@google/gemini-cli@0.72.0",
  program: ".bin/gemini",
  env: { GEMINI_API_KEY: "mock", GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
  start({ place, model, prompt }) {
    place.write({
      "~/.gemini/acknowledgments/agents.json": {},
      "~/.gemini/settings.json": {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      },
    });
    return {
      before: ["node", "--eval", ACCEPT_AGENTS],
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
