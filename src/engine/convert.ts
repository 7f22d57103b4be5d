import type { Data } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { resolve } from "../base/paths.ts";
import type { FeatureName } from "../config/features.ts";
import type { Notes } from "../features/adapter.ts";
import type { Item } from "../features/feature.ts";
import { FEATURES } from "../features/mod.ts";
import { SILENT } from "../features/notes.ts";
import type { Context } from "../host/context.ts";
import { bind, type Binding, blockKeyOf, type Emission, emit } from "./emit.ts";
import { unfold } from "./import/adopt-item.ts";
import { ingest } from "./import/ingest.ts";
import { resolveFeatures, resolveTargets } from "./names.ts";
import { Guard } from "./plan/guard.ts";
import { planOutputs } from "./plan/ownership.ts";
import type { Plan } from "./plan/plan.ts";
import { openProject } from "./project.ts";
import { prepare, type Source } from "./sources.ts";
import { bindAll, outputOf, reportNotes, stageOf } from "./stage.ts";
import { keyOf, readRecord } from "./state/record.ts";
import { noteUnconverted } from "./unconverted.ts";

export interface ConvertOptions {
  from: string;
  to: readonly string[];
  features?: readonly string[];
  global?: boolean;
  configPath?: string;
}

export interface ConvertPlan extends Plan {
  features: FeatureName[];
  global: boolean;
  emissions: Emission[];
  /** The source tool's files that could not be read. */
  problems: RulesyncError[];
}

/** The rules, with no root file repeating what the destination keeps in files of its own. */
function unfolded(rules: readonly Item[], binding: Binding, converted: ReadonlySet<string>): Item[] {
  const names = new Set(rules.map(({ name }) => name));
  const staying = (ingest(binding, SILENT).source as Item[] ?? []).filter(({ name, source, frontmatter }) =>
    !frontmatter.root && !frontmatter.localRoot && !names.has(name) && !converted.has(source)
  );
  return rules.map((rule) =>
    rule.frontmatter.root && staying.length > 0 ? { ...rule, body: unfold(rule.body, staying).rest } : rule
  );
}

/** Works out all that `convert` would change, and writes nothing. */
export function planConvert(
  context: Context,
  { from, to, features = ["*"], global, configPath }: ConvertOptions,
): ConvertPlan {
  const refuse = (reason: string, hint: string): never => {
    throw new RulesyncError(reason, { hint, code: "CONVERT_FAILED" });
  };
  if (!from || from === "*") refuse("One source tool is required", "Name it, as in --from cursor");
  if (!to?.length) {
    refuse("At least one destination tool is required", "Name them, as in --to claudecode,copilot");
  }
  if (to.includes(from)) {
    refuse(`The destination tools must not include the source tool "${from}"`, "Remove it from the list");
  }
  const project = openProject(context, {
    targets: [from, ...to],
    features,
    global,
    configPath,
    outputRoots: ["."],
  });
  const [origin] = resolveTargets([from], project.custom);
  const destinations = resolveTargets(to, project.custom).filter((target) => target !== origin);
  const bundle = [origin, ...destinations].find(({ status }) => status === "plugin");
  if (bundle) {
    refuse(`"${bundle.id}" is a plugin bundle, which has a root of its own`, "Use import, and then generate");
  }

  // What a conversion writes is the user's own, and has no source to point at.
  const stage = { ...stageOf(project), notice: false, placement: undefined };
  const notes: Notes = { note: (_kind, message) => context.warn(`${from}: ${message}`) };
  const sources = new Map<FeatureName, Source>();
  const problems: RulesyncError[] = [];
  const read = new Set<string>();
  const blocks = new Map<FeatureName, string>();
  const incomplete = new Set<FeatureName>();
  for (const job of project.jobs.filter(({ target }) => target === origin)) {
    const binding = bind(stage, job);
    const found = binding && ingest(binding, notes);
    problems.push(...found?.problems ?? []);
    if (found?.problems.length) incomplete.add(job.feature);
    if (!found?.source) continue;
    const feature = FEATURES[job.feature];
    let source = found.source;
    if (feature.kind === "document") source = feature.sanitize?.(source as Data, notes) ?? source;
    for (const item of Array.isArray(source) ? source : []) {
      read.add(binding!.at.tree.real(resolve(context.cwd, item.source)));
    }
    blocks.set(job.feature, blockKeyOf(binding!));
    sources.set(job.feature, prepare(job.feature, source, project.config, notes));
  }

  const wanted = project.jobs.filter(({ target, feature }) => target !== origin && sources.has(feature));
  const bindings = bindAll(stage, wanted);
  for (const job of wanted.filter((job) => !bindings.some((binding) => binding.job === job))) {
    context.warn(`${job.target.id}: Has no ${job.feature}, so they are not converted`);
  }
  const name = `convert:${from}`;
  const record = readRecord(project.disk);
  const converted = new Set(
    record.outputs.flatMap(({ origin, files }) => origin === name ? Object.keys(files) : []),
  );
  const emissions = bindings.map((binding) => {
    const source = sources.get(binding.job.feature);
    const own = binding.job.feature === "rules" ? unfolded(source as Item[], binding, converted) : source;
    return emit(binding, (feature) => feature === binding.job.feature ? own : sources.get(feature), bindings);
  });
  for (const emission of emissions) noteUnconverted(emission, blocks.get(emission.job.feature)!);
  reportNotes(context, emissions);
  const parts = emissions.map((emission) => ({ emission, output: outputOf(project, name, emission.job) }));
  const superseded = record.outputs.flatMap((output) => {
    const part = parts.find((part) => keyOf(part.output) === keyOf(output));
    return part ? [{ output, binding: part.emission }] : [];
  });
  // A file that both tools read is the source of this run, and stays as it is.
  const guard = new Guard(project.disk);
  for (const emission of emissions) {
    emission.artifacts = emission.artifacts.filter((artifact) =>
      !("content" in artifact && read.has(guard.locate(emission.job.root, artifact.path).real) &&
        (artifact.sources?.length ?? 0) <= 1)
    );
  }
  const plan = planOutputs({
    guard,
    parts,
    record,
    superseded,
    remove: incomplete.size > 0 ? false : undefined,
    origin: name,
  });
  return { ...plan, emissions, problems, features: resolveFeatures(features), global: project.global };
}
