import { childOf, isRooted, parentOf, resolve } from "../base/paths.ts";
import type { Artifact } from "../features/artifact.ts";
import type { Item } from "../features/feature.ts";
import type { Emission } from "./emit.ts";
import type { GeneratePlan } from "./generate.ts";
import type { Project } from "./project.ts";

const GROUP = 0o070;
const OTHERS = 0o007;
const READ = 0o444;

/** Closes each file that is about to be written to whoever may not read one of its sources. */
export function keptPrivate(plan: GeneratePlan): GeneratePlan {
  const { project, emissions, changes } = plan;
  const { disk, context } = project;
  if (changes.length === 0 || context.os === "win32") return plan;
  const byPlace = new Map(changes.map((change) => [change.real, change]));
  const closedTo = new Map<string, number>();
  const withheldBy = (source: string): number => {
    const mode = disk.mode(resolve(context.cwd, source));
    const isClosedTo = (who: number): boolean => mode !== 0 && (mode & who & READ) === 0;
    return (isClosedTo(GROUP) ? GROUP : 0) | (isClosedTo(OTHERS) ? OTHERS : 0);
  };
  for (const emission of emissions) {
    const sourcesOf = sourceFinder(project, emission);
    for (const artifact of emission.artifacts) {
      const path = isRooted(artifact.path) ? artifact.path : childOf(emission.job.root, artifact.path);
      const change = byPlace.get(disk.locateKnown(path));
      if (!change) continue;
      for (const source of sourcesOf(artifact)) {
        change.withheld = (change.withheld ?? 0) | closedTo.getOrInsertComputed(source, withheldBy);
      }
    }
  }
  return plan;
}

function sourceFinder(
  { sources }: Project,
  { job, input }: Emission,
): (artifact: Artifact) => readonly string[] {
  const items = Array.isArray(input) ? input as Item[] : [];
  const whole = sources.documents.get(job.feature) ?? items.map(({ source }) => source);
  // An attachment is carried as the very bytes that were read.
  const attachments = new Map<unknown, string>();
  for (const { source, files = [] } of items) {
    for (const { path, content } of files) attachments.set(content, childOf(parentOf(source), path));
  }
  return (artifact) => {
    if (!("content" in artifact)) return whole;
    const attachment = attachments.get(artifact.content);
    if (attachment) return [attachment];
    return artifact.sources?.length ? artifact.sources : whole;
  };
}
