// What the files in a project say, and do not say, about the tools that it uses.

/** Many tools read these files and folders, so they are no sign of a rare tool. */
export const COMMON_PLACES: readonly string[] = [".agents", ".github", ".vscode", "REVIEW.md"];

/** These stand for every tool that follows a standard. */
export const NEUTRAL_TARGETS: readonly string[] = ["agentsmd", "agentsskills"];

/** Instructions that projects keep where the detected tools may not read. `init` lists what it finds there. */
export const UNREAD_PATHS: readonly string[] = [
  ".agent/rules",
  ".agent/workflows",
  ".agents/agents",
  ".agents/commands",
  ".agents/rules",
  ".agents/workflows",
  ".claude/memories",
  ".github/chatmodes",
  ".kilocode/rules",
  ".roorules",
  ".windsurf/rules",
  ".windsurf/workflows",
  ".windsurfrules",
];
