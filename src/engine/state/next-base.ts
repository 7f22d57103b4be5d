import { childOf, isRooted } from "../../base/paths.ts";
import type { FeatureName } from "../../config/features.ts";
import type { PatchArtifact } from "../../features/artifact.ts";
import type { GeneratePlan } from "../generate.ts";
import type { SourceOf } from "../sources.ts";
import { Base, BASE_FILE, hasBase, type Section } from "./base.ts";

/** The key of a job's patches in the base. `root` is as the record has it. */
export function jobKey(target: string, feature: FeatureName, root: string): string {
  return `${target} ${feature} ${root}`;
}

/** The text of each item of these features, by its `source`. */
export function sectionsBySource(sourceOf: SourceOf, features: Iterable<FeatureName>): Map<string, Section> {
  const sections = new Map<string, Section>();
  for (const feature of features) {
    const items = sourceOf(feature);
    if (!Array.isArray(items)) continue;
    for (const { source, body } of items) sections.set(source, { source, body });
  }
  return sections;
}

/** The plan, with the base that follows it. A run that changes nothing does not even read the base. */
export function withNextBase(plan: GeneratePlan): GeneratePlan {
  const { project: { disk, sources }, emissions, changes, record, outputs = [] } = plan;
  const hasNews = changes.length > 0 || record?.after !== record?.before.text || !hasBase(disk);
  if (!hasNews) return plan;
  const base = new Base(disk);
  for (const { real, content } of changes) if (content === null) base.setGenerated(real, undefined);

  const known = sectionsBySource(sources.get, new Set(emissions.map(({ job }) => job.feature)));
  for (const { real, artifact: { content, executable, sources = [] } } of outputs) {
    const sections = sources.map((source) => known.get(source)).filter((section) => section !== undefined);
    base.setGenerated(real, { content, executable, sections });
  }
  for (const { job, artifacts } of emissions) {
    const patches = artifacts.filter((artifact): artifact is PatchArtifact => "data" in artifact);
    base.setPatches(jobKey(job.target.id, job.feature, disk.label(job.root)), patches);
    for (const { path } of patches) {
      base.setGenerated(disk.locateKnown(isRooted(path) ? path : childOf(job.root, path)), undefined);
    }
  }
  return { ...plan, state: { ...plan.state, [BASE_FILE]: base.stringify() } };
}
