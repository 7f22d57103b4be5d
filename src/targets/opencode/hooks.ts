import type { Declared } from "../kit.ts";

const PLUGIN = `// Some models edit through other tools, and OpenCode 2 has other names.
const STANDS_FOR = new Map([
  ["apply_patch", ["edit", "write"]],
  ["patch", ["edit", "write"]],
  ["multiedit", ["edit"]],
  ["shell", ["bash"]],
  ["subagent", ["task"]],
]);

const BUS_EVENTS = {
  "session.created": "sessionStart",
  "session.idle": "stop",
  "session.compacted": "postCompact",
  "session.error": "afterError",
  "file.edited": "afterFileEdit",
  "file.watcher.updated": "fileChanged",
  "permission.asked": "permissionRequest",
  "permission.replied": "permissionDenied",
  "tui.toast.show": "notification",
};

function senders(directory) {
  const send = async (event, payload, names) => (await fire(event, payload, { start: directory, names })).reason;
  const sendTool = async (toolEvent, shellEvent, { tool, sessionID }, args) => {
    const payload = { session_id: sessionID, tool_name: tool, tool_input: args };
    const names = [tool, ...STANDS_FOR.get(tool) ?? []];
    const reason = await send(toolEvent, payload, names);
    if (!names.includes("bash") || (reason && toolEvent === "preToolUse")) return reason;
    return await send(shellEvent, payload) ?? reason;
  };
  return { send, sendTool };
}

function refuse(reason) {
  if (reason) throw new Error(reason);
}

async function plugin({ directory } = {}) {
  const { send, sendTool } = senders(directory);
  return {
    event: async ({ event: { type, properties } }) => {
      if (type === "permission.replied" && properties?.reply !== "reject") return;
      await send(BUS_EVENTS[type], properties);
    },
    "tool.execute.before": async (input, output) =>
      refuse(await sendTool("preToolUse", "beforeShellExecution", input, output?.args)),
    "tool.execute.after": async (input, output) => {
      const reason = await sendTool("postToolUse", "afterShellExecution", input, input.args);
      if (reason && typeof output?.output === "string") output.output += "\\n\\nA hook failed: " + reason;
    },
    "chat.message": async (input) => refuse(await send("beforeSubmitPrompt", { session_id: input?.sessionID })),
    "experimental.session.compacting": async (input) => {
      await send("preCompact", { session_id: input?.sessionID });
    },
    "chat.params": async (input) => {
      await send("preModelInvocation", { session_id: input?.sessionID });
    },
  };
}
`;

export const NAMED_EXPORT = "export const RulesyncHooksPlugin = plugin;";

const MATCHED_EVENTS = "preToolUse postToolUse beforeShellExecution afterShellExecution";

/** `entry` is the code that exports `plugin` in the tool's way. */
export function pluginHooks(entry: string, moreEvents = ""): Declared<"hooks"> {
  return {
    file: "{dir}/plugins/rulesync-hooks.js",
    events: `
      ${MATCHED_EVENTS} sessionStart beforeSubmitPrompt stop preCompact postCompact afterError
      afterFileEdit fileChanged permissionRequest permissionDenied preModelInvocation ${moreEvents}`,
    keepsEventNames: true,
    matcherOn: MATCHED_EVENTS,
    needsMatcher: true,
    // An MCP tool is "server_tool", and few built-in ones have an underscore.
    mcpMatcher: (server, tool) =>
      server === ".*" ? `(?!(?:apply_patch|plan_enter|plan_exit)$)^.+_${tool}` : `${server}_${tool}`,
    program: `${PLUGIN}\n${entry}\n`,
  };
}
