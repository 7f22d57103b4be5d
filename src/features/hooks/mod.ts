import type { KeyPath } from "../../formats/syntax.ts";
import type { DocumentFeature } from "../feature.ts";
import { sanitizeHooks } from "./credentials.ts";
import { hasGuards } from "./guards.ts";
import { mergeHooks } from "./merge.ts";
import { hooksWithin, overlayHooks } from "./overlay.ts";
import { everyHook, hooksSchema, type HooksSource } from "./schema.ts";
import { hookSlips } from "./slips.ts";

export type { HooksSource };

/** The command of each hook that is switched on, with the keys that lead to it. */
export function hookCommands(source: HooksSource): { command: string; path: KeyPath }[] {
  return everyHook(source).flatMap(({ hook: { command, enabled }, path }) =>
    command && enabled !== false ? [{ command, path: [...path, "command"] }] : []
  );
}

export const hooks: DocumentFeature<HooksSource> = {
  kind: "document",
  files: ["hooks.jsonc", "hooks.json"],
  format: "json",
  get schema() {
    return hooksSchema();
  },
  review: hookSlips,
  restricts: hasGuards,
  sanitize: sanitizeHooks,
  overlay: overlayHooks,
  within: hooksWithin,
  merge: mergeHooks,
};
