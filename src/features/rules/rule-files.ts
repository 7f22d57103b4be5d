import type { Adapter, Place } from "../adapter.ts";
import type { Claim } from "../artifact.ts";
import { layoutOf, type RulesDeclaration } from "./declared.ts";
import { emitRules } from "./emit.ts";
import { holdsRule, ingestRules } from "./ingest.ts";
import type { RuleLayout } from "./layout.ts";

/** The family of every tool's rules: a root file, a folder of files, or both. */
export function ruleFiles(at: Place, declared: RulesDeclaration): Adapter<"rules"> {
  const layout = layoutOf(at, declared);
  return {
    claims: claimsOf(layout),
    fields: layout.dialect?.keys,
    emit: (rules, context) => emitRules(at, layout, rules, context),
    ingest: (context) => ingestRules(at, layout, context),
  };
}

function claimsOf(layout: RuleLayout): Claim[] {
  const { root, fallbacks = [], extras = {}, personal = [], folder, channels = [], nested } = layout;
  const claims: Claim[] = [];
  if (root) claims.push({ kind: "file", path: root, nested: nested !== undefined });
  if (folder) claims.push({ kind: "folder", path: folder, holds: (path) => holdsRule(layout, path) });
  personal.forEach((path, index) =>
    claims.push({ kind: "file", path, personal: true, importOnly: index > 0 })
  );
  for (const { path } of channels) claims.push({ kind: "file", path });
  for (const path of [...fallbacks, ...Object.keys(extras)]) {
    claims.push({ kind: "file", path, importOnly: true });
  }
  return claims;
}
