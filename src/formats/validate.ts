import * as v from "valibot";
import { isData, unique } from "../base/data.ts";
import { type Position, RulesyncError } from "../base/errors.ts";
import { suggest } from "../base/words.ts";
import type { KeyPath } from "./syntax.ts";

type Issue = v.BaseIssue<unknown>;

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  Array: "a list",
  Object: "an object",
};

/** One line about a schema issue: the key, what is wrong and, where there is one, the fix. */
export function describeIssue(outer: Issue): { path: KeyPath; reason: string; hint?: string } {
  const { issue, path } = deepest(outer, []);
  const { input, expected, message } = issue;
  const key = path.length > 0 ? `"${path.join(".")}"` : "The value";
  if (expected === "never") return { path, reason: `Unknown key ${key}` };
  if (issue.kind === "schema" && input === undefined) return { path, reason: `${key} is required` };
  if (!/^Invalid (?:type|key)/.test(message) || !expected) return { path, reason: `${key}: ${message}` };
  const choices = unique(expected.match(/"[^"]*"|[^\s|()]+/g) ?? []);
  if (typeof input === "string" && choices.every((choice) => choice[0] === '"')) {
    const known = choices.map((choice) => choice.slice(1, -1));
    return { path, reason: `${key} cannot be "${input}"`, hint: suggest(input, known) };
  }
  const wanted = choices.map((choice) => TYPE_NAMES[choice] ?? choice).join(" or ");
  return { path, reason: `${key} must be ${wanted}, not ${shown(input)}`, hint: quotingHint(input, choices) };
}

/** Of a union's options, the one that got furthest into the value is the one that was meant. */
function deepest(issue: Issue, above: KeyPath): { issue: Issue; path: KeyPath } {
  const path: KeyPath = [...above, ...(issue.path ?? []).map((step) => step.key as string | number)];
  let best = { issue, path };
  const rank = (found: typeof best): number => found.path.length * 3 + nearness(found.issue);
  // A union with a message of its own has said it best.
  for (const option of issue.message.startsWith("Invalid type") ? issue.issues ?? [] : []) {
    const found = deepest(option, path);
    if (rank(found) > rank(best)) best = found;
  }
  return best;
}

/** A failed check got further than a wrong type, and that further than a missing value. */
function nearness({ kind, input }: Issue): number {
  if (kind !== "schema") return 2;
  return input === undefined ? 0 : 1;
}

function shown(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  }
  if (Array.isArray(value)) return "a list";
  return isData(value) ? "an object" : String(value);
}

function quotingHint(input: unknown, choices: readonly string[]): string | undefined {
  if (typeof input === "number" || typeof input === "boolean") {
    return choices.includes("string") ? "Put it in quotes" : undefined;
  }
  if (typeof input !== "string") return undefined;
  const isQuoted = (choices.includes("boolean") && /^(?:true|false)$/.test(input)) ||
    (choices.includes("number") && /^-?\d+(?:\.\d+)?$/.test(input));
  return isQuoted ? "Remove the quotes" : undefined;
}

/** The schema's output, or an error that names the file and the line of the first issue. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  file?: string,
  locate?: (path: KeyPath) => Position,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const { path, reason, hint } = describeIssue(result.issues[0]);
  throw new RulesyncError(reason, { file, hint, code: "VALIDATION_FAILED", ...locate?.(path) });
}
