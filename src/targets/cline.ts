import { defineTarget } from "./kit.ts";
import { hookScripts } from "./cline/hooks.ts";
import { permissions } from "./cline/permissions.ts";

const RULES = ".clinerules";
const DOCUMENTS = "Documents/Cline";

export default defineTarget({
  id: "cline",
  name: "Cline",
  dir: ".cline",
  rules: {
    frontmatter: { keys: "paths alwaysApply description", globs: "paths", everything: { alwaysApply: true } },
    // It was a single file before it was a folder.
    extras: { [RULES]: "clinerules" },
    project: { root: "AGENTS.md", folder: RULES, foreign: ["workflows", "hooks", "skills"] },
    global: { root: ".agents/AGENTS.md", folder: `${DOCUMENTS}/Rules` },
  },
  commands: { dir: `${RULES}/workflows`, global: { dir: `${DOCUMENTS}/Workflows` }, bodyOnly: true },
  subagents: {
    dir: "{dir}/agents",
    suffix: ".yaml",
    otherSuffixes: [".yml"],
    oneLine: true,
    fields: "tools skills providerId modelId maxIterations",
    needsDescription: true,
  },
  skills: { dir: "{dir}/skills", folderFollowsName: true },
  mcp: {
    project: false,
    file: "{dir}/data/settings/cline_mcp_settings.json",
    types: { "http": "streamableHttp", "streamable-http": "streamableHttp" },
    off: "disabled",
    mostSeconds: Infinity,
    variables: "${env:NAME}",
  },
  hooks: {
    file: `${RULES}/hooks/rulesync-hooks.json`,
    global: { file: `${DOCUMENTS}/Hooks/rulesync-hooks.json` },
    events: `
      sessionStart=TaskStart sessionEnd=SessionShutdown beforeSubmitPrompt preToolUse postToolUse preCompact
      notification taskCompleted=TaskComplete afterError=TaskError stopCancelled=TaskCancel`,
    otherEvents: [],
    matcherOn: [],
    adapter: hookScripts,
  },
  permissions: { adapter: permissions },
  ignore: { file: ".clineignore", global: false },
});
