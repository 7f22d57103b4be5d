import { defineTarget } from "./kit.ts";
import agentsskills from "./agentsskills.ts";

export default defineTarget({
  id: "bb",
  name: "bb",
  dir: ".bb",
  rules: { root: "{dir}/AGENTS.md" },
  skills: { ...agentsskills.skills, dir: "{dir}/skills" },
});
