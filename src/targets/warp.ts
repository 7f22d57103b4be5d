import { commandsAsSkills } from "../features/commands/files.ts";
import { ignoreFile } from "../features/ignore/families.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { moveLast } from "../features/reshape.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { SHARED_SKILLS, skillFolders } from "../features/skills/folders.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/warp.ts";

export const warp: Target = {
  id: "warp",
  name: "Warp",
  features: {
    rules: (at) => ruleFiles(at, { root: at.global ? ".agents/AGENTS.md" : "AGENTS.md" }),
    commands: (at) => commandsAsSkills(at, ".warp/skills"),
    skills: (at) => skillFolders(at, { dir: ".warp/skills", alsoReads: [SHARED_SKILLS] }),
    mcp: (at) =>
      serverMap(at, {
        file: ".warp/.mcp.json",
        names: { cwd: "working_directory" },
        write: ({ cwd, working_directory, ...server }) => ({ cwd: working_directory ?? cwd, ...server }),
        read: (entry) => moveLast(entry, ["cwd"]),
      }),
    permissions,
    ignore: (at) => at.global ? undefined : ignoreFile(at, ".warpindexingignore"),
  },
};
