import { asStrings, omit } from "../../base/data.ts";
import type { Place } from "../adapter.ts";
import { topicOf } from "./guards.ts";
import type { Remarks } from "../notes.ts";
import { commandLine } from "./commands.ts";
import { TOOL_EVENTS } from "./events.ts";
import { matchesAll, nativeMatcher, type ToolNames } from "./matchers.ts";
import { blockLists, type Hook, type HooksSource } from "./schema.ts";

/** What one tool can express. Events are named as in the sources. */
export interface Profile {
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
  /** Whether a hook's field reaches the tool. */
  carries(field: string, hook: Hook, event: string): boolean;
  /** Why the tool cannot run a hook, if it cannot. */
  refuses?(hook: Hook, event: string): string | undefined;
  /** What to know of a hook that is written all the same. */
  caveat?(hook: Hook, event: string): string | undefined;
}

interface EventHooks {
  event: string;
  native: string;
  /** Each `hook` has its matcher in the tool's spelling, and only the fields that the tool carries. */
  hooks: { hook: Hook; original: Hook }[];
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

export function hasAction(hook: Hook, carries: (field: string) => boolean = () => true): boolean {
  return ACTION_FIELDS[hook.type ?? "command"]?.some((field) => hook[field] && carries(field)) ?? true;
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

/** The hooks that a tool gets. A list in its block replaces the shared list of that event. */
export function hooksFor(source: HooksSource, profile: Profile, at: Place, remarks: Remarks): EventHooks[] {
  const lists = new Map<string, { event: string; native: string; hooks: Hook[] }>();
  const add = (event: string, native: string | undefined, hooks: Hook[]): void => {
    if (native !== undefined) lists.set(event, { event, native, hooks });
    else if (hooks.length > 0) {
      remarks.add("dropped", "Hooks left out, as it has no such event", event, topicOf(event, hooks));
    }
  };
  const blocks = (profile.blocks ?? [at.block]).map((block) => Object.entries(blockLists(source, block)));
  for (const [event, hooks] of Object.entries(source.hooks ?? {})) add(event, profile.events[event], hooks);
  const isMapped = (key: string): boolean => Object.hasOwn(profile.events, key);
  for (const block of blocks) {
    for (const [key, hooks] of block) if (isMapped(key)) add(key, profile.events[key], hooks);
    // Where a block names one event in both spellings, the tool's own wins.
    for (const [key, hooks] of block.filter(([key]) => !isMapped(key))) {
      const isNative = isMapped(sourceEvent(profile, key));
      const native = isNative || !profile.otherEvent ? key : profile.otherEvent(key);
      add(sourceEvent(profile, native ?? key), native, hooks);
    }
  }
  return Array.from(lists.values(), ({ event, native, hooks: authored }) => {
    const hooks: EventHooks["hooks"] = [];
    for (const original of authored) {
      const hook = fitted(original, event, profile, remarks);
      if (hook) hooks.push({ hook, original });
    }
    return { event, native, hooks };
  });
}

function fitted(authored: Hook, event: string, profile: Profile, remarks: Remarks): Hook | undefined {
  const carries = (field: string): boolean => profile.carries(field, authored, event);
  const type = authored.type ?? "command";
  const losesMatcher = !takesMatcher(profile, event) && !matchesAll(authored.matcher);
  const refusal = !(profile.types ?? ["command"]).includes(type)
    ? `it has no ${type} hooks`
    : !hasAction(authored, carries)
    ? `they have no "${ACTION_FIELDS[type][0]}"`
    : authored.enabled === false && !carries("enabled")
    ? "they are switched off"
    : losesMatcher && profile.needsMatcher
    ? "it cannot apply their matcher"
    : profile.refuses?.(authored, event);
  if (refusal) {
    return void remarks.add("dropped", `Hooks left out, as ${refusal}`, event, topicOf(event, [authored]));
  }

  const lost = Object.keys(authored).filter((field) =>
    field !== "type" && field !== "matcher" && !carries(field)
  );
  const hook: Hook = omit(authored, lost);
  for (const field of lost) {
    if (field === "args" && hook.command) {
      hook.command = commandLine([hook.command, ...asStrings(authored.args)]);
    } else if (field === "enabled" || authored[field] === false) continue;
    else if (CONDITIONS.includes(field)) remarks.add("widened", "Hooks run without these conditions", field);
    else {remarks.add(
        "dropped",
        "Hook fields left out",
        field,
        field === "failClosed" ? "restriction" : undefined,
      );}
  }
  const caveat = profile.caveat?.(hook, event);
  if (caveat) remarks.add("narrowed", caveat, event);
  if (losesMatcher) remarks.add("widened", "Hooks run whatever their matcher says, on", event);
  if (!takesMatcher(profile, event)) delete hook.matcher;
  else if (hook.matcher && profile.tools && TOOL_EVENTS.includes(event)) {
    hook.matcher = nativeMatcher(
      hook.matcher,
      profile.tools,
      (pattern) =>
        remarks.add(
          "narrowed",
          "It names MCP tools otherwise, so this matcher needs a version in its block",
          pattern,
        ),
    );
  }
  return hook;
}
