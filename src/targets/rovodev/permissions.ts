import {
  type Action,
  ALL_TOOLS,
  asData,
  asList,
  asStrings,
  asText,
  type Data,
  type Declared,
  defaultOf,
  distinct,
  escapeRegex,
  firstMatchIn,
  firstMatchList,
  type Found,
  type Given,
  inCategory,
  isAction,
  isCatchAll,
  isRegex,
  isRestriction,
  nonEmpty,
  type Notes,
  type Output,
  patternOfRegex,
  type Permission,
  prefixOf,
  ruleList,
  rulesInList,
  spaced,
  strictest,
  subjectOf,
  textsOf,
  verdictKey,
  withoutDefaults,
  withPlainSpellings,
  words,
} from "../kit.ts";

const READING_TOOLS = words(
  "open_files expand_code_chunks expand_folder grep getJiraIssue getConfluencePage",
);
const EDITING_TOOLS = words(`
  create_file delete_file move_file find_and_replace_code createTechnicalPlan createJiraIssue
  updateJiraIssue createConfluencePage updateConfluencePage
`);

/** Rovo Dev matches the exact command, or an expression that ends in `.*`. */
function commandOf(pattern: string): string {
  if (isRegex(pattern) || !pattern.includes("*")) return pattern;
  return spaced(pattern).split(/\*+/).map(escapeRegex).join(".*");
}

function patternOf(command: string): string {
  const pattern = patternOfRegex(command);
  return pattern && commandOf(pattern) === command ? pattern : command;
}

/** The default for all tools needs no copies, except where `edit` and `write` may disagree. */
function restate(rules: Permission[], _notes: Notes, { policy }: Given): Permission[] {
  const isNeeded = ({ category, pattern, inherited }: Permission): boolean =>
    !inherited || !isCatchAll(pattern) || (["edit", "write"].includes(category) && "write" in policy);
  return rules.filter(isNeeded)
    .map((rule) => rule.category === "bash" ? { ...rule, pattern: patternOf(rule.pattern) } : rule);
}

/** It looks for the exact command before any pattern, and has only a default for each of its file tools. */
function holds(restriction: Permission, allow: Permission, usual: boolean): boolean {
  if (allow.category === ALL_TOOLS) return usual;
  return usual && allow.category === "bash" && !isCatchAll(restriction.pattern) &&
    allow.pattern.includes("*");
}

function renderPermissions({ rules }: Output): Data {
  const sections: Data = { default: defaultOf(inCategory(rules, ALL_TOOLS)) };
  const shell = inCategory(rules, "bash");
  const files = rules.filter(({ category }) => subjectOf(category) === "path");
  const commands = withoutDefaults(shell).map(({ pattern, action }) => ({
    command: commandOf(pattern),
    permission: action,
  }));
  const tools: Record<string, Action> = {};
  for (const { tools: names, action } of files.filter(({ pattern }) => isCatchAll(pattern))) {
    for (const name of names) tools[name] = strictest([tools[name] ?? "allow", action])!;
  }
  // The sections keep the source's order.
  for (const { category, pattern } of rules) {
    if (category === "bash") {
      sections.bash ??= { default: defaultOf(shell), commands: nonEmpty(distinct(commands)) };
    } else if (category !== ALL_TOOLS && isCatchAll(pattern)) sections.tools = tools;
  }
  return {
    toolPermissions: { ...sections, allowedExternalPaths: textsOf(withoutDefaults(files), "allow")?.sort() },
  };
}

function readPermissions(file: Data): Found {
  const table = asData(file.toolPermissions);
  const [shell, tools] = [asData(table.bash), { ...table, ...asData(table.tools) }];
  // One "always allow" answer sets one tool, and must not speak for the rest of its category.
  const levelOf = (names: string[]): Action | undefined => {
    if (!names.some((name) => isAction(tools[name]))) return undefined;
    return strictest(names.map((name) => [tools[name], table.default].find(isAction) ?? "ask"));
  };
  const commands = asList(shell.commands).map(asData).flatMap(({ command, permission }) =>
    rulesInList(asStrings(asText(command)).map(patternOf), "bash", permission)
  );
  const isEarlier = firstMatchIn(commands);
  return {
    rules: [
      ...rulesInList("*", ALL_TOOLS, table.default),
      ...rulesInList("*", "bash", shell.default),
      ...commands,
      ...rulesInList("*", "read", levelOf(READING_TOOLS)),
      ...rulesInList("*", "edit", levelOf(EDITING_TOOLS)),
      ...rulesInList(table.allowedExternalPaths, "read", "allow"),
    ],
    wins: (restriction, rule) =>
      rule.category === "bash"
        ? rule.pattern.includes("*") && isEarlier(restriction, rule)
        : restriction.category === rule.category,
  };
}

export const permissions: Declared<"permissions"> = {
  order: "first-match",
  tools: { read: READING_TOOLS, edit: EDITING_TOOLS, write: EDITING_TOOLS },
  only: "bash read edit write",
  commands: { respell: withPlainSpellings, matches: ({ pattern }) => prefixOf(pattern).rest !== "pattern" },
  paths: { write: (rule) => isCatchAll(rule.pattern) || !isRestriction(rule) ? rule.pattern : undefined },
  toolOf: ({ category, pattern }, usual) => category === ALL_TOOLS && isCatchAll(pattern) ? category : usual,
  fallsBackToAsk: true,
  restate,
  holds,
  collections: [
    firstMatchList(
      ["toolPermissions", "bash", "commands"],
      (entry) => [asData(entry).permission].find(isAction),
    ),
    ruleList(["toolPermissions", "allowedExternalPaths"], "allow"),
    ...[["default"], ["bash", "default"], ["tools", "*"]].map((keys) =>
      verdictKey(["toolPermissions", ...keys], "deny")
    ),
  ],
  render: renderPermissions,
  read: readPermissions,
};
