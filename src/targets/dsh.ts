import { defineTarget } from "./kit.ts";

export default defineTarget({
  id: "dsh",
  name: "DeepSeek Harness",
  dir: { project: ".dsh", global: ".dsh", globalEnv: "DSH_HOME" },
  loading: { alsoReads: { rules: "CLAUDE.md AGENTS.local.md CLAUDE.local.md" }, skipsCopies: true },
  rules: { root: "AGENTS.md", personal: ["AGENTS.local.md"], nested: { file: "AGENTS.md" } },
  skills: { dir: "{dir}/skills", fields: "whenToUse metadata disable-model-invocation user-invocable" },
});
