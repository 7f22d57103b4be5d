import { Buffer } from "node:buffer";
import { nonEmpty, sameData, unique } from "../../base/data.ts";
import { childOf, nameOf, parentOf } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { Artifact } from "../../features/artifact.ts";
import type { Item } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { toBytes } from "../../host/tree.ts";
import { type Binding, type Emission, emit } from "../emit.ts";
import { covers, sharedClaimAt } from "../plan/claims.ts";
import type { Change } from "../plan/plan.ts";
import type { Project } from "../project.ts";
import type { SourceOf } from "../sources.ts";
import { additions } from "./additions.ts";
import { WorkTrees } from "./exclusions.ts";
import { personalFileOver } from "./personal-files.ts";

// Each job is emitted twice, with and without the personal sources. Wherever the two differ, the file must be one
// that Git does not see. So no adapter has to know what is personal, and none can leak it.

interface Split {
  artifacts: Artifact[];
  /** The files that keep the team's version, as they would be with the personal sources. */
  withheld: Artifact[];
}

/** Keeps one person's sources out of the files that a team commits. */
export class PersonalOutputs {
  readonly #project: Project;
  #peers: readonly Binding[] = [];
  readonly #workTrees: WorkTrees;
  /** The real location of each file that the team's sources alone would write. */
  readonly #teamFiles = new Set<string>();
  #emissions: readonly Emission[] = [];

  constructor(project: Project) {
    this.#project = project;
    this.#workTrees = new WorkTrees(project.disk);
  }

  /** The emissions as they may be written, in the same order. */
  separate(emissions: readonly Emission[], peers: readonly Binding[]): readonly Emission[] {
    const { global, sources } = this.#project;
    this.#emissions = emissions;
    this.#peers = peers;
    if (global || !sources.hasPersonal) return emissions;
    const teams = emissions.map((full) => this.#teamVersion(full));
    this.#noteTeamFiles(teams);
    return emissions.map((full, index) => full === teams[index] ? full : this.#separated(full, teams[index]));
  }

  /** What Git's exclude file needs, once these changes are made. */
  exclusions(changes: readonly Change[]): Change[] {
    const { disk, layers, global, context, sources } = this.#project;
    if (global) return [];
    this.#workTrees.around(context.cwd);
    for (const { root } of layers.filter(({ kind }) => kind === "personal")) {
      // Git sees a link as a file, so the name is hidden whatever it is.
      const path = childOf(disk.anchor(parentOf(root)).real, nameOf(root));
      if (disk.anchor(root).kind === "dir") this.#workTrees.around(parentOf(root))?.hide(path);
    }
    let removed: Set<string> | undefined;
    return this.#workTrees.changes((path) => {
      if (!removed && !sources.hasPersonal) this.#noteTeamFiles(this.#emissions);
      removed ??= new Set(changes.filter(({ content }) => content === null).map(({ real }) => real));
      return !this.#teamFiles.has(path) && !removed.has(path) && disk.anchor(path).kind !== undefined;
    });
  }

