import { pick } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import type { Support } from "../features/adapter.ts";
import { commandFiles } from "../features/commands/files.ts";
import { ignoreFile } from "../features/ignore/families.ts";
import { words } from "../features/name-lists.ts";
import { placeOf } from "../features/origins.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { PACKAGING } from "../features/skills/mod.ts";
import { subagentFiles } from "../features/subagents/files.ts";
import { configDir } from "./shared/opencode/config.ts";
import { opencodeHooks } from "./shared/opencode/hooks.ts";
import { opencodeServers } from "./shared/opencode/mcp.ts";
import { registeredRules } from "./shared/opencode/rules.ts";
import { withMode } from "./shared/opencode/subagents.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/kilo.ts";

const subagents: Support<"subagents"> = (at) =>
  subagentFiles(at, {
    dir: `${configDir(at, "kilo")}/agents`,
    fields: words(`
      mode displayName deprecated native hidden top_p temperature color permission model variant prompt
      options steps disable
    `),
    sorts: true,
    pinsShared: true,
    write(agent, { item }) {
      const { steps } = agent.frontmatter;
      if (
        steps === undefined || (Number.isInteger(steps) && Number(steps) > 0)
      ) return withMode(agent, "all");
      throw new RulesyncError('"kilo.steps" must be a positive whole number', {
        ...placeOf(item, "kilo", "steps"),
        hint: "Give the most iterations that the agent may take",
      });
    },
    read: (agent) => withMode(agent, "all"),
  });

export const kilo: Target = {
  id: "kilo",
  name: "Kilo Code",
  features: {
    rules: (at) =>
      at.global
        // The home folder's rules load without being registered.
        ? ruleFiles(at, { root: ".config/kilo/AGENTS.md", folder: ".kilo/rules" })
        : registeredRules(
          at,
          { root: "AGENTS.md", folder: ".kilo/rules", nested: { file: "AGENTS.md" } },
          "kilo",
        ),
    commands: (at) =>
      commandFiles(at, {
        dir: `${configDir(at, "kilo")}/commands`,
        // Kilo loads no command at all once it finds one called `goal`.
        reserved: { stems: ["goal"], ending: "command" },
        fields: ["agent", "subtask", "model", "variant"],
      }),
    subagents,
    skills: (at) => skillFolders(at, { dir: ".kilo/skills", fields: ["allowed-tools", ...PACKAGING] }),
    mcp: (at) =>
      opencodeServers(at, {
        stem: "kilo",
        // Kilo refuses `{env:NAME}` in a project's file, which it does not trust.
        variables: at.global ? "{env:NAME}" : "inherited",
        extend: (connection, server) => ({
          ...connection,
          ...pick(server, connection.url ? ["timeout", "oauth"] : ["timeout"]),
        }),
      }),
    hooks: (at) =>
      opencodeHooks(
        at,
        configDir(at, "kilo"),
        'export default { id: "rulesync-hooks", server: plugin };',
      ),
    permissions,
    ignore: (at) => at.global ? undefined : ignoreFile(at, ".kilocodeignore"),
  },
};
