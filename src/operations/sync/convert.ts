import * as v from "valibot";
import { mapValues } from "../../base/data.ts";
import { operation, required } from "../operation.ts";
import { configPath, dryRun, features, global, list } from "./fields.ts";
import { fileChanges, summarize, totalOf, unreadable, viewChanges } from "./report.ts";

export const convert = operation({
  name: "convert",
  summary: "Write one tool's files for other tools, with no sources in between",
  input: v.strictObject({
    from: required(v.string(), { description: "The tool to read" }),
    to: required(list, { description: "The tools to write" }),
    features,
    global,
    configPath,
    dryRun,
  }),
  writes: true,
  previews: ({ dryRun }) => Boolean(dryRun),
  async run(input, context) {
    const [{ commit }, { planConvert }, { written }, { refused }] = await Promise.all([
      import("../../engine/state/apply.ts"),
      import("../../engine/convert.ts"),
      import("../../engine/plan/summary.ts"),
      import("./run-generate.ts"),
    ]);
    const { from, to, dryRun = false } = input;
    const plan = await commit(context, "convert", () => planConvert(context, input), dryRun);
    const counts = mapValues(written(plan.changes), ({ count }) => ({ count }));
    const nothing = plan.emissions.length > 0
      ? "All files are up to date"
      : `Found nothing to convert from ${from}`;
    return {
      data: {
        from,
        to,
        dryRun,
        features: counts,
        totalFiles: totalOf(counts),
        changes: fileChanges(plan.changes),
        backup: plan.backup,
        config: { from, to, features: plan.features, global: plan.global, dryRun },
      },
      message: plan.changes.length > 0 ? summarize(plan.changes, {}, dryRun) : nothing,
      failure: unreadable("CONVERT_FAILED", plan.problems) ?? refused("CONVERT_FAILED", plan.refusals),
    };
  },
  view: ({ changes, dryRun }, style, { verbose }) =>
    verbose || dryRun ? viewChanges(changes, style, dryRun) : "",
});
