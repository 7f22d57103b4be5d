import { omit, pick } from "../base/data.ts";
import type { Adapter, Place, Support } from "../features/adapter.ts";
import { commandFiles, skillNames } from "../features/commands/files.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { hookFile } from "../features/hooks/hook-file.ts";
import { ignoreList } from "../features/ignore/families.ts";
import { USUAL_TRANSPORTS } from "../features/mcp/dialect.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { nameTable, words } from "../features/name-lists.ts";
import { moveFirst } from "../features/reshape.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { SKILL_FILE } from "../features/skills/attachments.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { SUBAGENT_KEYS, subagentFiles } from "../features/subagents/files.ts";
import { parseMarkdown } from "../formats/markdown.ts";
import { readText } from "../host/tree.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/reasonix.ts";

const SKILLS = ".reasonix/skills";
const configFile = (at: Place): string => at.global ? ".reasonix/config.toml" : "reasonix.toml";

const AGENT_MARKS = { invocation: "manual", runAs: "subagent" };

/** A Reasonix subagent is a skill with two marks, in the same folder as the others. */
function agentSkills(at: Place, skills: readonly string[]): Adapter<"subagents"> {
  return subagentFiles(at, {
    dir: SKILLS,
    suffix: "/SKILL.md",
    reserved: { stems: skills, ending: "subagent" },
    fields: ["model", "effort", "allowed-tools", "color"],
    sorts: true,
    pinsShared: true,
    write: ({ frontmatter, body }, { name, stem }) => ({
      frontmatter: moveFirst(
        { ...frontmatter, ...AGENT_MARKS, name: stem === name ? frontmatter.name : stem },
        [...SUBAGENT_KEYS, ...Object.keys(AGENT_MARKS)],
      ),
      body,
    }),
    read: ({ frontmatter, body }) =>
      frontmatter.runAs === AGENT_MARKS.runAs
        ? { frontmatter: omit(frontmatter, Object.keys(AGENT_MARKS)), body }
        : undefined,
  });
}

/** Looks at the text alone, so that a skill that does not parse is still told from an agent. */
function isPlainSkill(at: Place, path: string): boolean {
  const bytes = at.tree.bytes(`${SKILLS}/${path}`);
  const head = bytes && new TextDecoder().decode(bytes).split(/\n---/, 1)[0];
  return head !== undefined && !/^runAs: *["']?subagent\b/m.test(head);
}

const subagents: Support<"subagents"> = (at) => ({
  ...agentSkills(at, []),
  claims: [{
    kind: "folder",
    path: SKILLS,
    holds: (path) => /^[^/]+\/SKILL\.md$/.test(path) && !isPlainSkill(at, path),
  }],
  emit: (agents, context) => agentSkills(at, skillNames(context)).emit(agents, context),
});

const PLUGIN_KEYS = words(`
  command args env url headers startup_timeout_seconds call_timeout_seconds tool_timeout_seconds
  concurrency auto_start
`);

const mcp: Support<"mcp"> = (at) =>
  serverMap(at, {
    file: configFile(at),
    keys: ["plugins"],
    isList: true,
    dedicated: at.global,
    transports: USUAL_TRANSPORTS,
    off: "auto_start",
    write: (server, { transport }) => ({
      type: transport,
      ...pick(server, ["command", "args", "url", ...PLUGIN_KEYS]),
      disabled: server.disabled || undefined,
    }),
    read: (entry) => pick(entry, ["type", ...PLUGIN_KEYS, "disabled"]),
  });

/** Subagents share the folder, and only their frontmatter tells them from skills. */
function isSubagentSkill({ tree }: Place, folder: string): boolean {
  const path = `${SKILLS}/${folder}/${SKILL_FILE}`;
  const text = tree.kind(path) === "file" ? readText(tree, path)! : "";
  return text.includes("runAs") && parseMarkdown(text, tree.label(path)).frontmatter.runAs === "subagent";
}

export const reasonix: Target = {
  id: "reasonix",
  name: "Reasonix",
  features: {
    rules: (at) =>
      ruleFiles(at, {
        root: at.global ? ".reasonix/REASONIX.md" : "REASONIX.md",
        nested: { file: "REASONIX.md", suffix: "-reasonix", exclusive: true },
      }),
    commands: (at) => commandFiles(at, { dir: ".reasonix/commands", nests: true, fields: ["argument-hint"] }),
    subagents,
    skills: (at) => skillFolders(at, { dir: SKILLS, isForeign: (folder) => isSubagentSkill(at, folder) }),
    mcp,
    hooks: (at) =>
      hookFile(at, {
        path: ".reasonix/settings.json",
        events: pascalEvents(`
          sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure permissionRequest
          stop stopFailure subagentStop preCompact notification postModelInvocation=PostLLMCall
        `),
        otherEvent: () => undefined,
        matcherOn: words("preToolUse postToolUse postToolUseFailure permissionRequest"),
        fields: nameTable("command matcher=match description timeout"),
        timeoutUnit: "milliseconds",
      }),
    permissions,
    ignore: (at) =>
      ignoreList(at, {
        path: configFile(at),
        keys: ["permissions", "deny"],
        tool: "Read",
        empty: at.global ? {} : undefined,
      }),
  },
};
