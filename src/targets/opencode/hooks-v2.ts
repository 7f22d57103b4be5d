/** The part of the plugin that OpenCode 2 runs. It follows that of OpenCode 1, whose helpers it uses. */
export const SETUP = `const EVENTS_OF_2 = {
  "session.created": "sessionStart",
  "session.compaction.ended": "postCompact",
  "session.execution.failed": "afterError",
  "filesystem.changed": "fileChanged",
  "permission.asked": "permissionRequest",
  "permission.replied": "permissionDenied",
  "tui.toast.show": "notification",
};

async function setup({ location, tool, session, event: bus }) {
  const { send, sendTool } = senders(location.directory);
  const ofSession = (event) => ({ sessionID }) => send(event, { session_id: sessionID });

  await tool.hook("execute.before", async (call) => {
    refuse(await sendTool("preToolUse", "beforeShellExecution", call, call.input));
  });
  await tool.hook("execute.after", async (call) => {
    if (call.status !== "completed") return;
    const reason = await sendTool("postToolUse", "afterShellExecution", call, call.input);
    if (reason) addText(call.result, "A hook failed: " + reason);
    if (!["edit", "write", "patch"].includes(call.tool)) return;
    await send("afterFileEdit", { file: call.input?.path && resolve(location.directory, call.input.path) });
  });
  await session.hook("prompt", async (input) => refuse(await ofSession("beforeSubmitPrompt")(input)));
  await session.hook("context", ofSession("preModelInvocation"));
  await session.hook("compaction", ofSession("preCompact"));
  await session.hook("experimental.idle", ofSession("stop"));

  const stopped = new AbortController();
  const listen = async () => {
    for await (const { type, data, location: where } of bus.subscribe({ signal: stopped.signal })) {
      // One server works for many projects.
      if (where && where.directory !== location.directory) continue;
      if (type === "permission.replied" && data?.reply !== "reject") continue;
      await send(EVENTS_OF_2[type], data);
    }
  };
  // The stream ends with an error when the server stops.
  listen().catch(() => {});
  return () => stopped.abort();
}

function addText(result, text) {
  const parts = typeof result.content === "string" ? [{ type: "text", text: result.content }] : result.content;
  result.content = [...parts ?? [], { type: "text", text }];
}

// Of two plugins with one id, such as the project's and the home folder's, only one would run.
export default { id: "rulesync-hooks:" + import.meta.url, server: plugin, setup };`;
