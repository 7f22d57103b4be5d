import * as v from "valibot";
import { RulesyncError } from "../../base/errors.ts";
import { FEATURE_NAMES } from "../../config/features.ts";
import { operation, optional } from "../operation.ts";
import { configPath, dryRun, features, global, list } from "./fields.ts";
import { viewDiff } from "./generate-view.ts";
import { fileChanges, SHORT_LIST, summarize, totalOf, unreadable, viewChanges } from "./report.ts";

export const importTool = operation({
  name: "import",
  summary: "Merge the edits to generated files, or all of one tool's files, into the sources",
  input: v.strictObject({
    target: optional(v.string(), {
      description: "The tool to import from. Without one, the edited outputs of all configured tools",
    }),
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
    diff: optional(v.boolean(), { description: "Show the changes as a unified diff, and write nothing" }),
  }),
  writes: true,
  previews: ({ dryRun, diff }) => Boolean(dryRun || diff),
  async run({ target, targets, diff: showsDiff, ...options }, context) {
    const tool = toolOf(target, targets);
    const isPreview = Boolean(options.dryRun || showsDiff);
    const [{ commit }, { planImport }] = await Promise.all([
      import("../../engine/state/apply.ts"),
      import("../../engine/import/import.ts"),
    ]);
    const plan = await commit(
      context,
      "import",
      () => planImport(context, { target: tool, ...options }),
      isPreview,
    );
    const counts = Object.fromEntries(
      FEATURE_NAMES.map((feature) => [feature, { count: plan.counts[feature] ?? 0 }]),
    );
    const totalFiles = totalOf(counts);
    const diff = showsDiff
      ? (await import("../../engine/plan/diff.ts")).unifiedDiff(plan.changes)
      : undefined;
    const summary = plan.changes.length > 0
      ? summarize(plan.changes, {}, isPreview)
      : nothingNew(tool, totalFiles);
    return {
      data: {
        tool,
        features: counts,
        totalFiles,
        changes: fileChanges(plan.changes),
        diff,
        backup: plan.backup,
        config: {
          target: tool,
          targets: plan.targets,
          features: plan.features,
          global: plan.global,
          dryRun: options.dryRun ?? false,
        },
      },
      // A diff stands alone on the output, so that it can be piped.
      message: diff ? undefined : summary,
      failure: unreadable("IMPORT_FAILED", plan.problems),
    };
  },
  view({ diff, changes, config }, style, { verbose }) {
    if (diff !== undefined) return viewDiff(diff, style);
    return verbose || config.dryRun || changes.length <= SHORT_LIST
      ? viewChanges(changes, style, config.dryRun)
      : "";
  },
});

function toolOf(target: string | undefined, targets: string[] | undefined): string | undefined {
  if (!targets) return target;
  if (target === undefined && targets.length === 1) return targets[0];
  const reason = targets.length > 0 ? "Only one tool can be imported at a time" : "No tool to import from";
  throw new RulesyncError(reason, {
    code: "IMPORT_FAILED",
    hint: "Name exactly one tool, or none for the edits to all configured tools' files",
  });
}

function nothingNew(tool: string | undefined, found: number): string {
  if (tool === undefined) {
    return "The generated files have no edits to import. For hand-written files, name their tool with --targets";
  }
  return found > 0 ? `Nothing new to import from ${tool}` : `Found nothing to import from ${tool}`;
}
