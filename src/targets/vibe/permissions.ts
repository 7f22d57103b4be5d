import {
  type Action,
  actionNamed,
  asData,
  asStrings,
  byTool,
  covers,
  type Data,
  type Declared,
  defaultOf,
  defined,
  type Found,
  inCategory,
  type Input,
  isCatchAll,
  mapValues,
  nonEmpty,
  type Output,
  patternOfPrefix,
  type Permission,
  ruleList,
  rulesInList,
  sameData,
  type Syntax,
  textsOf,
  unique,
  valueAt,
  verdictKey,
  wholeTools,
  wildcardsOf,
  withoutDefaults,
  type Written,
} from "../kit.ts";

const LEVELS = { allow: "always", ask: "ask", deny: "never" };
/** Vibe's shell on Windows is one of these, so they follow `bash` unless they have rules of their own. */
const WINDOWS_SHELLS = ["git_bash", "powershell"];
/** Since Vibe 3 these have no table, and can at most be turned off. */
const WITHOUT_TABLE = ["grep", "webfetch", "websearch", "agent"];
/** Only `agent` has a switch that is known to take its place. */
const UNSURE: Syntax = { matches: () => false };
const OUTSIDE = "external_directory";
/** What Vibe refuses until a deny list takes the place of its own. */
const BUILT_IN_DENIES = [
  ...["gdb", "pdb", "passwd", "nano", "vim", "vi", "emacs", "screen", "tmux", "notepad", "cmd /k"],
  ...["bash -i", "sh -i", "zsh -i", "fish -i", "dash -i", "powershell -NoExit", "pwsh -NoExit"],
];

