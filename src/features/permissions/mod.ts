import * as v from "valibot";
import { asData, type Data, isData } from "../../base/data.ts";
import type { DocumentFeature } from "../feature.ts";
import { mergePermissions } from "./merge.ts";
import { overlayPermissions } from "./overlay.ts";
import { type Action, ACTIONS, isRestriction, policyFor, rulesOf } from "./policy.ts";
import { permissionSlips } from "./slips.ts";
import { permissionsWithin } from "./within.ts";

/** Every key beside `permission` and `$schema` is one tool's block. */
export interface PermissionsSource extends Data {
  permission: Record<string, Action | Record<string, Action>>;
}

// A lazy schema picks its branch by the input, so that an error names the value at fault and not the whole
// union. It is given no input when it is turned into JSON Schema.

const action = v.picklist(ACTIONS);

function keyed(value: v.GenericSchema): v.GenericSchema {
  const record = v.record(v.pipe(v.string(), v.regex(/\S/, "A category or pattern cannot be blank")), value);
  return v.lazy((input) =>
    Array.isArray(input) ? v.custom(() => false, "Write an object, not a list") : record
  );
}

function actionOr(other: v.GenericSchema): v.GenericSchema {
  const either = v.union([action, other]);
  return v.lazy((input) => {
    if (input === undefined) return either;
    return typeof input === "string" ? action : other;
  });
}

const block = v.looseObject({
  // A tool may keep lists of its own beside the patterns.
  permission: v.optional(keyed(actionOr(keyed(actionOr(v.array(v.string())))))),
});

/** A setting in the tool's block may restrict too. */
function restricts(source: PermissionsSource, key: string): boolean {
  const own = asData(source[key]);
  return Object.keys(own).some((name) => name !== "permission") ||
    rulesOf(policyFor(source, own)).some(isRestriction);
}

export const permissions: DocumentFeature<PermissionsSource> = {
  kind: "document",
  files: ["permissions.jsonc", "permissions.json"],
  format: "json",
  schema: v.objectWithRest(
    {
      $schema: v.optional(v.string()),
      permission: keyed(actionOr(keyed(action))),
      exclude: v.optional(v.array(v.string())),
    },
    v.lazy((input) => input === undefined || isData(input) ? block : v.unknown()),
  ),
  review: permissionSlips,
  overlay: overlayPermissions,
  within: permissionsWithin,
  restricts,
  merge: mergePermissions,
};
