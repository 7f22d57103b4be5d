import { asData, type Data, nonEmpty, omit, pick, valueAt } from "../../base/data.ts";
import type { Notes, Support } from "../../features/adapter.ts";
import { SILENT } from "../../features/notes.ts";
import { spellings, withBareDenies } from "../../features/permissions/commands.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { type Given, givenTo, ruleList, toPermissionsSource } from "../../features/permissions/file.ts";
import type { PermissionsSource } from "../../features/permissions/mod.ts";
import { hostOf } from "../../features/permissions/patterns.ts";
import {
  type Permission,
  type Policy,
  readPolicy,
  rulesFor,
  rulesOf,
  spreadRules,
} from "../../features/permissions/policy.ts";
import { without } from "../../features/permissions/settings.ts";
import { rulesInList, translate } from "../../features/permissions/translate.ts";
import { readDataIfAny } from "../../features/read-data.ts";
import { deepMerge } from "../../features/reshape.ts";

const ALLOWED_COMMANDS = ["command_allowlist"];
const DENIED_COMMANDS = ["approvals", "deny"];
const BLOCKLIST = ["security", "website_blocklist"];

/** The rules as Hermes's three lists hold them. */
function nativeRules(policy: Policy, notes: Notes): Permission[] {
  const rules = spreadRules(policy, ["bash", "webfetch"]).filter(({ category }) => category !== "bash");
  const { allow, deny } = translate([...withBareDenies(rulesFor(policy, "bash"), "always"), ...rules], {
    // Its allowlist skips the only prompt that Hermes has, so no exception to an ask goes there.
    strict: true,
    write(rule) {
      const { category, pattern, action } = rule;
      if (category === "bash" && action !== "ask") {
        return spellings(pattern).map((text) => ({ ...rule, pattern: text }));
      }
      return category === "webfetch" && action === "deny"
        ? { ...rule, pattern: hostOf(pattern).host }
        : undefined;
    },
  }, notes);
  // The entries that the source spells out come first, so that the list reads as it does.
  const spelled = new Set(rulesOf(policy).map(({ pattern }) => pattern));
  const rank = ({ category, pattern }: Permission): number =>
    category === "bash" && !spelled.has(pattern) ? 1 : 0;
  return [...allow, ...deny].sort((a, b) => rank(a) - rank(b));
}

function emitHermes({ policy, settings, source }: Given, notes: Notes): Data {
  const native = nativeRules(policy, notes);
  const listOf = (category: string, action: string): string[] | undefined =>
    nonEmpty([
      ...new Set(
        native.filter((rule) => rule.category === category && rule.action === action).map(({ pattern }) =>
          pattern
        ),
      ),
    ]);
  const [deny, domains] = [listOf("bash", "deny"), listOf("webfetch", "deny")];
  const lists = {
    command_allowlist: listOf("bash", "allow"),
    approvals: deny && { deny },
    security: domains && { website_blocklist: { enabled: true, domains } },
  };
  // Hermes ignores this copy of the source. It lets `import` bring back what the lists cannot hold.
  const rulesync = { ...source, permission: policy, ...source.hermes ? { hermes: nonEmpty(settings) } : {} };
  return { ...deepMerge(lists, omit(settings, ["permissions"])), permissions: { rulesync } };
}

/** Hermes's lists decide the rules that they can hold, and the copy of the source gives the rest. */
function ingestHermes(file: Data, notes: Notes): PermissionsSource {
  const copy = asData(valueAt(file, ["permissions", "rulesync"]));
  const policy = readPolicy(copy.permission);
  const blocklist = asData(valueAt(file, BLOCKLIST));
  const listed = [
    ...rulesInList(valueAt(file, ALLOWED_COMMANDS), "bash", "allow"),
    ...rulesInList(valueAt(file, DENIED_COMMANDS), "bash", "deny"),
    ...rulesInList(blocklist.enabled === true ? blocklist.domains : [], "webfetch", "deny"),
  ];
  const idOf = ({ category, pattern, action }: Permission): string => `${action} ${category} ${pattern}`;
  const stated = rulesOf(policy).map((rule) =>
    rule.category === "webfetch"
      ? { rule, id: idOf({ ...rule, pattern: hostOf(rule.pattern).host }) }
      : { rule, id: idOf(rule) }
  );
  const origins = new Map(stated.map(({ rule, id }) => [id, rule]));
  const derived = new Set(nativeRules(policy, SILENT).map(idOf));
  const rules = [
    ...stated.filter(({ id }) => !derived.has(id)).map((
      { rule },
    ) => rule),
    ...listed.flatMap((rule) => origins.get(idOf(rule)) ?? (derived.has(idOf(rule)) ? [] : rule)),
  ];

  const modelled = blocklist.enabled === true ? ["enabled", "domains"].map((key) => [...BLOCKLIST, key]) : [];
  const groups = ["approvals", "security", "skills", "memory"];
  const own = without(pick(file, groups), [DENIED_COMMANDS, ...modelled].map((keys) => keys.join(".")));
  const settings = { ...omit(asData(copy.hermes), groups), ...own };
  const denied = new Set(listed.filter(({ action }) => action === "deny").map(idOf));
  const wins = (restriction: Permission): boolean => denied.has(idOf(restriction));
  const ruled = new Set(rules.map(({ category }) => category));
  const categories = Object.keys(policy).filter((category) => ruled.has(category));
  return {
    ...omit(copy, ["permission", "hermes"]),
    ...toPermissionsSource(
      { rules: asEnforced(rules, { wins }, notes), categories, settings },
      "hermes",
      notes,
    ),
  };
}

export const permissions: Support<"permissions"> = (at) => {
  if (!at.global) return undefined;
  const path = `${at.dir}/config.yaml`;
  const collections = [
    ruleList(ALLOWED_COMMANDS, "allow"),
    ruleList(DENIED_COMMANDS, "deny"),
    ruleList([...BLOCKLIST, "domains"], "deny"),
    { at: ["permissions"], kind: "map" as const, owns: ({ key }: { key: string }) => key === "rulesync" },
  ];
  return {
    block: "hermes",
    claims: [{ kind: "shared", path, collections }],
    emit: (
      source,
      context,
    ) => [{ path, data: emitHermes(givenTo(at, source, { block: "hermes" }), context) }],
    ingest(context) {
      const file = readDataIfAny(at.tree, path);
      return file && ingestHermes(file, context);
    },
  };
};
