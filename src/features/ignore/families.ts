import { firstFile, type Tree } from "../../host/tree.ts";
import type { Adapter, Place } from "../adapter.ts";
import type { Claim, Collection } from "../artifact.ts";
import { readData } from "../read-data.ts";
import type { IgnoreDeclaration } from "./declared.ts";
import { ignoreList } from "./list.ts";
import { anchored, type IgnoreSource, isNegation, joinLines, patternsOf } from "./lines.ts";
import { IGNORE_SYNTAXES, type IgnoreSyntax, overruledNegations } from "./syntaxes.ts";

export type { IgnoreDeclaration };

const LINES: Collection = {
  at: ["lines"],
  kind: "list",
  protects: ({ value }) => !isNegation(value as string),
  arrange(foreign, ours) {
    // A repeat of one of our lines would trade places with it on every run.
    const written = new Set(ours.map(({ value }) => value));
    return joinLines(
      ours,
      foreign.filter(({ value }) => !written.has(value)),
      ({ value }) => value as string,
    );
  },
};

/** The first of these files that exists. */
export function readIgnoreFile(tree: Tree, paths: readonly string[]): IgnoreSource | undefined {
  const path = firstFile(tree, paths);
  return path ? readData(tree, path, "lines") : undefined;
}

export function ignoreAdapter(at: Place, declared: IgnoreDeclaration): Adapter<"ignore"> {
  const { keys, caveat } = declared;
  const adapter = keys ? ignoreList(at, keys, declared) : ignoreFile(at, declared);
  return {
    ...adapter,
    emit(source, context) {
      if (caveat && !patternsOf(source).every(isNegation)) context.note("widened", caveat, "restriction");
      return adapter.emit(source, context);
    },
  };
}

/** Each line is followed by its further spellings. In a tool that needs those, any `!` line wins. */
function respelledLines(lines: readonly string[], syntax: IgnoreSyntax): string[] {
  const overruled = overruledNegations(lines);
  const known = new Set(lines);
  return lines.filter((line) => !overruled.has(line)).flatMap((line) => {
    const patterns = patternsOf({ lines: [line] }).filter((pattern) => !isNegation(pattern));
    const added = patterns.flatMap(IGNORE_SYNTAXES[syntax]).filter((spelling) => !known.has(spelling));
    for (const spelling of added) known.add(spelling);
    return [line, ...added];
  });
}

function ignoreFile(at: Place, { file: path, formerly = [], syntax }: IgnoreDeclaration): Adapter<"ignore"> {
  return {
    claims: [
      { kind: "shared", path, format: "lines", dedicated: true, collections: [LINES] },
      ...formerly.map((path): Claim => ({ kind: "file", path, importOnly: true })),
    ],
    emit({ lines: authored = [] }) {
      const lines = authored.map(anchored);
      return [{ path, data: { lines: syntax ? respelledLines(lines, syntax) : lines } }];
    },
    ingest: () => readIgnoreFile(at.tree, [path, ...formerly]),
  };
}
