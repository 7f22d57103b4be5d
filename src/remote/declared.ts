import { RulesyncError } from "../base/errors.ts";
import type { LoadedConfig } from "../config/load.ts";
import type { SourceEntry } from "../config/sources.ts";
import { positionOf } from "../formats/data.ts";
import type { Context } from "../host/context.ts";
import { amending } from "./blame.ts";
import { lockFileOf } from "./source-lock.ts";
import { parseSource, type Source } from "./source.ts";

/** Reads each entry of the config's `sources`. A failure names its file and line. */
export function parseDeclared(loaded: LoadedConfig, parse: (entry: SourceEntry) => Source): Source[] {
  return (loaded.config.sources ?? []).map((entry, index) =>
    amending(() => parse(entry), () => {
      const { file, text } = loaded.files.findLast(({ config }) => config.sources)!;
      return { file, ...positionOf(text, "json", ["sources", index]) };
    })
  );
}

/** Two entries for one source would share one place in the lock file. */
export function assertUndeclared(source: Source, others: readonly Source[]): void {
  const twin = others.find((other) => other.key === source.key && lockFileOf(other) === lockFileOf(source));
  if (twin) {
    throw new RulesyncError(`${twin.name} is already declared`, { hint: "Put all its options in one entry" });
  }
}

/** The sources that `install` and `lockDrift` work on. */
export function declaredSources(loaded: LoadedConfig, context: Context): Source[] {
  const sources: Source[] = [];
  return parseDeclared(loaded, (entry) => {
    const source = parseSource(entry, context);
    assertUndeclared(source, sources);
    sources.push(source);
    return source;
  });
}
