import { dataCodec, defineTarget, type Markdown, omit, SHARED_SKILLS, stringifyData } from "./kit.ts";
import { codexNames, readCodexServer, TIMEOUTS, writeCodexServer } from "./codexcli/mcp.ts";
import { readSidecar, writeSidecar } from "./codexcli/skills.ts";
import { permissions } from "./codexcli/permissions.ts";

const INSTRUCTIONS = "developer_instructions";

/** A prompt of several lines is a literal string, which reads well in a diff, unless TOML forbids its text there. */
function agentToml({ frontmatter, body }: Markdown): string {
  const isLiteral = body.includes("\n") && !/'{3}|[^\P{Cc}\t\n]/u.test(body);
  const prompt = isLiteral ? "" : body || frontmatter[INSTRUCTIONS];
  const text = stringifyData({ ...omit(frontmatter, [INSTRUCTIONS]), [INSTRUCTIONS]: prompt }, "toml");
  return isLiteral
    ? text.replace(/(?<=^|\n)developer_instructions = ""/, () => `${INSTRUCTIONS} = '''\n${body}\n'''`)
    : text;
}

export default defineTarget({
  id: "codexcli",
  name: "Codex CLI",
  dir: { project: ".codex", global: ".codex", globalEnv: "CODEX_HOME" },
  loading: { limit: { most: 32 * 1024, unit: "bytes", within: "AGENTS.md" } },
  alsoIgnored: { ignore: [".codexignore"] },
  rules: { root: "AGENTS.md" },
  commands: {
    leavesAsText: "snippets",
    positions: "from 1",
    project: false,
    dir: "{dir}/prompts",
    fields: "argument-hint",
  },
  subagents: {
    limit: { readOnly: { sandbox_mode: "read-only" } },
    dir: "{dir}/agents",
    suffix: ".toml",
    codec: { ...dataCodec("toml", INSTRUCTIONS), render: agentToml },
    fields: "model model_reasoning_effort sandbox_mode",
    pinsShared: true,
    exclusive: true,
    needsDescription: true,
  },
  skills: {
    dir: SHARED_SKILLS,
    fields: "disable-model-invocation metadata",
    encode: writeSidecar,
    decode: readSidecar,
  },
  mcp: {
    file: "{dir}/config.toml",
    keys: ["mcp_servers"],
    dedicated: false,
    collection: { keeps: ["tools"] },
    namesFor: codexNames,
    off: "enabled",
    own: {
      codexcliTools: "anything",
      envVars: "variables",
      experimentalEnvironment: "text",
      experimental_environment: "text",
    },
    names: {
      ...TIMEOUTS,
      headers: "http_headers",
      enabledTools: "enabled_tools",
      disabledTools: "disabled_tools",
      envVars: "env_vars",
      experimentalEnvironment: "experimental_environment",
    },
    variables: "none",
    dropsEmpty: true,
    write: writeCodexServer,
    read: readCodexServer,
  },
  hooks: {
    file: "{dir}/hooks.json",
    lockable: true,
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse permissionRequest
      subagentStart subagentStop preCompact postCompact stop stopCancelled=Interrupt
      preModelInvocation=PreModelRequest postModelInvocation=PostModelRequest`,
    takesClaudeNames: "always",
    before: "async additionalContextLimit commandWindows statusMessage",
    types: "command mcp_tool",
    after: "server tool input name description",
    startsIn: "any folder",
    failClosed: "exit 2",
  },
  permissions: { ...permissions, file: "{dir}/config.toml" },
});
