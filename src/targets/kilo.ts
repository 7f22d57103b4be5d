import {
  asData,
  type Data,
  defineTarget,
  GLOBAL_ONLY,
  leaveOut,
  type Markdown,
  type Named,
  type Notes,
  omit,
  pick,
  type Place,
  placeOf,
  RulesyncError,
  type Subagent,
} from "./kit.ts";
import opencode from "./opencode.ts";
import { pluginHooks } from "./opencode/hooks.ts";
import { servers } from "./opencode/mcp.ts";
import { withMode } from "./opencode/prompts.ts";
import { registeredRules } from "./opencode/rules.ts";
import { opencodePermissions } from "./opencode/permissions.ts";

const CONFIG = { name: "kilo" };

function writeAgent(agent: Markdown, { item }: Named<Subagent>): Markdown {
  const { steps } = agent.frontmatter;
  if (steps === undefined || (Number.isInteger(steps) && Number(steps) > 0)) return withMode(agent, "all");
  throw new RulesyncError('"kilo.steps" must be a positive whole number', {
    ...placeOf(item, "kilo", "steps"),
    hint: "Give the most iterations that the agent may take",
  });
}

/** A project may only tighten the sandbox. */
function withoutLoosening(settings: Data, notes: Notes, at: Place): Data {
  const loosening = at.global ? [] : Object.keys(omit(asData(settings.sandbox), ["enabled", "network"]));
  return leaveOut(settings, loosening.map((key) => `sandbox.${key}`), GLOBAL_ONLY, notes);
}

export default defineTarget({
  id: "kilo",
  name: "Kilo Code",
  dir: { project: ".kilo", global: ".config/kilo", globalEnv: "XDG_CONFIG_HOME/kilo" },
  tools: opencode.tools,
  loading: {
    alsoReads: { skills: ".agents/skills .claude/skills" },
    fallsBackOn: "CLAUDE.md",
    loadsAll: true,
  },
  rules: {
    root: "AGENTS.md",
    folder: ".kilo/rules",
    nested: { file: "AGENTS.md" },
    // The home folder's rules load without being registered.
    project: { adapter: registeredRules(CONFIG) },
  },
  commands: {
    positions: "from 1",
    dir: "{dir}/commands",
    // Kilo loads no command at all once it finds one called `goal`.
    reserved: { stems: ["goal"], ending: "command" },
    fields: "agent subtask model variant",
  },
  subagents: {
    limit: { key: "tools", as: "switches", alsoOff: "codesearch *_*" },
    dir: "{dir}/agents",
    fields: `
      mode displayName deprecated native hidden top_p temperature color permission model variant prompt
      options steps disable`,
    sorts: true,
    pinsShared: true,
    write: writeAgent,
    read: (agent) => withMode(agent, "all"),
  },
  skills: { dir: ".kilo/skills", fields: "allowed-tools license compatibility metadata" },
  mcp: {
    ...servers(CONFIG, (connection, server) => ({
      ...connection,
      ...pick(server, connection.url ? ["timeout", "oauth"] : ["timeout"]),
    })),
    // Kilo refuses `{env:NAME}` in a project's file, which it does not trust.
    project: { variables: "inherited", dedicated: false },
  },
  hooks: pluginHooks('export default { id: "rulesync-hooks", server: plugin };'),
  permissions: {
    ...opencodePermissions(CONFIG, {}),
    tools: { notebookedit: "notebook_edit", mcp: "mcp" },
    settings: { keys: { sandbox: "table" }, adjust: withoutLoosening },
  },
  checks: { file: "REVIEW.md", global: false, fallbackName: "review" },
  ignore: { file: ".kilocodeignore", global: { file: ".kilocode/.kilocodeignore" }, syntax: "wildcard" },
});
