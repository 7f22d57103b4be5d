import type { FeatureName } from "../../config/features.ts";
import type { FileArtifact } from "../../features/artifact.ts";
import type { Write } from "../../host/writer.ts";
import type { WriteRecord } from "../state/record.ts";

/**
 * Who made what a file or an entry holds now.
 * - `ours`: it was generated, in this checkout or in one whose commit Git brought.
 * - `edited`: it was generated, and someone has changed it.
 * - `unknown`: the lock lists it, and neither the record nor Git knows its content.
 * - `foreign`: nothing says that it was ever generated.
 */
export type Verdict = "ours" | "edited" | "unknown" | "foreign";

/** What happens to one file. */
export interface Change extends Write {
  /** Relative to the output root. */
  path: string;
  /** As messages show it. */
  label: string;
  /** What the file holds now, if it exists. */
  before?: Uint8Array;
  /** Back the file up first, and say so unless `quiet`. `entries` are those at stake in a shared file. */
  backup?: { entries?: string[]; quiet?: boolean };
  /** The change undoes a hand edit, which `import` would keep. For a shared file, to these entries. */
  edited?: { entries?: string[] };
  /** The file already means the same, and only follows a source that was reformatted. It is no drift. */
  cosmetic?: boolean;
  feature?: FeatureName;
  /** For a shared file: every feature with a part in the change, and the top-level keys that it loses. */
  features?: FeatureName[];
  removedKeys?: string[];
}

export interface Refusal {
  label: string;
  reason: string;
}

/** At most one change per file. Nothing but `apply` writes. */
export interface Plan {
  changes: Change[];
  /** Outputs that are out of date but may not be written. */
  refusals?: Refusal[];
  /** The record that the plan was made from, and the text that follows it. */
  record?: { before: WriteRecord; after: string };
  /** The outputs lock, if it changes. That is drift only when it `isBehind`: it exists, and lacks a line. */
  lock?: Change & { isBehind: boolean };
  /** The names of the files whose lines this clone's Git is to merge by union. */
  mergedByUnion?: string;
  /** Each whole file that the run answers for, whether it is written or up to date. */
  outputs?: { real: string; artifact: FileArtifact }[];
  /** Other files of the state folder, by name, written along with the changes. */
  state?: Record<string, string>;
  /** What is only true once the plan is applied. */
  notices?: string[];
}
