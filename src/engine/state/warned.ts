import { asData, asStrings, type Data, nonEmpty, sameData } from "../../base/data.ts";
import { readCache, writeCache } from "../../host/state.ts";
import type { Emission } from "../emit.ts";
import { noteWarnings } from "../stage.ts";

const WARNED_FILE = "warned.json";

/** The key of the warnings that belong to no one output, such as those about a source. */
const GENERAL = "general";

/** What one run has to say. */
export interface Warnings {
  emissions: readonly Emission[];
  /** The emissions whose files change. */
  changed: ReadonlySet<Emission>;
  /** Every warning about the config, the sources and their translation. */
  planning: readonly string[];
}

const keyOf = ({ job }: Emission): string => `${job.target.id} ${job.feature} ${job.root}`;

/**
 * The warnings that this checkout has shown before, about outputs that stay as they are. A changed output
 * alone would not do: a new source that a tool cannot take changes none.
 */
export function repeatedWarnings(
  cwd: string,
  { emissions, changed, planning }: Warnings,
  remembers: boolean,
): string[] {
  const shown = asData(readCache(cwd, WARNED_FILE));
  const notes = noteWarnings(emissions);
  const general = new Set(planning).difference(new Set(notes.map(({ warning }) => warning)));

  const latest: Data = { ...shown, [GENERAL]: nonEmpty([...general]) };
  for (const emission of emissions) {
    latest[keyOf(emission)] = nonEmpty(emission.notes.map(({ message }) => message));
  }
  if (remembers && !sameData(latest, shown)) writeCache(cwd, WARNED_FILE, latest);

  const isRepeat = (emission: Emission, message: string): boolean =>
    !changed.has(emission) && asStrings(shown[keyOf(emission)]).includes(message);
  const repeatedNotes = notes.filter(({ message, from }) =>
    from.every((emission) => isRepeat(emission, message))
  );
  return [
    ...repeatedNotes.map(({ warning }) => warning),
    ...changed.size === 0 ? asStrings(shown[GENERAL]) : [],
  ];
}
