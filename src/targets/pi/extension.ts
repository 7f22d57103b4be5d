/** Defines `on`, which runs the hooks of an event when the tool fires its own. */
export const OPENING = `export default function (pi) {
  let isContinued = false;
  const on = (native, name, { when = () => true, answer = () => {} } = {}) => {
    if (!HOOKS[name]) return;
    pi.on(native, async (event = {}, ctx = {}) => {
      if (!when(event)) return;
      const payload = { tool_name: event.toolName, tool_input: event.input, prompt: event.text };
      if (name === "stop") payload.stop_hook_active = isContinued;
      return answer(await fire(name, payload, { start: ctx.cwd }), event, ctx);
    });
  };
`;

export const EXTENSION = `${OPENING}  on("session_start", "sessionStart");
  on("session_shutdown", "sessionEnd");
  on("context", "preModelInvocation");
  on("message_end", "postModelInvocation", { when: (event) => event.message?.role === "assistant" });
  on("session_before_compact", "preCompact");
  on("session_compact", "postCompact");
  on("ui_prompt_start", "notification");
  on("tool_call", "preToolUse", { answer: ({ reason }) => reason && { block: true, reason } });
  on("tool_result", "postToolUse");
  on("tool_result", "postToolUseFailure", { when: (event) => event.isError });
  on("input", "beforeSubmitPrompt", {
    when: (event) => event.source !== "extension",
    answer: ({ reason }, _event, ctx) => {
      if (!reason) return;
      if (ctx.hasUI) ctx.ui.notify(reason, "error");
      else console.error(reason);
      return { action: "handled" };
    },
  });
  on("agent_before_settle", "stop", {
    // Once only, or a hook that always refuses would never let the agent stop.
    answer: ({ reason, refused }, { entries = [] }) => {
      isContinued = refused && !isContinued;
      if (!isContinued) return;
      const message = { type: "custom_message", customType: "rulesync-hook", content: reason, display: true };
      return { entries: [...entries, message], continue: true };
    },
  });
}
`;
