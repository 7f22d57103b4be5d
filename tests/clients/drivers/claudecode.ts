import { project } from "../../support/project.ts";
import { call } from "../calls.ts";

async function acceptsFrontmatter(sound, launch) {
  const source = '---\nname: plan\ndescription: "[beta] Plans:\\nall of it"\n---\nPlan the work.\n';
  const paths = ["commands/plan.md", "subagents/plan.md", "skills/plan/SKILL.md"];
  const place = project(Object.fromEntries(paths.map((path) => [`.rulesync/${path}`, source])));
  place.ok("generate", "--targets", "claudecode", "--features", "*");
  if (!sound) place.write({ ".claude/agents/plan.md": source.replaceAll('"', "").replace("\\n", "\n  ") });
  const { status, output } = await launch(place, ["claude", "plugin", "validate", "--strict", ".claude"]);
  if (!/Validation (passed|failed)/.test(output)) throw new Error(`Claude Code gave no verdict:\n${output}`);
  return status === 0;
}

/** The twin's bundle has lost its script. */
async function runsBundledHook(sound, launch) {
  const user = project();
  const author = project({
    "rulesync.jsonc": {
      targets: ["claudecode-plugin"],
      features: ["*"],
      outputRoots: { "claudecode-plugin": "plugins/shelf" },
      plugin: { name: "shelf", version: "1.0.0" },
    },
    ".rulesync/hooks.jsonc": { version: 1, hooks: { sessionStart: [{ command: "sh ./scripts/greet.sh" }] } },
    "scripts/greet.sh": `touch '${user.path("greeted.log")}'\n`,
    ".claude-plugin/marketplace.json": {
      name: "library",
      owner: { name: "Library" },
      plugins: [{ name: "shelf", source: "./plugins/shelf" }],
    },
  });
  author.ok("generate");
  author.remove("scripts");
  if (!sound) author.remove("plugins/shelf/scripts");
  for (const args of [["marketplace", "add", author.dir], ["install", "shelf@library"]]) {
    const { status, output } = await launch(user, ["claude", "plugin", ...args]);
    if (status !== 0) throw new Error(`Claude Code did not install the plugin:\n${output}`);
  }
  await launch(user, ["claude", "--init-only"]);
  return user.exists("greeted.log");
}

export default {
  name: "Claude Code",
  target: "claudecode",
  package: "@anthropic-ai/claude-code-linux-x64@2.1.358",
  program: "@anthropic-ai/claude-code-linux-x64/claude",
  env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" },
  start({ place, model, prompt }) {
    place.write({
      "~/.claude.json": { projects: { [place.dir]: { hasTrustDialogAccepted: true } } },
      "~/.claude/settings.json": { enableAllProjectMcpServers: true },
    });
    return {
      argv: ["claude", "-p", prompt, "--permission-mode", "acceptEdits"],
      env: { ANTHROPIC_BASE_URL: model, ANTHROPIC_API_KEY: "mock" },
    };
  },
  calls: {
    shell: (command) => call("Bash", { command }),
    read: (file_path) => call("Read", { file_path }),
    write: (file_path, content) => call("Write", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("Edit", { file_path, old_string, new_string }),
    mcp: (server, tool) => call(`mcp__${server}__${tool}`, {}),
    delegate: (subagent_type, prompt) =>
      call("Agent", { subagent_type, prompt, description: "A step", run_in_background: false }),
  },
  inspections: {
    "Frontmatter passes `plugin validate`": acceptsFrontmatter,
    "An installed plugin runs its bundled hook": runsBundledHook,
  },
  skips: [
    {
      in: ["subfolder"],
      checks: [
        "hooks",
        "command-denies",
        "path-denies",
        "path-forms",
        "ignores",
        "An MCP tool's deny stops its call",
        "A server's deny under `mcp` stops its call",
      ],
      because: "it reads `.claude/settings.json` only in the folder where it starts",
    },
    {
      checks: ["`.claude/CLAUDE.md` loads only as declared"],
      because: "that is the other place of its own root file",
    },
  ],
};
