import { defineTarget, SHARED_SKILLS } from "./kit.ts";
import { inSettingsFile, permissions } from "./warp/permissions.ts";

export default defineTarget({
  id: "warp",
  name: "Warp",
  dir: ".warp",
  rules: { root: "AGENTS.md", global: { root: ".agents/AGENTS.md" } },
  commands: { positions: "from 0", dir: "{dir}/skills", asSkills: true },
  skills: { dir: "{dir}/skills", alsoReads: [SHARED_SKILLS] },
  mcp: { file: "{dir}/.mcp.json", names: { cwd: "working_directory" }, local: "cwd *", importsLast: "cwd" },
  permissions: { ...permissions, project: false, adapter: inSettingsFile },
  ignore: {
    file: ".warpindexingignore",
    global: false,
    caveat: "Its ignore file only keeps paths out of the index, and its tools can still read them",
  },
});
