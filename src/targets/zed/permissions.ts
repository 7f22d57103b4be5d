import {
  actionNamed,
  ACTIONS,
  ALL_TOOLS,
  asData,
  asList,
  byTool,
  CATEGORIES,
  type Data,
  type Declared,
  defaultOf,
  expressionReader,
  type Found,
  type Input,
  isCatchAll,
  mapValues,
  nest,
  type Output,
  type Permission,
  ruleList,
  rulesInList,
  textsOf,
  toRegex,
  valueAt,
  verdictKey,
  withoutDefaults,
  type Written,
} from "../kit.ts";

const MODES = { allow: "allow", deny: "deny", ask: "confirm" };
const LIST_ORDER = ["allow", "deny", "ask"] as const;
const TOOL_PERMISSIONS = ["agent", "tool_permissions"];
/** These never consult the permissions. */
const UNGATED_TOOLS = ["read_file", "grep", "find_path", "list_directory"];

/** A category in Zed's own words has its patterns in them too. An MCP tool's arguments are not matched. */
function expressionOf(rule: Permission): string | undefined {
  if (isCatchAll(rule.pattern)) return "*";
  if (rule.category.startsWith("mcp:")) return undefined;
  return CATEGORIES.includes(rule.category) ? toRegex(rule) : rule.pattern;
}

function toolTable(rules: Written[]): Data {
  const fallback = defaultOf(rules);
  const lists = LIST_ORDER.map((action) => [
    `always_${MODES[action]}`,
    textsOf(withoutDefaults(rules), action)?.map((pattern) => ({ pattern, case_sensitive: false })),
  ]);
  return { default: fallback && MODES[fallback], ...Object.fromEntries(lists) };
}

function renderPermissions({ rules }: Output): Data {
  const { [ALL_TOOLS]: general, ...tools } = mapValues(byTool(rules), toolTable);
  return nest(TOOL_PERMISSIONS, { default: general?.default, tools });
}

function readPermissions(file: Data, { categoryOf }: Input): Found {
  const { default: fallback, tools } = asData(valueAt(file, TOOL_PERMISSIONS));
  const reader = expressionReader();
  const rules = Object.entries({ [ALL_TOOLS]: { default: fallback }, ...asData(tools) }).flatMap(
    ([tool, value]) => {
      const [category, table] = [categoryOf(tool), asData(value)];
      const listed = LIST_ORDER.flatMap((action) => {
        const patterns = asList(table[`always_${MODES[action]}`]).map((entry) => asData(entry).pattern);
        return rulesInList(patterns, category, action);
      });
      const patterned = CATEGORIES.includes(category) ? listed.map(reader.read) : listed;
      return [...rulesInList("*", category, actionNamed(MODES, table.default)), ...patterned];
    },
  );
  return { rules, ...reader.enforcement() };
}

export const permissions: Declared<"permissions"> = {
  project: { retired: "Zed reads permissions only from the user's settings, so generate them with --global" },
  global: { dedicated: true },
  order: "default-last",
  tools: {
    bash: "terminal",
    edit: "edit_file",
    write: "write_file",
    webfetch: "fetch",
    websearch: "search_web",
    read: "read_file",
    glob: "find_path",
  },
  mcp: { tool: "mcp:{server}:{tool}" },
  patterns: { "mcp__*": "none" },
  otherPatterns: { write: expressionOf },
  allTools: "decides",
  spread: "write",
  fallsBackToAsk: true,
  toolOf: (_rule, usual) => UNGATED_TOOLS.includes(usual!) ? undefined : usual,
  // Only an MCP tool that has no entry falls to the default for all tools.
  holds: (restriction, allow, usual) =>
    usual || (allow.category === ALL_TOOLS && !/^mcp(?:__|$)/.test(restriction.category)),
  settings: {
    first: true,
    under: ["agent"],
    keys: { sandbox_permissions: "any", profiles: "any", default_profile: "string" },
    trusting: `sandbox_permissions.allow_unsandboxed sandbox_permissions.allow_all_hosts
      sandbox_permissions.allow_fs_write_all`,
  },
  collections: [
    ...ACTIONS.map((action) =>
      ruleList([...TOOL_PERMISSIONS, "tools", "*", `always_${MODES[action]}`], action)
    ),
    verdictKey([...TOOL_PERMISSIONS, "default"], MODES.deny),
    verdictKey([...TOOL_PERMISSIONS, "tools", "*", "default"], MODES.deny),
  ],
  render: renderPermissions,
  read: readPermissions,
};
