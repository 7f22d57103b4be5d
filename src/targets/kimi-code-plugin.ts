import { defineTarget } from "./kit.ts";
import kimi from "./kimi-code.ts";

export default defineTarget({
  id: "kimi-code-plugin",
  name: "Kimi Code plugin",
  block: kimi.id,
  status: "plugin",
  bundle: {
    manifest: "kimi.plugin.json",
    points: {
      rules: { systemPromptPath: "./SYSTEM.md" },
      commands: { commands: "./commands/" },
      subagents: { agents: "./agents/" },
      skills: { skills: "./skills/" },
    },
  },
  tools: kimi.tools,
  loading: { limit: { most: 32 * 1024, unit: "bytes", within: "SYSTEM.md" } },
  rules: { root: "SYSTEM.md" },
  commands: {
    dir: "commands",
    nests: true,
    block: "kimi-code-plugin",
    fields: "name",
    only: "name description",
  },
  subagents: { ...kimi.subagents, otherDirs: [] },
  skills: { ...kimi.skills, alsoReads: [] },
});
