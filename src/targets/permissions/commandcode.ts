import type { Support } from "../../features/adapter.ts";
import {
  actionLists,
  formatCall,
  type ListDialect,
  parseCall,
  ruleLists,
} from "../../features/permissions/lists.ts";
import { ALL_TOOLS } from "../../features/permissions/policy.ts";

const SETTINGS = ".commandcode/settings.json";

/** Each category's tool, then the other names that Command Code takes for it, in any case. */
const RULE_NAMES = new Map(Object.entries({
  bash: ["Shell", "Bash", "PowerShell", "shell_command", "monitor_command", "kill_shell"],
  read: ["Read"],
  edit: ["Edit", "NotebookEdit"],
  write: ["Write", "write_file"],
  grep: ["Grep"],
  glob: ["Glob"],
  webfetch: ["WebFetch", "web_fetch"],
  websearch: ["WebSearch", "web_search"],
}));

// It ignores a wildcard for a whole name among its allows, and the argument of any `mcp__` rule.

const writeRule: ListDialect["write"] = ({ category, pattern, action }) => {
  const isAllow = action === "allow";
  if (category === ALL_TOOLS) return pattern === "*" && !isAllow ? "*" : undefined;
  if (category === "mcp") return pattern === "*" && isAllow ? undefined : `mcp__${pattern}`;
  if (category.startsWith("mcp__")) return pattern !== "*" && isAllow ? undefined : category;
  const [tool] = RULE_NAMES.get(category) ?? [];
  return tool && formatCall(tool, pattern);
};

const readRule: ListDialect["read"] = (entry, action) => {
  const call = parseCall(entry);
  if (!call) return undefined;
  const isAllow = action === "allow";
  const pattern = call.pattern.replace(/\\([()])/g, "$1");
  if (call.tool === "*") return isAllow ? undefined : { category: ALL_TOOLS, pattern };
  const [, prefix, server, tool] = /^(mcp__)(.+?)(?:__(.*))?$/is.exec(call.tool) ?? [];
  if (server === "*") return isAllow ? undefined : { category: "mcp", pattern: "*" };
  if (server) {
    const category = !tool || tool === "*" ? `mcp__${server}` : `mcp__${server}__${tool}`;
    if (prefix === "mcp__") return { category, pattern: "*" };
    // In another case it is matched as a plain tool name, argument included.
    return !tool || (isAllow && (tool === "*" || pattern !== "*")) ? undefined : { category, pattern };
  }
  const isNamed = (name: string): boolean => name.toLowerCase() === call.tool.toLowerCase();
  const [category] = [...RULE_NAMES].find(([, names]) => names.some(isNamed)) ?? [];
  if (category !== "bash") {
    return category && pattern.trim() !== "" && !/^\s+\*|^\*\s+$/.test(pattern)
      ? { category, pattern }
      : undefined;
  }
  const command = pattern.trim().replace(/\s+/g, " ");
  const isInert = command === "" || command === ":*" || (isAllow && command === "*" && pattern !== "*");
  return isInert ? undefined : { category, pattern: command };
};

export const permissions: Support<"permissions"> = (at) =>
  ruleLists(at, {
    path: SETTINGS,
    lists: actionLists(),
    sorted: true,
    spread: ["bash", "read", "edit"],
    write: writeRule,
    read: readRule,
  });
