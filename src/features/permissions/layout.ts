import type { PermissionDialect } from "./dialect.ts";
import type { Action } from "./policy.ts";

// Where a tool keeps its list for each action.

type Lists = NonNullable<PermissionDialect["lists"]>;

const USUAL_LISTS: Lists = {
  allow: ["permissions", "allow"],
  ask: ["permissions", "ask"],
  deny: ["permissions", "deny"],
};

export function listsOf({ lists, render }: PermissionDialect): Lists {
  return lists ?? (render ? {} : USUAL_LISTS);
}

export function placesOf(dialect: PermissionDialect): [Action, string[]][] {
  return Object.entries(listsOf(dialect)) as [Action, string[]][];
}
