// One tool's part in a placement: what it would write by itself, and what else it loads.
import type { FeatureName } from "../../config/features.ts";
import type { Adapter, EmitContext, Place } from "../../features/adapter.ts";
import type { Item } from "../../features/feature.ts";
import { words } from "../../features/name-lists.ts";
import { SILENT } from "../../features/notes.ts";
import type { Declared, Loading } from "../../targets/target.ts";
import type { Binding } from "../emit.ts";
import type { Job } from "../project.ts";
import { select } from "../select.ts";

export interface Member<F extends FeatureName> {
  job: Job;
  at: Place;
  adapter: Adapter<F>;
  /** With its paths filled in. */
  declared: Declared<F>;
  loading: Loading;
}

/** The tools that get one feature in one output root, and the adapter that each has in that company. */
export interface Group<F extends FeatureName> {
  /** `member` is one of the group's, perhaps bound anew to another view of the files. */
  adapterFor(member: Member<F>): Adapter<F>;
}

/** The other tools' files and folders of a feature that a tool always loads. */
export function alsoRead(
  { loading }: { loading: Loading },
  feature: keyof NonNullable<Loading["alsoReads"]>,
): string[] {
  return words(loading.alsoReads?.[feature]);
}

export function itemsFor<T extends Item>(member: Binding, items: readonly T[]): T[] {
  return select(member, items as T[], SILENT) as T[];
}

/** Works an answer out once for each state of the sources, however many tools ask for it. */
export function perSources<T extends Item, A>(
  work: (items: readonly T[]) => A,
): (own: readonly T[], context: EmitContext) => A {
  const answers = new WeakMap<readonly Item[], A>();
  return (own, { everyItem = own }) => answers.getOrInsertComputed(everyItem, () => work(everyItem as T[]));
}
