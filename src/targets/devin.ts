import { isData } from "../base/data.ts";
import type { Place, Support } from "../features/adapter.ts";
import { commandsAsSkills } from "../features/commands/files.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { groupedHooks } from "../features/hooks/hook-file.ts";
import { placedIn } from "../features/hooks/layouts.ts";
import { ignoreFile } from "../features/ignore/families.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { nameTable, words } from "../features/name-lists.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { MANUAL_ONLY, USER_INVOCABLE } from "../features/skills/mod.ts";
import { subagentFiles } from "../features/subagents/files.ts";
import { triggerRules } from "./shared/trigger-rules.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/devin.ts";

const configDir = (at: Place): string => at.global ? ".config/devin" : ".devin";

const SKILL_FIELDS = words("argument-hint model subagent agent allowed-tools permissions triggers");

const skills: Support<"skills"> = (at) =>
  skillFolders(at, {
    dir: `${configDir(at)}/skills`,
    fields: SKILL_FIELDS,
    encodesManualOnly: true,
    encode({ frontmatter }, skill) {
      const triggers = [
        ...skill.frontmatter[USER_INVOCABLE] === false ? [] : ["user"],
        ...skill.frontmatter[MANUAL_ONLY] ? [] : ["model"],
      ];
      if (triggers.length < 2) frontmatter.triggers ??= triggers;
    },
    decode({ frontmatter: { triggers } }, shared) {
      if (!Array.isArray(triggers)) return;
      if (!triggers.includes("model")) shared[MANUAL_ONLY] = true;
      if (!triggers.includes("user")) shared[USER_INVOCABLE] = false;
    },
  });

const mcp: Support<"mcp"> = (at) => {
  const dir = configDir(at);
  const file = `${dir}/mcp_config.json`;
  const adapter = serverMap(at, {
    file,
    alsoReads: at.tree.kind(file) ? [] : [`${dir}/config.json`],
    off: "disabled",
    takes: ["disabledTools"],
  });
  const personal = {
    kind: "file",
    path: `${dir}/mcp_config.local.json`,
    importOnly: true,
    personal: true,
  } as const;
  return at.global ? adapter : { ...adapter, claims: [...adapter.claims, personal] };
};

export const devin: Target = {
  id: "devin",
  name: "Devin Desktop",
  alsoIgnored: { commands: [".devin/workflows/"], skills: [".config/devin/skills/"] },
  features: {
    rules: (at) =>
      ruleFiles(at, {
        root: at.global ? ".config/devin/AGENTS.md" : "AGENTS.md",
        personal: ["AGENTS.local.md"],
        folder: ".devin/rules",
        ...triggerRules("devin"),
      }),
    commands: (at) => commandsAsSkills(at, `${configDir(at)}/skills`, SKILL_FIELDS),
    subagents: (at) =>
      subagentFiles(at, {
        dir: `${configDir(at)}/agents`,
        fields: ["model", "allowed-tools", "permissions", "max-nesting"],
        suffix: "/AGENT.md",
        sorts: true,
        pinsShared: true,
      }),
    skills,
    mcp,
    hooks: (at) =>
      groupedHooks(at, {
        ...at.global
          ? { path: ".config/devin/config.json", gitignore: false }
          : { path: ".devin/hooks.v1.json", root: [] },
        events: pascalEvents(`
          sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse permissionRequest stop
          postCompact=PostCompaction
        `),
        noMatcherOn: words("sessionStart sessionEnd beforeSubmitPrompt stop postCompact"),
        tools: { builtin: nameTable("Bash=exec Read=read Write=write Edit=edit MultiEdit=multi_edit") },
        types: ["command", "prompt"],
        find: ({ hooks: events }) => isData(events) ? placedIn(events, {}) : undefined,
      }),
    permissions,
    ignore: (at) =>
      at.global
        ? ignoreFile(at, ".codeium/.codeiumignore")
        : ignoreFile(at, ".devinignore", [".codeiumignore", ".windsurfignore"]),
  },
};
