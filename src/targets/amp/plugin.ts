export const PLUGIN = `export default function (amp) {
  const on = (native, name, payloadOf = () => ({}), answer = () => {}) => {
    if (!HOOKS[name]) return;
    amp.on(native, async (event) => {
      const root = amp.system?.workspaceRoot;
      const start = root ? amp.helpers.filePathFromURI(root) : undefined;
      return answer(await fire(name, { session_id: event.thread?.id, ...payloadOf(event) }, { start }));
    });
  };
  const call = ({ tool, input, output }) => ({ tool_name: tool, tool_input: input, tool_response: output });
  on("session.start", "sessionStart");
  on("agent.start", "beforeSubmitPrompt", ({ message }) => ({ prompt: message }));
  on("agent.end", "stop");
  on("tool.call", "preToolUse", call, ({ reason }) =>
    reason ? { action: "reject-and-continue", message: reason } : undefined);
  on("tool.result", "postToolUse", call);
  on("changes.prompt", "changes.prompt", ({ workflow }) => ({ workflow }), ({ output }) => ({ append: output.trim() }));
}
`;
