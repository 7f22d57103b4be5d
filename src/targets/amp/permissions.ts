import {
  type Action,
  actionNamed,
  ALL_TOOLS,
  asData,
  asList,
  asStrings,
  type Data,
  type Declared,
  distinct,
  firstMatchIn,
  firstMatchList,
  firstMatchOrder,
  type Found,
  type Input,
  isCatchAll,
  nonEmpty,
  omit,
  type Output,
  type Permission,
  ruleList,
  rulesInList,
  unique,
  wholeTools,
  widestPattern,
} from "../kit.ts";

const VERDICTS = { allow: "allow", ask: "ask", deny: "reject" };

const actionOf = (entry: unknown): Action | undefined => actionNamed(VERDICTS, asData(entry).action);
const isExpression = (pattern: string): boolean => /^\/.+\/$/.test(pattern);

/** A pattern is matched against `cmd`, an argument that only the shell has. */
function isMatched({ category, pattern }: Permission): boolean {
  return category === "bash" || category === ALL_TOOLS || isCatchAll(pattern);
}

function byToolAndPattern(a: Permission, b: Permission): number {
  return Number(isCatchAll(a.pattern)) - Number(isCatchAll(b.pattern)) ||
    a.category.localeCompare(b.category) || a.pattern.localeCompare(b.pattern);
}

function renderPermissions({ rules, policy, settings }: Output): Data {
  const isDisabled = ({ action, pattern }: Permission): boolean => action === "deny" && isCatchAll(pattern);
  // The entry for all tools says what its copies would.
  const isCopy = ({ inherited, pattern }: Permission): boolean =>
    Boolean(inherited) && Object.hasOwn(policy[ALL_TOOLS], pattern);
  const listed = rules.filter((rule) => !isDisabled(rule) && !isCopy(rule));
  const entries = firstMatchOrder(listed, byToolAndPattern).map(({ tool, action, pattern }) => ({
    tool,
    action: VERDICTS[action],
    ...!isCatchAll(pattern) && { matches: { cmd: pattern } },
  }));
  return {
    "amp.tools.disable": unique(rules.filter(isDisabled).map(({ tool }) => tool)).sort(),
    "amp.permissions": nonEmpty(distinct([...entries, ...asList(settings.permissions)])),
  };
}

/** Nothing for an entry that says more than a tool, an action and one command pattern. */
function readEntry(entry: Data, categoryOf: Input["categoryOf"]): Permission | undefined {
  const { cmd: pattern = "*", ...others } = asData(entry.matches);
  const action = actionOf(entry);
  const isPlain = !nonEmpty(others) && !nonEmpty(omit(entry, ["tool", "action", "matches"]));
  if (!action || !isPlain || typeof entry.tool !== "string" || typeof pattern !== "string") return undefined;
  return isExpression(pattern) ? undefined : { category: categoryOf(entry.tool), pattern, action };
}

function readPermissions(file: Data, { categoryOf }: Input): Found {
  const entries = asList(file["amp.permissions"]).map(asData);
  const unread = entries.filter((entry) => !readEntry(entry, categoryOf));
  const rules = [
    ...wholeTools(file["amp.tools.disable"], categoryOf, "deny"),
    ...entries.flatMap((entry) => readEntry(entry, categoryOf) ?? []),
  ];
  const opaque = unread.filter(({ action }) => action !== "allow").flatMap(({ tool, matches }) => {
    const commands = asStrings(asData(matches).cmd ?? "*");
    const patterns = commands.map((cmd) => isExpression(cmd) ? widestPattern(cmd.slice(1, -1)) : cmd);
    return rulesInList(patterns, categoryOf(String(tool)), "deny");
  });
  const isEarlier = firstMatchIn(rules);
  const wins: Found["wins"] = (restriction, rule) => !isMatched(rule) || isEarlier(restriction, rule);
  return { rules, wins, opaque, settings: { permissions: nonEmpty(unread) } };
}

export const permissions: Declared<"permissions"> = {
  global: { dedicated: true },
  order: "default-last",
  tools: { bash: "Bash" },
  commands: "wildcard",
  otherPatterns: { matches: isMatched },
  allTools: "decides",
  spread: "write",
  restate: (rules) => rules.map((rule) => rule.category === "Bash" ? { ...rule, category: "bash" } : rule),
  toolOf: ({ category }, usual) => category === ALL_TOOLS ? category : usual,
  // A tool that is denied whole is disabled, which no entry undoes.
  holds: (restriction, allow, usual) =>
    usual || (isCatchAll(restriction.pattern) ? restriction.action === "deny" : !isMatched(allow)),
  settings: {
    keys: {
      permissions: "tables",
      "guardedFiles.allowlist": "strings",
      dangerouslyAllowAll: "boolean",
      mcpPermissions: "tables",
    },
    held: "permissions",
    places: {
      "guardedFiles.allowlist": ["amp.guardedFiles.allowlist"],
      dangerouslyAllowAll: ["amp.dangerouslyAllowAll"],
      mcpPermissions: ["amp.mcpPermissions"],
    },
    trusting: "dangerouslyAllowAll guardedFiles.allowlist",
  },
  collections: [
    ruleList(["amp.tools.disable"], "deny"),
    firstMatchList(["amp.permissions"], actionOf),
    firstMatchList(["amp.mcpPermissions"], actionOf),
  ],
  render: renderPermissions,
  read: readPermissions,
};
