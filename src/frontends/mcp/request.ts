import * as v from "valibot";
import { type Data, isData } from "../../base/data.ts";
import { describeIssue } from "../../formats/validate.ts";
import { refuse } from "../../operations/files/place.ts";
import type { Call } from "./tool.ts";

export const READ_ONLY = "The server was started with --read-only";
export const object: v.GenericSchema<Data> = v.custom<Data>(isData, "It must be an object");

/** The arguments of one call of `rulesyncTool`. Each check refuses with what would be accepted. */
export class Request {
  readonly feature: string;
  readonly call: Call;
  readonly readOnly: boolean;
  /** All but the feature and the operation. */
  readonly args: Data;
  readonly #operation: unknown;

  constructor(given: Data, call: Call, readOnly: boolean) {
    const { feature = "", operation, relativePathFromCwd, relativeDirPathFromCwd, ...args } = given;
    // What `list` returns can be passed back under the name that it came with.
    const paths = new Set([args.targetPathFromCwd, relativePathFromCwd, relativeDirPathFromCwd]);
    paths.delete(undefined);
    if (paths.size > 1) refuse("Two different paths were given", undefined, "Pass targetPathFromCwd alone");
    for (const path of paths) args.targetPathFromCwd = path;
    this.feature = typeof feature === "string" ? feature : JSON.stringify(feature);
    this.call = call;
    this.readOnly = readOnly;
    this.args = args;
    this.#operation = operation;
  }

  operationAmong<Name extends string>(supported: readonly Name[]): Name {
    const operation = this.#operation;
    if (this.readOnly && (operation === "put" || operation === "delete")) {
      refuse(READ_ONLY, undefined, "Only list, get and previews run");
    }
    const reason = operation === undefined
      ? '"operation" is required'
      : `Operation ${JSON.stringify(operation)} is not supported for ${this.feature}`;
    return supported.find((name) => name === operation) ??
      refuse(reason, undefined, `It accepts ${supported.join(", ")}`);
  }

  accept<Entries extends v.ObjectEntries>(
    entries: Entries,
  ): v.InferOutput<v.StrictObjectSchema<Entries, undefined>> {
    const parsed = v.safeParse(v.strictObject(entries), this.args);
    if (parsed.success) return parsed.output;
    const accepted = Object.keys(entries).join(", ") || "no other argument";
    const hint = `${this.feature} ${this.#operation} accepts ${accepted}`;
    return refuse(describeIssue(parsed.issues[0]).reason, undefined, hint);
  }
}
