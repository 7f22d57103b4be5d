import { defineTarget, SHARED_SKILLS } from "./kit.ts";

export default defineTarget({
  id: "replit",
  name: "Replit",
  dir: ".agents",
  rules: { root: "replit.md", global: false },
  skills: { dir: SHARED_SKILLS, fields: "allowed-tools license compatibility metadata *", spacedTools: true },
});
