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
  lookUp,
  nameTable,
  nonEmpty,
  omit,
  type Output,
  type Permission,
  ruleList,
  rulesInList,
  subjectOf,
  unique,
  wholeTools,
  widestPattern,
  type Written,
} from "../kit.ts";

const VERDICTS = { allow: "allow", ask: "ask", deny: "reject" };

const actionOf = (entry: unknown): Action | undefined => actionNamed(VERDICTS, asData(entry).action);
const isExpression = (pattern: string): boolean => /^\/.+\/$/.test(pattern);

/** The argument that each tool's pattern is matched against. */
const ARGUMENTS = nameTable(`
  Bash=cmd *=cmd Read=path edit_file=path create_file=path apply_patch=patchText read_web_page=url`);

function isMatched({ category, pattern }: Permission): boolean {
  return ["bash", "read", "edit", "write", "webfetch", ALL_TOOLS].includes(category) || isCatchAll(pattern);
}

/** Amp's paths are absolute, and an allow is not widened to match them. */
function isIdleAllow({ category, pattern, action }: Permission): boolean {
  return action === "allow" && subjectOf(category) === "path" && !/^[/*]/.test(pattern);
}

/** A patch names its files within its text. An allow leaves it out, since one patch may change many. */
function entriesOf({ tools, action, texts: [text] }: Written): Data[] {
  return (action === "allow" ? tools.slice(0, 1) : tools).map((tool) => {
    const argument = lookUp(ARGUMENTS, tool) ?? "cmd";
    const pattern = argument === "patchText" ? `*File: ${text}*`.replace(/\*+/g, "*") : text;
    return { tool, action: VERDICTS[action], ...!isCatchAll(text) && { matches: { [argument]: pattern } } };
  });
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
  const entries = firstMatchOrder(listed, byToolAndPattern).flatMap(entriesOf);
  return {
    "amp.tools.disable": unique(rules.filter(isDisabled).flatMap(({ tools }) => tools)).sort(),
    "amp.permissions": nonEmpty(distinct([...entries, ...asList(settings.permissions)])),
  };
}

/** Nothing for an entry that says more than a tool, an action and one pattern. */
function readEntry(entry: Data, categoryOf: Input["categoryOf"]): Permission | undefined {
  const argument = lookUp(ARGUMENTS, String(entry.tool)) ?? "cmd";
  const { [argument]: text = "*", ...others } = asData(entry.matches);
  const action = actionOf(entry);
  const isPlain = !nonEmpty(others) && !nonEmpty(omit(entry, ["tool", "action", "matches"]));
  if (!action || !isPlain || typeof entry.tool !== "string" || typeof text !== "string") return undefined;
  const pattern = argument === "cmd" ? text : text.replace(/^\*(?:File: |:\/\/)(.+?)\*$/, "$1");
  if (argument === "patchText" && text !== "*" && (pattern === text || action === "allow")) return undefined;
  const rule = { category: categoryOf(entry.tool), pattern, action };
  return isExpression(pattern) || isIdleAllow(rule) ? undefined : rule;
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
  tools: { bash: "Bash", read: "Read", grep: "Grep", agent: "Task" },
  commands: "whole-line",
  patterns: {
    read: "as-typed",
    edit: "as-typed",
    write: "as-typed",
    grep: "none",
    glob: "none",
    notebookedit: "none",
  },
  hosts: "url",
  otherPatterns: { matches: isMatched },
  allTools: "decides",
  spread: "write",
  restate: (rules) => rules.map((rule) => rule.category === "Bash" ? { ...rule, category: "bash" } : rule),
  toolOf(rule, usual) {
    if (rule.category === ALL_TOOLS) return ALL_TOOLS;
    return isIdleAllow(rule) ? undefined : usual;
  },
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
