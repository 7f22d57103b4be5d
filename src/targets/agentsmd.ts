import { defineTarget } from "./kit.ts";
import agentsskills from "./agentsskills.ts";
import antigravity from "./antigravity-ide.ts";

export default defineTarget({
  id: "agentsmd",
  name: "AGENTS.md",
  dir: { project: ".agents" },
  tools: antigravity.tools,
  loading: { pointedAt: "{dir}/memories" },
  alsoIgnored: { subagents: ["{dir}/subagents/"] },
  rules: {
    root: "AGENTS.md",
    folder: "{dir}/memories",
    nested: { file: "AGENTS.md" },
    list: { needed: true, scopesNested: true },
  },
  commands: { dir: "{dir}/commands", pinsShared: true, only: "description", simulated: true },
  subagents: { ...antigravity.subagents, simulated: true },
  skills: { ...agentsskills.skills, simulated: true },
});
