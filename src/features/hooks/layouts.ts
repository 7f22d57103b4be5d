import { asData, asList, canonical, type Data, isData, omit, pick, unique } from "../../base/data.ts";

/** How a file arranges its handlers. */
export interface HookLayout {
  /** The keys that lead to the events. By default, `hooks`. */
  root?: readonly string[];
  /** Set for matcher groups, as Claude Code has: a group's keys in the order written, `hooks` among them. */
  group?: readonly string[];
  /** The tool's names of the events that hold their handlers directly all the same. */
  flatOn?: readonly string[];
  /** Group keys that one hook sets for all with its matcher. */
  groupWide?: readonly string[];
  /** Set for one list of all handlers: the key that names a handler's event. */
  eventKey?: string;
  /** Keys beside the events that are no events. */
  notEvents?: readonly string[];
}

export interface Placed {
  native: string;
  handler: Data;
}

export interface Peer extends Placed {
  /** Equal for the handlers of one event that share a group. */
  peers: string;
}

/** What stands at the layout's `root`. The events in `always` get a list even when it is empty. */
export function arranged(placed: Peer[], layout: HookLayout, always: readonly string[]): Data | Data[] {
  if (layout.eventKey) return placed.map(({ handler }) => handler);
  const events = Map.groupBy(placed, ({ native }) => native);
  return Object.fromEntries(
    unique([...always, ...events.keys()]).map((
      native,
    ) => [native, listOf(events.get(native) ?? [], native, layout)]),
  );
}

function listOf(placed: Peer[], native: string, { group, groupWide = [], flatOn }: HookLayout): Data[] {
  if (!group || flatOn?.includes(native)) return placed.map(({ handler }) => handler);
  return [...Map.groupBy(placed, ({ peers }) => peers).values()].flatMap((members) => {
    const peers = members.map(({ handler }) => handler);
    const wide: Data = {};
    for (const handler of peers.toReversed()) Object.assign(wide, pick(handler, groupWide));
    const headOf = (handler: Data): Data => pick({ ...wide, ...handler }, group);
    return Array.from(
      Map.groupBy(peers, (handler) => canonical(headOf(handler))).values(),
      (members) =>
        pick({ ...headOf(members[0]), hooks: members.map((handler) => omit(handler, group)) }, group),
    );
  });
}

/** The handlers in one item of a list. People mix the two forms, so each is read in any file. */
export function handlersIn(item: unknown): Data[] {
  if (!isData(item)) return [];
  if (!Array.isArray(item.hooks)) return [item];
  const head = omit(item, ["hooks"]);
  return item.hooks.filter(isData).map((handler) => ({ ...head, ...handler }));
}

/** Every handler in what stands at the layout's `root`. */
export function placedIn(events: unknown, { eventKey, notEvents }: HookLayout): Placed[] {
  if (eventKey) {
    return asList(events).filter(isData).flatMap((item) => {
      const native = item[eventKey];
      return typeof native === "string" ? [{ native, handler: omit(item, [eventKey]) }] : [];
    });
  }
  return Object.entries(asData(events)).flatMap(([native, list]) =>
    Array.isArray(list) && !notEvents?.includes(native)
      ? list.flatMap(handlersIn).map((handler) => ({ native, handler }))
      : []
  );
}
