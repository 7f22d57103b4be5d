import { RulesyncError } from "../base/errors.ts";
import { suggest } from "../base/words.ts";
import type { LoadedConfig } from "../config/load.ts";
import type { SourceEntry } from "../config/sources.ts";
import { positionOf } from "../formats/data.ts";
import type { Context } from "../host/context.ts";
import { lockKey } from "./address.ts";
import { amending } from "./blame.ts";
import { lockFileOf } from "./source-lock.ts";
import { parseSource, type Source } from "./source.ts";
import { treeNames } from "./trees.ts";

/** Reads each entry of the config's `sources`. A failure names its file and line. */
export function parseDeclared(
  loaded: LoadedConfig,
  parse: (entry: SourceEntry, index: number) => Source,
): Source[] {
  return (loaded.config.sources ?? []).map((entry, index) =>
    amending(() => parse(entry, index), () => {
      const { file, text } = loaded.files.findLast(({ config }) => config.sources)!;
      return { file, ...positionOf(text, "json", ["sources", index]) };
    })
  );
}

/** Two entries for one source would share one place in the lock file. */
function assertUndeclared(source: Source, others: readonly Source[]): void {
  const twin = others.find((other) => other.key === source.key && lockFileOf(other) === lockFileOf(source));
  if (twin) {
    throw new RulesyncError(`${twin.name} is already declared`, { hint: "Put all its options in one entry" });
  }
}

/** The sources that `install` and `lockDrift` work on. */
export function declaredSources(loaded: LoadedConfig, context: Context): Source[] {
  const sources: Source[] = [];
  const trees = treeNames(loaded.config.sources ?? []);
  return parseDeclared(loaded, (entry, index) => {
    const source = parseSource(entry, context, trees[index]);
    assertUndeclared(source, sources);
    sources.push(source);
    return source;
  });
}

/** The source that a user means by `name`: as it is declared, or without its ref if only one fits. */
export function findDeclared(sources: readonly Source[], name: string): Source | undefined {
  const key = lockKey(name);
  const alike = sources.filter(({ address }) => lockKey(address) === key);
  return sources.find((source) => lockKey(source.key) === key) ?? (alike.length === 1 ? alike[0] : undefined);
}

export function requireDeclared(sources: readonly Source[], name: string): Source {
  const found = findDeclared(sources, name);
  if (found) return found;
  const hint = sources.length > 0 ? suggest(name, sources.map(({ name }) => name)) : undefined;
  throw new RulesyncError(`No source ${JSON.stringify(name)} is declared`, { hint });
}
