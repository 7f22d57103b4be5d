import { canonical, type Data, defined, nonEmpty, pick, valueAt } from "../../base/data.ts";
import { childOf } from "../../base/paths.ts";
import type { IngestContext, Place } from "../adapter.ts";
import { Remarks } from "../notes.ts";
import { readData } from "../read-data.ts";
import { entryKey } from "./commands.ts";
import { EVENTS, TOOL_EVENTS } from "./events.ts";
import { readHandler } from "./handlers.ts";
import type { HookFile } from "./hook-file.ts";
import { type Placed, placedIn } from "./layouts.ts";
import { matcherKey, nativeMatcher } from "./matchers.ts";
import { sourceEvent, takesMatcher } from "./profile.ts";
import type { HookLists, HooksSource } from "./schema.ts";

/** Reads a tool's handlers as the sources would say them. */
export class Reader {
  readonly #at: Place;
  readonly #file: HookFile;

  constructor(at: Place, file: HookFile) {
    this.#at = at;
    this.#file = file;
  }

  /** Equal for a hand-written handler and our rendering of its import, so that one replaces the other. */
  identify({ native, handler }: Placed): string {
    const file = this.#file;
    const event = this.#eventOf(native, handler);
    const hook = readHandler(handler, event, file, new Remarks());
    if (!hook) return canonical([event, handler]);
    let matcher = takesMatcher(file, event) ? hook.matcher : undefined;
    if (matcher && file.tools && TOOL_EVENTS.includes(event)) matcher = nativeMatcher(matcher, file.tools);
    const asWritten = file.folder.read(file.folder.write(hook));
    return canonical([event, matcherKey(matcher), entryKey(asWritten), hook.if, hook.commandRegex]);
  }

  /** The handlers that the tool runs from places that we do not write. */
  elsewhere(attempt: IngestContext["attempt"]): Placed[] {
    const { neighbours, beside, path } = this.#file;
    const { tree } = this.#at;
    const own = beside && attempt(() => beside(readData(tree, path))) || [];
    if (!neighbours) return own;
    const names = tree.list(neighbours.dir).filter(({ name, kind }) =>
      kind === "file" && neighbours.holds(name)
    );
    return own.concat(names.flatMap(({ name }) => {
      const data = attempt(() => readData(tree, childOf(neighbours.dir, name), "json"));
      return data ? neighbours.read?.(data) ?? this.#find(data) : [];
    }));
  }

  ingest({ attempt, note }: IngestContext): HooksSource {
    const file = this.#file;
    const { tree, block } = this.#at;
    const remarks = new Remarks();
    const dataAt = (path: string): Data => attempt(() => readData(tree, path)) ?? {};
    const data = dataAt(file.path);
    let placed = this.#find(data);
    for (const path of file.fallbacks ?? []) if (placed.length === 0) placed = this.#find(dataAt(path));
    if (file.personal && this.#find(dataAt(file.personal)).length > 0) {
      remarks.add("notice", "Personal hooks stay out of the sources", tree.label(file.personal));
    }
    const [shared, own]: Map<string, HookLists[string]>[] = [new Map(), new Map()];
    for (const { native, handler } of placed.concat(this.elsewhere(attempt))) {
      const event = this.#eventOf(native, handler);
      const hook = readHandler(handler, event, file, remarks);
      const lists = EVENTS.includes(event) ? shared : own;
      if (hook) lists.getOrInsert(event, []).push(hook);
    }
    remarks.tell({ note });
    const switches = pick(file.switchesIn ? dataAt(file.switchesIn) : data, file.switches ?? []);
    const extras = defined({ ...switches, hooks: nonEmpty(Object.fromEntries(own)) });
    return defined({
      version: typeof data.version === "number" ? data.version : 1,
      hooks: Object.fromEntries(shared),
      [file.blocks?.at(-1) ?? block]: nonEmpty(extras),
    });
  }

  #find(data: Data): Placed[] {
    const file = this.#file;
    const { root = ["hooks"] } = file;
    // A file with its events at the top has older forms, which keep them below "hooks".
    const isEvent = (key: string): boolean => /^[A-Z]/.test(key) || Object.values(file.events).includes(key);
    const isOlder = root.length === 0 && !Object.keys(data).some(isEvent);
    return file.find?.(data) ?? placedIn(isOlder ? data.hooks : valueAt(data, root), file);
  }

  #eventOf(native: string, handler: Data): string {
    return this.#file.readEvent?.(native, handler) ?? sourceEvent(this.#file, native);
  }
}
