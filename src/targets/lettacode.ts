import { commandFiles, defineTarget, ignoreAdapter, isNegation, noteNames, type OwnCode } from "./kit.ts";
import { permissions } from "./lettacode/permissions.ts";
import { codec, writeAgent } from "./lettacode/prompts.ts";

/** A folder with so plain a name may hold other things, so nothing there is swept. */
const unswept: OwnCode<"commands"> = (at, declared) => ({
  ...commandFiles(at, declared),
  claims: [{ kind: "folder", path: declared.dir, borrowed: true, gitignore: false }],
});

const withoutNegations: OwnCode<"ignore"> = (at, declared) => {
  const file = ignoreAdapter(at, declared);
  return {
    ...file,
    emit({ lines = [] }, context) {
      noteNames(context, "narrowed", "It has no exceptions, so these are left out", lines.filter(isNegation));
      return file.emit({ lines: lines.filter((line) => !isNegation(line)) }, context);
    },
  };
};

const INTERACTIVE_EVENTS = ["sessionStart", "sessionEnd", "beforeSubmitPrompt", "stop"];

export default defineTarget({
  id: "lettacode",
  name: "Letta Code",
  dir: ".letta",
  personalFiles: { "{dir}/settings.json": "{dir}/settings.local.json" },
  commands: {
    project: { dir: ".commands", adapter: unswept },
    global: { dir: "{dir}/commands" },
    readsNested: true,
    positions: "from 1",
    fields: "argument-hint",
    only: "description argument-hint",
    codec,
  },
  subagents: {
    dir: "{dir}/agents",
    fields: "tools skills model fork launchProfile",
    limit: { key: "tools", as: "commas", sameNames: "Bash Read Write Edit Glob Grep", none: "none" },
    builtIn: "antigravity letta claude-code codex opencode cursor memory",
    needsDescription: true,
    write: writeAgent,
    codec,
  },
  skills: {
    project: { dir: ".agents/skills" },
    global: { dir: "{dir}/skills" },
    fields: "when_to_use argument-hint category tags disable-model-invocation user-invocable",
  },
  hooks: {
    file: "{dir}/settings.json",
    settings: true,
    events: `
      preToolUse postToolUse postToolUseFailure permissionRequest sessionStart sessionEnd beforeSubmitPrompt
      notification stop subagentStop preCompact`,
    matcherOn: "preToolUse postToolUse postToolUseFailure permissionRequest",
    tools: { bash: ["Bash", "exec_command", "shell_command"], edit: ["Edit", "ApplyPatch"] },
    timeoutUnit: "milliseconds",
    failClosed: "exit 2",
    caveat: (_hook, event) =>
      INTERACTIVE_EVENTS.includes(event) ? "With --prompt it does not run the hooks of" : undefined,
  },
  permissions,
  ignore: {
    file: "{dir}/.lettaignore",
    global: false,
    caveat: "It hides these files only from the @ search",
    adapter: withoutNegations,
  },
});
