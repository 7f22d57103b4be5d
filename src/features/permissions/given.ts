import { asData, defined, nonEmpty, omit } from "../../base/data.ts";
import { isReserved } from "../../formats/values.ts";
import type { Notes, Place } from "../adapter.ts";
import type { Found, Given } from "./dialect.ts";
import type { PermissionsSource } from "./mod.ts";
import { noteRules, type Permission, policyFor, toPolicy } from "./policy.ts";

// Between the source and one tool's share of it.

export function givenTo(at: Place, source: PermissionsSource, key = at.block): Given {
  const block = { ...asData(source[key]), ...asData(source[at.id]) };
  const permission = { ...asData(asData(source[key]).permission), ...asData(block.permission) };
  if (nonEmpty(permission)) block.permission = permission;
  return { at, policy: policyFor(source, block), settings: omit(block, ["permission"]), block, source };
}

/** The source that says what was found, without the keys that a source may not hold. */
export function toPermissionsSource(
  { rules, categories = [], settings = {}, others }: Found,
  block: string,
  notes: Notes,
): PermissionsSource {
  const isUsable = ({ category, pattern }: Permission): boolean =>
    [category, pattern].every((key) => key.trim() !== "" && !isReserved(key));
  const unusable = rules.filter((rule) => !isUsable(rule));
  noteRules(notes, "dropped", "A blank or reserved name cannot be imported:", unusable);
  return defined({
    ...others,
    permission: {
      ...Object.fromEntries(categories.map((name) => [name, {}])),
      ...toPolicy(rules.filter(isUsable)),
    },
    [block]: nonEmpty(defined(settings)),
  }) as PermissionsSource;
}
