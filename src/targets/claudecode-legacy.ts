import { defineTarget, pick } from "./kit.ts";
import claudecode from "./claudecode.ts";

const answersTo = [claudecode.id];

export default defineTarget({
  id: "claudecode-legacy",
  name: "Claude Code (legacy layout)",
  block: claudecode.id,
  status: "legacy",
  dir: claudecode.dir,
  loading: { ...claudecode.loading, loadsAll: true },
  personalFiles: claudecode.personalFiles,
  rules: {
    ...pick({ ...claudecode.rules }, ["root", "fallbacks", "extras", "personal", "adapter"]),
    project: { folder: "{dir}/memories", list: { needed: true, asImports: true } },
  },
  commands: { ...claudecode.commands, answersTo },
  subagents: { ...claudecode.subagents, answersTo },
  skills: { ...claudecode.skills, answersTo },
  mcp: claudecode.mcp,
  ignore: claudecode.ignore,
});
