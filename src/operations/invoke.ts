import * as v from "valibot";
import { asStrings, asText, type Data, defined } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { isWithin, resolve } from "../base/paths.ts";
import { suggest } from "../base/words.ts";
import { describeIssue } from "../formats/validate.ts";
import type { Context } from "../host/context.ts";
import { confine, realLocation } from "../host/links.ts";
import { fieldsOf, type InputSchema, type Operation, type Outcome } from "./operation.ts";

/** The one way in to an operation, for every front end: checks the input, confines its paths, and runs it. */
export async function invoke<Input extends InputSchema, Result>(
  operation: Operation<Input, Result>,
  options: Data,
  context: Context,
): Promise<Outcome<Result>> {
  const given = defined(options);
  const parsed = v.safeParse(operation.input, given, { abortEarly: true });
  if (!parsed.success) {
    const { path, reason, hint } = describeIssue(parsed.issues[0]);
    const known = Object.keys(operation.input.entries);
    const isUnknown = path.length === 1 && !known.includes(String(path[0])) && known.length > 0;
    throw new RulesyncError(reason, {
      code: "VALIDATION_FAILED",
      hint: isUnknown ? suggest(String(path[0]), known) : hint,
    });
  }
  if (context.boundary) confinePaths(operation as Operation, given, context);
  return await operation.run(parsed.output, context);
}

function confinePaths(operation: Operation, input: Data, context: Context): void {
  for (const { name } of fieldsOf(operation).filter(({ path }) => path)) {
    const inputRoot = name === "configPath" ? asText(input.inputRoot) : undefined;
    const base = resolve(context.cwd, inputRoot ?? ".");
    for (const path of asStrings(input[name])) {
      if (path.split(/[\\/]/).includes("..")) {
        refuse(`${name} cannot hold a ".." segment: ${path}`, "the project");
      }
      const absolute = confine(context, path, base);
      if (inputRoot !== undefined && !isWithin(realLocation(base), realLocation(absolute))) {
        refuse(`${name} leads outside inputRoot: ${path}`, inputRoot);
      }
    }
  }
}

function refuse(reason: string, folder: string): never {
  throw new RulesyncError(reason, { code: "OUTSIDE_PROJECT", hint: `Give a path inside ${folder}` });
}
