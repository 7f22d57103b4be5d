import {
  blockOf,
  type Data,
  defineTarget,
  flattenCompatibility,
  joinTools,
  moveFirst,
  NAME_LAST,
  nonEmpty,
  omit,
  PACKAGING,
  pick,
  resolve,
  type Skill,
  splitTools,
  type ToolSkill,
} from "./kit.ts";
import { checks } from "./hermesagent/checks.ts";
import { ignore } from "./hermesagent/ignore.ts";
import { mcp } from "./hermesagent/mcp.ts";
import { CONFIG, FOLDERS, profileDir } from "./hermesagent/profile.ts";
import { commands, subagents } from "./hermesagent/prompt-plugin.ts";
import { permissions } from "./hermesagent/permissions.ts";

const STANDARD_BLOCK = "agentsskills";
const STANDARD_FIELDS = ["license", "compatibility", "allowed-tools"];

function writeSkill(written: ToolSkill, skill: Skill): void {
  const standard = {
    ...pick(skill.frontmatter, PACKAGING),
    ...pick(blockOf(skill, STANDARD_BLOCK), [...PACKAGING, "allowed-tools"]),
  };
  // `metadata` keeps its structure, since Hermes reads `metadata.hermes`.
  joinTools(standard);
  flattenCompatibility(standard);
  written.frontmatter = { ...moveFirst(standard, PACKAGING), ...written.frontmatter };
}

function readSkill(found: ToolSkill, shared: Data): void {
  const standard = pick(found.frontmatter, STANDARD_FIELDS);
  splitTools(standard);
  if (nonEmpty(standard)) shared[STANDARD_BLOCK] = standard;
  found.frontmatter = moveFirst(omit(found.frontmatter, STANDARD_FIELDS), ["metadata"]);
}

export default defineTarget({
  id: "hermesagent",
  name: "Hermes Agent",
  dir: FOLDERS,
  // A project's plugins are switched on in the profile.
  homes: (at) => [resolve(at.home(), profileDir(at))],
  tools: { bash: "terminal", read: "read_file", write: "write_file", edit: "patch" },
  // The least that it allows: a model with a large context gets more.
  loading: {
    fallsBackOn: "AGENTS.md CLAUDE.md .cursorrules",
    limit: { most: 20_000, unit: "characters", within: ".hermes.md" },
  },
  importsHome: "commands subagents",
  rules: { root: ".hermes.md", global: false },
  commands: { project: false, adapter: commands },
  subagents: { adapter: subagents },
  skills: {
    project: false,
    dir: "{dir}/skills",
    fields: NAME_LAST,
    enforces: "standard",
    answersTo: [STANDARD_BLOCK],
    encode: writeSkill,
    decode: readSkill,
  },
  mcp: { ...mcp, project: false, file: CONFIG },
  hooks: {
    project: false,
    file: CONFIG,
    gitignore: false,
    notEvents: ["outbound"],
    events: `
      sessionStart=on_session_start sessionEnd=on_session_end preToolUse=pre_tool_call postToolUse=post_tool_call
      preModelInvocation=pre_llm_call postModelInvocation=post_llm_call
      subagentStart=subagent_start subagentStop=subagent_stop`,
    otherEvent: (key) => key === "outbound" ? undefined : key,
    caveat: (_hook, event) =>
      event === "transform_api_error_classification" ? "It runs no shell hooks on" : undefined,
    matcherOn: "preToolUse postToolUse",
    flat: true,
    fields: "command matcher timeout failClosed=fail_closed",
    onlyOn: { failClosed: "preToolUse" },
    // It starts a command with no shell.
    cannotExport: true,
  },
  permissions: { ...permissions, project: false, file: CONFIG },
  ignore: { global: false, adapter: ignore },
  checks: { global: false, adapter: checks },
});
