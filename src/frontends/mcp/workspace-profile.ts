import type { ElicitRequestFormParams, Tool } from "@modelcontextprotocol/server";
import * as v from "valibot";
import { asData, type Data } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { invoke } from "../../operations/invoke.ts";
import { type Field, fieldsOf } from "../../operations/operation.ts";
import { jsonSchemaOf } from "../../operations/workspace/json-schema.ts";
import { type ToolSchemas, WORKSPACE_SCHEMAS, type WorkspaceToolName } from "../schemas.ts";
import { failed, succeeded } from "./envelope.ts";
import { checkProject } from "./folders.ts";
import type { ServedTool } from "./tool.ts";
import { READ_MORE, TYPED_TOOLS, type TypedTool } from "./typed-tools.ts";

const moreHint = 'For the rest of a field, call read_more with its "more" number';

/** One typed tool for each operation, all answering in one envelope. */
export function workspaceTools(mayWrite: boolean): ServedTool[] {
  const tools = Object.entries(TYPED_TOOLS).filter(([, { operation }]) => mayWrite || !operation.writes);
  return [...tools.map(([name, tool]) => operationTool(name as WorkspaceToolName, tool)), readMore()];
}

function operationTool(name: WorkspaceToolName, { operation, asksFor }: TypedTool): ServedTool {
  const schemas = WORKSPACE_SCHEMAS[name];
  const fields = fieldsOf(operation);
  const missingFrom = (args: Data): Field | undefined =>
    fields.find((field) => field.name === asksFor && !args[asksFor]);
  return {
    definition: define(name, operation.summary, schemas, fields, operation.writes),
    moreHint,
    question(args) {
      const missing = missingFrom(args);
      return missing && formFor(missing, operation.summary);
    },
    async call(args, { context, hasProject, userAnswer }) {
      checkProject(hasProject, operation.writes && !operation.previews?.(args), context);
      const missing = missingFrom(args);
      const input = missing ? { ...args, [missing.name]: valueIn(userAnswer, missing) } : args;
      const { data, failure } = await invoke(operation, input, context);
      if (failure?.isError) throw new RulesyncError(failure.message, { code: failure.code });
      return succeeded(schemas.output, data, context.warnings);
    },
    fail: failed,
  };
}

function readMore(): ServedTool {
  const schemas = WORKSPACE_SCHEMAS.read_more;
  return {
    definition: define("read_more", READ_MORE.summary, schemas, [], false),
    moreHint,
    call(args, { overflow }) {
      if (!v.is(READ_MORE.input, args)) {
        throw new RulesyncError('The one argument is "more", a number', { code: "VALIDATION_FAILED" });
      }
      return Promise.resolve(succeeded(schemas.output, { rest: overflow.rest(args.more) }, []));
    },
    fail: failed,
  };
}

function define(
  name: string,
  description: string,
  { input, output }: ToolSchemas,
  fields: Field[],
  writes: boolean,
): Tool {
  return {
    name,
    description,
    inputSchema: { ...jsonSchemaOf(input, fields), type: "object" },
    outputSchema: { type: "object", ...jsonSchemaOf(output) },
    annotations: {
      readOnlyHint: !writes,
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: false,
    },
  };
}

function formFor({ name, description }: Field, message: string): ElicitRequestFormParams {
  const properties = { [name]: { type: "string" as const, description, minLength: 1 } };
  return { message, requestedSchema: { type: "object", properties, required: [name] } };
}

/** It throws unless the user gave the value. */
function valueIn(answer: unknown, { name }: Field): string {
  const refuse = (code: string, reason: string): never => {
    throw new RulesyncError(`"${name}" is missing, and ${reason}. Nothing was written`, {
      code,
      hint: `Call again with "${name}"`,
    });
  };
  const { action, content } = asData(answer);
  if (action === undefined) refuse("INPUT_REQUIRED", "this host could not ask for it");
  if (action !== "accept") refuse("DECLINED", "the user did not give it");
  const value = asData(content)[name];
  return value ? String(value) : refuse("INPUT_REQUIRED", "the answer was empty");
}
