import { defineTarget } from "./kit.ts";

const CONFIG = "crush.json";
const IN_CONFIG = { file: [".crush.json", CONFIG], global: { file: `{dir}/${CONFIG}` } };

const SERVER_OPTIONS = `
  disabled disabledTools enabledTools timeout crushOauth crushOauthClientId crushOauthClientSecret
  crushChannelEnabled crushChannelReply channel_enabled channel_reply
  crushOauthCallbackPort crushSessionless oauth_client_id oauth_client_secret oauth_callback_port sessionless`;

export default defineTarget({
  id: "crush",
  name: "Crush",
  dir: { project: ".crush", global: ".config/crush", globalEnv: "XDG_CONFIG_HOME/crush" },
  tools: {
    bash: "bash",
    read: "view",
    write: "write",
    edit: "edit",
    multiedit: "multiedit",
    grep: "grep",
    glob: "glob",
    webfetch: "fetch",
  },
  mcpTool: "mcp_{server}_{tool}",
  loading: {
    alsoReads: {
      rules:
        ".github/copilot-instructions.md .cursorrules .cursor/rules CLAUDE.md CLAUDE.local.md GEMINI.md AGENTS.md",
    },
  },
  rules: { root: "CRUSH.md", personal: ["CRUSH.local.md"] },
  skills: {
    dir: "{dir}/skills",
    fields: "user-invocable disable-model-invocation license compatibility metadata",
    flatPackaging: true,
  },
  mcp: {
    ...IN_CONFIG,
    project: { alsoReads: [CONFIG] },
    keys: ["mcp"],
    dedicated: false,
    transports: "stdio http sse",
    off: "disabled",
    // The sources may also spell these as Crush does. `oauth` is not among them: there it is an object.
    own: {
      crushOauth: "flag",
      crushOauthClientId: "text",
      crushOauthClientSecret: "text",
      crushOauthCallbackPort: "number",
      crushSessionless: "flag",
      crushChannelEnabled: "flag",
      crushChannelReply: "anything",
      oauth_client_id: "text",
      oauth_client_secret: "text",
      oauth_callback_port: "number",
      sessionless: "flag",
    },
    names: {
      enabledTools: "enabled_tools",
      disabledTools: "disabled_tools",
      crushOauth: "oauth",
      crushOauthClientId: "oauth_client_id",
      crushOauthClientSecret: "oauth_client_secret",
      crushOauthCallbackPort: "oauth_callback_port",
      crushSessionless: "sessionless",
      crushChannelEnabled: "channel_enabled",
      crushChannelReply: "channel_reply",
    },
    needsEnabledTool: true,
    mostSeconds: Infinity,
    local: `type command args env ${SERVER_OPTIONS}`,
    remote: `type url headers ${SERVER_OPTIONS}`,
    dropsEmpty: true,
    // Crush stores a live token in the entry.
    notImported: "oauth_token type=stdio",
  },
  hooks: {
    ...IN_CONFIG,
    settings: true,
    // Crush joins the lists of its two files.
    neighbours: { files: CONFIG },
    events: `
      sessionStart sessionEnd beforeSubmitPrompt=TurnStart preToolUse postToolUse postToolUseFailure
      permissionRequest stop=TurnEnd stopFailure stopCancelled=Interrupt preCompact postCompact`,
    // An unknown event, or a matcher on any other, voids its config.
    otherEvents: "PermissionResult",
    matcherOn: "preToolUse postToolUse postToolUseFailure permissionRequest PermissionResult",
    olderEvents: "pre_tool_use=preToolUse PRE_TOOL_USE=preToolUse pretooluse=preToolUse",
    matchAll: "omitted",
    flat: true,
    fields: "command name matcher timeout",
    timeoutUnit: "whole seconds",
    sets: "CRUSH_PROJECT_DIR",
    failClosed: "exit 2",
  },
  permissions: {
    ...IN_CONFIG,
    project: { joins: CONFIG },
    spread: "write grep glob",
    otherPatterns: "none",
    // Only Crush's own tools can be disabled.
    mcp: { cannotDeny: true },
    // It reads and searches the project without asking.
    prompts: "bash edit write webfetch mcp",
    lists: { allow: ["permissions", "allowed_tools"], deny: ["options", "disabled_tools"] },
    strictestOnly: true,
    // `tool:action` is narrower than any rule of the source.
    reserved: ":",
  },
  ignore: {
    file: ".crushignore",
    global: false,
    caveat: "Its ignore file hides paths from searches and listings, but not from a read by name",
  },
});
