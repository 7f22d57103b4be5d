import * as v from "valibot";
import {
  asData,
  asList,
  asText,
  beatsAsAsk,
  type Data,
  type Declared,
  defined,
  distinct,
  firstMatchList,
  type Found,
  isData,
  isRestriction,
  nonEmpty,
  type Output,
  outranks,
  overlapTest,
  type Permission,
  rulesInList,
  strongestFirst,
  subjectOf,
} from "../kit.ts";

const GROUPS = { bash: "executables", edit: "fileEditing", mcp: "mcpTools", read: "readOutsideProject" };
/** Any other decision makes Junie discard the whole file. */
const DECISIONS = ["allow", "ask"];

/** Text without a wildcard is a prefix to Junie. An allow is held to its exact text where more would be too much. */
function groupEntries(rules: Permission[], category: string): Data[] {
  const isRestricted = overlapTest(rules.filter(isRestriction), subjectOf(category));
  const keyed = rules.map(({ pattern, action }) => {
    const hasWildcard = /[*?[]/.test(pattern);
    const isOpen = /[ /]$/.test(pattern) && !hasWildcard;
    const isExact = action === "allow" && !isOpen && isRestricted(`${pattern}*`);
    const entry = {
      [isExact || hasWildcard ? "pattern" : "prefix"]: pattern,
      action: action === "allow" ? "allow" : "ask",
    };
    return { category, pattern: isOpen ? `${pattern}*` : pattern, action, entry };
  });
  return distinct(strongestFirst(keyed, beatsAsAsk).map(({ entry }) => entry));
}

function renderAllowlist({ rules, settings }: Output): Data {
  const groups = Object.entries(GROUPS).map(([category, group]) => {
    const entries = groupEntries(rules.filter(({ tool }) => tool === group), category);
    const fallback = asData(settings.ruleDefaults)[group];
    return [group, fallback || entries.length > 0 ? { default: fallback, rules: entries } : undefined];
  });
  return { rules: { ...Object.fromEntries(groups), readSecretFile: settings.readSecretFile } };
}

function readAllowlist(file: Data): Found {
  const groups = asData(file.rules);
  const rules = Object.entries(GROUPS).flatMap(([category, group]) =>
    asList(isData(groups[group]) ? groups[group].rules : groups[group]).map(asData).flatMap((entry) =>
      rulesInList(asText(entry.pattern ?? entry.prefix), category, entry.action === "allow" ? "allow" : "ask")
        .map((rule) => entry.pattern === undefined ? { ...rule, mark: "prefix" } : rule)
    )
  );
  const defaults = Object.values(GROUPS).map((group) => [group, asData(groups[group]).default]);
  return {
    rules,
    reach: ({ pattern, mark }) => mark ? `${pattern}*` : pattern,
    settings: {
      ruleDefaults: nonEmpty(defined(Object.fromEntries(defaults))),
      readSecretFile: groups.readSecretFile,
    },
  };
}

export const permissions: Declared<"permissions"> = {
  dedicated: true,
  order: "first-match",
  tools: { ...GROUPS, write: GROUPS.edit },
  only: "bash edit write mcp read",
  commands: "wildcard",
  cannotRefuse: true,
  holds: (restriction, allow, usual) =>
    usual && (restriction.category === allow.category || outranks(restriction, allow)),
  settings: {
    open: true,
    first: true,
    keys: {
      allowReadonlyCommands: "boolean",
      defaultBehavior: DECISIONS,
      ruleDefaults: () => v.record(v.string(), v.picklist(DECISIONS)),
      "readSecretFile.default": DECISIONS,
      "readSecretFile.rules": () => v.array(v.looseObject({ action: v.picklist(DECISIONS) })),
    },
    held: "ruleDefaults readSecretFile",
  },
  // An ask is the strictest rule that Junie has, so it is kept as a deny would be.
  collections: [
    firstMatchList(["rules", "*", "rules"], (entry) => asData(entry).action === "allow" ? "allow" : "deny"),
  ],
  render: renderAllowlist,
  read: readAllowlist,
};
