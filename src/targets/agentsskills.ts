import { defineTarget, SHARED_SKILLS } from "./kit.ts";

export default defineTarget({
  id: "agentsskills",
  name: "AgentsSkills",
  dir: ".agents",
  skills: {
    dir: SHARED_SKILLS,
    block: "agentsskills",
    fields: "license compatibility metadata allowed-tools",
    spacedTools: true,
    flatPackaging: true,
    enforces: "standard",
  },
});
