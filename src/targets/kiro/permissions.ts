import {
  asData,
  asStrings,
  byTool,
  commandRegex,
  type Data,
  type Declared,
  defined,
  type Found,
  type Input,
  isCatchAll,
  mapValues,
  nameTable,
  nonEmpty,
  omit,
  type Output,
  patternOfRegex,
  pick,
  ruleList,
  rulesInList,
  textsOf,
  unique,
  wholeTools,
  widestPattern,
} from "../kit.ts";

const PATH_LISTS = { allow: "allowedPaths", deny: "deniedPaths" };
const COMMAND_LISTS = { allow: "allowedCommands", deny: "deniedCommands" };
const LISTED = ["allow", "deny"] as const;
/** The entries of `toolsSettings`. The first three are always written. */
const TABLES = ["shell", "read", "write", "grep", "glob"];
/** These can only be trusted whole, in `allowedTools`. */
const WEB_TOOLS = ["web_fetch", "web_search"];

const listsOf = (tool: string): typeof PATH_LISTS => tool === "shell" ? COMMAND_LISTS : PATH_LISTS;

function renderPermissions({ rules, settings }: Output): Data {
  const [authored, groups] = [asData(settings.toolsSettings), byTool(rules)];
  const tables: Data = {};
  for (const tool of TABLES) {
    const [own, keys] = [asData(authored[tool]), listsOf(tool)];
    const [allow, deny] = LISTED.map((action) =>
      unique([...textsOf(groups[tool], action) ?? [], ...asStrings(own[keys[action]])])
    );
    if (TABLES.indexOf(tool) > 2 && allow.length + deny.length === 0) continue;
    tables[tool] = { [keys.allow]: allow, [keys.deny]: deny, ...omit(own, Object.values(keys)) };
  }
  return {
    allowedTools: Object.keys(groups).filter((tool) => WEB_TOOLS.includes(tool)),
    toolsSettings: { ...tables, ...omit(authored, Object.keys(tables)) },
  };
}

/** People also write wildcards here, which Kiro does not read as they mean. */
function commandOf(entry: string): string | undefined {
  return /(^|[ :])\*|^[\w /-]+\*$/.test(entry) ? entry : patternOfRegex(entry);
}

function readPermissions(file: Data, { categoryOf }: Input): Found {
  const tools = mapValues(asData(file.toolsSettings), asData);
  const listed = TABLES.flatMap((tool) =>
    LISTED.flatMap((action) => {
      const entries = asStrings(tools[tool]?.[listsOf(tool)[action]]);
      return rulesInList(tool === "shell" ? entries.map(commandOf) : entries, categoryOf(tool), action);
    })
  );
  const trusted = WEB_TOOLS.filter((tool) => asStrings(file.allowedTools).includes(tool));
  // An expression that no pattern can stand for stays in Kiro's own block.
  const [allow, deny] = LISTED.map((action) =>
    nonEmpty(
      asStrings(tools.shell?.[COMMAND_LISTS[action]]).filter((entry) => commandOf(entry) === undefined),
    )
  );
  const shell = defined({
    ...omit(tools.shell ?? {}, Object.values(COMMAND_LISTS)),
    allowedCommands: allow,
    deniedCommands: deny,
  });
  return {
    rules: [...listed, ...wholeTools(trusted, categoryOf, "allow")],
    opaque: rulesInList(deny?.map((regex) => widestPattern(`^${regex}$`)), "bash", "deny"),
    settings: {
      toolsSettings: nonEmpty(pick({ ...tools, shell: nonEmpty(shell) }, ["shell", "aws", "web_fetch"])),
    },
  };
}

export const permissions: Declared<"permissions"> = {
  dedicated: true,
  tools: nameTable("bash=shell read write edit=write grep glob webfetch=web_fetch websearch=web_search"),
  only: "bash read write edit grep glob webfetch websearch",
  actions: LISTED,
  // Kiro matches a command against an anchored regular expression.
  commands: { write: ({ pattern }) => commandRegex(pattern) },
  paths: "pattern",
  otherPatterns: {
    write: ({ pattern, action }) => action === "allow" && isCatchAll(pattern) ? "*" : undefined,
  },
  prompts: "bash",
  settings: { keys: { toolsSettings: "table" }, held: "toolsSettings" },
  collections: [
    ...TABLES.flatMap((tool) =>
      LISTED.map((action) => ruleList(["toolsSettings", tool, listsOf(tool)[action]], action))
    ),
    { at: ["allowedTools"], kind: "list", protects: ({ value }) => !WEB_TOOLS.includes(value as string) },
  ],
  render: renderPermissions,
  read: readPermissions,
};
