import type { Collection, SharedClaim } from "../../features/artifact.ts";
import type { ContainerKind } from "./members.ts";

/** The keys that lead to an entry of a shared file. */
export type Keys = readonly string[];

/** A claim's collection, and whether this run clears other people's entries out of it. */
export interface Managed {
  collection: Collection;
  sweeps: boolean;
}

export function idOf(keys: Keys): string {
  return JSON.stringify(keys);
}

export function managedBy(claim: SharedClaim | undefined, sweeps = false): Managed[] {
  return (claim?.collections ?? []).map((collection) => ({ collection, sweeps }));
}

function leadsTo(keys: Keys, { at }: Collection): boolean {
  return keys.every((key, i) => at[i] === "*" || at[i] === key);
}

export function collectionsAt(managed: readonly Managed[], keys: Keys, kind: Collection["kind"]): Managed[] {
  return managed.filter(({ collection }) =>
    collection.kind === kind && collection.at.length === keys.length && leadsTo(keys, collection)
  );
}

/** Whether a container at these keys is a collection, or an object on the way to one. */
export function holdsEntries(managed: readonly Managed[], keys: Keys, kind: ContainerKind): boolean {
  return managed.some(({ collection }) =>
    collection.kind !== "value" && leadsTo(keys, collection) &&
    (collection.at.length === keys.length ? collection.kind : "map") === kind
  );
}
