import { OPENING } from "../pi/extension.ts";

export const EXTENSION = `${OPENING}  on("session_start", "sessionStart");
  on("session_clear", "sessionStart");
  on("session_shutdown", "sessionEnd");
  on("context", "preModelInvocation");
  on("message_end", "postModelInvocation", { when: (event) => event.message?.role === "assistant" });
  on("session_before_compact", "preCompact");
  on("session_compact", "postCompact");
  on("tool_call", "preToolUse", { answer: ({ reason }) => reason && { block: true, reason } });
  on("tool_result", "postToolUse");
  on("tool_result", "postToolUseFailure", { when: (event) => event.isError });
  on("input", "beforeSubmitPrompt", {
    when: (event) => event.source !== "extension",
    answer: ({ reason }, _event, ctx) => {
      if (!reason) return;
      if (ctx.hasUI) ctx.ui.notify(reason, "error");
      else console.error(reason);
      return { handled: true };
    },
  });
  pi.on("session_stop", (event) => {
    isContinued = Boolean(event.stop_hook_active);
  });
  on("session_stop", "stop", {
    // Once only, or a hook that always refuses would never let the agent stop.
    answer: ({ reason, refused }) => refused && !isContinued ? { continue: true, additionalContext: reason } : undefined,
  });
}
`;
