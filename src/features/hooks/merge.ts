import { asData, canonical, defined, isData, omit, pick, sameData, unique } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import type { Merge } from "../feature.ts";
import { carryData } from "../merge-data.ts";
import { Remarks } from "../notes.ts";
import { type Comparison, threeWay } from "../rebase.ts";
import { actionKey } from "./commands.ts";
import { EVENTS } from "./events.ts";
import { matcherKey, overlap } from "./matchers.ts";
import { CONDITIONS } from "./profile.ts";
import { blockLists, everyHook, type Hook, type HooksSource } from "./schema.ts";

/** One hook of the source, and what becomes of it. */
interface Slot extends Found {
  isRemoved?: boolean;
  /** The tool's differing version, which goes into its block. */
  variant?: Hook;
  /** The hook as the tool's freshly generated file would say it, perhaps under another event. */
  expected?: Found;
  isMatched?: boolean;
}

interface Found {
  event: string;
  hook: Hook;
  /** `undefined` for the shared lists. */
  block?: string;
}

function foundIn(source: HooksSource = {}): Found[] {
  return everyHook(source).map(({ hook, path }) => ({
    event: path.at(-2) as string,
    hook,
    block: path[0] === "hooks" ? undefined : path[0] as string,
  }));
}

type Key = (found: Found) => string;
const whole: Key = ({ event, hook }) => canonical([event, { type: "command", ...hook }]);
const action: Key = ({ event, hook }) => `${event} ${actionKey(hook)}`;
const scope: Key = ({ event, hook }) =>
  canonical([event, matcherKey(hook.matcher), hook.if, hook.commandRegex]);
const identity: Key = (found) => scope(found) + actionKey(found.hook);

/** Offers each item the first slot with its key that is still free. Gives the items that `take` did not place. */
function pair(items: Found[], slots: Slot[], key: Key, take: (slot: Slot, item: Found) => boolean): Found[] {
  const queues = Map.groupBy(slots.toReversed(), (slot) => key(slot.expected ?? slot));
  return items.filter((item) => {
    const queue = queues.get(key(item)) ?? [];
    const isPlaced = queue.length > 0 && take(queue.at(-1)!, item);
    if (isPlaced) queue.pop();
    return !isPlaced;
  });
}

/** Finds the slot that each generated hook came from: among its own, or in a block that it borrows. */
function trace(expected: Found[], own: Slot[], inBlocks: Slot[]): Found[] {
  const anyEvent: Key = ({ hook }) => actionKey(hook);
  // These come back under another event: a tool's own spelling, and a session's end where only `stop` exists.
  const renamed = own.filter(({ event }) => !EVENTS.includes(event) || event === "sessionEnd");
  const passes: [Slot[], Key][] = [[own, identity], [own, action], [inBlocks, action], [renamed, anyEvent]];
  const tie = (slot: Slot, item: Found): boolean => {
    slot.expected = item;
    return true;
  };
  let untraced = expected;
  for (const [slots, key] of passes) {
    untraced = pair(
      untraced,
      slots.filter((slot) => !slot.expected),
      key,
      tie,
    );
  }
  return untraced;
}

function changedFields(before: Hook, after: Hook): string[] {
  const [was, now]: Hook[] = [before, after].map((hook) => ({ type: "command", ...hook }));
  return unique([...Object.keys(was), ...Object.keys(now)]).filter((field) =>
    field === "matcher"
      ? matcherKey(was.matcher) !== matcherKey(now.matcher)
      : !sameData(was[field], now[field])
  );
}

function withFields(hook: Hook, from: Hook, fields: readonly string[]): Hook {
  return defined({ ...hook, ...Object.fromEntries(fields.map((field) => [field, from[field]])) });
}

/** Carries the edit of a generated hook to the hook that made it. */
function carry(slot: Slot, { hook }: Found): boolean {
  const was = slot.expected!.hook;
  const fields = changedFields(was, hook);
  slot.hook = carryData(slot.hook, pick(was, fields), pick(hook, fields));
  // The tool had the arguments folded into its command.
  if (fields.includes("command") && !hook.args) slot.hook = omit(slot.hook, ["args"]);
  return true;
}

/** Joins two hooks with one action, when neither is known to be an edit of the other. False if they stay two. */
function reconcile(slot: Slot, { hook }: Found, block: string, remarks: Remarks): boolean {
  const known = (slot.expected ?? slot).hook;
  if (!overlap(known.matcher, hook.matcher)) return false;
  const narrows = (field: string): boolean => field === "matcher" || CONDITIONS.includes(field);
  // The action is the same but for its spelling, and some tools make up a name from the hook's position.
  const isSettled = (field: string): boolean =>
    field === "command" || field === "args" || (field === "name" && known.name !== undefined);
  const fields = changedFields(known, hook).filter((field) =>
    !isSettled(field) && (hook[field] !== undefined || narrows(field))
  );
  if (!fields.some((field) => slot.hook[field] !== undefined || narrows(field))) {
    slot.hook = withFields(slot.hook, hook, fields);
    return true;
  }
  if (slot.block) {
    // No block lies below a tool's own to hold the other side.
    const message = `Hooks differ from those in "${slot.block}.hooks", so both are kept: remove one`;
    remarks.add("notice", message, slot.event);
    return false;
  }
  slot.variant = withFields(slot.hook, hook, fields);
  remarks.add("notice", `Hooks differ from the shared ones, so "${block}.hooks" holds its own`, slot.event);
  return true;
}