  #noteTeamFiles(emissions: readonly Emission[]): void {
    for (const { at, artifacts } of emissions) {
      for (const { path } of artifacts) this.#teamFiles.add(at.tree.real(path));
    }
  }

  #teamVersion(full: Emission): Emission {
    const { sources } = this.#project;
    return full.features.some((feature) => sources.isPartlyPersonal(feature))
      ? emit(full, sources.team.get, this.#peers)
      : full;
  }

  #separated(first: Emission, team: Emission): Emission {
    // A plugin is for other people, whether or not Git sees it.
    if (first.job.target.bundle) return team;
    const attempt = this.#split(first, team);
    const full = this.#inPersonalFile(first, attempt.withheld) ?? first;
    const { artifacts, withheld } = full === first ? attempt : this.#split(full, team);
    const separated = { ...full, artifacts, team: team.artifacts };
    if (withheld.length === 0) return separated;
    const files = listed(unique(withheld.map(({ path }) => full.at.tree.label(path))));
    const personal = this.#personalIn(withheld);
    const names = listed(nonEmpty(personal) ?? this.#personalDocuments(full));
    const message = `Git does not ignore ${files}, so what is personal is left out there${
      names && `: ${names}`
    }`;
    // A file that several tools read is put together from their inputs, which must then be the team's.
    return {
      ...separated,
      input: team.input,
      again: team.again,
      notes: [...full.notes, { kind: "dropped", message }],
    };
  }

  /** Emits again with the withheld items asking for the tool's personal file, if it has one. */
  #inPersonalFile(full: Emission, withheld: readonly Artifact[]): Emission | undefined {
    const { sources } = this.#project;
    const { job, adapter } = full;
    const feature = FEATURES[job.feature];
    const moved = new Set(this.#personalIn(withheld));
    const hasPlace = adapter.claims.some(({ kind, personal }) => kind === "file" && personal);
    if (feature.kind !== "items" || !feature.personal || !hasPlace || moved.size === 0) return undefined;
    const { make } = feature.personal;
    const personal = (sources.get(job.feature) as Item[]).filter(({ source }) => this.#isPersonal(source));
    const inPlace = new Set(personal.filter(({ source }) => !moved.has(source)).map(({ name }) => name));
    const items = [
      ...(sources.team.get(job.feature) as Item[]).filter(({ name }) => !inPlace.has(name)),
      ...personal.map((item) => moved.has(item.source) ? make(item) : item),
    ];
    const sourceOf: SourceOf = (name) => name === job.feature ? items : sources.get(name);
    return emit(full, sourceOf, this.#peers);
  }

  #split(full: Emission, team: Emission): Split {
    const [mine, theirs] = [full, team].map(({ artifacts }) => Map.groupBy(artifacts, ({ path }) => path));
    const split: Split = { artifacts: [], withheld: [] };
    for (const path of unique([...mine.keys(), ...theirs.keys()])) {
      const [own, shared] = [mine.get(path) ?? [], theirs.get(path) ?? []];
      const isSame = own.length === shared.length && own.every((one, index) => saysSame(one, shared[index]));
      const overlay = isSame ? undefined : this.#inPersonalSettings(full, own, shared);
      if (overlay) split.artifacts.push(...shared, ...overlay);
      else if (isSame || this.#staysPrivate(full, path)) split.artifacts.push(...own);
      else {
        split.artifacts.push(...shared);
        split.withheld.push(...own.length > 0 ? own : shared);
      }
    }
    return split;
  }

  /** The patches for the personal file that the tool lays over a shared one, if it has such a file. */
  #inPersonalSettings(full: Emission, own: Artifact[], shared: Artifact[]): Artifact[] | undefined {
    const [[patch], [base]] = [own, shared];
    const path = patch && personalFileOver(full, patch.path);
    if (!path || own.length > 1 || !("data" in patch)) return undefined;
    const { collections } = sharedClaimAt(full.adapter.claims, patch.path) ?? {};
    const data = additions(patch.data, base && "data" in base ? base.data : {}, collections);
    if (!nonEmpty(data)) return [];
    return this.#staysPrivate(full, path) ? [{ path, data, defaults: patch.defaults }] : undefined;
  }

  /** Whether Git ignores the file, or can be made to because it is there for this person alone. */
  #staysPrivate({ job, at: { tree }, adapter }: Emission, path: string): boolean {
    const real = tree.real(path);
    const exclusions = this.#workTrees.around(job.root, real);
    if (!exclusions || exclusions.ignores(real)) return true;
    const claims = adapter.claims.filter((claim) => covers(claim, path));
    if (claims.some(({ personal }) => personal)) return exclusions.hide(real);
    if (this.#teamFiles.has(real)) return false;
    // Someone's own file, which they may be about to commit, is not hidden from Git.
    return (tree.kind(path) === undefined || exclusions.hid(real)) && exclusions.hide(real);
  }

  #isPersonal(source: string): boolean {
    return Boolean(this.#project.sources.standings.get(source)?.isPersonal);
  }

  #personalIn(artifacts: readonly Artifact[]): string[] {
    const sources = artifacts.flatMap((one) =>
      "content" in one ? [...one.sources ?? [], ...one.mentions ?? []] : []
    );
    return unique(sources).filter((source) => this.#isPersonal(source));
  }

  #personalDocuments({ features }: Emission): string[] {
    const { documents } = this.#project.sources;
    return features.flatMap((feature) => documents.get(feature) ?? []).filter((file) =>
      this.#isPersonal(file)
    );
  }
}

function saysSame(a: Artifact, b: Artifact): boolean {
  if ("data" in a || "data" in b) return "data" in a && "data" in b && sameData(a, b);
  return a.executable === b.executable &&
    (a.content === b.content || Buffer.compare(toBytes(a.content), toBytes(b.content)) === 0);
}
