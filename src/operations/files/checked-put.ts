import { nonEmpty } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf } from "../../base/paths.ts";
import { applyEdits, type Edit } from "../../engine/state/edits.ts";
import type { Context } from "../../host/context.ts";
import { Disk } from "../../host/disk.ts";
import type { Diagnostic } from "../../workspace/doctor/diagnostic.ts";

export interface SourceEdit extends Edit {
  root: string;
  content: string | Uint8Array;
}

/** Writes sources unless `doctor` finds an error in them, and gives its other findings, if any. */
export async function checkedPut(
  context: Context,
  makeEdits: (disk: Disk) => SourceEdit[],
): Promise<Diagnostic[] | undefined> {
  const files = makeEdits(new Disk(context)).map(({ root, path, content, executable }) => [
    childOf(root, path),
    { content, executable },
  ]);
  const { diagnoseUnwritten } = await import("../../workspace/doctor/mod.ts");
  const diagnostics = await diagnoseUnwritten(context, Object.fromEntries(files));
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) {
    const { message, file, line, column, hint } = error;
    throw new RulesyncError(message, { file, line, column, hint, code: "VALIDATION_FAILED" });
  }
  await applyEdits(context, "put", makeEdits);
  return nonEmpty(diagnostics);
}
