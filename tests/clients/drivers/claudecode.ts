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
  inspections: { "Frontmatter passes `plugin validate`": acceptsFrontmatter },
  skips: [
    {
      in: ["subfolder"],
      checks: [
        "hooks",
        "command-denies",
        "path-denies",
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
