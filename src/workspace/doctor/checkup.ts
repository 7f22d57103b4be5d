import ignore, { type Ignore } from "ignore";
import { unique } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, isPlainPath, isRooted, parentOf, shorten } from "../../base/paths.ts";
import type { GeneratePlan } from "../../engine/generate.ts";
import type { Project, ProjectOptions } from "../../engine/project.ts";
import type { Disk } from "../../host/disk.ts";
import { readText, type Tree } from "../../host/tree.ts";
import { planQuietly } from "../survey.ts";
import type { Sources } from "./sources.ts";

/** For a step that a mistake stops, when that mistake is reported by another check. */
export function unlessBroken<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
  }
}

interface Planned {
  plan?: GeneratePlan;
  /** Each output, and the folders above it. */
  paths: Set<string>;
  /** By source, the folders of its outputs. */
  folders: Map<string, Set<string>>;
}

/** What the checks of one run share. The costly parts are made when first asked for. */
export class Checkup {
  readonly disk: Disk;
  readonly sources: Sources;
  /** The working directory. */
  readonly root: Tree;
  /** Absent when the config is broken. */
  readonly project: Project | undefined;
  readonly outputRoots: string[];
  readonly #options: ProjectOptions;
  #planned?: Planned;
  #ignored?: Ignore;

  constructor(disk: Disk, options: ProjectOptions, sources: Sources, project: Project | undefined) {
    this.disk = disk;
    this.sources = sources;
    this.root = disk.tree();
    this.project = project;
    this.outputRoots = unique([disk.context.cwd, ...this.project?.jobs.map(({ root }) => root) ?? []]);
    this.#options = options;
  }

  /** Absent when `generate` would fail. */
  get plan(): GeneratePlan | undefined {
    return this.#plan().plan;
  }

  /** Whether a fresh clone may lack this absolute path by design: `generate` writes it, or Git ignores it. */
  isExpected(place: string): boolean {
    const path = shorten(this.root.root, place);
    this.#ignored ??= ignore().add(unlessBroken(() => readText(this.root, ".gitignore")) ?? "");
    return (isPlainPath(path) && this.#ignored.ignores(path)) || this.#plan().paths.has(place);
  }

  /** The absolute folders that a source's text is written to. */
  outputFoldersOf(file: string): string[] {
    return [...this.#plan().folders.get(file) ?? []];
  }

  #plan(): Planned {
    this.#planned ??= indexPlan(unlessBroken(() => planQuietly(this.disk, this.#options)));
    return this.#planned;
  }
}

function indexPlan(plan: GeneratePlan | undefined): Planned {
  const paths = new Set<string>();
  const folders = new Map<string, Set<string>>();
  for (const { job, artifacts } of plan?.emissions ?? []) {
    for (const artifact of artifacts) {
      const place = isRooted(artifact.path) ? artifact.path : childOf(job.root, artifact.path);
      for (let at = place; at !== "" && !paths.has(at); at = parentOf(at)) paths.add(at);
      const sources = "content" in artifact && typeof artifact.content === "string" ? artifact.sources : [];
      for (const source of sources ?? []) folders.getOrInsert(source, new Set()).add(parentOf(place));
    }
  }
  return { plan, paths, folders };
}
