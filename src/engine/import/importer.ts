import { unique } from "../../base/data.ts";
import type { RulesyncError } from "../../base/errors.ts";
import { childOf, isWithin } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import { SOURCE_DIR } from "../../config/load.ts";
import type { Checkout } from "../../host/checkout.ts";
import { bind, type Binding, type Stage } from "../emit.ts";
import type { Layer } from "../layers/layer.ts";
import { findTarget } from "../names.ts";
import type { Plan } from "../plan/plan.ts";
import type { Job, Project } from "../project.ts";
import type { SourceTrees } from "../sources.ts";
import { bindAll, stageOf } from "../stage.ts";
import { Base, BASE_FILE } from "../state/base.ts";
import type { Edit } from "../state/edits.ts";
import { isConversion, type Output, readRecord, rootOf } from "../state/record.ts";
import { checkoutOf } from "../team-outputs.ts";
import type { Evidence } from "./baseline.ts";
import { committedSources } from "./committed.ts";
import { JobImport, type JobOptions } from "./job-import.ts";
import { Renditions } from "./renditions.ts";
import { SourceEditor } from "./source-editor.ts";

/** Merges tools' files into the sources, in memory, one feature of one tool at a time. */
export class Importer {
  /** The items or documents found, by feature. */
  readonly counts: Partial<Record<FeatureName, number>> = {};
  /** The tools' files that could not be read. */
  readonly problems: RulesyncError[] = [];
  readonly #project: Project;
  readonly #stage: Stage;
  readonly #editor: SourceEditor;
  readonly #outputs: readonly Output[];
  readonly #peers: readonly Binding[];
  readonly #base: Base;
  readonly #checkout: Checkout | undefined;
  readonly #renditions = new WeakMap<SourceTrees, Renditions>();
  readonly #handWritten = new Set<string>();
  /** A new file gets its base last, so that each tool which reads it has its say. */
  readonly #adopted: (() => void)[] = [];

  /** New sources go to `.rulesync/` in `holder`, unless the config keeps the project's sources under another name. */
  constructor(project: Project, holder: string = project.context.cwd) {
    const { disk, context, global } = project;
    const { layers, home } = layersFor(project, holder);
    // What was generated from sources that are not here says nothing of these.
    const hasSources = holder === context.cwd &&
      layers.some(({ root }) => disk.tree(root).list("").length > 0);
    this.#project = project;
    this.#stage = stageOf(project);
    this.#editor = new SourceEditor(disk, layers, home, project.config);
    this.#base = new Base(disk, hasSources);
    this.#outputs = readRecord(disk).outputs.filter((output) =>
      output.global === global && !isConversion(output.origin)
    );
    this.#peers = bindAll(this.#stage, unique([...this.#recordedJobs(), ...project.configured]));
    this.#checkout = checkoutOf(project);
  }

  get edits(): Edit[] {
    return this.#editor.edits;
  }

  get state(): Plan["state"] {
    if (this.edits.length === 0) return undefined;
    for (const settle of this.#adopted) settle();
    return { [BASE_FILE]: this.#base.stringify() };
  }

  add(job: Job, options: Omit<JobOptions, "isForeign"> = {}): void {
    const binding = bind(this.#stage, job);
    if (!binding) return;
    // A broken source stops the import.
    this.#editor.sources.get(job.feature);
    const inner = this.#roots().filter((other) => other !== job.root && isWithin(job.root, other));
    const isForeign = (path: string): boolean => inner.some((other) => isWithin(other, path));
    const result = new JobImport(this.#evidenceFor(job), this.#editor, binding, { ...options, isForeign })
      .run();
    if (result.count > 0) this.counts[job.feature] = (this.counts[job.feature] ?? 0) + result.count;
    this.problems.push(...result.problems);
    for (const settle of result.edited) settle();
    for (const settle of result.adopted) this.#adopted.push(settle);
  }

  #evidenceFor({ root }: Job): Evidence {
    const [stage, project, checkout] = [this.#stage, this.#project, this.#checkout];
    const { sources } = this.#editor;
    return {
      stage,
      checkout,
      base: this.#base,
      handWritten: this.#handWritten,
      accounts: this.#outputs.filter((output) => rootOf(output, project.context.cwd) === root),
      fresh: this.#renditions.getOrInsertComputed(
        sources,
        () => new Renditions(stage, sources.get, this.#peers),
      ),
      committed: (gone) => new Renditions(stage, committedSources(project, checkout!, gone), this.#peers),
    };
  }

  #roots(): string[] {
    return unique(this.#peers.map(({ job }) => job.root));
  }

  #recordedJobs(): Job[] {
    const { configured, context, custom } = this.#project;
    return this.#outputs.flatMap((output) => {
      const [target, root] = [findTarget(output.target, custom), rootOf(output, context.cwd)];
      const { feature } = output;
      const known = configured.find((job) =>
        job.target === target && job.feature === feature && job.root === root
      );
      // The record alone cannot send a read outside the project.
      const isInReach = output.global ? root === context.home() : isWithin(context.cwd, root);
      return known ?? (target && isInReach ? { target, feature, root, options: {} } : []);
    });
  }
}

/** The source trees that an import into `holder` merges with, and the one that takes new sources. */
function layersFor({ context, layers, disk }: Project, holder: string): { layers: Layer[]; home: string } {
  const standard = childOf(holder, SOURCE_DIR);
  const own = holder === context.cwd ? layers : [];
  const roots = own.filter(({ kind }) => kind === "project").map(({ root }) => root);
  const home = roots.includes(standard) ? standard : roots.find((root) => isWithin(holder, root)) ?? standard;
  if (roots.includes(home)) return { layers: own, home };
  return { layers: [...own, { kind: "project", name: disk.label(home), root: home }], home };
}
