import { unique } from "../../base/data.ts";
import { childOf } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import type { Item } from "../../features/feature.ts";
import { SILENT } from "../../features/notes.ts";
import { readText } from "../../host/tree.ts";
import { DEFAULT_TARGET, LIKELIEST_TARGETS } from "../../targets/defaults.ts";
import { TARGETS } from "../../targets/mod.ts";
import type { Target } from "../../targets/target.ts";
import { bind, isEnabled } from "../emit.ts";
import { covers } from "../plan/claims.ts";
import type { Plan } from "../plan/plan.ts";
import type { Job, Project } from "../project.ts";
import { outputOf, stageOf } from "../stage.ts";
import { ADOPTED, fingerprint, keyOf, readRecord, stringifyRecord } from "../state/record.ts";
import { Importer } from "./importer.ts";
import { ingest } from "./ingest.ts";
import { onlyFor } from "./items.ts";

/** What one tool would read in the working directory. */
interface Survey {
  target: Target;
  jobs: Job[];
  /** Each file, and whether it is in a place that the tool also writes. */
  files: Map<string, boolean>;
  roots: Item[];
  /** The tool's own folders that are here. */
  homes: string[];
  /** The files that it reads where nothing is generated, such as an older location, each with its job. */
  strays: Map<string, Job>;
}

/** The features whose items are one file each, which the generated copy replaces in full. */
const MOVABLE: readonly FeatureName[] = ["rules", "commands", "subagents"];
const COMMON_FOLDERS = [".agents", ".github", ".vscode"];

function survey(project: Project, target: Target): Survey {
  const stage = { ...stageOf(project), global: false };
  const found: Survey = { target, jobs: [], files: new Map(), roots: [], homes: [], strays: new Map() };
  for (const feature of FEATURE_NAMES) {
    const job = { target, feature, root: project.context.cwd, options: {} };
    const binding = bind(stage, job);
    if (!binding || !isEnabled(binding)) continue;
    const { adapter: { claims }, at: { tree } } = binding;
    const folders = claims.filter(({ importOnly }) => !importOnly).map(({ path }) => path.split("/")[0]);
    found.homes.push(
      ...folders.filter((name) =>
        name[0] === "." && !COMMON_FOLDERS.includes(name) && tree.kind(name) === "dir"
      ),
    );
    const present = claims.filter(({ path }) => path[0] !== "/" && tree.kind(path));
    // Nested files alone show no tool but the default one, and looking for them walks the whole project.
    if (present.length === 0 && !(target.id === DEFAULT_TARGET && feature === "rules")) continue;
    const { source, problems } = ingest(binding, SILENT);
    if (!source && problems.length === 0) continue;
    found.jobs.push(job);
    const documents = source ? present.map(({ path }) => path) : [];
    const paths = Array.isArray(source) ? source.map((item) => item.source) : documents;
    const unreadable = problems.flatMap(({ options }) => options.file ?? []);
    for (const path of [...paths, ...unreadable]) {
      const exact = claims.filter((claim) => claim.path === path);
      const own = exact.length > 0 ? exact : claims.filter((claim) => covers(claim, path));
      if (own.length === 0 && unreadable.includes(path)) continue;
      const isWritten = own.some(({ importOnly }) => !importOnly);
      found.files.set(path, found.files.get(path) || isWritten);
      const isOld = own.length > 0 && (!isWritten || target.status === "legacy");
      const isWhole = MOVABLE.includes(feature) && !/\.jsonc?$/.test(path) && !unreadable.includes(path);
      if (isOld && isWhole && !own.some(({ personal }) => personal)) found.strays.set(path, job);
    }
    if (Array.isArray(source)) found.roots.push(...source.filter(({ frontmatter }) => frontmatter.root));
  }
  return found;
}

