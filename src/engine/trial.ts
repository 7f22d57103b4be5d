// Plans the `generate` that would follow some edits to the sources and the config, with nothing written.
import type { FileArtifact } from "../features/artifact.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { storageFor } from "../host/link-stubs.ts";
import { withFiles, withListingsKept } from "../host/overlay.ts";
import type { Storage } from "../host/storage.ts";
import { type GeneratePlan, planGenerate } from "./generate.ts";
import type { Change } from "./plan/plan.ts";
import type { Job, ProjectOptions } from "./project.ts";
import { type Edit, planEdits } from "./state/edits.ts";

/** One job's part in one file. A patch to a shared file has no `file`. */
export interface Writer {
  job: Job;
  file?: FileArtifact;
}

export interface Trial {
  plan: GeneratePlan;
  /** To the tools' files. */
  changes: Change[];
  /** By the real location of each output. */
  writers: Map<string, Writer[]>;
  /** The disk as that `generate` would leave it. */
  result(): Disk;
}

export class Trials {
  /** The disk as it is. */
  readonly disk: Disk;
  readonly #storage: Storage;
  readonly #quiet: Context;

  constructor(context: Context) {
    this.#storage = withListingsKept(storageFor(context));
    this.#quiet = { ...context, warn: () => {}, configure: undefined };
    this.disk = new Disk(context, this.#storage);
  }

  run(edits: readonly Edit[], options: ProjectOptions = {}): Trial {
    const edited = withFiles(this.#storage, planEdits(this.disk, edits));
    const plan = planGenerate(this.#quiet, options, new Disk(this.#quiet, edited));
    const writers = new Map<string, Writer[]>();
    for (const { job, at, artifacts } of plan.emissions) {
      for (const artifact of artifacts) {
        const file = "content" in artifact ? artifact : undefined;
        writers.getOrInsert(at.tree.real(artifact.path), []).push({ job, file });
      }
    }
    const changes = plan.changes.filter(({ feature }) => feature);
    return { plan, writers, changes, result: () => new Disk(this.#quiet, withFiles(edited, changes)) };
  }
}
