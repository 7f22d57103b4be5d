import * as v from "valibot";
import { RulesyncError } from "../../base/errors.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import { operation, optional } from "../operation.ts";
import { configPath, dryRun, features, global, list } from "./fields.ts";
import { fileChanges, SHORT_LIST, summarize, totalOf, unreadable, viewChanges } from "./report.ts";

export const importTool = operation({
  name: "import",
  summary: "Merge one tool's files into the sources",
  input: v.strictObject({
    target: optional(v.string(), { description: "The tool to import from" }),
    targets: optional(list, { short: "t", description: "The same, as a list of one" }),
    features,
    global,
    outputRoot: optional(v.string(), {
      short: "o",
      path: true,
      description: "The folder that holds the tool's files",
    }),
    configPath,
    dryRun,
  }),
  writes: true,
  previews: ({ dryRun }) => Boolean(dryRun),
  async run({ target, targets, ...options }, context) {
    const [tool, ...more] = [...target === undefined ? [] : [target], ...targets ?? []];
    if (!tool || more.length > 0 || (target !== undefined && targets)) {
      const reason = tool ? "Only one tool can be imported at a time" : "No tool to import from";
      throw new RulesyncError(reason, {
        code: "IMPORT_FAILED",
        hint: "Pass either target or targets, with exactly one tool",
      });
    }
    const [{ commit }, { planImport }] = await Promise.all([
      import("../../engine/state/apply.ts"),
      import("../../engine/import/import.ts"),
    ]);
    const plan = await commit(
      context,
      "import",
      () => planImport(context, { target: tool, ...options }),
      options.dryRun,
    );
    const counts = Object.fromEntries(
      FEATURE_NAMES.map((feature) => [feature, { count: plan.counts[feature] ?? 0 }]),
    );
    const totalFiles = totalOf(counts);
    const nothing = totalFiles > 0
      ? `The sources already hold all that ${tool} has`
      : `Found nothing to import from ${tool}`;
    return {
      data: {
        tool,
        features: counts,
        totalFiles,
        changes: fileChanges(plan.changes),
        backup: plan.backup,
        config: {
          target: tool,
          features: plan.features,
          global: plan.global,
          dryRun: options.dryRun ?? false,
        },
      },
      message: plan.changes.length > 0 ? summarize(plan.changes, {}, options.dryRun) : nothing,
      failure: unreadable("IMPORT_FAILED", plan.problems),
    };
  },
  view: ({ changes, config }, style, { verbose }) =>
    verbose || config.dryRun || changes.length <= SHORT_LIST
      ? viewChanges(changes, style, config.dryRun)
      : "",
});
