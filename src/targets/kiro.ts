import { defineTarget } from "./kit.ts";
import cli from "./kiro-cli.ts";
import { withLegacyFiles } from "./kiro/hooks.ts";

export default defineTarget({
  ...cli,
  id: "kiro",
  name: "Kiro",
  status: "deprecated",
  commands: { ...cli.commands, global: false },
  subagents: { ...cli.subagents, global: false },
  skills: { ...cli.skills, global: false },
  permissions: { ...cli.permissions, global: false },
  hooks: {
    file: "{dir}/agents/default.json",
    global: false,
    events:
      "sessionStart=agentSpawn beforeSubmitPrompt=userPromptSubmit preToolUse postToolUse sessionEnd=stop stop",
    keepsEventNames: true,
    otherEvents: "fileEdited fileCreated",
    tools: { edit: "fs_write" },
    flat: true,
    fields: "command matcher timeout=timeout_ms cacheTtl=cache_ttl_seconds name description",
    timeoutUnit: "milliseconds",
    adapter: withLegacyFiles,
  },
});
