import { nonEmpty } from "../base/data.ts";
import type { Support } from "../features/adapter.ts";
import { commandFiles } from "../features/commands/files.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { groupedHooks } from "../features/hooks/hook-file.ts";
import { UNREACHABLE } from "../features/mcp/dialect.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { withoutEmptyObjects } from "../features/reshape.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { MANUAL_ONLY, USER_INVOCABLE } from "../features/skills/mod.ts";
import { subagentFiles } from "../features/subagents/files.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/grokcli.ts";

const CONFIG = ".grok/config.toml";

const hooks: Support<"hooks"> = (at) =>
  groupedHooks(at, {
    path: ".grok/hooks/rulesync.json",
    neighbours: {
      dir: ".grok/hooks",
      holds: (name) => /^[^/]+\.json$/.test(name) && name !== "rulesync.json",
    },
    events: pascalEvents(`
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionDenied
      stop stopFailure stopCancelled notification subagentStart subagentStop preCompact postCompact
    `),
    noMatcherOn: ["beforeSubmitPrompt", "stop"],
    types: ["command", "http"],
    before: "env",
    after: "url headers allowedEnvVars",
  });

export const grokcli: Target = {
  id: "grokcli",
  name: "Grok CLI",
  features: {
    rules: (at) =>
      ruleFiles(at, { root: at.global ? ".grok/AGENTS.md" : "AGENTS.md", folder: ".grok/rules" }),
    commands: (at) =>
      commandFiles(at, {
        dir: ".grok/commands",
        fields: ["argument-hint", "user-invocable", "disable-model-invocation"],
      }),
    subagents: (at) => subagentFiles(at, { dir: ".grok/agents", oneLine: true, keepsEmptyBlock: true }),
    skills: (at) => skillFolders(at, { dir: ".grok/skills", fields: [USER_INVOCABLE, MANUAL_ONLY, "paths"] }),
    mcp: (at) =>
      serverMap(at, {
        file: CONFIG,
        keys: ["mcp_servers"],
        dedicated: false,
        off: "enabled",
        write: (server, { report }) => {
          const entry = nonEmpty(withoutEmptyObjects(server));
          if (!entry) report("dropped", UNREACHABLE);
          return entry;
        },
      }),
    hooks,
    permissions,
  },
};
