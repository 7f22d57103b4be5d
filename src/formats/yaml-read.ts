import { CORE_SCHEMA, loadAll, mergeTag, type Schema, YAMLException } from "js-yaml";
import { LIMITS } from "../base/limits.ts";
import { duplicateKey, type Fault, lineEnd, syntaxError, TOO_DEEP } from "./syntax.ts";

let schema: Schema | undefined;

/** YAML 1.2, where dates and `yes` are text, with `<<` merges. It has no tag that builds anything but data. */
export function yamlSchema(): Schema {
  schema ??= CORE_SCHEMA.withTags(mergeTag);
  return schema;
}

const QUOTE_IT = "Put the value in quotes if it is text";

const FAULTS: readonly (readonly [RegExp, Fault])[] = [
  [/maxDepth/, TOO_DEEP],
  [/maxAliases/, [`There are more aliases than the limit of ${LIMITS.aliases}`, "Write the values out"]],
  [/tag/, ["YAML tags are never evaluated", `Remove the tag. ${QUOTE_IT}`]],
  [/alias/, ["A value that starts with * names an anchor, and there is no such anchor", QUOTE_IT]],
  [/^tab/, ["The line is indented with a tab", "Use spaces"]],
  [/escape|hexadecimal/, [
    "Unknown escape in double quotes",
    "Write a backslash as \\\\, or use single quotes",
  ]],
  [/quoted scalar/, ["A quote is not closed", "Add the closing quote"]],
  [/flow collection|deficient/, [
    "A bracket or quote here or above is not closed, or a comma is missing",
    `Close it. ${QUOTE_IT}`,
  ]],
  [/indentation/, [
    "The line does not fit the indentation around it",
    "Line it up, or quote a value that holds a colon",
  ]],
  [/implicit key|mapping entry|separator/, [
    'Expected "key: value" here or just above',
    "Add the colon and a space, or indent a line that continues a value",
  ]],
];

/** The value of the one document; `undefined` when there are only comments. */
export function readYaml(text: string, file: string): unknown {
  let documents: unknown[];
  try {
    // The library counts a scalar as a level; the exact limit is applied to the result.
    documents = loadAll(text, {
      schema: yamlSchema(),
      maxDepth: LIMITS.nesting + 2,
      maxAliases: LIMITS.aliases,
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { reason, mark } = error;
    const offset = Math.min(mark?.position ?? 0, text.trimEnd().length);
    const fault: Fault = reason.startsWith("duplicated")
      ? duplicateKey(text.slice(offset, lineEnd(text, offset)).split(/["']?\s*:(?:\s|$)/)[0])
      : FAULTS.find(([pattern]) => pattern.test(reason))?.[1] ?? [`Invalid YAML: ${reason}`, QUOTE_IT];
    throw syntaxError(text, offset, file, fault);
  }
  const filled = documents.filter((document) => document !== null);
  if (filled.length < 2) return filled[0];
  const second = text.indexOf("\n---", text.search(/^[^-#%\s]/m)) + 1;
  throw syntaxError(text, second, file, ["The file holds a second YAML document", "Merge the two"]);
}
