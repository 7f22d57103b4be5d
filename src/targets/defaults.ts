import { words } from "../features/name-lists.ts";

/** Ids that no longer exist, and what to use instead. */
export const REMOVED_TARGETS: Readonly<Record<string, string>> = {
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

/** The tool whose names for its own tools, such as `Bash`, the sources use. */
export const NAMING_TARGET = "claudecode";
