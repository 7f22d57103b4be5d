import { asText, type Data, defined, pick } from "../../base/data.ts";
import { messageOf, RulesyncError } from "../../base/errors.ts";
import type { Adapter, Place } from "../adapter.ts";
import { Remarks } from "../notes.ts";
import { conditionOf } from "./conditions.ts";
import { TOOL_EVENTS } from "./events.ts";
import { hooksFor } from "./lists.ts";
import { isNameList, matchesAll, nativeMatcher } from "./matchers.ts";
import type { Profile } from "./profile.ts";
import { IMPORTS, projectFinder, RUNNER } from "./runner.ts";
import type { Hook } from "./schema.ts";

/** A tool whose hooks are a JavaScript module. */
export interface HookPlugin extends Omit<Profile, "carries"> {
  path: string;
  /** Fixed code. It may use `HOOKS`, the table by the source's event names, and `fire` from `runner.ts`. */
  program: string;
}

const HEADER = "// Written by Rulesync. To change a hook, edit .rulesync/hooks.jsonc and generate again.";

/** The fields that the runner reads as they stand. */
const RUN_FIELDS = ["command", "timeout", "env"];

function carries(field: string, hook: Hook, event: string): boolean {
  if (field === "if") return TOOL_EVENTS.includes(event) && conditionOf(String(hook.if)) !== undefined;
  // In a plugin, a guard that fails always blocks.
  return field === "failClosed" || RUN_FIELDS.includes(field);
}

/** A matcher as a generated program tests it. `undefined` for one that matches all. */
export function matcherExpression(matcher: string | undefined, event: string): string | undefined {
  if (matchesAll(matcher)) return undefined;
  // As an expression, "write" would also fire for "todowrite".
  if (isNameList(matcher!) && !event.endsWith("ShellExecution")) return `^(?:${matcher})$`;
  try {
    new RegExp(matcher!);
    return matcher;
  } catch (error) {
    const reason = `The matcher "${matcher}" of a ${event} hook cannot be used: ${messageOf(error)}`;
    throw new RulesyncError(reason, { hint: "Write a regular expression, such as Write|Edit or mcp__.*" });
  }
}

function rowOf(hook: Hook, event: string, { tools }: HookPlugin): Data {
  const condition = conditionOf(asText(hook.if) ?? "");
  if (condition && tools) condition.tool = nativeMatcher(condition.tool, tools);
  return defined({
    matcher: matcherExpression(hook.matcher, event),
    if: condition && { ...condition, tool: matcherExpression(condition.tool, event) },
    ...pick(hook, RUN_FIELDS),
  });
}

/** A generated module: fixed code and a JSON table. It cannot be imported. */
export function hookPlugin(at: Place, plugin: HookPlugin): Adapter<"hooks"> {
  const { path, program, otherEvent = () => undefined } = plugin;
  return {
    claims: [{ kind: "file", path }],
    fields: [...RUN_FIELDS, "matcher", "if", "failClosed"],
    emit(source, notes) {
      const remarks = new Remarks();
      const rows = hooksFor(source, { ...plugin, carries, otherEvent }, at, remarks)
        .filter(({ hooks }) => hooks.length > 0)
        .map(({ event, hooks }) => [event, hooks.map(({ hook }) => rowOf(hook, event, plugin))]);
      remarks.tell(notes);
      const table = `const HOOKS = ${JSON.stringify(Object.fromEntries(rows), null, 2)};\n`;
      const content = [HEADER, IMPORTS, table, projectFinder(at, path) + RUNNER, program].join("\n");
      return [{ path, content, sources: [] }];
    },
    ingest: () => undefined,
  };
}
