// What each tool can do with the shared root file, and with a rule.
import { asData, nonEmpty } from "../../base/data.ts";
import { isWithin, nameOf } from "../../base/paths.ts";
import { words } from "../../features/name-lists.ts";
import { activationOf } from "../../features/rules/activation.ts";
import { layoutOf } from "../../features/rules/declared.ts";
import { place, type Placed } from "../../features/rules/emit.ts";
import type { RuleLayout } from "../../features/rules/layout.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { SHARED_ROOT } from "../../targets/shared-places.ts";
import { alsoRead, type Member } from "./member.ts";

/**
 * How a tool comes to load the shared root file: as its own, beside its own, through an `@` line in its own,
 * or only when it has none of its own.
 */
export type Way = "owns" | "reads" | "imports" | "falls back";

export interface Tool extends Member<"rules"> {
  id: string;
  layout: RuleLayout;
  way: Way | undefined;
}

export function toolOf(member: Member<"rules">): Tool {
  const layout = layoutOf(member.at, member.declared);
  return { ...member, id: member.at.id, layout, way: wayOf(member, layout) };
}

function wayOf(member: Member<"rules">, { root }: RuleLayout): Way | undefined {
  const { at, loading } = member;
  if (root === SHARED_ROOT) return "owns";
  if (alsoRead(member, "rules").includes(SHARED_ROOT)) return "reads";
  const fallsBack = words(loading.fallsBackOn).includes(SHARED_ROOT);
  if (fallsBack && at.options.includeRoot === false) return "reads";
  if (root && isLinkedTo(member, root, SHARED_ROOT)) return "owns";
  if (root && loading.expandsImports) return "imports";
  return fallsBack ? "falls back" : undefined;
}

export function isLinkedTo({ at: { tree } }: Member<"rules">, path: string, other: string): boolean {
  return tree.real(path) === tree.real(other);
}

/** Where the tool would put the rule by itself. */
export function placeBy({ at, layout }: Tool, rule: Rule): Placed {
  return place(at, layout, rule);
}

/** Its block in the rule sets terms that only its own file can carry. */
export function hasOwnTerms({ at }: Tool, { frontmatter }: Rule): boolean {
  const block = nonEmpty(asData(frontmatter[at.block]));
  return block !== undefined && block.alwaysApply !== true;
}

export function isAlwaysOn(rule: Rule): boolean {
  const { when, folder } = activationOf(rule);
  return when === "always" && !folder;
}

/** Whether the tool loads its own file for the rule exactly when the rule is active. */
export function keepsScope(tool: Tool, rule: Rule): boolean {
  const { layout, loading } = tool;
  const { kind } = placeBy(tool, rule);
  if (kind !== "folder") return kind !== "folded";
  if (layout.list?.needed) return false;
  if (hasOwnTerms(tool, rule) || isAlwaysOn(rule)) return true;
  return !loading.loadsAll && Boolean(layout.dialect?.expresses.includes(activationOf(rule).when));
}

export function readsNested({ layout, loading }: Tool, name: string): boolean {
  return layout.nested?.file === name || words(loading.inSubfolders).includes(name);
}

/** Whether a tool gets a rule, with its scope, from the file that another writes for itself. */
export function getsFrom(reader: Tool, writer: Tool, rule: Rule): boolean {
  const { kind, path } = placeBy(writer, rule);
  const reads = (file = ""): boolean => alsoRead(reader, "rules").some((place) => isWithin(place, file));
  if (hasOwnTerms(reader, rule)) return false;
  if (kind === "root") return writer.at.options.includeRoot !== false && reads(writer.layout.root);
  if (kind === "folded") return reads(writer.layout.root);
  if (kind === "nested") return words(reader.loading.inSubfolders).includes(nameOf(path));
  if (kind !== "folder") return false;
  return reads(path) || (reader.loading.borrows?.folder === path && keepsScope(writer, rule));
}
