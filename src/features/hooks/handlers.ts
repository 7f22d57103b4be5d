import * as v from "valibot";
import { type Data, defined, isData, omit, pick } from "../../base/data.ts";
import { lookUp, words } from "../name-lists.ts";
import type { Remarks } from "../notes.ts";
import { TOOL_EVENTS } from "./events.ts";
import { sourceMatcher } from "./matchers.ts";
import { hasAction, type Profile } from "./profile.ts";
import type { ProjectFolder } from "./project-folder.ts";
import { type Hook, hookFields } from "./schema.ts";

/** How a tool spells one hook. A handler is that spelling, with its group's keys folded in. */
export interface HookDialect extends Omit<Profile, "carries"> {
  /** The tool's key for each field that it has, in the order written. */
  fields: Readonly<Record<string, string>>;
  /** Also passes on the fields that the schema does not know. */
  open?: boolean;
  /** Narrows `fields` for one hook. */
  carries?: Profile["carries"];
  /** By default, seconds. */
  timeoutUnit?: "milliseconds" | "whole seconds";
  folder: ProjectFolder;
  /** What the tool takes for "every tool", where that is not the source's `*`: nothing, or always `*`. */
  matchAll?: "omitted" | "star";
  /** Its handlers have a `type` only where the source has one, and empty matchers too. */
  verbatim?: boolean;
  /** The fields that an import lists first, after `type` and `command`. */
  readOrder?: string;
  /** Finishes a handler; `index` counts within its event, and `event` is the source's name. */
  write?(handler: Data, native: string, index: number, event: string): Data;
  /** Undoes `write`, and folds older spellings into today's. */
  read?(handler: Data, remarks: Remarks): Data;
}

/** The fields that belong to some types of hook only. */
const TYPES_OF: Readonly<Record<string, readonly string[]>> = Object.fromEntries([
  ...words("args env shell async asyncRewake rewakeMessage rewakeSummary source").map((
    field,
  ) => [field, ["command"]]),
  ...words("url headers allowedEnvVars").map((field) => [field, ["http"]]),
  ...words("server tool input").map((field) => [field, ["mcp_tool"]]),
  ...words("tools maxTurns").map((field) => [field, ["agent"]]),
  ["model", ["prompt", "agent"]],
]);

function suitsType(field: string, hook: Hook): boolean {
  return lookUp(TYPES_OF, field)?.includes(hook.type ?? "command") ?? true;
}

function isUnknown(field: string): boolean {
  return !Object.hasOwn(hookFields(), field);
}

export function profileOf(dialect: HookDialect): Profile {
  return {
    ...dialect,
    carries: (field, hook, event) =>
      (Object.hasOwn(dialect.fields, field) || Boolean(dialect.open && isUnknown(field))) &&
      suitsType(field, hook) && (dialect.carries?.(field, hook, event) ?? true),
  };
}

interface Position {
  event: string;
  native: string;
  index: number;
}

function timeoutIn(unit: HookDialect["timeoutUnit"], seconds: number | undefined): number | undefined {
  if (!unit || seconds === undefined) return seconds;
  return unit === "milliseconds" ? Math.round(seconds * 1000) : Math.ceil(seconds);
}

export function writeHandler(hook: Hook, { event, native, index }: Position, dialect: HookDialect): Data {
  const { fields, timeoutUnit, folder, matchAll, verbatim, failClosed } = dialect;
  const values: Hook = { ...folder.write(hook), timeout: timeoutIn(timeoutUnit, hook.timeout) };
  if (!verbatim) {
    values.type ??= "command";
    values.matcher ||= undefined;
  }
  if (matchAll === "omitted" && hook.matcher === "*") values.matcher = undefined;
  if (matchAll === "star") values.matcher ??= "*";
  if (isData(failClosed)) values.failClosed = hook.failClosed ? failClosed.value : undefined;
  const handler: Data = {};
  for (const field in fields) handler[fields[field]] = values[field];
  if (dialect.open) Object.assign(handler, pick(hook, Object.keys(hook).filter(isUnknown)));
  return defined(dialect.write?.(handler, native, index, event) ?? handler);
}

/** `undefined` for a handler that the sources cannot hold. */
export function readHandler(
  found: Data,
  event: string,
  dialect: HookDialect,
  remarks: Remarks,
): Hook | undefined {
  const { timeoutUnit, folder, matchAll, verbatim, tools, readOrder } = dialect;
  const fields = fieldsIn(
    inSharedValues(dialect.read?.(found, remarks) ?? found, dialect),
    event,
    dialect,
    remarks,
  );
  if (!fields) return undefined;
  const values = folder.read(fields);
  if (timeoutUnit === "milliseconds" && values.timeout) values.timeout /= 1000;
  if ((values.matcher === "" && !verbatim) || (values.matcher === "*" && matchAll === "star")) {
    delete values.matcher;
  }
  if (values.matcher && tools && TOOL_EVENTS.includes(event)) {
    values.matcher = sourceMatcher(values.matcher, tools);
  }
  return verbatim ? values : { ...pick(values, words(`type command ${readOrder ?? ""}`)), ...values };
}

function inSharedValues(found: Data, { failClosed }: HookDialect): Data {
  const handler = defined(found);
  // An older spelling, which no tool takes any more.
  if (handler.type === "https") handler.type = "http";
  if (isData(failClosed) && failClosed.key in handler) {
    handler[failClosed.key] = handler[failClosed.key] === failClosed.value;
  }
  return handler;
}

/** A handler's values, under the sources' keys. */
function fieldsIn(handler: Data, event: string, dialect: HookDialect, remarks: Remarks): Hook | undefined {
  const keys = { type: "type", ...dialect.fields };
  const values: Hook = dialect.verbatim ? {} : { type: "command" };
  for (const [field, key] of Object.entries(keys)) {
    const value = handler[key];
    if (value === undefined) continue;
    const schema = lookUp(hookFields(), field);
    if (!schema || v.is(schema, value)) values[field] = value;
    // Without its matcher a hook would fire for everything.
    else if (field === "type" || field === "matcher" || field === "args") {
      return void remarks.add("dropped", `Hooks not imported, for their "${key}"`, event);
    } else remarks.add("dropped", "Hook fields not imported, for their value", key);
  }
  if (!hasAction(values)) {
    return void remarks.add("dropped", "Hooks not imported, as they run nothing", event);
  }
  for (const key in omit(handler, Object.values(keys))) {
    if (dialect.open && isUnknown(key)) values[key] = handler[key];
    else remarks.add("dropped", "Hook fields not imported", key);
  }
  const unsuited = Object.keys(values).filter((field) => !suitsType(field, values));
  for (const field of unsuited) remarks.add("dropped", "Hook fields not imported", field);
  return omit(values, unsuited);
}
