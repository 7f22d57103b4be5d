// Several tools may write one file. What is written must carry what each of them needs.
import { type Data, sameData, unique } from "../../base/data.ts";
import { nameOf } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { FileArtifact } from "../../features/artifact.ts";
import type { Item } from "../../features/feature.ts";
import type { Preamble } from "../../features/rules/preamble.ts";
import { SKILL_FILE } from "../../features/skills/attachments.ts";
import { parseMarkdown, renderMarkdown } from "../../formats/markdown.ts";
import type { Emission } from "../emit.ts";

export interface Variant {
  artifact: FileArtifact;
  emission: Emission;
}

const weight = ({ artifact }: Variant): number =>
  (artifact.sources?.length ?? 0) * 1e6 + (artifact.mentions?.length ?? 0);

/** Starts from the variant that carries the most, and among equals from the last. */
export function chooseVariant(
  variants: readonly Variant[],
  label: string,
  warn: (message: string) => void,
): FileArtifact {
  if (variants.length === 1) return variants[0].artifact;
  const { feature } = variants.at(-1)!.emission.job;
  const rivals = variants.filter(({ emission }) => emission.job.feature === feature)
    .sort((a, b) => weight(a) - weight(b)).reverse();
  const { artifact, emission } = joined(rivals);
  const left = missingFrom(artifact, variants);
  if (left.length > 0) {
    warn(
      `${label} is written for ${emission.job.target.id} and leaves out ${listed(left)}. ` +
        "Rename one, or set its targets",
    );
  }
  const misnamed = feature === "subagents" ? withOtherToolNames(artifact, rivals) : [];
  if (misnamed.length > 0) {
    warn(
      `${label} lists the agent's tools as ${emission.job.target.id} names them, so ${
        listed(misnamed)
      } may ` +
        "refuse it. Set the agent's targets, or list the tools in a block that all of them read",
    );
  }
  return artifact;
}

/** The tools that would list an agent's `tools` otherwise than the chosen file does. */
function withOtherToolNames(chosen: FileArtifact, rivals: readonly Variant[]): string[] {
  const others = rivals.filter(({ artifact }) => artifact.content !== chosen.content);
  if (others.length === 0 || !chosen.path.endsWith(".md")) return [];
  const toolsIn = ({ content, path }: FileArtifact): unknown =>
    parseMarkdown(String(content), path).frontmatter.tools;
  const written = toolsIn(chosen);
  return others
    .filter(({ artifact }) => written && toolsIn(artifact) && !sameData(toolsIn(artifact), written))
    .map(({ emission }) => emission.job.target.id);
}

function joined(rivals: readonly Variant[]): Variant {
  const [best] = rivals;
  if (rivals.every(({ artifact }) => artifact.content === best.artifact.content)) return best;
  if (best.emission.job.feature === "rules") return withEveryRule(rivals);
  const isSkill = nameOf(best.artifact.path) === SKILL_FILE && typeof best.artifact.content === "string";
  return isSkill ? withEveryKey(rivals) : best;
}

function missingFrom({ sources }: FileArtifact, variants: readonly Variant[]): string[] {
  const wanted = new Set(variants.flatMap(({ artifact }) => artifact.sources ?? []));
  return [...wanted.difference(new Set(sources))];
}

/** Only a tool that folds can take in another's folded rules, so each is tried in turn. */
function withEveryRule(rivals: readonly Variant[]): Variant {
  for (const base of rivals) {
    const artifact = withRulesOf(base, rivals);
    if (missingFrom(artifact, rivals).length === 0) return { ...base, artifact };
  }
  return rivals[0];
}

function withRulesOf({ artifact, emission }: Variant, rivals: readonly Variant[]): FileArtifact {
  const lost = new Set(missingFrom(artifact, rivals));
  const inherited = preamblesBeyond([...lost, ...artifact.sources ?? [], ...artifact.mentions ?? []], rivals);
  if (lost.size === 0 && inherited.length === 0) return artifact;
  const extra = rivals.flatMap((rival) => rival.emission.input as Item[]).filter(({ source }) =>
    lost.has(source)
  );
  const items = new Map([...emission.input as Item[], ...extra].map((item) => [item.source, item]));
  const again = emission.again([...items.values()], inherited).find(({ path }) => path === artifact.path);
  return again && "content" in again ? again : artifact;
}

/** What the rivals tell their tools to read, beyond the sources that the file holds or names already. */
function preamblesBeyond(carried: readonly string[], rivals: readonly Variant[]): Preamble[] {
  const known = new Set(carried);
  const preambles: Preamble[] = [];
  for (const { pointers, sections, mentions } of rivals.flatMap(({ artifact }) => artifact.preamble ?? [])) {
    const unknown = pointers.filter(({ sources = [] }) => sources.some((source) => !known.has(source)));
    const hasNews = mentions.some((source) => !known.has(source));
    if (unknown.length === 0 && !hasNews) continue;
    preambles.push({ pointers: unknown, sections: hasNews ? sections : [], mentions });
    for (const source of unknown.flatMap(({ sources = [] }) => sources)) known.add(source);
  }
  return preambles;
}

/** Tools skip the keys that they do not know. Where two set one key, their order in the config has no say. */
function withEveryKey(rivals: readonly Variant[]): Variant {
  const [source] = rivals[0].artifact.sources ?? [];
  const byId = rivals.filter(({ artifact }) => artifact.sources?.[0] === source)
    .sort((a, b) => a.emission.job.target.id < b.emission.job.target.id ? -1 : 1);
  const versions = Array.from(
    Map.groupBy(byId, ({ artifact }) => artifact.content as string),
    ([text, [variant]]) => ({ variant, ...parseMarkdown(text, variant.artifact.path) }),
  );
  const keys = unique(versions.flatMap(({ frontmatter }) => Object.keys(frontmatter)));
  const valueOf = (key: string): unknown =>
    versions.find(({ frontmatter }) => key in frontmatter)!.frontmatter[key];
  const frontmatter: Data = Object.fromEntries(keys.map((key) => [key, valueOf(key)]));
  const complete = versions.find((version) => sameData(version.frontmatter, frontmatter));
  if (complete) return complete.variant;
  const [{ variant, body }] = versions;
  const content = renderMarkdown(frontmatter, body, { oneLine: true });
  return { ...variant, artifact: { ...variant.artifact, content } };
}
