import { FEATURE_NAMES } from "../../config/features.ts";
import { type Binding, type Emission, emit, emitIfReadable, type Stage } from "../emit.ts";
import { sharesPaths } from "../plan/claims.ts";
import { render, type RenderedFile } from "../render.ts";
import type { SourceOf } from "../sources.ts";
import { bindAll } from "../stage.ts";
import type { Section, Version } from "../state/base.ts";
import { sectionsBySource } from "../state/next-base.ts";

/** One tool's version of a file. */
export interface Variant extends Version, Pick<RenderedFile, "shared"> {
  content: string | Uint8Array;
  /** As the tool spells it. */
  path: string;
  id: string;
}

/** What one state of the sources generates. Each tool is run when it is first asked for. */
export class Renditions {
  readonly #stage: Stage;
  readonly #sourceOf: SourceOf;
  readonly #peers: readonly Binding[];
  readonly #variants = new Map<string, Map<string, Variant>>();

  /** `peers` are all the jobs that write in this project. */
  constructor(stage: Stage, sourceOf: SourceOf, peers: readonly Binding[]) {
    this.#stage = stage;
    this.#sourceOf = sourceOf;
    this.#peers = peers;
  }

  emit(binding: Binding): Emission {
    return emit(binding, this.#sourceOf, this.#peers);
  }

  /** A job's files by their real paths, with what the tool's other features put in the same files and folders. */
  of(binding: Binding): ReadonlyMap<string, Variant> {
    const { job: { target, feature, root }, at: { tree } } = binding;
    return this.#variants.getOrInsertComputed(`${target.id} ${feature} ${root}`, () => {
      const files = render(
        ...this.#siblingsOf(binding),
        ...emitIfReadable(binding, this.#sourceOf, this.#peers),
      );
      const known = sectionsBySource(this.#sourceOf, [feature]);
      const variants = Object.entries(files).map(([path, { sources = [], ...file }]): [string, Variant] => {
        const sections = sources.flatMap((source): Section | [] => known.get(source) ?? []);
        return [tree.real(path), { ...file, sections, path, id: target.id }];
      });
      return new Map(variants);
    });
  }

  /** Every tool's version of one of a job's files, its own first. */
  variantsOf(binding: Binding, real: string): Variant[] {
    const { feature, target, root } = binding.job;
    // Root files are often links to one another, which their claims do not show.
    const rivals = this.#peers.filter((peer) =>
      peer.job.feature === feature && peer.job.target !== target && peer.job.root === root &&
      (feature === "rules" || sharesPaths(peer, binding))
    );
    return [binding, ...rivals].flatMap((one) => this.of(one).get(real) ?? []);
  }

  #siblingsOf(binding: Binding): Emission[] {
    const jobs = FEATURE_NAMES.filter((feature) => feature !== binding.job.feature)
      .map((feature) => ({ ...binding.job, feature }));
    return bindAll(this.#stage, jobs)
      .filter((sibling) => sharesPaths(sibling, binding))
      .flatMap((sibling) => emitIfReadable(sibling, this.#sourceOf, this.#peers));
  }
}