/** The fewest tools that account for every tool file in the working directory. */
function detect(project: Project): Survey[] {
  const rank = ({ id, status }: Target): number => {
    if (LIKELIEST_TARGETS.includes(id)) return LIKELIEST_TARGETS.indexOf(id);
    return LIKELIEST_TARGETS.length + (status ? 1 : 0);
  };
  const surveys = [...TARGETS, ...project.custom].filter(({ status }) => status !== "plugin").toSorted((
    a,
    b,
  ) => rank(a) - rank(b))
    .map((target) => survey(project, target));
  const files = unique(surveys.flatMap(({ files }) => [...files.keys()]));
  const readerOf = (path: string): Survey =>
    surveys.find(({ files, homes }) => homes.length > 0 && files.get(path)) ?? surveys.find(({ files }) =>
      files.get(path)
    ) ?? surveys.find(({ files }) => files.has(path))!;
  const chosen = new Set(files.map(readerOf));
  for (const candidate of surveys.filter((survey) => chosen.has(survey))) {
    const others = [...chosen].filter((other) => other !== candidate);
    const isRedundant = candidate.homes.every((home) => others.some(({ homes }) => homes.includes(home))) &&
      [...candidate.files].every(([path, writes]) =>
        others.some(({ files }) => files.get(path) || (!writes && files.has(path)))
      );
    if (isRedundant) chosen.delete(candidate);
  }
  return surveys.filter((candidate) => chosen.has(candidate));
}

/** A legacy layout cannot be generated beside its tool's current one, so its files move there. */
function heirOf(target: Target, surveys: readonly Survey[]): Target {
  return target.status === "legacy" && surveys.find((other) => other.target.id === target.block)?.target ||
    target;
}

const targetsOf = (surveys: readonly Survey[]): Target[] =>
  unique(surveys.map(({ target }) => heirOf(target, surveys)));

export function detectTargets(project: Project): Target[] {
  return targetsOf(detect(project));
}

/** Imports every tool that the working directory has files for. */
export function adopt(project: Project): { targets: Target[]; importer: Importer; record: Plan["record"] } {
  const surveys = detect(project);
  const importer = new Importer(project);
  const roots = surveys.flatMap(({ roots }) => roots);
  // Root files that differ were each written for their own tool. Given to all, they would be read twice over.
  const differ = unique(
    surveys.filter(({ roots }) => roots.length > 0).map(({ roots }) => roots.map(({ body }) => body).join()),
  ).length > 1;
  if (differ) {
    const names = listed(unique(roots.map(({ source }) => source)));
    project.context.warn(
      `${names} conflict, so each is kept for its own tool. To share one, set its targets to ["*"]`,
    );
  }
  for (const { target, jobs } of surveys) {
    const { id } = heirOf(target, surveys);
    const scoped = (item: Item): Item => differ && item.frontmatter.root ? onlyFor(item, id) : item;
    for (const job of jobs) importer.add(job, { adjust: (items) => items.map(scoped) });
  }
  return { targets: targetsOf(surveys), importer, record: recordStrays(project, surveys) };
}

/** Left beside its generated copy a stray file would be loaded twice, so the next `generate` is to retract it. */
function recordStrays(project: Project, surveys: readonly Survey[]): Plan["record"] {
  const { disk, inputRoots } = project;
  const [tree, before] = [disk.tree(), readRecord(disk)];
  const outputs = new Map(before.outputs.map((output) => [keyOf(output), output]));
  const kept = surveys.filter(({ target }) => heirOf(target, surveys) === target);
  for (const [path, job] of surveys.flatMap(({ strays }) => [...strays])) {
    if (kept.some(({ files }) => files.get(path)) || disk.locate(childOf(job.root, path)).linked) continue;
    if (/(?:^|\s)@[\w.-]*[./]\w/.test(readText(tree, path)!)) {
      project.context.warn(
        `${path} stays and is loaded twice. Check the @ paths in its source, then remove it`,
      );
      continue;
    }
    const empty = outputOf(project, disk.label(inputRoots[0]), {
      ...job,
      target: heirOf(job.target, surveys),
    });
    const output = outputs.get(keyOf(empty)) ?? empty;
    output.files[path] = fingerprint(tree.bytes(path)!) + ADOPTED;
    outputs.set(keyOf(output), output);
  }
  return { before, after: stringifyRecord([...outputs.values()]) };
}
