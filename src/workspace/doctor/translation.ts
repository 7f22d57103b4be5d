import { RulesyncError } from "../../base/errors.ts";
import { type Binding, emit } from "../../engine/emit.ts";
import type { Project } from "../../engine/project.ts";
import { prepare } from "../../engine/sources.ts";
import { bindAll, stageOf } from "../../engine/stage.ts";
import { SILENT } from "../../features/notes.ts";
import { type Checkup, unlessBroken } from "./checkup.ts";
import { type Diagnostic, diagnosticOf } from "./diagnostic.ts";
import type { SourceFile } from "./sources.ts";

/** What a configured tool would refuse in one source, which only translating it shows. */
export function translationErrors({ project }: Checkup, source: SourceFile): Diagnostic[] {
  if (!project) return [];
  const jobs = project.jobs.filter(({ feature }) => feature === source.feature);
  const bindings = unlessBroken(() => bindAll(stageOf(project), jobs)) ?? [];
  return bindings.flatMap((binding) => errorsOf(binding, source, project)).slice(0, 1);
}

function errorsOf(
  binding: Binding,
  { feature, file, item, data }: SourceFile,
  { config }: Project,
): Diagnostic[] {
  try {
    emit(binding, () => prepare(feature, item ? [item] : data, config, SILENT), []);
    return [];
  } catch (error) {
    if (!(error instanceof RulesyncError)) throw error;
    // A document's translation may not know its file. Any other error is about the config or an output.
    const isOwn = error.options.file === file || (!item && error.options.file === undefined);
    return isOwn ? [diagnosticOf(error, "source/invalid-value", file)] : [];
  }
}
