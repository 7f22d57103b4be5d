import { defineTarget } from "./kit.ts";
import ide from "./antigravity-ide.ts";
import { permissions } from "./permissions/antigravity-cli.ts";

const HOME = ".gemini/antigravity-cli";

export default defineTarget({
  ...ide,
  id: "antigravity-cli",
  name: "Google Antigravity CLI",
  loading: { loadsAll: true },
  rules: { ...ide.rules, project: { root: "AGENTS.md", folder: "{dir}/rules", list: {} } },
  commands: { ...ide.commands, global: { dir: `${HOME}/global_workflows` } },
  skills: { ...ide.skills, global: { dir: `${HOME}/skills` } },
  permissions: { adapter: permissions },
  ignore: { file: ".geminiignore", global: false },
});
