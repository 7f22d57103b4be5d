import { defineTarget, type OwnCode, skillsAdapter } from "./kit.ts";
import agentsskills from "./agentsskills.ts";

/** Linux keeps skills with a user's data, where the other systems have one folder for all. */
const inDataFolder: OwnCode<"skills"> = (at, declared) =>
  skillsAdapter(at, at.os === "linux" ? { ...declared, dir: ".local/share/openbitfun/skills" } : declared);

export default defineTarget({
  id: "openbitfun",
  name: "OpenBitFun",
  dir: {
    project: ".openbitfun",
    global: ".config/openbitfun",
    macos: "Library/Application Support/openbitfun",
    windows: "AppData/Roaming/openbitfun",
  },
  tools: { bash: "ExecCommand", edit: "Edit", multiedit: "Edit" },
  subagents: {
    dir: "{dir}/agents",
    fields: "kind tools model readonly review id user_context_policy",
    defaults: { kind: "subagent" },
    limit: { readOnly: { readonly: true } },
    needsDescription: true,
  },
  skills: { ...agentsskills.skills, dir: "{dir}/skills", global: { adapter: inDataFolder } },
  hooks: {
    file: "{dir}/config/hooks.json",
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse permissionRequest stop
      subagentStart subagentStop preCompact postCompact`,
    fields: "type command commandWindows timeout statusMessage matcher",
    timeoutUnit: "whole seconds",
  },
});
