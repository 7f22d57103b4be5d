import {
  ACTIONS,
  asData,
  asList,
  asText,
  type Call,
  COMMON_TOOLS,
  type Data,
  type Declared,
  formatCall,
  type Found,
  type Input,
  isAction,
  nonEmpty,
  noteUnread,
  type Output,
  parseCall,
  rulesInList,
  words,
} from "../kit.ts";

const RULE_CATEGORIES = "bash read edit write webfetch websearch grep glob agent mcp";

/** From either spelling of a tool: `WebFetch` in a list, or `webfetch` in a table. */
function readPermissionEntry(entry: string): Call | undefined {
  const { tool = "", pattern = "*" } = parseCall(entry) ?? {};
  const category = tool.toLowerCase().replace(/^(?:send)?(?:sub)?agent_?message$/, "agent").replace(
    "mcptool",
    "mcp",
  );
  if (category === "mcp" && pattern !== "*") return { category: `mcp__${pattern}`, pattern: "*" };
  return words(RULE_CATEGORIES).includes(category) ? { category, pattern } : undefined;
}

function readPermissions(file: Data, input: Input): Found {
  const verbose = asList(asData(file.permission).rules).map(asData).flatMap(({ action, tool, pattern }) => {
    const entry = formatCall(String(tool), asText(pattern) ?? "*");
    const call = readPermissionEntry(entry);
    if (!isAction(action)) return [];
    noteUnread(call ? [] : [entry], input);
    return call ? { ...call, action } : [];
  });
  const listed = ACTIONS.flatMap((action) => input.listed.filter((rule) => rule.action === action));
  const rules = [...listed, ...verbose];
  const approves = asData(file.ui).permission_mode === "always-approve";
  return { rules: nonEmpty(rules) ?? rulesInList("*", "bash", approves ? "allow" : "ask") };
}

/** `always-approve` would run whatever the source does not name. `auto` is the user's own choice. */
function permissionMode({ current }: Output): Data {
  return asData(current().ui).permission_mode === "auto" ? {} : { ui: { permission_mode: "ask" } };
}

export const permissions: Declared<"permissions"> = {
  global: { dedicated: true, render: permissionMode },
  tools: { ...COMMON_TOOLS, write: "Edit", agent: "AgentMessage", mcp: "MCPTool" },
  only: RULE_CATEGORIES,
  folds: { glob: "grep" },
  mcp: { tool: "MCPTool({server}__{tool})", server: "MCPTool({server})", wildcards: true },
  lists: { allow: ["permission", "allow"], deny: ["permission", "deny"], ask: ["permission", "ask"] },
  always: ACTIONS,
  sorted: true,
  strictestOnly: true,
  readEntry: readPermissionEntry,
  read: readPermissions,
};
