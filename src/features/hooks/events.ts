import { nameTable, type Words, words } from "../name-lists.ts";

/** The events that the shared `hooks` block may name. */
export const EVENTS: readonly string[] = words(`
  sessionStart sessionEnd sessionDelete setup workspaceOpen instructionsLoaded configChange
  beforeSubmitPrompt userPromptExpansion preModelInvocation postModelInvocation messageDisplay
  beforeAgentResponse afterAgentResponse afterAgentThought stop stopFailure stopCancelled afterError
  beforeToolSelection preToolUse postToolUse postToolUseFailure postToolBatch
  permissionRequest permissionDenied notification elicitation elicitationResult
  beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution
  beforeReadFile afterFileEdit beforeTabFileRead afterTabFileEdit fileChanged cwdChanged directoryAdded
  subagentStart subagentStop teammateIdle taskCreated taskCompleted todoCreated todoCompleted
  preCompact postCompact contextOffload worktreeCreate worktreeRemove
  preModelSwitch postModelSwitch preSkillShellCommand
`);

/** The events whose matcher is tested against a tool's name. */
export const TOOL_EVENTS: readonly string[] = words(
  "preToolUse postToolUse postToolUseFailure permissionRequest permissionDenied",
);

/** A `nameTable` of events for a tool that spells them as Claude Code does. */
export function pascalEvents(list: Words): Record<string, string> {
  return nameTable(
    list,
    (name) => name === "beforeSubmitPrompt" ? "UserPromptSubmit" : name[0].toUpperCase() + name.slice(1),
  );
}
