import { asData, asList, canonical, type Data, isData, nonEmpty, sameData } from "../../base/data.ts";
import type { Collection } from "../../features/artifact.ts";

/** What `full` has beyond `shared`, for a tool that lays a personal settings file over the shared one. */
export function additions(full: Data, shared: Data, collections: readonly Collection[] = []): Data {
  const groupKeys = collections.flatMap(({ groupKey }) => groupKey ?? []);
  // A group of hooks is compared hook by hook, or the tool would run the shared ones twice.
  const entriesOf = (list: unknown): unknown[] =>
    asList(list).flatMap((item) => {
      const key = groupKeys.find((key) => Array.isArray(asData(item)[key]));
      return key ? asList(asData(item)[key]).map((inner) => ({ ...asData(item), [key]: [inner] })) : [item];
    });
  const beyond = (mine: unknown, theirs: unknown): unknown => {
    if (Array.isArray(mine)) {
      const known = new Set(entriesOf(theirs).map(canonical));
      return nonEmpty(entriesOf(mine).filter((entry) => !known.has(canonical(entry))));
    }
    if (!isData(mine)) return sameData(mine, theirs) ? undefined : mine;
    const entries = Object.entries(mine).map(([key, value]) => [key, beyond(value, asData(theirs)[key])]);
    return nonEmpty(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
  };
  return asData(beyond(full, shared));
}
