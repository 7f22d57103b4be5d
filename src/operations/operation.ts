import * as v from "valibot";
import type { Context } from "../host/context.ts";

/** How an input field appears in the front ends. */
export interface FieldInfo {
  description: string;
  short?: string;
  /** The CLI's long flag, when it is not the field's name in kebab case. */
  flag?: string;
  positional?: boolean;
  /** A list whose flag takes every following word, rather than one word with commas. */
  variadic?: boolean;
  /** A path, or a list of them: under MCP it must stay inside the project. */
  path?: boolean;
  /** Why MCP does not offer it. */
  cliOnly?: string;
}

/** Text styles, which do nothing unless the output is a terminal. */
export type Style = Record<"bold" | "dim" | "red" | "green" | "yellow" | "cyan", (text: string) => string>;

export interface Outcome<Result> {
  /** What `--json` prints as `data`. */
  data: Result;
  /** A one-line summary. */
  message?: string;
  failure?: Failure;
  /** Called when a person is about to read the warnings: gives those that would tell them nothing new. */
  repeatedWarnings?(): string[];
}

/** A run that has a result and still fails on the CLI: stale files, or a failed diagnosis. */
export interface Failure {
  code: string;
  message: string;
  exitCode?: number;
  details?: Record<string, unknown>;
  /** Part of the work was not done. Without this it is only a verdict, which MCP and the library return as data. */
  isError?: boolean;
}

export type InputSchema = v.StrictObjectSchema<v.ObjectEntries, undefined>;

/** One command. The CLI, the MCP server and the library all derive from these. */
export interface Operation<Input extends InputSchema = InputSchema, Result = unknown> {
  /** As typed on the CLI: `release-notes`, `workspace graph`. */
  name: string;
  summary: string;
  input: Input;
  output?: v.GenericSchema<unknown, Result>;
  /** Whether it can change files. */
  writes: boolean;
  /** For one that writes: whether this input only previews. */
  previews?(input: v.InferOutput<Input>): boolean;
  /** Why MCP does not offer it. */
  cliOnly?: string;
  /** Loads its implementation with `import()`, so that start-up pays only for the command that runs. */
  run(input: v.InferOutput<Input>, context: Context): Promise<Outcome<Result>>;
  /** What the CLI prints before `message`. */
  view?(data: Result, style: Style, options: { verbose: boolean }): string;
}

export function operation<Input extends InputSchema, Result>(
  definition: Operation<Input, Result>,
): Operation<Input, Result> {
  return definition;
}

/** A required input field. */
export function required<Schema extends v.GenericSchema>(
  schema: Schema,
  info: FieldInfo,
): Schema & { info: FieldInfo } {
  return { ...schema, info };
}

export function optional<Schema extends v.GenericSchema>(
  schema: Schema,
  info: FieldInfo,
): v.OptionalSchema<Schema, undefined> & { info: FieldInfo } {
  return required(v.optional(schema), info);
}

export interface Field extends FieldInfo {
  name: string;
  /** `boolean`, `string`, `number`, `array` or `picklist`. */
  type: string;
  required: boolean;
  choices?: readonly string[];
}

export function fieldsOf({ input }: Operation): Field[] {
  return Object.entries(input.entries).map(([name, schema]) => {
    const { info, wrapped } = schema as unknown as { info: FieldInfo; wrapped?: v.GenericSchema };
    const { type, options } = (wrapped ?? schema) as { type: string; options?: string[] };
    return { ...info, name, type, required: !wrapped, choices: type === "picklist" ? options : undefined };
  });
}

export function flagOf({ name, flag }: Field): string {
  return flag ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
