// A source's `output` key says, for one tool, how its file differs from the one that we would write.
import * as v from "valibot";
import { asData, type Data, defined, nonEmpty, omit, sameData } from "../base/data.ts";
import { type Format, formatOf, parseData, updateData } from "../formats/data.ts";
import { headerEntries, type HeaderEntry, joinHeader, splitHeader } from "../formats/header-lines.ts";
import type { Item } from "./feature.ts";

export interface Shape {
  /** Where the tool's file is. */
  file?: string;
  /** Frontmatter keys that are left out, for as long as they would have these values. */
  without?: Data;
  /** Lines of frontmatter that are written as they stand, unless the source sets that key. */
  with?: string;
  /** Files that the tool would get beside a skill, and does not. */
  skips?: string[];
}

export const shapesSchema: v.GenericSchema = v.optional(v.record(
  v.string(),
  v.strictObject({
    file: v.optional(v.string()),
    without: v.optional(v.record(v.string(), v.unknown())),
    with: v.optional(v.string()),
    skips: v.optional(v.array(v.string())),
  }),
));

export function shapeOf({ frontmatter: { output } }: Item, id: string): Shape | undefined {
  return output === undefined ? undefined : asData(output)[id] as Shape | undefined;
}

/** An edit of the source always wins: the shape gives way as soon as a key would have another value. */
export function withHeaderShaped(text: string, shape: Shape, source: string, format: Format): string {
  if (!shape.with && !shape.without) return text;
  if (format !== "lines") return withoutKeys(text, shape.without ?? {}, source, format);
  const { entries, rest } = splitHeader(text, source);
  const unwanted = shape.without ?? {};
  const own = new Map(headerEntries(shape.with ?? "", source).map((entry) => [entry.key, entry]));
  const kept = entries.flatMap((entry) =>
    entry.key in unwanted && sameData(unwanted[entry.key], entry.value) ? own.get(entry.key) ?? [] : entry
  );
  const isNew = ({ key }: HeaderEntry): boolean =>
    !(key in unwanted) && !entries.some((entry) => entry.key === key);
  return joinHeader([...kept, ...own.values().filter(isNew)], rest);
}

/** A prompt in a data file has its settings beside it. */
function withoutKeys(text: string, unwanted: Data, source: string, format: Format): string {
  const data = parseData(text, format, source);
  const keys = Object.keys(unwanted).filter((key) => sameData(unwanted[key], data[key]));
  return updateData(text, omit(data, keys), format, source);
}

/** The shape that turns the frontmatter of `written` into that of `found`. */
export function headerShape(written: string, found: string, file: string): Shape {
  const format = formatOf(file);
  if (format !== "lines") {
    const [wanted, held] = [written, found].map((text) => parseData(text, format, file));
    return defined({ without: nonEmpty(omit(wanted, Object.keys(held))) });
  }
  const [ours, theirs] = [written, found].map((text) => splitHeader(text, file).entries);
  const notIn = (others: readonly HeaderEntry[]) => ({ key, value }: HeaderEntry): boolean =>
    !others.some((other) => other.key === key && sameData(other.value, value));
  return defined({
    without: nonEmpty(Object.fromEntries(ours.filter(notIn(theirs)).map(({ key, value }) => [key, value]))),
    with: theirs.filter(notIn(ours)).map(({ text }) => text).join("") || undefined,
  });
}
