// The results of the workspace commands. This file is evaluated on each start-up, so it imports no logic.
import * as v from "valibot";

const [text, amount] = [v.string(), v.number()];
const texts = v.array(text);
const maybeText = v.optional(text);

const packageFields = {
  name: text,
  path: text,
  manager: v.picklist(["npm", "pnpm", "deno", "cargo", "go", "uv"]),
  languages: texts,
};

export const summaryShape = v.object({
  initialized: v.boolean(),
  tools: v.object({ configured: texts, detected: texts }),
  sources: v.array(v.object({ feature: text, files: amount })),
  remoteSources: v.array(v.object({ source: text, ref: maybeText })),
  packages: v.array(v.object(packageFields)),
});

export const graphShape = v.object({
  packages: v.array(v.object({ ...packageFields, dependsOn: texts, rules: texts })),
  alwaysRules: texts,
  /** Lowest first. `shadows` are the sources of earlier layers that one replaces. */
  layers: v.array(v.object({
    kind: v.picklist(["installed", "project", "package", "personal"]),
    name: text,
    sources: v.array(v.object({ source: text, shadows: texts })),
  })),
  outputs: v.array(v.object({ path: text, sources: texts, targets: texts })),
  file: v.optional(v.object({ path: text, rules: v.array(v.object({ source: text, reason: text })) })),
  mermaid: maybeText,
});

export const scorecardShape = v.object({
  score: amount,
  checks: v.array(v.object({ id: text, weight: amount, points: amount, detail: text })),
});

export const DRIFT_STATES = ["edited", "stale", "missing", "blocked", "unmanaged"] as const;

export const healthShape = v.object({
  upToDate: v.boolean(),
  outputs: v.array(v.object({ path: text, state: v.picklist(DRIFT_STATES), detail: maybeText })),
  lockDrift: v.array(
    v.object({
      status: v.picklist(["not-locked", "not-installed", "changed", "left-over"]),
      source: text,
      path: text,
      mode: v.optional(v.picklist(["gh", "apm"])),
    }),
  ),
  scorecard: scorecardShape,
});

export const analysisShape = v.object({
  tools: v.array(v.object({
    target: text,
    root: text,
    alwaysTokens: amount,
    onDemandTokens: amount,
    repeatedTokens: amount,
    alwaysLoaded: v.array(v.object({ path: text, tokens: amount })),
  })),
  findings: v.array(v.object({
    kind: v.picklist([
      "hidden-unicode",
      "over-limit",
      "loaded-twice",
      "dead-glob",
      "translation-loss",
      "uncovered-package",
    ]),
    message: text,
    targets: texts,
    paths: texts,
    line: v.optional(amount),
  })),
});

const templateFields = {
  id: text,
  feature: v.picklist(["rules", "commands", "subagents", "skills"]),
  description: text,
  languages: texts,
  frameworks: texts,
};

export const templateListShape = v.object({ templates: v.array(v.object(templateFields)) });
export const templateShape = v.object({ ...templateFields, path: text, content: text });
export const matrixShape = v.object({
  templates: v.array(v.object({ id: text, full: texts, partial: texts, none: texts })),
});
export const scaffoldShape = v.object({ path: text, template: text, content: text, written: v.boolean() });

export type Summary = v.InferOutput<typeof summaryShape>;
export type Graph = v.InferOutput<typeof graphShape>;
export type Scorecard = v.InferOutput<typeof scorecardShape>;
export type Health = v.InferOutput<typeof healthShape>;
export type Analysis = v.InferOutput<typeof analysisShape>;
export type Finding = Analysis["findings"][number];
export type TemplateInfo = v.InferOutput<typeof templateListShape>["templates"][number];
export type ShownTemplate = v.InferOutput<typeof templateShape>;
export type Matrix = v.InferOutput<typeof matrixShape>;
export type Scaffold = v.InferOutput<typeof scaffoldShape>;
