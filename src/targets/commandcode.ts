import { pick } from "../base/data.ts";
import type { Support } from "../features/adapter.ts";
import { commandFiles } from "../features/commands/files.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { groupedHooks } from "../features/hooks/hook-file.ts";
import { USUAL_TRANSPORTS } from "../features/mcp/dialect.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { endpointOf } from "../features/mcp/server.ts";
import { nameTable, words } from "../features/name-lists.ts";
import { BODY_ONLY } from "../features/prompt-files.ts";
import { moveLast } from "../features/reshape.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { MANUAL_ONLY, PACKAGING, USER_INVOCABLE } from "../features/skills/mod.ts";
import { subagentFiles } from "../features/subagents/files.ts";
import { claudeServers } from "./shared/claudecode.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/commandcode.ts";

const SETTINGS = ".commandcode/settings.json";

const BUILT_IN_AGENTS = ["explore", "plan", "review", "general"];

const subagents: Support<"subagents"> = (at) =>
  subagentFiles(at, {
    dir: ".commandcode/agents",
    oneLine: true,
    fields: words(`
      tools disallowedTools model reasoningEffort maxTurns permissionMode background showOutput
    `),
    keepsEmptyBlock: true,
    write(agent, { item }, notes) {
      const name = String(agent.frontmatter.name).replace(/[^\w-]/g, "").toLowerCase();
      if (BUILT_IN_AGENTS.includes(name)) {
        notes.note(
          "notice",
          `${item.source}: Command Code has its own "${name}" agent and ignores this one. Rename it`,
        );
      }
      return agent;
    },
  });

export const commandcode: Target = {
  id: "commandcode",
  name: "Command Code",
  alsoIgnored: { permissions: [".commandcode/settings.local.json"] },
  features: {
    rules: (at) => ruleFiles(at, { root: at.global ? ".commandcode/AGENTS.md" : "AGENTS.md" }),
    commands: (at) => commandFiles(at, { dir: ".commandcode/commands", nests: true, ...BODY_ONLY }),
    subagents,
    skills: (at) =>
      skillFolders(at, {
        dir: ".commandcode/skills",
        fields: [...PACKAGING, MANUAL_ONLY, USER_INVOCABLE, "*", "name", "description"],
        folderFollowsName: true,
      }),
    mcp: (at) =>
      !at.global ? claudeServers(at) : serverMap(at, {
        file: ".commandcode/mcp.json",
        transports: USUAL_TRANSPORTS,
        off: "enabled",
        write: (server, { transport }) => ({
          transport,
          ...endpointOf(server),
          ...pick(server, [...transport === "stdio" ? [] : ["headers", "oauth"], "disabled", "env"]),
        }),
        read: (entry) => moveLast(entry, ["disabled"]),
      }),
    hooks: (at) =>
      groupedHooks(at, {
        path: SETTINGS,
        settings: true,
        events: pascalEvents("sessionStart preToolUse postToolUse stop"),
        noMatcherOn: ["sessionStart", "stop"],
        // Matching ignores case, so Read, Write and Edit need no translation.
        tools: {
          builtin: nameTable("Bash=SHELL Grep=SEARCH LS=LIST WebFetch=WEB_FETCH WebSearch=WEB_SEARCH"),
        },
        projectDir: "COMMANDCODE_PROJECT_DIR",
      }),
    permissions,
  },
};
