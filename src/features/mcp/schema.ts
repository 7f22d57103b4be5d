import * as v from "valibot";
import { type Data, isData, mapValues } from "../../base/data.ts";

/** One server as authored. Keys that are not listed pass through to the tools that take any key. */
export interface Server extends Data {
  type?: string;
  transport?: string;
  command?: string | string[];
  args?: string[];
  url?: string;
  env?: Record<string, string>;
  headers?: Record<string, string>;
  timeout?: number;
  networkTimeout?: number;
  enabled?: boolean;
  disabled?: boolean;
  enabledTools?: string[];
  disabledTools?: string[];
  targets?: string[];
}

/** The shared servers, and beside them one block per tool, where `null` removes a shared server. */
export interface McpSource extends Data {
  mcpServers?: Record<string, Server>;
}

const string = v.optional(v.string());
const number = v.optional(v.number());
const boolean = v.optional(v.boolean());
const anything = v.optional(v.unknown());
const strings = v.optional(v.array(v.string()));
const transport = v.optional(v.picklist(["stdio", "local", "http", "streamable-http", "sse", "ws"]));

// These messages leave out the value that was found, since it may be a credential.
const scalar = v.union([v.string(), v.number(), v.boolean()], "must be text");
const MAP_EXPECTED = 'must be an object, as in { "name": ... }';

/** valibot would take a list for an object. */
function notList(schema: v.GenericSchema): v.GenericSchema {
  return v.lazy((input) => Array.isArray(input) ? v.custom(() => false, MAP_EXPECTED) : schema);
}

const texts = v.optional(notList(v.record(v.string(), scalar, MAP_EXPECTED)));

/** What a tool's own key of a server holds: a kind of value, or one of a list of words. */
export type KeyKind = "text" | "texts" | "number" | "flag" | "variables" | "anything" | readonly string[];

const VARIABLE_EXPECTED = 'must be a name, or { "name": ..., "source": "local" | "remote" }';

function keySchema(kind: KeyKind): v.GenericSchema {
  if (typeof kind !== "string") return v.optional(v.picklist(kind));
  if (kind !== "variables") return { text: string, texts: strings, number, flag: boolean, anything }[kind];
  const named = v.strictObject({ name: v.string(), source: v.optional(v.picklist(["local", "remote"])) });
  return v.optional(v.array(v.union([v.string(), named], VARIABLE_EXPECTED)));
}

/** `own` are the keys that the tools declare for themselves. */
export function serverSchema(own: Readonly<Record<string, KeyKind>> = {}): v.GenericSchema {
  return notList(v.looseObject({
    description: string,
    type: transport,
    transport,
    command: v.optional(v.union([v.string(), v.array(v.string())], "must be text, or a list of words")),
    args: v.optional(v.array(scalar, 'must be a list, as in ["-y", "package"]')),
    env: texts,
    cwd: string,
    url: string,
    httpUrl: string,
    headers: texts,
    timeout: number,
    networkTimeout: number,
    enabled: boolean,
    disabled: boolean,
    enabledTools: strings,
    disabledTools: strings,
    alwaysAllow: strings,
    tools: strings,
    trust: v.optional(v.union([v.boolean(), v.string()])),
    targets: strings,
    ...mapValues(own, keySchema),
  }, 'must be a server, as in { "command": "npx" } or { "url": "https://..." }'));
}

export function sourceSchema(own?: Readonly<Record<string, KeyKind>>): v.GenericSchema {
  const server = serverSchema(own);
  const block = v.looseObject({
    mcpServers: v.optional(notList(v.record(v.string(), v.nullable(server), MAP_EXPECTED))),
  });
  return v.objectWithRest(
    {
      $schema: string,
      mcpServers: v.optional(notList(v.objectWithRest({ $schema: string }, server, MAP_EXPECTED))),
    },
    // The JSON Schema generator asks with no input.
    v.lazy((input) => input === undefined || isData(input) ? block : v.unknown()),
  );
}
