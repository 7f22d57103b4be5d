import { asData, canonical, defined, omit, sameData, unique } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import type { Merge } from "../feature.ts";
import { Remarks } from "../notes.ts";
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
    const queue = queues.get(key(item));
    return !(queue?.length && take(queue.at(-1)!, item) && queue.pop());
  });
}

/** Finds the slot that each generated hook came from: among its own, or in a block that it borrows. */
function trace(expected: Found[], own: Slot[], inBlocks: Slot[]): Found[] {
  const anyEvent: Key = ({ hook }) => actionKey(hook);
  // These come back under another event: a tool's own spelling, and a session's end where only `stop` exists.
  const renamed = own.filter(({ event }) => !EVENTS.includes(event) || event === "sessionEnd");
  const passes: [Slot[], Key][] = [[own, identity], [own, action], [inBlocks, action], [renamed, anyEvent]];
  return passes.reduce(
    (left, [slots, key]) =>
      pair(left, slots.filter((slot) => !slot.expected), key, (slot, item) => Boolean(slot.expected = item)),
    expected,
  );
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

/** Lays what a tool's files say over the source. */
export function mergeHooks(
  { source, imported, expected, edited, block }: Merge<HooksSource>,
  notes: Notes,
): HooksSource {
  const remarks = new Remarks();
  const slots: Slot[] = foundIn(source);
  const overridden = blockLists(source, block);
  const isOwn = (slot: Slot): boolean =>
    slot.block === block || (!slot.block && !Object.hasOwn(overridden, slot.event));
  const own = slots.filter(isOwn);
  const untraced = new Set(trace(foundIn(expected), own, slots.filter((slot) => slot.block)).map(whole));

  const carry = (slot: Slot, { hook }: Found): boolean => {
    const fields = changedFields(slot.expected!.hook, hook);
    // The tool had the arguments folded into its command.
    if (fields.includes("command") && !hook.args) fields.push("args");
    slot.hook = withFields(slot.hook, hook, fields);
    return true;
  };
  const reconcile = (slot: Slot, { hook }: Found): boolean => {
    const base = (slot.expected ?? slot).hook;
    if (!overlap(base.matcher, hook.matcher)) return false;
    const narrows = (field: string): boolean => field === "matcher" || CONDITIONS.includes(field);
    // The action is the same but for its spelling, and some tools make up a name from the hook's position.
    const isSettled = (field: string): boolean =>
      field === "command" || field === "args" || (field === "name" && base.name !== undefined);
    const fields = changedFields(base, hook).filter((field) =>
      !isSettled(field) && (hook[field] !== undefined || narrows(field))
    );
    const conflicts = fields.filter((field) => slot.hook[field] !== undefined || narrows(field));
    if (conflicts.length === 0) slot.hook = withFields(slot.hook, hook, fields);
    else if (slot.block) {
      // No block lies below a tool's own to hold the other side.
      remarks.add(
        "notice",
        `Hooks differ from those in "${slot.block}.hooks", so both are kept: remove one`,
        slot.event,
      );
      return false;
    } else {
      slot.variant = withFields(slot.hook, hook, fields);
      remarks.add(
        "notice",
        `Hooks differ from the shared ones, so "${block}.hooks" holds its own`,
        slot.event,
      );
    }
    return true;
  };

  let news = foundIn(imported).filter((item) => !untraced.has(whole(item)));
  const match = (among: Slot[], key: Key, take: (slot: Slot, item: Found) => boolean): void => {
    const free = among.filter(({ isMatched }) => !isMatched);
    news = pair(news, free, key, (slot, item) => slot.isMatched = take(slot, item));
  };
  const generated = slots.filter((slot) => slot.expected);
  const unnamed: Key = (found) => whole({ ...found, hook: { ...found.hook, name: undefined } });
  match(generated, edited ? whole : unnamed, () => true);
  if (edited) {
    for (const key of [identity, action]) match(generated, key, carry);
  }
  // What the tool cannot be given, it may still have by hand.
  const candidates = edited ? own.filter((slot) => !slot.expected) : unique([...generated, ...own]);
  match(candidates, whole, () => true);
  for (const key of [identity, action]) match(candidates, key, reconcile);
  if (edited) {
    match(generated, (found) => scope(found) + (found.hook.type ?? "command"), carry);
    for (const slot of generated.filter(({ isMatched }) => !isMatched)) {
      slot.isRemoved = true;
      remarks.add(
        "notice",
        "Hooks removed from the source, as they were from the generated file",
        slot.event,
      );
    }
  }
  for (const item of news) {
    slots.push({ ...item, block: Object.hasOwn(overridden, item.event) ? block : item.block });
  }
  remarks.tell(notes);

  const merged = assemble(source, slots, block);
  const [was, now, authored] = [expected, imported, source].map((side) =>
    omit(asData(side?.[block]), ["hooks"])
  );
  const switches = Object.keys(edited ? { ...was, ...now } : omit(now, Object.keys(authored)));
  if (switches.length > 0) merged[block] = withFields(asData(merged[block]), now, switches);
  return merged;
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
    const kept = list.filter(({ isRemoved }) => !isRemoved);
    put(list[0].block, list[0].event, kept.map(({ hook }) => hook));
    if (kept.some(({ variant }) => variant)) {
      put(
        block,
        list[0].event,
        kept.map(({ hook, variant }) => variant ?? hook),
      );
    }
  }
  return merged;
}
