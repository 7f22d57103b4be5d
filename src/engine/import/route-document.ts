// A document that the tools get is laid together from several layers. Each change goes to the layer that it is of.
import { asData, asList, canonical, type Data, defined, isData, sameData } from "../../base/data.ts";
import { isServerPath } from "../../features/mcp/merge.ts";
import { areLists, areMaps, type Sides } from "../../features/merge-data.ts";

/**
 * One layer's document, with the changes from `whole` to `merged` that are to its own entries.
 * With `takesRest`, all others go into it too.
 */
export function routed(own: Data, whole: Data, merged: Data, takesRest: boolean): Data {
  return route({ base: whole, ours: own, theirs: merged }, [], takesRest) as Data;
}

function route(sides: Sides, path: readonly string[], takesRest: boolean): unknown {
  const { base, ours, theirs } = sides;
  if (sameData(base, theirs) || (ours === undefined && !takesRest)) return ours;
  // A later layer replaces a server whole.
  if (isServerPath(path) && ours === undefined) return theirs;
  if (isServerPath(path) && !theirs) return takesRest || theirs === undefined ? theirs : ours;
  if (areMaps(sides)) return routeKeys(sides, path, takesRest || isServerPath(path));
  if (areLists(sides) && !sameData(base, ours)) return routeItems(sides, takesRest);
  if (areLists(sides) && !takesRest && isOnlyLonger(sides)) return ours;
  return takesRest || sameData(base, ours) ? theirs : ours;
}

function routeKeys(sides: Sides, path: readonly string[], takesRest: boolean): Data | undefined {
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map(asData);
  // What takes the place of one of a layer's entries is that layer's too.
  const losesEntry = Object.keys(ours).some((key) => key in base && !(key in theirs));
  const result = { ...ours };
  for (const key of Object.keys({ ...base, ...theirs })) {
    const inner = { base: base[key], ours: ours[key], theirs: theirs[key] };
    result[key] = route(inner, [...path, key], takesRest || (losesEntry && !(key in base)));
  }
  const kept = defined(result);
  return Object.keys(kept).length > 0 || (isData(sides.ours) && isData(sides.theirs)) ? kept : undefined;
}

function isOnlyLonger({ base, theirs }: Sides): boolean {
  const now = new Set(asList(theirs).map(canonical));
  return asList(base).every((item) => now.has(canonical(item)));
}

function routeItems(sides: Sides, takesRest: boolean): unknown[] | undefined {
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map(asList);
  const [was, now] = [base, theirs].map((items) => new Set(items.map(canonical)));
  const kept = ours.filter((item) => now.has(canonical(item)) || !was.has(canonical(item)));
  const added = takesRest || kept.length < ours.length
    ? theirs.filter((item) => !was.has(canonical(item)))
    : [];
  return sides.ours === undefined && added.length === 0 ? undefined : [...kept, ...added];
}
