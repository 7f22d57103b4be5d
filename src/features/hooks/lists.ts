import type { Place } from "../adapter.ts";
import type { Remarks } from "../notes.ts";
import { fitted } from "./fit.ts";
import { topicOf } from "./guards.ts";
import { type Profile, sourceEvent } from "./profile.ts";
import { blockLists, type Hook, type HooksSource } from "./schema.ts";

interface EventHooks {
  event: string;
  native: string;
  /** Each `hook` has its matcher in the tool's spelling, and only the fields that the tool carries. */
  hooks: { hook: Hook; original: Hook }[];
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
      const hook = fitted(
        original,
        { event, isShared: authored === source.hooks?.[event] },
        profile,
        remarks,
      );
      if (hook) hooks.push({ hook, original });
    }
    return { event, native, hooks };
  });
}
