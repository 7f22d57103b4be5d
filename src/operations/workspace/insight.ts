import * as v from "valibot";
import type { ProjectOptions } from "../../engine/project.ts";
import type { Context } from "../../host/context.ts";
import { analysisShape, graphShape, healthShape, summaryShape } from "../../workspace/shapes.ts";
import type { Survey } from "../../workspace/survey.ts";
import { operation, optional } from "../operation.ts";
import { configPath, targets } from "../sync/fields.ts";
import { viewGraph } from "./graph-view.ts";
import { viewAnalysis, viewHealth, viewSummary } from "./views.ts";

async function survey(context: Context, options: ProjectOptions): Promise<Survey> {
  return (await import("../../workspace/survey.ts")).surveyProject(context, options);
}

export const summary = operation({
  name: "workspace summary",
  summary: "Show the tools, the sources and the packages",
  input: v.strictObject({ configPath }),
  output: summaryShape,
  writes: false,
  run: async (input, context) => ({
    data: await (await import("../../workspace/summary.ts")).summarize(context, input),
  }),
  view: viewSummary,
});

export const graph = operation({
  name: "workspace graph",
  summary: "Show the packages, the rules that cover them, and where each output comes from",
  input: v.strictObject({
    path: optional(v.string(), {
      positional: true,
      path: true,
      description: "Only this file: where it came from, and which rules apply to it",
    }),
    format: optional(v.picklist(["text", "mermaid"]), { description: "Tables, or a Mermaid flowchart" }),
    configPath,
  }),
  output: graphShape,
  writes: false,
  async run({ path, format, ...options }, context) {
    const { graphOf } = await import("../../workspace/graph.ts");
    // A config's "verbose" is meant for runs that write. Here it would list hundreds of files.
    const data = await graphOf(await survey({ ...context, configure: undefined }, options), path);
    if (format === "mermaid") data.mermaid = (await import("../../workspace/mermaid.ts")).drawGraph(data);
    return { data };
  },
  view: viewGraph,
});

export const health = operation({
  name: "workspace health",
  summary: "Show the outputs and locks that have drifted, and a scorecard",
  input: v.strictObject({ configPath }),
  output: healthShape,
  writes: false,
  run: async (input, context) => (await import("./run-health.ts")).runHealth(input, context),
  view: viewHealth,
});

export const analyze = operation({
  name: "analyze",
  summary: "Estimate the tokens that each tool loads, and find what is repeated, lost or hidden",
  input: v.strictObject({ targets, configPath }),
  output: analysisShape,
  writes: false,
  async run(input, context) {
    const [{ analyzeSurvey }, { reportNotes }] = await Promise.all([
      import("../../workspace/analyze.ts"),
      import("../../engine/stage.ts"),
    ]);
    const surveyed = await survey(context, input);
    // A translation's losses are findings. Its other notes would show nowhere once `generate` has said them.
    const notices = surveyed.plan?.emissions.map((emission) => ({
      ...emission,
      notes: emission.notes.filter(({ kind }) => kind === "notice"),
    }));
    reportNotes(context, notices ?? []);
    return { data: await analyzeSurvey(surveyed) };
  },
  view: viewAnalysis,
});
