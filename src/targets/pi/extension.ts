import { SHELL_RUNNER } from "../kit.ts";

export const EXTENSION = `${SHELL_RUNNER}
export default function (pi) {
  const on = (native, name, { when = () => true, refuse = () => {} } = {}) => {
    if (!HOOKS[name]) return;
    pi.on(native, async (event, ctx) => {
      if (!when(event)) return;
      const payload = { hook_event_name: name, tool_name: event?.toolName, tool_input: event?.input, prompt: event?.text };
      const reason = await fire(name, [event?.toolName], (hook) => runInShell(hook, payload, ctx?.cwd));
      return reason && refuse(reason, ctx);
    });
  };
  on("session_start", "sessionStart");
  on("session_shutdown", "sessionEnd");
  on("agent_end", "stop");
  on("context", "preModelInvocation");
  on("message_end", "postModelInvocation", { when: (event) => event.message?.role === "assistant" });
  on("session_before_compact", "preCompact");
  on("session_compact", "postCompact");
  on("ui_prompt_start", "notification");
  on("tool_call", "preToolUse", { refuse: (reason) => ({ block: true, reason }) });
  on("tool_result", "postToolUse");
  on("tool_result", "postToolUseFailure", { when: (event) => event.isError });
  on("input", "beforeSubmitPrompt", {
    when: (event) => event.source !== "extension",
    refuse: (reason, ctx) => {
      if (ctx?.hasUI) ctx.ui.notify(reason, "error");
      else console.error(reason);
      return { action: "handled" };
    },
  });
}
`;
