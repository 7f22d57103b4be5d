import type { Data } from "../../base/data.ts";
import type { Operation } from "../../operations/operation.ts";
import { convert } from "../../operations/sync/convert.ts";
import { generate } from "../../operations/sync/generate.ts";
import { importTool } from "../../operations/sync/import.ts";
import { flatten } from "../../operations/sync/report.ts";
import type { GenerateData } from "../../operations/sync/run-generate.ts";

/** A command's data as `result`. Three commands answer with counts and their resolved options instead. */
export function shapeResult(operation: Operation, data: unknown): Data {
  if (![generate.name, importTool.name, convert.name].includes(operation.name)) return { result: data };
  const { features, totalFiles, config, hasDiff, plan, diff, backup, changes } = data as GenerateData;
  const result = { ...flatten(features, "Count", ({ count }) => count), totalCount: totalFiles };
  if (!config.dryRun && !config.check && diff === undefined) return { result, config, backup };
  if (!plan) return { result, config, changes };
  return { result, config, upToDate: !hasDiff, ...editsIn(changes), plan, diff };
}

function editsIn(changes: GenerateData["changes"]): Data {
  const edited = changes.filter(({ edited }) => edited).map(({ path }) => path);
  if (edited.length === 0) return {};
  return {
    edited,
    advice: "These files hold hand edits. Run import to keep them: generate would replace them",
  };
}
