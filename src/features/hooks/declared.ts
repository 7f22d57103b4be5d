import { asData, type Data, isData, nest, nonEmpty, omit, valueAt } from "../../base/data.ts";
import { nameOf, parentOf } from "../../base/paths.ts";
import type { Adapter, Place } from "../adapter.ts";
import { lookUp, nameTable, type Words, words, wordsIfAny } from "../name-lists.ts";
import { readData } from "../read-data.ts";
import { deepMerge } from "../reshape.ts";
import { pascalEvents } from "./events.ts";
import { type HookFile, hookFile, type Neighbours } from "./hook-file.ts";
import { placedIn } from "./layouts.ts";
import { hookPlugin } from "./plugin.ts";
import type { Profile } from "./profile.ts";
import { ProjectFolder } from "./project-folder.ts";
import type { HooksSource } from "./schema.ts";
import { type MatcherFacts, toolNamesOf } from "./tool-names.ts";

type Respelled =
  | "path"
  | "events"
  | "matcherOn"
  | "noMatcherOn"
  | "types"
  | "tools"
  | "fields"
  | "group"
  | "defaults"
  | "neighbours"
  | "folder"
  | "flatOn";

/** A tool's hooks, as it declares them. With no more than `file` and `events`, they have Claude Code's shape. */
export interface HooksDeclaration extends Omit<HookFile, Respelled>, MatcherFacts {
  file: string;
  /** The events that it has: `stop=AfterAgent`, or a bare name for Claude Code's spelling. */
  events: Words;
  /** A bare name in `events` is spelled as in the sources. */
  keepsEventNames?: boolean;
  /** The only other events that its block may name. By default, any. */
  otherEvents?: Words;
  /** Other spellings that `import` reads, as in `before_tool=preToolUse`. */
  olderEvents?: Words;
  /** The only events that take a matcher. */
  matcherOn?: Words;
  /** The events that take none. */
  noMatcherOn?: Words;
  /** By default, `command` alone. */
  types?: Words;
  /** An event holds its handlers directly, in no matcher group. */
  flat?: boolean;
  /** Only these events do, by the tool's names for them. */
  flatOn?: Words;
  /** A group's keys in the order written, when they are not `matcher hooks`. */
  group?: Words;
  /** All the fields of a handler, in the order written: `timeout=timeoutSec`, or a bare name. */
  fields?: Words;
  /** In place of `fields`: those beyond the usual, ahead of `type` and after `prompt`. */
  before?: string;
  after?: string;
  /** The fields that it takes only on some events, or for some types of hook. */
  onlyOn?: Readonly<Record<string, Words>>;
  /** Top-level keys that the file needs. */
  defaults?: Data | ((source: HooksSource) => Data);
  /** Files beside ours that it loads too. `*.json` names an ending. */
  neighbours?: { files: Words; except?: Words; read?: Neighbours["read"] };
  /** The file maps names to sets of hooks, and this one is ours. */
  set?: string;
  /** The keys that lead to a flag without which it runs no hook. A user's own `false` stands. */
  switchedOnBy?: readonly string[];
  /** For a tool whose hooks are a JavaScript module: its fixed code. */
  program?: string;
}

export function hooksAdapter(at: Place, declared: HooksDeclaration): Adapter<"hooks"> {
  const { file: path, program } = declared;
  if (!program) return hookFile(at, hookFileOf(at, declared));
  return hookPlugin(at, { ...declared, ...profileFacts(at, declared), path, program });
}

type ProfileFacts =
  & Pick<Profile, "events" | "otherEvent">
  & { [K in "matcherOn" | "noMatcherOn" | "types" | "tools"]: Profile[K] | undefined };

/** What a declaration says of the tool's events and matchers. */
export function profileFacts(
  at: Place,
  declared: HooksDeclaration,
): ProfileFacts {
  const { events, otherEvents } = declared;
  const isListed = (key: string): string | undefined => words(otherEvents).find((event) => event === key);
  return {
    events: declared.keepsEventNames ? nameTable(events) : pascalEvents(events),
    otherEvent: otherEvents === undefined ? declared.otherEvent : isListed,
    matcherOn: wordsIfAny(declared.matcherOn),
    noMatcherOn: wordsIfAny(declared.noMatcherOn),
    types: wordsIfAny(declared.types),
    tools: toolNamesOf(at.target, declared),
  };
}

/** What a declaration asks of `hookFile`. */
export function hookFileOf(at: Place, declared: HooksDeclaration): HookFile {
  const { file: path, flat, eventKey, before = "", after = "", defaults, olderEvents, failClosed } = declared;
  const fields = declared.fields ?? `${before} type command timeout prompt ${after} matcher`;
  const isGrouped = !flat && !eventKey;
  return {
    readOrder: isGrouped ? `timeout prompt ${after}` : undefined,
    carries: declared.onlyOn && carriesOnly(declared.onlyOn),
    ...declared,
    ...profileFacts(at, declared),
    ...declared.set && inNamedSet(declared.set),
    ...declared.switchedOnBy && { finish: (data) => switchedOn(at, declared, data) },
    path,
    personal: at.global ? undefined : declared.personal,
    group: isGrouped ? words(declared.group ?? "matcher hooks") : undefined,
    flatOn: words(declared.flatOn),
    fields: { ...isData(failClosed) && { failClosed: failClosed.key }, ...nameTable(fields) },
    folder: new ProjectFolder(at, path, declared),
    defaults: isData(defaults) ? () => defaults : defaults,
    neighbours: neighboursOf(declared),
    readEvent: (native, handler) =>
      declared.readEvent?.(native, handler) ?? lookUp(nameTable(olderEvents ?? []), native),
  };
}

function carriesOnly(onlyOn: NonNullable<HooksDeclaration["onlyOn"]>): Profile["carries"] {
  return (field, { type = "command" }, event) =>
    wordsIfAny(lookUp(onlyOn, field))?.some((name) => name === event || name === type) ?? true;
}

function neighboursOf({ file, neighbours }: HooksDeclaration): Neighbours | undefined {
  const except = [nameOf(file), ...words(neighbours?.except)];
  const files = words(neighbours?.files).filter((name) => !except.includes(name));
  if (files.length === 0) return undefined;
  const isListed = (name: string): boolean =>
    files.some((listed) => listed[0] === "*" ? name.slice(1).endsWith(listed.slice(1)) : name === listed);
  return {
    dir: parentOf(file),
    holds: (name) => isListed(name) && !name.includes("/") && !except.includes(name),
    read: neighbours!.read,
  };
}

function inNamedSet(name: string): Pick<HookFile, "root" | "finish" | "beside"> {
  return {
    root: [name],
    finish: (data) => nonEmpty(asData(data[name])) ? data : {},
    beside: (data) =>
      // The older form has its events at the top. A set that is switched off runs nothing.
      [data, ...Object.values(omit(data, [name])).filter(isData)]
        .filter(({ enabled }) => enabled !== false)
        .flatMap((events) => placedIn(events, {})),
  };
}

function switchedOn(
  { tree }: Place,
  { file, root = ["hooks"], switchedOnBy }: HooksDeclaration,
  data: Data,
): Data {
  if (!nonEmpty(asData(valueAt(data, root)))) return data;
  const isOn = (valueAt(readData(tree, file), switchedOnBy!) ?? true) === true;
  return isOn ? deepMerge(nest(switchedOnBy!, true), data) : data;
}
