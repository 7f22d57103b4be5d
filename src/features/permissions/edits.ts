import { byPrecedence } from "./order.ts";
import { isCatchAll } from "./patterns.ts";
import { inCategory } from "./pick.ts";
import { defaultOf, type Permission, rulesOf, toPolicy } from "./policy.ts";

// For tools where the last match decides, and the rules of `edit` also govern new files.

/** Among the rules of `edit`, only a deny with a pattern from `write` is sure to beat an allow. */
export function holdsAmongEdits(restriction: Permission, allow: Permission): boolean {
  const isJoined = restriction.category === "write" && allow.category === "edit";
  return !isJoined || (restriction.action === "deny" && !isCatchAll(restriction.pattern));
}

/** The rules of `edit` with the restrictions of `write`, in order. An ask would loosen a default deny. */
export function editsWithWrites(rules: readonly Permission[]): Permission[] {
  const [edits, writes] = [inCategory(rules, "edit"), inCategory(rules, "write")];
  if (writes.every(({ inherited }) => inherited)) return edits;
  const joins = ({ action }: Permission): boolean =>
    action === "deny" || (action === "ask" && defaultOf(edits) !== "deny");
  const joined = [...edits, ...writes.filter(joins)].map((rule) => ({ ...rule, category: "edit" }));
  return byPrecedence(rulesOf(toPolicy(joined)));
}
