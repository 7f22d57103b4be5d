import { asStrings, defineTarget, unique } from "./kit.ts";
import { HOOKS } from "./kiro/hooks.ts";
import { RULE_DIALECT } from "./kiro/rules.ts";
import { jsonAgents } from "./kiro/subagents.ts";
import { capabilities } from "./kiro/capabilities.ts";
import { permissions } from "./kiro/permissions.ts";

function joinLists(...lists: unknown[]): string[] | undefined {
  return lists.some(Boolean) ? unique(lists.flatMap(asStrings)) : undefined;
}

export default defineTarget({
  id: "kiro-cli",
  name: "Kiro CLI",
  block: "kiro",
  dir: { project: ".kiro", global: ".kiro", globalEnv: "KIRO_HOME" },
  tools: { bash: "execute_bash", read: "fs_read", write: "fs_write", edit: "str_replace" },
  rules: {
    root: "AGENTS.md",
    // Kiro does not read an AGENTS.md in the home folder.
    global: { root: "{dir}/steering/product.md" },
    folder: "{dir}/steering",
    dialect: RULE_DIALECT,
    nested: { file: "AGENTS.md", suffix: "-kiro", exclusive: true },
    list: { scopesNested: true },
    describes: "plain",
  },
  commands: { dir: "{dir}/prompts", bodyOnly: true },
  subagents: {
    nests: true,
    limit: {
      key: "tools",
      tools: { grep: "grep", glob: "glob", edit: "fs_write", webfetch: "web_fetch", websearch: "web_search" },
      aliases: { read: "Read", write: "Write Edit", shell: "Bash" },
      mcpTool: "@{server}/{tool}",
      mcpServer: "@{server}",
    },
    dir: "{dir}/agents",
    suffix: ".json",
    data: { format: "json", body: "prompt" },
    pinsShared: true,
    exclusive: true,
    adapter: jsonAgents,
  },
  skills: { dir: "{dir}/skills", fields: "license compatibility metadata *", folderFollowsName: true },
  mcp: {
    file: "{dir}/settings/mcp.json",
    // The IDE and the CLI share the file, and so one block.
    blocks: ["kiro"],
    aliases: ["kiro-cli", "kiro-ide"],
    off: "disabled",
    takes: "disabledTools",
    own: { kiroAutoApprove: "texts", kiroAutoBlock: "texts" },
    write: ({ autoApprove, kiroAutoApprove, disabledTools, kiroAutoBlock, ...server }) => ({
      ...server,
      autoApprove: joinLists(autoApprove, kiroAutoApprove),
      disabledTools: joinLists(disabledTools, kiroAutoBlock),
    }),
    read: ({ autoApprove, ...entry }) => ({
      ...entry,
      kiroAutoApprove: joinLists(entry.kiroAutoApprove, autoApprove),
    }),
  },
  hooks: HOOKS,
  permissions: { project: { ...permissions, file: "{dir}/agents/default.json" }, global: capabilities },
  ignore: { file: ".kiroignore", global: { file: "{dir}/settings/kiroignore" } },
});
