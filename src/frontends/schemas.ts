import * as v from "valibot";
import { mapValues } from "../base/data.ts";
import { READ_MORE, TYPED_TOOLS, type TypedTool } from "./mcp/typed-tools.ts";

/** The tools of `rulesync mcp --profile workspace`. The last two write, and are offered only on request. */
export type WorkspaceToolName =
  | "workspace_summary"
  | "workspace_graph"
  | "workspace_health"
  | "analyze"
  | "templates_list"
  | "templates_show"
  | "templates_matrix"
  | "doctor"
  | "commands_list"
  | "read_more"
  | "workspace_create"
  | "scaffold_service";

/** Every code that a failed call can have. */
export const ERROR_CODES = [
  "INVALID_ARGUMENT",
  "INVALID_PROJECT",
  "NOT_FOUND",
  "ALREADY_EXISTS",
  "OUTSIDE_PROJECT",
  "IO_ERROR",
  "INPUT_REQUIRED",
  "DECLINED",
  "CANCELLED",
  "TIMEOUT",
  "INTERNAL",
] as const;

/** One of {@linkcode ERROR_CODES}. */
export type ErrorCode = typeof ERROR_CODES[number];

/** Which fields of a long result show only their start, and how to get the rest. */
export interface Truncation {
  hint: string;
  /** `shown` and `total` count characters or entries. `more` is the number to ask for the rest by. */
  cuts: { field: string; shown: number; total: number; more: number }[];
}

/** What every tool of the workspace profile, and every resource, answers with. */
export type Envelope<Data = unknown> =
  | { ok: true; data: Data; warnings: string[]; truncated?: Truncation }
  | { ok: false; error: { code: ErrorCode; message: string } };

/** One tool's Valibot schemas. */
export interface ToolSchemas {
  /** Its arguments. */
  input: v.GenericSchema;
  /** Its whole result, failures included. */
  output: v.GenericSchema<unknown, Envelope>;
}

/** The schema of an {@linkcode Envelope} around this data. */
export function envelopeSchema<Data>(
  data: v.GenericSchema<unknown, Data>,
): v.GenericSchema<unknown, Envelope<Data>> {
  const cut = v.object({ field: v.string(), shown: v.number(), total: v.number(), more: v.number() });
  const truncated = v.optional(v.object({ hint: v.string(), cuts: v.array(cut) }));
  return v.variant("ok", [
    v.object({ ok: v.literal(true), data, warnings: v.array(v.string()), truncated }),
    v.object({
      ok: v.literal(false),
      error: v.object({ code: v.picklist(ERROR_CODES), message: v.string() }),
    }),
  ]) as v.GenericSchema<unknown, Envelope<Data>>;
}

/**
 * The schemas that the server declares, and checks each call and result against.
 *
 * ```ts ignore
 * const envelope = v.parse(WORKSPACE_SCHEMAS.analyze.output, result.structuredContent);
 * ```
 */
export const WORKSPACE_SCHEMAS: Readonly<Record<WorkspaceToolName, ToolSchemas>> = {
  ...mapValues(TYPED_TOOLS, schemasOf) as Record<keyof typeof TYPED_TOOLS, ToolSchemas>,
  read_more: { input: READ_MORE.input, output: envelopeSchema(READ_MORE.output) },
};

function schemasOf({ operation, asksFor, output = operation.output! }: TypedTool): ToolSchemas {
  return {
    input: asksFor ? v.partial(operation.input, [asksFor]) : operation.input,
    output: envelopeSchema(output),
  };
}
