import * as v from "valibot";
import type { Data } from "../../base/data.ts";
import { describeIssue } from "../../formats/validate.ts";
import { refuse } from "../../operations/files/place.ts";
import { invoke } from "../../operations/invoke.ts";
import { capWarnings } from "../../operations/warnings.ts";
import { checkProject } from "./folders.ts";
import { notation, type Runnable } from "./offer.ts";
import { object, READ_ONLY, type Request } from "./request.ts";
import { shapeResult } from "./results.ts";
import type { Answer } from "./tool.ts";

/** A command of the CLI, as the operation `run` of its feature. */
export async function runCommand(command: Runnable, request: Request): Promise<Answer> {
  const { operation, optionsKey } = command;
  const { context, hasProject } = request.call;
  request.operationAmong(["run"]);
  const options = request.accept({ [optionsKey]: v.optional(object) })[optionsKey] ?? {};
  checkOptions(command, options);
  const writes = operation.writes && !operation.previews?.(options);
  if (writes && request.readOnly) refuse(READ_ONLY, undefined, previewHint(command));
  if (!options.global) checkProject(hasProject, writes, context);

  const { data, message, failure } = await invoke(operation, options, context);
  const isError = failure?.isError ?? false;
  const summary = isError ? { error: failure!.message } : { message: message ?? failure?.message };
  const warnings = capWarnings(context.warnings);
  return { body: { success: !isError, ...summary, ...shapeResult(operation, data), warnings }, isError };
}

function checkOptions({ operation, optionsKey, fields }: Runnable, options: Data): void {
  const offered = fields.map(({ name }) => [name, operation.input.entries[name] as v.GenericSchema]);
  const { issues } = v.safeParse(v.strictObject(Object.fromEntries(offered)), options);
  if (issues) {
    const accepted = fields.map(notation).join(" ") || "nothing";
    refuse(describeIssue(issues[0]).reason, undefined, `${optionsKey} accepts: ${accepted}`);
  }
  // An agent that means "the usual ones" would be told that a run on nothing had succeeded.
  for (const name of ["targets", "features"]) {
    if (Array.isArray(options[name]) && options[name].length === 0) {
      refuse(
        `"${name}" is empty, so there is nothing to do`,
        undefined,
        "Name at least one, or leave it out",
      );
    }
  }
}

function previewHint({ operation, feature, fields }: Runnable): string {
  const previewing = fields.filter(({ name, type }) =>
    type === "boolean" && operation.previews?.({ [name]: true })
  );
  if (previewing.length === 0) return `${feature} writes files`;
  return `${feature} runs only with ${previewing.map(({ name }) => name).join(" or ")}`;
}
