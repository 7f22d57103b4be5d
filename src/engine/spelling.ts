import { childOf, isPlainPath, isWithin, nameOf, parentOf, shorten } from "../base/paths.ts";
import type { Emission } from "./emit.ts";
import type { GeneratePlan } from "./generate.ts";

/**
 * On macOS and Windows, a source whose name changed only in case finds its old output and leaves it be.
 * Linux would miss the new name, so each such output becomes a change that renames it.
 */
export function withRespellings(plan: GeneratePlan): GeneratePlan {
  const { project: { disk }, emissions, changes } = plan;
  if (!disk.hasMetOtherSpelling) return plan;
  const byPlace = new Map(changes.map((change) => [change.real, change]));
  const outputs = emissions.flatMap((emission) =>
    emission.artifacts.filter((artifact) => "content" in artifact && isPlainPath(artifact.path))
      .map(({ path }) => ({ path, emission, found: disk.locate(childOf(emission.job.root, path)) }))
  );
  for (const [real, wanting] of Map.groupBy(outputs, ({ found }) => found.real)) {
    const [{ path, emission, found }] = wanting;
    const spellings = wanting.map(({ path, emission }) => spellingOf(real, path, emission));
    const isSpelledWell = spellings.some((spelling) => spelling.normalize() === real.normalize());
    if (isSpelledWell || wanting.some(({ found }) => found.linked)) continue;
    const label = disk.label(childOf(emission.job.root, path));
    const before = found.kind === "file" ? disk.read(found, label) : undefined;
    const rewrite = before && { real, path, label, before, content: before, feature: emission.job.feature };
    const change = byPlace.get(real) ?? rewrite;
    if (change) byPlace.set(real, { ...change, spelling: spellings[0] });
  }
  return { ...plan, changes: [...byPlace.values()] };
}

/** `real` with our part of it as `path` spells it. The folders above that part are the user's to name. */
function spellingOf(real: string, path: string, { adapter }: Emission): string {
  const folder = adapter.claims.find((claim) => claim.kind === "folder" && isWithin(claim.path, path));
  const ours = folder ? shorten(folder.path, path) : nameOf(path);
  return childOf(ours.split("/").reduce(parentOf, real), ours);
}
