import { words } from "../features/name-lists.ts";

/** Ids that no longer exist, and what to use instead. */
export const REMOVED_TARGETS: Readonly<Record<string, string>> = {
  geminicli: '"antigravity-cli"',
  antigravity: '"antigravity-ide" or "antigravity-cli"',
  windsurf: '"devin"',
};

/** What `generate` serves when no tool is named anywhere. Many tools read its files. */
export const DEFAULT_TARGET = "agentsmd";

/** When several tools read a file, `init` takes it as a sign of the first of these. */
export const LIKELIEST_TARGETS: readonly string[] = words(`
  agentsmd agentsskills claudecode cursor copilot codexcli opencode cline roo kiro
`);

/** What `init` configures when it finds no tool. */
export const STARTER_TARGETS: readonly string[] = ["codexcli", "claudecode", "opencode"];

/** What `import --global` puts in the home folder's source tree. Existing setups expect exactly this split. */
export const HOME_IMPORTS: Readonly<Record<string, readonly string[]>> = {
  skills: ["*"],
  mcp: ["*"],
  hooks: ["*"],
  permissions: ["*"],
  rules: ["claudecode", "codebuddy", "continue", "copilot", "copilotcli", "kimi-code"],
  subagents: ["deepagents", "devin", "hermesagent", "kimi-code", "reasonix", "vibe"],
  commands: ["hermesagent"],
  ignore: ["reasonix"],
};

/** The tool whose names for its own tools, such as `Bash`, the sources use. */
export const NAMING_TARGET = "claudecode";
