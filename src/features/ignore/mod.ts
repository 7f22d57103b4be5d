import * as v from "valibot";
import { sameData } from "../../base/data.ts";
import type { Notes } from "../adapter.ts";
import type { DocumentFeature } from "../feature.ts";
import { noteNames } from "../notes.ts";
import { type Comparison, threeWay } from "../rebase.ts";
import { anchored, type IgnoreSource, isNegation, joinLines, patternsOf } from "./lines.ts";
import { ignoreWithin, overlayIgnore } from "./overlay.ts";

export type { IgnoreSource };

function layOver(
  { source, imported, expected, edited }: Comparison<IgnoreSource>,
  notes: Notes,
): IgnoreSource {
  const { lines = [] } = source;
  // The tool's file is a copy of the source, so an edit keeps its place.
  if (edited && sameData(expected?.lines, lines)) return imported;
  const keyOf = (line: string): string => anchored(line.trim());
  const [known, present, written] = [source, imported, expected].map((side) =>
    new Set(side?.lines?.map(keyOf))
  );
  const kept = lines.filter((line) => !edited || present.has(keyOf(line)) || !written.has(keyOf(line)));
  // What generating would write anyway, such as the denies from permissions, is no news.
  const added = (imported.lines ?? []).filter((line) =>
    line.trim() !== "" && !known.has(keyOf(line)) && !written.has(keyOf(line))
  );
  const negations = added.filter(isNegation);
  noteNames(notes, "narrowed", "Put before the existing ignore patterns, which still apply", negations);
  return { lines: joinLines(kept, added, (line) => line) };
}

export const ignore: DocumentFeature<IgnoreSource> = {
  kind: "document",
  files: [".aiignore", "../.rulesyncignore"],
  format: "lines",
  schema: v.looseObject({ lines: v.optional(v.array(v.string())) }),
  overlay: overlayIgnore,
  within: ignoreWithin,
  restricts: (source) => !patternsOf(source).every(isNegation),
  merge: threeWay(layOver),
};
