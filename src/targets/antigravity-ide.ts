import { ruleFiles } from "../features/rules/rule-files.ts";
import { SHARED_SKILLS, skillFolders } from "../features/skills/folders.ts";
import {
  antigravityCommands,
  antigravityHooks,
  antigravityServers,
  antigravitySubagents,
} from "./shared/antigravity.ts";
import { triggerRules } from "./shared/trigger-rules.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/antigravity-ide.ts";

export const antigravityIde: Target = {
  id: "antigravity-ide",
  name: "Google Antigravity IDE",
  features: {
    rules: (at) =>
      ruleFiles(
        at,
        at.global
          ? { root: ".gemini/GEMINI.md" }
          : { root: "AGENTS.md", folder: ".agents/rules", ...triggerRules("antigravity") },
      ),
    commands: (at) => antigravityCommands(at, ".gemini/antigravity/global_workflows"),
    subagents: (at) => antigravitySubagents(at),
    skills: (at) => skillFolders(at, { dir: at.global ? ".gemini/config/skills" : SHARED_SKILLS }),
    mcp: (at) => antigravityServers(at),
    hooks: antigravityHooks,
    permissions,
  },
};
