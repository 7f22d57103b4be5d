import * as v from "valibot";
import { asData, type Data, isData } from "../../base/data.ts";
import { suggest } from "../../base/words.ts";
import type { KeyPath } from "../../formats/syntax.ts";
import { EVENTS } from "./events.ts";

const HOOK_TYPES = ["command", "prompt", "http", "agent", "mcp_tool", "function"] as const;

export interface Hook extends Data {
  type?: string;
  command?: string;
  /** A regular expression. On tool events it names tools as Claude Code does. */
  matcher?: string;
  /** In seconds. */
  timeout?: number;
}

export type HookLists = Record<string, Hook[]>;

/** Every other key is a tool's block. */
export interface HooksSource extends Data {
  version?: number;
  hooks?: HookLists;
}

export function blockLists(source: HooksSource, block: string): HookLists {
  return asData(asData(source[block]).hooks) as HookLists;
}

export function everyHook(source: HooksSource): { hook: Hook; path: KeyPath }[] {
  return Object.keys(source).flatMap((key) => {
    const [lists, above] = key === "hooks"
      ? [source.hooks ?? {}, [key]]
      : [blockLists(source, key), [key, "hooks"]];
    return Object.entries(lists).flatMap(([event, list]) =>
      list.map((hook, index) => ({ hook, path: [...above, event, index] }))
    );
  });
}

/** Built on first use, to keep it out of start-up. */
function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** The schema of each field of a hook. */
export const hookFields: () => Record<string, v.GenericSchema> = once(() => {
  const text = v.pipe(v.string(), v.regex(/^[^\0]*$/, "remove the NUL character"));
  const line = v.pipe(v.string(), v.regex(/^[^\0\r\n]*$/, "keep it to one line"));
  const variable = v.pipe(v.string(), v.regex(/^[^\0\r\n=]+$/, "use a variable's name, with no = in it"));
  const amount = v.pipe(v.number(), v.minValue(0, "use zero or more"));
  const flag = v.boolean();
  const option = v.looseObject({ id: text, label: text, run: flag });
  return {
    type: v.picklist(HOOK_TYPES),
    command: text,
    matcher: line,
    timeout: amount,
    name: text,
    description: text,
    enabled: flag,
    failClosed: flag,
    async: flag,
    asyncRewake: flag,
    once: flag,
    asTyped: flag,
    continueOnBlock: flag,
    sequential: flag,
    strictJsonOutput: flag,
    preserveRiskLevel: flag,
    rewakeMessage: text,
    rewakeSummary: text,
    tools: v.array(line),
    maxTurns: v.pipe(amount, v.integer("use a whole number")),
    statusMessage: text,
    if: line,
    commandRegex: line,
    commandWindows: text,
    args: v.array(text),
    env: v.record(variable, line),
    shell: v.picklist(["bash", "powershell"]),
    cacheTtl: amount,
    loop_limit: v.nullable(amount),
    additionalContextLimit: v.pipe(amount, v.integer("use a whole number")),
    prompt: text,
    model: line,
    url: line,
    headers: v.record(line, line),
    allowedEnvVars: v.array(line),
    server: line,
    tool: line,
    input: v.looseObject({}),
    metadata: v.looseObject({}),
    source: v.looseObject({ source: line, ref: v.optional(line) }),
    confirm: v.looseObject({
      question: v.optional(text),
      options: v.optional(v.array(option)),
      confirmCommand: v.optional(text),
    }),
  };
});

export const hooksSchema: () => v.GenericSchema = once(() => {
  const entries = Object.entries(hookFields()).map(([key, schema]) => [key, v.optional(schema)]);
  const list = v.array(v.looseObject(Object.fromEntries(entries)));
  const event = v.pipe(
    v.string(),
    v.values([...EVENTS], ({ input }) => `there is no such event. ${suggest(input, EVENTS)}`),
  );
  const block = v.looseObject({ hooks: v.optional(v.record(v.string(), list)) });
  return v.objectWithRest(
    {
      $schema: v.optional(v.string()),
      version: v.optional(v.number()),
      hooks: v.optional(v.record(event, list)),
    },
    // A stray scalar, such as a description, is no block. A JSON Schema converter passes no input.
    v.lazy((input) => input === undefined || isData(input) ? block : v.unknown()),
  );
});
