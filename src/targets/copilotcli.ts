import { asStrings, omit } from "../base/data.ts";
import type { Support } from "../features/adapter.ts";
import { USUAL_TRANSPORTS } from "../features/mcp/dialect.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { nameTable, words } from "../features/name-lists.ts";
import { moveFirst } from "../features/reshape.ts";
import { copilotHooks, copilotRules, copilotSkills, copilotSubagents } from "./shared/copilot.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/copilotcli.ts";

const subagents: Support<"subagents"> = (at) =>
  copilotSubagents(at, {
    fields: words(`
      name target tools model models modelPolicy disable-model-invocation user-invocable mcp-servers
      metadata
    `),
    sorts: true,
    repeats: ["name"],
    write: ({ frontmatter, body }) => ({ frontmatter: { description: "", ...frontmatter }, body }),
  });

const COPILOT_KEY_ORDER = words(`
  type command args url env disabled networkTimeout timeout trust cwd transport alwaysAllow tools
  kiroAutoApprove kiroAutoBlock headers
`);

const mcp: Support<"mcp"> = (at) =>
  serverMap(at, {
    file: at.global ? ".copilot/mcp-config.json" : ".github/mcp.json",
    transports: USUAL_TRANSPORTS,
    types: { "local": "local", "streamable-http": "http" },
    takes: ["enabledTools"],
    variables: "${NAME}",
    write: ({ enabledTools, ...server }, { transport, report }) => {
      if (enabledTools && server.tools) {
        report("dropped", "enabledTools takes the place of `tools` in these servers");
      }
      const entry = moveFirst({ ...server, tools: enabledTools ?? server.tools }, COPILOT_KEY_ORDER);
      return { ...entry, type: server.type ?? transport };
    },
    // `["*"]` is the default here, but as `enabledTools` it would leave other tools one tool named `*`.
    read: ({ tools, ...entry }) => ({
      ...entry.type === "stdio" ? omit(entry, ["type"]) : entry,
      enabledTools: asStrings(tools).includes("*") ? undefined : tools as string[] | undefined,
    }),
  });

const hooks: Support<"hooks"> = (at) =>
  copilotHooks(at, {
    name: at.global ? "copilot-hooks.json" : "copilotcli-hooks.json",
    blocks: ["copilot", at.block],
    moreEvents: "permissionRequest notification beforeMCPExecution=preMcpToolCall",
    matcherOn: words("preToolUse postToolUse permissionRequest notification preCompact subagentStart"),
    tools: {
      builtin: nameTable(`
        Bash=bash PowerShell=powershell Read=view Write=create Edit=edit Grep=grep Glob=glob
        WebFetch=web_fetch WebSearch=web_search Agent=task Task=task AskUserQuestion=ask_user TodoWrite=update_todo
      `),
      standIns: nameTable("create=apply_patch edit=apply_patch grep=rg"),
      mcp: (server, tool) => `${server}-${tool}`,
    },
    matchAll: "omitted",
    types: ["command", "prompt", "http"],
    refuses: ({ type }, event) =>
      type === "prompt" && event !== "sessionStart"
        ? "it takes prompt hooks at sessionStart only"
        : undefined,
    fields: nameTable(
      "type matcher command args shell env prompt url headers allowedEnvVars timeout=timeoutSec",
    ),
    carries: (field, { type, args }) =>
      type === "prompt" ? field === "prompt" : field !== "prompt" && !(field === "shell" && args),
    readOrder: "args shell prompt matcher timeout url headers allowedEnvVars cwd env",
  });

export const copilotcli: Target = {
  id: "copilotcli",
  name: "GitHub Copilot CLI",
  alsoIgnored: {
    subagents: [".copilot/agents/"],
    mcp: [".copilot/mcp-config.json"],
    hooks: [".copilot/hooks/"],
  },
  features: {
    rules: copilotRules,
    subagents,
    skills: copilotSkills,
    mcp,
    hooks,
    permissions,
  },
};
