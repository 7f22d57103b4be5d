import {
  type Action,
  ALL_TOOLS,
  type Call,
  COMMON_TOOLS,
  type Declared,
  isMcp,
  lookUp,
  mcpParts,
  nameTable,
  parseCall,
} from "../kit.ts";

/** The other names that Command Code takes for a category. It reads every name in any case. */
const OTHER_RULE_NAMES: Readonly<Record<string, string>> = nameTable(`
  shell=bash bash powershell=bash shell_command=bash monitor_command=bash kill_shell=bash read edit
  notebookedit=edit write write_file=write grep glob webfetch web_fetch=webfetch websearch web_search=websearch
`);

/** It ignores a wildcard for a whole name among its allows, and the argument of any `mcp__` rule. */
function readServerRule(name: string, pattern: string, isAllow: boolean): Call | undefined {
  const { server, tool } = mcpParts(`mcp__${name.slice("mcp__".length)}`);
  if (server === "*") return isAllow ? undefined : { category: "mcp", pattern: "*" };
  const category = !tool || tool === "*" ? `mcp__${server}` : `mcp__${server}__${tool}`;
  if (isMcp(name)) return { category, pattern: "*" };
  // In another case it is matched as a plain tool name, argument included.
  return !tool || (isAllow && (tool === "*" || pattern !== "*")) ? undefined : { category, pattern };
}

function readPermissionEntry(entry: string, action: Action): Call | undefined {
  const call = parseCall(entry);
  if (!call) return undefined;
  const isAllow = action === "allow";
  const pattern = call.pattern.replace(/\\([()])/g, "$1");
  if (call.tool === "*") return isAllow ? undefined : { category: ALL_TOOLS, pattern };
  if (/^mcp__./i.test(call.tool)) return readServerRule(call.tool, pattern, isAllow);
  const category = lookUp(OTHER_RULE_NAMES, call.tool.toLowerCase());
  if (category !== "bash") {
    return category && !/^\s*$|^\s+\*|^\*\s+$/.test(pattern) ? { category, pattern } : undefined;
  }
  const command = pattern.trim().replace(/\s+/g, " ");
  const isInert = command === "" || command === ":*" || (isAllow && command === "*" && pattern !== "*");
  return isInert ? undefined : { category, pattern: command };
}

export const permissions: Declared<"permissions"> = {
  tools: { ...COMMON_TOOLS, bash: "Shell" },
  only: "bash read edit write grep glob webfetch websearch",
  mcp: { tool: "mcp__{server}__{tool}", server: "mcp__{server}", wildcards: true },
  allTools: "restricts",
  toolOf: ({ category, action }, usual) =>
    category === "mcp" && usual === "mcp__*" && action === "allow" ? undefined : usual,
  sorted: true,
  readEntry: readPermissionEntry,
};
