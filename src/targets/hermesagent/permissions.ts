import {
  type Action,
  asData,
  type Data,
  type Declared,
  deepMerge,
  type Found,
  hostOf,
  inCategory,
  type Input,
  isRestriction,
  nonEmpty,
  omit,
  type Output,
  type Permission,
  pick,
  readPolicy,
  ruleList,
  rulesInList,
  rulesOf,
  spellings,
  textsOf,
  valueAt,
  withBareDenies,
  without,
} from "../kit.ts";

const ALLOWED_COMMANDS = ["command_allowlist"];
const DENIED_COMMANDS = ["approvals", "deny"];
const BLOCKLIST = ["security", "website_blocklist"];
const SETTING_GROUPS = ["approvals", "security", "skills", "memory"];

function renderPermissions({ rules, policy, settings, source }: Output): Data {
  // The entries that the source spells out come first, so that the list reads as it does.
  const spelled = new Set(rulesOf(policy).map(({ pattern }) => pattern));
  const commands = (action: Action): string[] | undefined =>
    textsOf(inCategory(rules, "bash"), action)?.sort((a, b) =>
      Number(spelled.has(b)) - Number(spelled.has(a))
    );
  const [deny, domains] = [commands("deny"), textsOf(inCategory(rules, "webfetch"), "deny")];
  const lists = {
    command_allowlist: commands("allow"),
    approvals: deny && { deny },
    security: domains && { website_blocklist: { enabled: true, domains } },
  };
  // Hermes ignores this copy of the source. It lets `import` bring back what the lists cannot hold.
  const rulesync = { ...source, permission: policy, ...source.hermes ? { hermes: nonEmpty(settings) } : {} };
  return { ...deepMerge(lists, omit(settings, ["permissions"])), permissions: { rulesync } };
}

function entryId({ category, pattern, action }: Permission): string {
  return `${action} ${category} ${category === "webfetch" ? hostOf(pattern).host : pattern}`;
}

/** Hermes's lists decide the rules that they can hold, and the copy of the source gives the rest. */
function readPermissions(file: Data, { translate }: Input): Found {
  const copy = asData(valueAt(file, ["permissions", "rulesync"]));
  const policy = readPolicy(copy.permission);
  const { enabled, domains } = asData(valueAt(file, BLOCKLIST));
  const listed = [
    ...rulesInList(valueAt(file, ALLOWED_COMMANDS), "bash", "allow"),
    ...rulesInList(valueAt(file, DENIED_COMMANDS), "bash", "deny"),
    ...rulesInList(enabled === true ? domains : [], "webfetch", "deny"),
  ];
  const stated = new Map(rulesOf(policy).map((rule) => [entryId(rule), rule]));
  const derived = new Set(
    translate(policy).flatMap((rule) => rule.texts.map((pattern) => entryId({ ...rule, pattern }))),
  );
  const rules = [
    ...rulesOf(policy).filter((rule) => !derived.has(entryId(rule))),
    ...listed.flatMap((rule) => stated.get(entryId(rule)) ?? (derived.has(entryId(rule)) ? [] : rule)),
  ];
  const modelled = enabled === true ? ["enabled", "domains"].map((key) => [...BLOCKLIST, key]) : [];
  const own = without(
    pick(file, SETTING_GROUPS),
    [DENIED_COMMANDS, ...modelled].map((keys) => keys.join(".")),
  );
  const denied = new Set(listed.filter(isRestriction).map(entryId));
  return {
    rules,
    wins: (restriction) => denied.has(entryId(restriction)),
    editStopsWrite: false,
    categories: Object.keys(policy).filter((category) => inCategory(rules, category).length > 0),
    settings: { ...omit(asData(copy.hermes), SETTING_GROUPS), ...own },
    others: omit(copy, ["permission", "hermes"]),
  };
}

export const permissions: Declared<"permissions"> = {
  block: "hermes",
  only: "bash webfetch",
  actions: ["allow", "deny"],
  commands: {
    respell: (rules) => withBareDenies(rules, "always"),
    write: ({ pattern }) => spellings(pattern),
  },
  hosts: { write: ({ pattern, action }) => action === "deny" ? hostOf(pattern).host : undefined },
  // Its allowlist skips the only prompt that Hermes has, so no exception to an ask goes there.
  strict: true,
  settings: { open: true, held: "permissions" },
  collections: [
    ruleList(ALLOWED_COMMANDS, "allow"),
    ruleList(DENIED_COMMANDS, "deny"),
    ruleList([...BLOCKLIST, "domains"], "deny"),
    { at: ["permissions"], kind: "map", owns: ({ key }) => key === "rulesync" },
  ],
  render: renderPermissions,
  read: readPermissions,
};
