import type { ToolNames } from "./matchers.ts";
import type { FolderFacts } from "./project-folder.ts";
import type { Hook } from "./schema.ts";

/** What one tool can express. Events are named as in the sources. */
export interface Profile extends FolderFacts {
  /** The tool's name for each event that it has. */
  events: Readonly<Record<string, string>>;
  /** The tool's name for another key of its block, or `undefined` if it has none. By default, the key. */
  otherEvent?(key: string): string | undefined;
  /** The blocks that it reads, weakest first. By default, its own. */
  blocks?: readonly string[];
  /** By default, `command` alone. */
  types?: readonly string[];
  /** The only events that take a matcher. */
  matcherOn?: readonly string[];
  /** The events that take none. */
  noMatcherOn?: readonly string[];
  /** Leaves out a hook whose matcher cannot be applied, where others run it unfiltered. */
  needsMatcher?: boolean;
  tools?: ToolNames;
  /** The handler's key and value that make a failing hook block. Or it has none, but status 2 blocks. */
  failClosed?: { key: string; value: string | true } | "exit 2";
  /** Whether a hook's field reaches the tool. */
  carries(field: string, hook: Hook, event: string): boolean;
  /** Why the tool cannot run a hook, if it cannot. */
  refuses?(hook: Hook, event: string): string | undefined;
  /** What to know of a hook that is written all the same. */
  caveat?: string | ((hook: Hook, event: string) => string | undefined);
}

const ACTION_FIELDS: Readonly<Record<string, readonly string[]>> = {
  command: ["command", "windows", "linux", "osx"],
  prompt: ["prompt"],
  agent: ["prompt"],
  http: ["url"],
  mcp_tool: ["tool"],
};

/** The fields that decide whether a hook runs. */
export const CONDITIONS: readonly string[] = ["if", "commandRegex", "confirm", "enabled"];

export function actionFields({ type = "command" }: Hook): readonly string[] | undefined {
  return ACTION_FIELDS[type];
}

export function hasAction(hook: Hook, carries: (field: string) => boolean = () => true): boolean {
  return actionFields(hook)?.some((field) => hook[field] && carries(field)) ?? true;
}

export function takesMatcher(
  { matcherOn, noMatcherOn }: Pick<Profile, "matcherOn" | "noMatcherOn">,
  event: string,
): boolean {
  return matcherOn?.includes(event) ?? !noMatcherOn?.includes(event);
}

/** The source's name for one of the tool's events. Of two that share it, the later in the table. */
export function sourceEvent({ events }: Pick<Profile, "events">, native: string): string {
  return Object.keys(events).findLast((event) => events[event] === native) ?? native;
}
