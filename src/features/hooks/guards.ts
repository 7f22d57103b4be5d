import type { NoteTopic } from "../adapter.ts";
import { blockLists, type Hook, type HooksSource } from "./schema.ts";

/** The events at which a hook can refuse what is about to happen. */
const GUARD_EVENTS = [
  "preToolUse",
  "permissionRequest",
  "beforeSubmitPrompt",
  "beforeShellExecution",
  "beforeMCPExecution",
  "beforeReadFile",
  "beforeTabFileRead",
];

function areGuards(event: string, hooks: readonly Hook[]): boolean {
  return GUARD_EVENTS.includes(event) && hooks.some(({ enabled, async }) => enabled !== false && !async);
}

export function hasGuards(source: HooksSource, block: string): boolean {
  const lists = { ...source.hooks, ...blockLists(source, block) };
  return Object.entries(lists).some(([event, hooks]) => areGuards(event, hooks));
}

/** What the loss of these hooks is about. */
export function topicOf(event: string, hooks: readonly Hook[]): NoteTopic | undefined {
  return areGuards(event, hooks) ? "restriction" : undefined;
}
