import { ignoreFile } from "../features/ignore/families.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { SHARED_SKILLS, skillFolders } from "../features/skills/folders.ts";
import {
  antigravityCommands,
  antigravityHooks,
  antigravityServers,
  antigravitySubagents,
} from "./shared/antigravity.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/antigravity-cli.ts";

export const antigravityCli: Target = {
  id: "antigravity-cli",
  name: "Google Antigravity CLI",
  features: {
    rules: (at) =>
      ruleFiles(
        at,
        at.global ? { root: ".gemini/GEMINI.md" } : { root: "AGENTS.md", folder: ".agents/rules", list: {} },
      ),
    commands: (at) => antigravityCommands(at, ".gemini/antigravity-cli/global_workflows"),
    subagents: (at) => antigravitySubagents(at),
    skills: (at) => skillFolders(at, { dir: at.global ? ".gemini/antigravity-cli/skills" : SHARED_SKILLS }),
    mcp: (at) => antigravityServers(at),
    hooks: antigravityHooks,
    permissions,
    ignore: (at) => at.global ? undefined : ignoreFile(at, ".geminiignore"),
  },
};
