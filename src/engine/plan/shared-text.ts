import { canonical, type Data, isData, mapValues } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { conflictSides } from "../../formats/conflict-sides.ts";
import type { Format } from "../../formats/data.ts";
import { parseMasking, readingsOf } from "../../formats/repeated-keys.ts";
import type { Keys } from "./collections.ts";

/** A shared file's text, ready to be edited, and its data. */
export interface Side {
  text: string;
  data: Data;
}

/**
 * A shared file as it stands: one side, or the two of a merge conflict. None for a conflict that cannot be read.
 * A merge can also leave a key twice on the way to our entries, whose keys `ours` gives: each value is then a side.
 */
export function readSides(text: string, format: Format, label: string, ours: () => Keys[]): Side[] {
  const sides = conflictSides(text);
  try {
    return (sides ?? [text]).flatMap((side) => readSide(side, format, label, ours));
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
    if (sides) return [];
    if (error.options.hint) throw error;
    const hint = "Fix the file: it also holds settings that are not ours";
    throw new RulesyncError(error.reason, { ...error.options, hint });
  }
}

function readSide(source: string, format: Format, label: string, ours: () => Keys[]): Side[] {
  const { text, data } = parseMasking(source, format, label);
  if (text === source) return [{ text, data }];
  const entries = ours();
  return readingsOf(data, (path) => entries.some((keys) => overlap(keys, path))).map((data) => ({
    text,
    data,
  }));
}

/** Whether one leads to the other. */
function overlap(keys: Keys, path: Keys): boolean {
  return keys.every((key, depth) => depth >= path.length || key === path[depth]);
}

/** Whether two results differ at most in the order of their lists, which the entries of either side may have moved. */
export function sameEntries(one: Data, other: Data): boolean {
  return canonical(sorted(one)) === canonical(sorted(other));
}

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(canonical).sort();
  return isData(value) ? mapValues(value, sorted) : value;
}
