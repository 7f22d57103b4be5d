// For a tool that keeps its ignore patterns as a list in its settings.
import { asStrings, nest, unique, valueAt } from "../../base/data.ts";
import type { Adapter, EmitContext, Place } from "../adapter.ts";
import type { Member } from "../artifact.ts";
import { noteNames } from "../notes.ts";
import { overlapTest } from "../permissions/finders.ts";
import { givenTo } from "../permissions/given.ts";
import { rulesFor } from "../permissions/policy.ts";
import { readData } from "../read-data.ts";
import { deepMerge } from "../reshape.ts";
import type { IgnoreDeclaration } from "./declared.ts";
import { isNegation, joinLines, patternsOf } from "./lines.ts";
import { exemptedPath, IGNORE_SYNTAXES } from "./syntaxes.ts";

const patternIn = ({ value }: Member): string => String(value).replace(/^\w+\(/, "");

/** A `!` exempts from all that stands before it, so other people's entries must not. */
function afterExemptions(foreign: Member[], ours: Member[]): Member[] | undefined {
  return ours.map(patternIn).some(isNegation) ? joinLines(ours, foreign, patternIn) : undefined;
}

/** The patterns in their order, without a `!` that would also lift a deny of the permissions in that list. */
function orderedPatterns(at: Place, patterns: string[], context: EmitContext): string[] {
  const source = context.sibling("permissions")?.input;
  const reads = source ? rulesFor(givenTo(at, source).policy, "read") : [];
  const isDenied = overlapTest(reads.filter(({ action }) => action === "deny"), "path");
  const lifting = new Set(
    patterns.filter((pattern) => isNegation(pattern) && isDenied(exemptedPath(pattern))),
  );
  noteNames(context, "narrowed", "The permissions deny these paths, so they are not exempt", [...lifting]);
  // Of a repeated pattern, the last decides.
  return unique(patterns.toReversed()).reverse().filter((pattern) => !lifting.has(pattern));
}

function listedPatterns(
  at: Place,
  patterns: string[],
  { syntax = "gitignore", exempts }: IgnoreDeclaration,
  context: EmitContext,
): string[] {
  const negations = patterns.filter(isNegation);
  if (exempts && negations.length > 0) return orderedPatterns(at, patterns, context);
  noteNames(context, "narrowed", "The ignore list has no order, so these exempt nothing", unique(negations));
  return unique(patterns.filter((pattern) => !isNegation(pattern)).flatMap(IGNORE_SYNTAXES[syntax]));
}

function readPatterns(entries: string[], { tool, formerTool }: IgnoreDeclaration): string[] {
  const plain = entries.filter((entry) => entry !== "" && !/[\r\n]/.test(entry));
  if (!tool) return plain;
  return plain.flatMap((entry) => {
    const [, name, pattern] = /^([^(]+)\((.+)\)$/.exec(entry) ?? [];
    return name && [tool, formerTool].includes(name) ? pattern : [];
  });
}

export function ignoreList(
  at: Place,
  keys: readonly string[],
  declared: IgnoreDeclaration,
): Adapter<"ignore"> {
  const { file: path, tool, defaults, personal, empty, exempts, beside = {} } = declared;
  const arrange = exempts ? afterExemptions : undefined;
  return {
    claims: [{
      kind: "shared",
      path,
      personal,
      collections: [{ at: keys, kind: "list", protects: () => true, arrange }],
    }],
    emit(source, context) {
      const patterns = listedPatterns(at, patternsOf(source), declared, context);
      const entries = patterns.map((pattern) => tool ? `${tool}(${pattern})` : pattern);
      if (!patterns.some(isNegation)) entries.sort();
      const data = entries.length > 0 ? deepMerge(beside, nest(keys, entries)) : empty ?? {};
      return [{ path, data, defaults, creates: empty !== undefined }];
    },
    ingest: () => ({ lines: readPatterns(asStrings(valueAt(readData(at.tree, path), keys)), declared) }),
  };
}
