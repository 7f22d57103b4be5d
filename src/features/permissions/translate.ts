import { unique } from "../../base/data.ts";
import type { Notes, Place } from "../adapter.ts";
import { words } from "../name-lists.ts";
import { withSingleSpaces } from "./commands.ts";
import type { Given, Matching, Written } from "./dialect.ts";
import { overlapTest } from "./finders.ts";
import { withServerNames } from "./mcp-names.ts";
import { inToolOrder } from "./order.ts";
import { isCatchAll } from "./patterns.ts";
import { isRestriction, type Permission, type Policy, rulesFor } from "./policy.ts";
import { reportChanges, reportLosses } from "./report.ts";
import { Vocabulary } from "./vocabulary.ts";
import { Overlaps } from "./withhold.ts";

/** Each category's rules, with the restrictions under `*` that bear on it. */
function spread(policy: Policy, { spread, allTools }: Matching): Permission[] {
  const categories = unique([...Object.keys(policy), "bash", "read", "edit", ...words(spread), "webfetch"]);
  const copiesDefault = allTools === undefined || allTools === "restricts";
  const rules = categories.flatMap((category) => rulesFor(policy, category))
    .filter((rule) => copiesDefault || !rule.inherited || !isCatchAll(rule.pattern));
  return words(spread).includes("write") ? withWritesAsEdits(rules, policy) : rules;
}

/** Where `edit` does not stop `write`, a file that may not be edited could be written anew. */
function withWritesAsEdits(rules: Permission[], policy: Policy): Permission[] {
  const edits = rules.filter(({ category, inherited }) => category === "edit" && !inherited);
  if ("write" in policy || !edits.some(isRestriction)) return rules;
  // An allow comes along only as an exception to a restriction that does.
  const isRestricted = overlapTest(edits.filter(isRestriction), "path");
  const followed = edits.filter((rule) =>
    isRestriction(rule) || (!isCatchAll(rule.pattern) && isRestricted(rule.pattern))
  );
  return [...rules, ...followed.map((rule) => ({ ...rule, category: "write", added: true }))];
}

/** Each syntax spells its rules together, since one rule can call for a spelling of another. */
function respell(rules: Permission[], vocabulary: Vocabulary, at: Place): Permission[] {
  const named = vocabulary.matching.mcp === "servers" ? withServerNames(rules) : rules;
  const spellers = unique(named.flatMap(({ category }) => vocabulary.syntaxOf(category).respell ?? []));
  return spellers.reduce((spelled, speller) => speller(spelled, at), withSingleSpaces(named));
}

/** A default that was withheld would leave the tool's own in force, which may allow. */
function askInstead(rule: Permission, vocabulary: Vocabulary): Written | undefined {
  const isDefault = vocabulary.matching.fallsBackToAsk && isCatchAll(rule.pattern);
  return isDefault ? vocabulary.write({ ...rule, action: "ask" }) : undefined;
}

/**
 * The one way from the source to a tool's rules. It gives no allow that would grant what the source
 * restricts, and reports each restriction that the tool will not enforce.
 */
export function translate(matching: Matching, given: Given, notes: Notes): Written[] {
  const { at } = given;
  const vocabulary = new Vocabulary(at, matching);
  const stated = spread(given.policy, matching);
  const traced = stated.map((rule): Permission => ({ ...rule, origin: rule }));
  const rules = respell(matching.restate?.(traced, notes, given) ?? traced, vocabulary, at);
  const written = new Map(rules.map((rule) => [rule, vocabulary.write(rule)]));
  const overlaps = new Overlaps(written, vocabulary);
  const withheld = overlaps.unsafeAllows();
  const kept = rules.flatMap((rule) =>
    (withheld.has(rule) ? askInstead(rule, vocabulary) : written.get(rule)) ?? []
  );
  reportLosses(stated, written.values().filter((rule) => rule !== undefined).toArray(), vocabulary, notes);
  reportChanges({ withheld, kept, shadowed: overlaps.shadowedAllows(withheld) }, vocabulary, notes);
  return inToolOrder(kept, vocabulary);
}
