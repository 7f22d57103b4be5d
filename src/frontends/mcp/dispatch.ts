import * as v from "valibot";
import type { Data } from "../../base/data.ts";
import { suggest } from "../../base/words.ts";
import { refuse } from "../../operations/files/place.ts";
import { capWarnings } from "../../operations/warnings.ts";
import { Request } from "./request.ts";
import { runCommand } from "./run-command.ts";
import { featuresOf, runnables } from "./offer.ts";
import { callSource } from "./sources.ts";
import type { Answer, Call } from "./tool.ts";

/** Checks one call of `rulesyncTool` strictly, and carries it out. */
export async function dispatch(args: Data, call: Call, readOnly: boolean): Promise<Answer> {
  const request = new Request(args, call, readOnly);
  const { feature } = request;
  if (feature === "more") {
    request.operationAmong(["get"]);
    return { body: { rest: call.overflow.rest(request.accept({ more: v.number() }).more) } };
  }
  const command = runnables(false).find((command) => command.feature === feature);
  if (command) return await runCommand(command, request);
  const body = await callSource(request);
  if (body) return { body: { ...body, warnings: capWarnings(call.context.warnings) } };
  const reason = feature === "" ? '"feature" is required' : `Unknown feature ${JSON.stringify(feature)}`;
  return refuse(reason, undefined, suggest(feature, featuresOf(readOnly)));
}
