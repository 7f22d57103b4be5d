import { Buffer } from "node:buffer";
import { unique } from "../base/data.ts";
import { childOf, isRooted } from "../base/paths.ts";
import type { GeneratePlan } from "../engine/generate.ts";
import type { Rule } from "../features/rules/mod.ts";
import { loadingOf } from "../targets/facts.ts";
import type { Target } from "../targets/target.ts";

interface RuleFile {
  path: string;
  text: string;
  /** It is loaded on its own, and so is part of no sum. */
  isOnDemand?: boolean;
}

interface Oversized<T> {
  files: T[];
  /** As in "40000 bytes, past the limit of 32768". */
  excess: string;
}

/** Room for the heading or the frontmatter that a rule gets in a tool's file. */
const MOST_ADDED_BYTES = 500;

/** The rule files, or the set of them, that a tool would cut. */
export function findOversized<T extends RuleFile>(target: Target, files: readonly T[]): Oversized<T>[] {
  const limit = loadingOf(target).limit;
  if (!limit) return [];
  const { most, unit, within, together } = limit;
  const subject = files.filter(({ path, isOnDemand }) => path.includes(within) && !(together && isOnDemand));
  return (together ? [subject] : subject.map((file) => [file])).flatMap((group) => {
    const sizes = group.map(({ text }) => unit === "bytes" ? Buffer.byteLength(text) : text.length);
    const size = sizes.reduce((total, amount) => total + amount, 0);
    return size > most ? { files: group, excess: `${size} ${unit}, past the limit of ${most}` } : [];
  });
}

/** False when even all these rules in one file would fit every tool, which spares making a plan. */
export function mayBeOversized(targets: readonly Target[], rules: readonly string[]): boolean {
  const size = rules.reduce((total, text) => total + Buffer.byteLength(text) + MOST_ADDED_BYTES, 0);
  return targets.some(({ loading }) => size > (loading?.limit?.most ?? Infinity));
}

export function oversizedOutputs(
  { project, emissions }: GeneratePlan,
): { target: Target; paths: string[]; sources: string[]; excess: string }[] {
  return emissions.filter(({ job }) => job.feature === "rules").flatMap(
    ({ job: { target, root }, input, artifacts }) => {
      const onDemand = (input as Rule[]).filter(({ frontmatter }) => frontmatter.activation).map((
        { source },
      ) => source);
      const written = artifacts.flatMap((artifact) => {
        if (!("content" in artifact) || typeof artifact.content !== "string") return [];
        const path = project.disk.label(
          isRooted(artifact.path) ? artifact.path : childOf(root, artifact.path),
        );
        const { content: text, sources = [] } = artifact;
        return { path, text, sources, isOnDemand: onDemand.includes(sources[0]) };
      });
      return findOversized(target, written).map(({ files, excess }) => ({
        target,
        paths: files.map(({ path }) => path),
        sources: unique(files.flatMap(({ sources }) => sources)),
        excess,
      }));
    },
  );
}