/** A path is matched by plain wildcards, once it is absolute. */
function absolutePaths(rule: Permission): string[] {
  const { pattern, action } = rule;
  if (action !== "deny") return [pattern];
  const root = /^(?!\*\*\/)(?:[/*]|\w:[/\\])/.test(pattern) ? "" : "**/";
  return wildcardsOf({ ...rule, pattern: pattern.replace(/^(?:~|\*\*)\//, "") }).map((text) => root + text);
}

/** It asks only about a whole tool. */
function toolOf({ category, pattern, action }: Permission, usual: string | undefined): string | undefined {
  if (WITHOUT_TABLE.includes(category)) return action === "deny" && isCatchAll(pattern) ? usual : undefined;
  if (category === OUTSIDE) return action !== "allow" && isCatchAll(pattern) ? usual : undefined;
  const isPatternAsk = action === "ask" && !isCatchAll(pattern);
  return isPatternAsk || ["glob", "notebookedit"].includes(category) ? undefined : usual;
}

function toolTable(rules: Written[]): Data {
  const level = defaultOf(rules);
  const listOf = (action: Action): string[] | undefined => textsOf(withoutDefaults(rules), action)?.sort();
  const [allowlist, denies] = [listOf("allow"), listOf("deny")];
  const builtIn = rules[0].category === "bash"
    ? BUILT_IN_DENIES.filter((name) => !allowlist?.includes(name))
    : [];
  return defined({
    permission: level && LEVELS[level],
    allowlist,
    denylist: denies && unique([...denies, ...builtIn]),
  });
}

function toolTables({ rules, current }: Output): Record<string, Data> {
  const own = mapValues(
    byTool(rules.filter(({ category }) => ![...WITHOUT_TABLE, OUTSIDE].includes(category))),
    toolTable,
  );
  const tools: Record<string, Data> = {};
  const isShut = (tool: string): boolean => valueAt(current(), ["tools", tool, "permission"]) === LEVELS.deny;
  for (const [tool, table] of Object.entries(own)) {
    tools[tool] = table;
    for (const shell of tool === "bash" ? WINDOWS_SHELLS.filter((name) => !own[name]) : []) {
      // A shell that someone has shut on its own stays shut.
      const staysShut = isShut(shell) && !isShut("bash") && table.permission !== LEVELS.deny;
      tools[shell] = staysShut ? { denylist: table.denylist } : table;
    }
  }
  return tools;
}

function renderPermissions(output: Output): Data {
  const tools = toolTables(output);
  const guards = new Map(
    Object.entries(asData(output.block.permission)).filter(([, value]) =>
      "sensitive_patterns" in asData(value)
    )
      .map((
        [category, value],
      ) => [output.toolOf(category), asStrings(asData(value).sensitive_patterns).sort()]),
  );
  for (const [guarded, patterns] of guards) {
    const followers = guarded === "bash" ? WINDOWS_SHELLS.filter((shell) => !guards.has(shell)) : [];
    for (const tool of [guarded, ...followers]) {
      tools[tool] = { ...tools[tool], sensitive_patterns: nonEmpty(patterns) };
    }
  }
  const turnedOff = output.rules.filter(({ category }) => WITHOUT_TABLE.includes(category));
  const disabled = [
    ...Object.keys(tools).filter((tool) => tools[tool].permission === LEVELS.deny),
    ...turnedOff.map(({ tool }) => tool),
  ];
  return {
    disabled_tools: nonEmpty(unique(disabled).sort()),
    enable_subagents: inCategory(turnedOff, "agent").length > 0 ? false : undefined,
    outside_workdir: defaultOf(inCategory(output.rules, OUTSIDE)),
    tools: nonEmpty(tools),
  };
}

/** A list that has all of Vibe's own denies has them from Vibe, or from us. */
function withoutBuiltIn(denies: string[]): string[] {
  const hasAll = BUILT_IN_DENIES.every((name) => denies.includes(name));
  return hasAll ? denies.filter((name) => !BUILT_IN_DENIES.includes(name)) : denies;
}

function readPermissions(file: Data, { categoryOf }: Input): Found {
  const tables = asData(file.tools);
  const disabled = asStrings(file.disabled_tools).map((name) => name.trim()).filter(Boolean);
  const followsBash = (tool: string): boolean =>
    WINDOWS_SHELLS.includes(tool) && sameData(tables[tool], tables.bash) &&
    disabled.includes(tool) === disabled.includes("bash");
  const rules = wholeTools(disabled.filter((tool) => !followsBash(tool)), categoryOf, "deny");
  if (file.enable_subagents === false) rules.push(...rulesInList("*", "agent", "deny"));
  rules.push(...rulesInList("*", OUTSIDE, file.outside_workdir));
  const permission: Data = {};
  for (const [tool, value] of Object.entries(tables).filter(([tool]) => !followsBash(tool))) {
    const [category, table] = [categoryOf(tool), asData(value)];
    const isShell = category === "bash" || WINDOWS_SHELLS.includes(category);
    // The filter is applied last, to any tool whose name it matches.
    const isOff = disabled.some((glob) => covers(glob.toLowerCase(), tool.toLowerCase(), "path"));
    rules.push(...rulesInList("*", category, isOff ? "deny" : actionNamed(LEVELS, table.permission)));
    for (const action of isOff ? ["deny"] : ["allow", "deny"]) {
      const listed = [...asStrings(table[`${action}list`]), ...asStrings(table[action])];
      const patterns = isShell && action === "deny" ? withoutBuiltIn(listed) : listed;
      rules.push(...rulesInList(isShell ? patterns.map(patternOfPrefix) : patterns, category, action));
    }
    const sensitive = nonEmpty(asStrings(table.sensitive_patterns));
    if (sensitive) permission[category] = { sensitive_patterns: sensitive };
  }
  // A tool's lists come before its `permission`.
  return { rules, wins: () => false, settings: { permission: nonEmpty(permission) } };
}

export const permissions: Declared<"permissions"> = {
  commands: "word-prefix",
  paths: { write: absolutePaths },
  patterns: {
    git_bash: "word-prefix",
    powershell: "word-prefix",
    "mcp__*": "pattern",
    grep: UNSURE,
    webfetch: UNSURE,
    websearch: UNSURE,
  },
  mcp: { tool: "{server}_{tool}" },
  spread: "write",
  prompts: "bash",
  fallsBackToAsk: true,
  toolOf,
  holds: ({ action }, _allow, usual) => usual && action === "deny",
  settings: { first: true, keys: { enabled_tools: "strings" } },
  collections: [
    ruleList(["disabled_tools"], "deny"),
    verdictKey(["outside_workdir"], "deny"),
    verdictKey(["tools", "*", "permission"], LEVELS.deny),
    ruleList(["tools", "*", "allowlist"], "allow"),
    ruleList(["tools", "*", "denylist"], "deny"),
    ruleList(["tools", "*", "sensitive_patterns"], "deny"),
  ],
  render: renderPermissions,
  read: readPermissions,
};
