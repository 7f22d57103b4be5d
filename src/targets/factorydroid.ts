import { foldName } from "../base/paths.ts";
import type { Support } from "../features/adapter.ts";
import { reviewFile } from "../features/checks/review-file.ts";
import { commandFiles } from "../features/commands/files.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { groupedHooks } from "../features/hooks/hook-file.ts";
import { placedIn } from "../features/hooks/layouts.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { nameTable } from "../features/name-lists.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { MANUAL_ONLY, PACKAGING, USER_INVOCABLE } from "../features/skills/mod.ts";
import { subagentFiles } from "../features/subagents/files.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/factorydroid.ts";

const SETTINGS = ".factory/settings.json";
const LOCAL_SETTINGS = ".factory/settings.local.json";

const skills: Support<"skills"> = (at) => {
  const isReserved = (folder: string): boolean => !at.global && foldName(folder) === REVIEW_SKILL;
  const adapter = skillFolders(at, {
    dir: ".factory/skills",
    fields: [MANUAL_ONLY, USER_INVOCABLE, "enabled", "allowed-tools", ...PACKAGING, "version", "*"],
    isForeign: isReserved,
  });
  return {
    ...adapter,
    emit(items, context) {
      const free = items.filter(({ name }) => !isReserved(name));
      if (free.length < items.length) {
        context.note(
          "dropped",
          `The skill "${REVIEW_SKILL}" is left out, since checks go there. Rename it`,
        );
      }
      return adapter.emit(free, context);
    },
  };
};

const hooks: Support<"hooks"> = (at) =>
  groupedHooks(at, {
    path: ".factory/hooks.json",
    root: [],
    fallbacks: [SETTINGS, ".factory/hooks/hooks.json"],
    personal: LOCAL_SETTINGS,
    // The older places keep their events below "hooks".
    find: (data) => placedIn(Object.keys(data).some((key) => /^[A-Z]/.test(key)) ? data : data.hooks, {}),
    events: pascalEvents(
      "sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse stop subagentStop preCompact notification",
    ),
    tools: { builtin: nameTable("Bash=Execute Write=Create WebFetch=FetchUrl Task Agent=Task") },
    before: "commandRegex",
    group: ["commandRegex", "matcher", "hooks"],
    projectDir: "FACTORY_PROJECT_DIR",
  });

/** The skill that Droid's reviewer reads. */
const REVIEW_SKILL = "review-guidelines";

export const factorydroid: Target = {
  id: "factorydroid",
  name: "Factory Droid",
  features: {
    rules: (at) =>
      ruleFiles(
        at,
        at.global ? { root: ".factory/AGENTS.md" } : {
          root: "AGENTS.md",
          folder: ".factory/rules",
          nested: { file: "AGENTS.md" },
          list: { needed: true },
          channels: [{ path: "DESIGN.md", setting: ["channel", "design"] }, {
            path: ".factory/threat-model.md",
            setting: ["channel", "threat-model"],
          }],
        },
      ),
    commands: (at) =>
      commandFiles(at, {
        dir: ".factory/commands",
        takes: (key) => key !== "allowed-tools",
        fields: ["argument-hint"],
      }),
    subagents: (at) =>
      subagentFiles(at, {
        dir: ".factory/droids",
        fields: ["model", "reasoningEffort", "tools", "mcpServers"],
        sorts: true,
        pinsShared: true,
      }),
    skills,
    mcp: (at) => serverMap(at, { file: ".factory/mcp.json", off: "disabled", takes: ["disabledTools"] }),
    hooks,
    permissions,
    checks: (at) =>
      at.global ? undefined : reviewFile(at, {
        path: `.factory/skills/${REVIEW_SKILL}/SKILL.md`,
        fallbackName: REVIEW_SKILL,
        skipsFrontmatter: true,
      }),
  },
};