/** Matches the tool's hooks with the slots, the surest way first. Gives the hooks that are new. */
function matchHooks(
  found: Found[],
  { own, generated }: { own: Slot[]; generated: Slot[] },
  { edited, block }: Comparison<HooksSource>,
  remarks: Remarks,
): Found[] {
  let unmatched = found;
  const match = (among: Slot[], key: Key, take: (slot: Slot, item: Found) => boolean = () => true): void => {
    unmatched = pair(unmatched, among.filter(({ isMatched }) => !isMatched), key, (slot, item) => {
      slot.isMatched = take(slot, item);
      return slot.isMatched;
    });
  };
  const unnamed: Key = (found) => whole({ ...found, hook: { ...found.hook, name: undefined } });
  match(generated, edited ? whole : unnamed);
  if (edited) {
    for (const key of [identity, action]) match(generated, key, carry);
  }
  // What the tool cannot be given, it may still have by hand.
  const candidates = edited ? own.filter((slot) => !slot.expected) : unique([...generated, ...own]);
  match(candidates, whole);
  for (const key of [identity, action]) {
    match(candidates, key, (slot, item) => reconcile(slot, item, block, remarks));
  }
  if (edited) match(generated, (found) => scope(found) + (found.hook.type ?? "command"), carry);
  return unmatched;
}

function layOver(comparison: Comparison<HooksSource>, notes: Notes): HooksSource {
  const { source, imported, expected, edited, block } = comparison;
  const remarks = new Remarks();
  const slots: Slot[] = foundIn(source);
  const overridden = blockLists(source, block);
  const own = slots.filter((slot) =>
    slot.block === block || (!slot.block && !Object.hasOwn(overridden, slot.event))
  );
  const untraced = new Set(trace(foundIn(expected), own, slots.filter((slot) => slot.block)).map(whole));
  const generated = slots.filter((slot) => slot.expected);

  const found = foundIn(imported).filter((item) => !untraced.has(whole(item)));
  for (const item of matchHooks(found, { own, generated }, comparison, remarks)) {
    slots.push({ ...item, block: Object.hasOwn(overridden, item.event) ? block : item.block });
  }
  for (const slot of generated.filter(({ isMatched }) => edited && !isMatched)) {
    slot.isRemoved = true;
    remarks.add("notice", "Hooks removed from the source, as they were from the generated file", slot.event);
  }
  remarks.tell(notes);
  return withSwitches(assemble(source, slots, block), comparison);
}

/** Takes over the keys that stand beside the hooks in the tool's block. */
function withSwitches(
  merged: HooksSource,
  { imported, expected, edited, block }: Comparison<HooksSource>,
): HooksSource {
  const [was, now] = [expected, imported].map((side) => omit(asData(side?.[block]), ["hooks"]));
  const authored = asData(merged[block]);
  const settings = edited
    ? carryData(authored, was, now)
    : { ...authored, ...omit(now, Object.keys(authored)) };
  return sameData(settings, authored) ? merged : { ...merged, [block]: settings };
}

/** The source with the slots as its lists. An event with a variant gets a whole list in the tool's block. */
function assemble(source: HooksSource, slots: Slot[], block: string): HooksSource {
  const merged = { ...source };
  const put = (block: string | undefined, event: string, hooks: Hook[]): void => {
    if (block === undefined) merged.hooks = { ...merged.hooks, [event]: hooks };
    else {merged[block] = {
        ...asData(merged[block]),
        hooks: { ...blockLists(merged, block), [event]: hooks },
      };}
  };
  for (const list of Map.groupBy(slots, (slot) => canonical([slot.block, slot.event])).values()) {
    const [{ event }] = list;
    const kept = list.filter(({ isRemoved }) => !isRemoved);
    put(list[0].block, event, kept.map(({ hook }) => hook));
    if (kept.some(({ variant }) => variant)) {
      put(
        block,
        event,
        kept.map(({ hook, variant }) => variant ?? hook),
      );
    }
  }
  return merged;
}

export const mergeHooks: (merge: Merge<HooksSource>, notes: Notes) => HooksSource = threeWay(layOver, {
  keyOf: (item) => isData(item) ? actionKey(item as Hook) : canonical(item),
});
