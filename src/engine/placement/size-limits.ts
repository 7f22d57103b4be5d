// Some tools read only so much of their rule files.
import { Buffer } from "node:buffer";
import { listed } from "../../base/words.ts";
import type { FileArtifact } from "../../features/artifact.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { loadingOf } from "../../targets/facts.ts";
import type { Target } from "../../targets/target.ts";
import type { Emission } from "../emit.ts";
import type { Plan } from "../plan/plan.ts";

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

export interface OversizedOutput {
  target: Target;
  paths: string[];
  sources: string[];
  excess: string;
}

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

/** A file that several tools share counts in the variant that is written. */
export function oversizedOutputs(
  { emissions, outputs = [] }: Plan & { emissions: Emission[] },
): OversizedOutput[] {
  const limited = emissions.filter(({ job }) => job.feature === "rules" && job.target.loading?.limit);
  if (limited.length === 0) return [];
  const written = new Map(outputs.map(({ real, artifact }) => [real, artifact]));
  return limited.flatMap(({ job: { target }, at: { tree }, input, artifacts }) => {
    const onDemand = new Set(
      (input as Rule[]).filter(({ frontmatter }) => frontmatter.activation).map(({ source }) => source),
    );
    const files = artifacts.filter((artifact) => "content" in artifact).map((own: FileArtifact) => {
      const { content, sources = [] } = written.get(tree.real(own.path)) ?? own;
      return {
        path: tree.label(own.path),
        text: String(content),
        sources,
        isOnDemand: onDemand.has(sources[0]),
      };
    });
    return findOversized(target, files).map(({ files, excess }) => ({
      target,
      paths: files.map(({ path }) => path),
      sources: [...new Set(files.flatMap(({ sources }) => sources))],
      excess,
    }));
  });
}

export function cutOffWarning({ target, paths, excess }: OversizedOutput): string {
  return `${target.id}: Reads only part of ${
    listed(paths, 3)
  }: ${excess}. Shorten the rules, or move a part into a skill`;
}
