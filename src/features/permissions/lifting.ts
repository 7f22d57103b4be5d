import { covers } from "./compare.ts";
import { isCatchAll } from "./patterns.ts";
import {
  ALL_TOOLS,
  isStricter,
  outranks,
  type Permission,
  type Policy,
  rulesFor,
  subjectOf,
} from "./policy.ts";

/** The restriction of `policy` that would stop holding, for some call, if `rule` were added. */
export function liftedRule(policy: Policy, rule: Permission): Permission | undefined {
  if (rule.action === "deny") return undefined;
  // A pattern that asks under `*` also stands in each category, where it outranks a default that denies.
  const spreads = rule.category === ALL_TOOLS && rule.action === "ask" && !isCatchAll(rule.pattern);
  const categories = spreads ? [ALL_TOOLS, ...Object.keys(policy)] : [rule.category];
  return categories.values().map((category) => liftedIn(policy, { ...rule, category })).find(Boolean);
}

function liftedIn(policy: Policy, rule: Permission): Permission | undefined {
  const subject = subjectOf(rule.category);
  const around = rulesAround(policy, rule.category).filter(({ pattern }) =>
    isCatchAll(pattern) || covers(pattern, rule.pattern, subject)
  );
  // The policy may itself make an exception that takes in the whole rule.
  const exceptions = around.filter(({ action }) => !isStricter(action, rule.action));
  const lifted = around.find((restriction) =>
    isStricter(restriction.action, rule.action) &&
    !exceptions.some((exception) => isException(exception, restriction))
  );
  return lifted?.inherited ? { ...lifted, category: ALL_TOOLS } : lifted;
}

function isException(rule: Permission, restriction: Permission): boolean {
  return rule.category === restriction.category
    ? outranks(rule, restriction)
    : rule.category.startsWith(`${restriction.category}__`);
}

/** The rules that decide a category's calls, those of the categories that it falls back on included. */
function rulesAround(policy: Policy, category: string): Permission[] {
  const own = rulesFor(policy, category);
  if (category === "write" && !policy.write) return [...own, ...rulesFor(policy, "edit")];
  if (!category.startsWith("mcp__")) return own;
  const server = category.split("__")[1];
  const ofServer = category === `mcp__${server}` ? [] : rulesFor(policy, `mcp__${server}`);
  const ofAll = rulesFor(policy, "mcp").filter(({ pattern }) => covers(pattern, server, "name"));
  const wider = [...ofServer, ...ofAll].filter(({ inherited }) => !inherited);
  const hasDefault = wider.length > 0;
  return [...own.filter(({ inherited }) => !inherited || !hasDefault), ...wider].map((rule) =>
    rule.category === "mcp" ? { ...rule, pattern: ALL_TOOLS } : rule
  );
}
