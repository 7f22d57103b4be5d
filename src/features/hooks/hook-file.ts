import { asData, canonical, type Data, nest, nonEmpty, pick } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import type { Adapter, Place } from "../adapter.ts";
import type { Artifact, Claim, Collection } from "../artifact.ts";
import { Remarks } from "../notes.ts";
import { TOOL_EVENTS } from "./events.ts";
import { type HookDialect, profileOf, writeHandler } from "./handlers.ts";
import { arranged, handlersIn, type HookLayout, type Peer, type Placed, placedIn } from "./layouts.ts";
import { hooksFor } from "./lists.ts";
import { locked, lockFile, lockPath, lockReader } from "./lock.ts";
import { takesMatcher } from "./profile.ts";
import { Reader } from "./reader.ts";
import type { HooksSource } from "./schema.ts";

/** JSON files that the tool loads beside ours. */
export interface Neighbours {
  dir: string;
  holds(name: string): boolean;
  /** For a file in another format than ours. */
  read?(data: Data): Placed[] | undefined;
}

export interface HookFile extends HookDialect, HookLayout {
  path: string;
  /** A file of general settings: it is not created empty, and `gitignore` leaves it out. */
  settings?: boolean;
  gitignore?: boolean;
  /** `preserveUnownedHooks` applies to it. */
  lockable?: boolean;
  /** Writes an event whose list is empty in the source. */
  emptyLists?: boolean;
  /** Top-level keys that the file needs. */
  defaults?(source: HooksSource): Data;
  /** Keys of the tool's block that stand at the top of the file. */
  switches?: readonly string[];
  /** The file that holds `switches`, if that is another. */
  switchesIn?: string;
  /** Changes what stands at the top of the patch. */
  finish?(data: Data): Data;
  /** Older places, which `import` tries in turn when the file has no hooks. */
  fallbacks?: readonly string[];
  /** One person's overlay. Its hooks are named and stay out of the sources, which are committed. */
  personal?: string;
  /** Their hooks are imported, and are not written again while they stand there. */
  neighbours?: Neighbours;
  /** Hooks that the file holds outside `root`. They are treated as the neighbours' are. */
  beside?(data: Data): Placed[];
  /** Finds the handlers in a file that may be in an older shape. */
  find?(data: Data): Placed[] | undefined;
  /** The event that a spelling other than the one in `events` stands for. */
  readEvent?(native: string, handler: Data): string | undefined;
}

/** Hooks in a JSON, YAML or TOML file, where other people's may stand too. */
export function hookFile(at: Place, file: HookFile): Adapter<"hooks"> {
  const { path, root = ["hooks"] } = file;
  const lock = file.lockable && at.settings.preserveUnownedHooks ? lockPath(path) : undefined;
  const reader = new Reader(at, file);
  return {
    claims: claimsOf(file, collectionsOf(at, file, reader, lock), lock),
    fields: Object.keys(file.fields),
    emit(source, notes) {
      const remarks = new Remarks();
      const running = new Set(reader.elsewhere(tolerate).map((placed) => reader.identify(placed)));
      const isNew = (placed: Placed): boolean => {
        if (running.size === 0 || !running.has(reader.identify(placed))) return true;
        remarks.add("notice", "Hooks not written, as a hand-written entry runs them already", placed.native);
        return false;
      };
      const lists = hooksFor(source, profileOf(file), at, remarks);
      const placed = lists.flatMap(({ event, native, hooks }) =>
        hooks.map(({ hook, original }, index): Peer => {
          const handler = writeHandler(hook, { event, native, index }, file);
          const isForAll = takesMatcher(file, event) && handler.matcher === undefined;
          return { native, handler, peers: isForAll ? "" : original.matcher ?? "" };
        })
      ).filter(isNew);
      const events = arranged(placed, file, file.emptyLists ? lists.map(({ native }) => native) : []);
      const switches = pick(asData(source[at.block]), file.switches ?? []);
      const data = { ...nest(root, events), ...!file.switchesIn && switches };
      const artifacts: Artifact[] = [{
        path,
        data: file.finish?.(data) ?? data,
        defaults: file.defaults?.(source),
      }];
      if (file.switchesIn && nonEmpty(switches)) artifacts.push({ path: file.switchesIn, data: switches });
      if (lock) {
        artifacts.push(
          lockFile(lock, placed.map(({ native, handler }) => locked(native, handler, Boolean(file.group)))),
        );
      }
      remarks.tell(notes);
      return artifacts;
    },
    ingest: (context) => reader.ingest(context),
  };
}

/** A broken neighbour runs nothing, and is no reason to stop `generate`. */
function tolerate<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
  }
}

function claimsOf(file: HookFile, collections: Collection[], lock: string | undefined): Claim[] {
  const { path, settings, gitignore, fallbacks = [], personal, neighbours } = file;
  const claims: Claim[] = [{ kind: "shared", path, collections, dedicated: !settings, gitignore }];
  for (const path of fallbacks) claims.push({ kind: "shared", path, importOnly: true });
  if (file.switchesIn) claims.push({ kind: "shared", path: file.switchesIn });
  if (personal) claims.push({ kind: "shared", path: personal, importOnly: true, personal: true });
  if (neighbours) {
    claims.push({ kind: "folder", path: neighbours.dir, holds: neighbours.holds, importOnly: true });
  }
  if (lock) claims.push({ kind: "file", path: lock, gitignore: false });
  return claims;
}

function collectionsOf(at: Place, file: HookFile, reader: Reader, lock: string | undefined): Collection[] {
  const { root = ["hooks"], eventKey, group } = file;
  const identity = (placed: Placed[], item: unknown): string =>
    placed.length === 1 ? reader.identify(placed[0]) : canonical(item);
  if (eventKey) {
    return [{
      at: root,
      kind: "list",
      identify: (item) => identity(placedIn([item], file), item),
    }];
  }
  const isLocked = lock && lockReader(at.tree, lock);
  const listOf = (native: string): Collection => ({
    at: [...root, native],
    kind: "list",
    groupKey: group && "hooks",
    identify: (item) => identity(handlersIn(item).map((handler) => ({ native, handler })), item),
    ...isLocked && {
      protects: () => true,
      owns: ({ value }, keys) =>
        handlersIn(value).some((handler) => isLocked(locked(keys.at(-1)!, handler, Boolean(group)))),
    },
  });
  // The first collection that fits a list identifies its entries, so only events that read matchers otherwise come first.
  const isSpecial = (event: string): boolean =>
    takesMatcher(file, event) !== takesMatcher(file, "*") ||
    Boolean(file.tools && TOOL_EVENTS.includes(event));
  return [...Object.keys(file.events).filter(isSpecial).map((event) => file.events[event]), "*"].map(listOf);
}
