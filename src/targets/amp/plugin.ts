export const PLUGIN = `export default function (amp) {
  const events = {
    "session.start": "sessionStart",
    "agent.start": "beforeSubmitPrompt",
    "agent.end": "stop",
    "tool.call": "preToolUse",
    "tool.result": "postToolUse",
  };
  for (const [native, name] of Object.entries(events)) {
    if (!HOOKS[name]) continue;
    amp.on(native, async (event, ctx) => {
      const message = await fire(name, [event.tool], async ({ command }) => {
        try {
          return await ctx.$\`\${{ raw: command }}\`;
        } catch (error) {
          return { exitCode: error?.exitCode || 1, stdout: error?.stdout, stderr: error?.stderr ?? error?.message };
        }
      });
      if (message && name === "preToolUse") return { action: "reject-and-continue", message };
    });
  }
}
`;
