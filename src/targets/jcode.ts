import { defineTarget, mcpAdapter, type OwnCode, readData } from "./kit.ts";
import agentsskills from "./agentsskills.ts";
import { commandsByEvent } from "./jcode/hooks.ts";

/** It refuses a file that has both keys. */
const underItsKey: OwnCode<"mcp"> = (at, declared) =>
  mcpAdapter(at, {
    ...declared,
    keys: [readData(at.tree, declared.file).servers ? "servers" : "mcpServers"],
  });

export default defineTarget({
  id: "jcode",
  name: "jcode",
  dir: ".jcode",
  loading: { alsoReads: { rules: "AGENTS.md" } },
  rules: { root: "{dir}/prompt-overlay.md" },
  skills: { ...agentsskills.skills, dir: "{dir}/skills" },
  mcp: {
    file: "{dir}/mcp.json",
    dedicated: false,
    collection: { keeps: ["shared", "timeout_secs"] },
    transports: "stdio http sse",
    off: "disabled",
    variables: "${NAME}",
    local: "command args env shared timeout_secs disabled",
    remote: "type url headers shared timeout_secs disabled",
    adapter: underItsKey,
  },
  hooks: {
    project: false,
    file: "{dir}/config.toml",
    events: `
      sessionStart=session_start sessionEnd=session_end preToolUse=pre_tool postToolUse=post_tool
      beforeSubmitPrompt=turn_start stop=turn_end`,
    otherEvents: "pre_tool_transform post_tool_feedback",
    matcherOn: [],
    caveat: (_hook, event) =>
      event === "preToolUse" ? "Its hooks get the bare input of the tool, on" : undefined,
    adapter: commandsByEvent,
  },
});
