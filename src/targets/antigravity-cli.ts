import { defineTarget } from "./kit.ts";
import ide from "./antigravity-ide.ts";

const HOME = ".gemini/antigravity-cli";

export default defineTarget({
  ...ide,
  id: "antigravity-cli",
  name: "Google Antigravity CLI",
  commands: { ...ide.commands, global: { dir: `${HOME}/skills`, formerly: `${HOME}/global_workflows` } },
  skills: { ...ide.skills, global: { dir: `${HOME}/skills` } },
  permissions: {
    ...ide.permissions,
    project: false,
    global: { file: `${HOME}/settings.json` },
    dedicated: true,
    settings: {
      keys: {
        toolPermission: ["request-review", "proceed-in-sandbox", "always-proceed", "strict"],
        enableTerminalSandbox: "boolean",
        artifactReviewPolicy: ["asks-for-review", "agent-decides", "always-proceed"],
        allowNonWorkspaceAccess: "boolean",
        agentMode: ["default", "accept-edits", "plan", "auto"],
      },
      // It stores its default mode as an empty text.
      adjust: (settings) => settings.agentMode === "default" ? { ...settings, agentMode: "" } : settings,
    },
  },
  ignore: { file: ".geminiignore", global: false },
});
