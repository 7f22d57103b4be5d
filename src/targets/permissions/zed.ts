import { asData, asList, asText, type Data, nonEmpty, pick } from "../../base/data.ts";
import type { Notes, Place, Support } from "../../features/adapter.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import {
  type Found,
  type Given,
  permissionFile,
  ruleList,
  verdictKey,
} from "../../features/permissions/file.ts";
import { defaultOf, isMcp, mcpTool, toolNames } from "../../features/permissions/levels.ts";
import { isCatchAll } from "../../features/permissions/patterns.ts";
import {
  type Action,
  ACTIONS,
  ALL_TOOLS,
  CATEGORIES,
  type Permission,
  spreadPatterns,
} from "../../features/permissions/policy.ts";
import { expressionReader, toRegex } from "../../features/permissions/regex.ts";
import { isOn, knownSettings, noteLoosening } from "../../features/permissions/settings.ts";
import { translate } from "../../features/permissions/translate.ts";

const userDir = (at: Place): string => at.os === "win32" ? "AppData/Roaming/Zed" : ".config/zed";
const settingsFile = (at: Place): string => `${at.global ? userDir(at) : ".zed"}/settings.json`;

const ZED_MODES = { allow: "allow", deny: "deny", ask: "confirm" };
const TOOL_PERMISSIONS = ["agent", "tool_permissions"];
const EACH_TOOL = [...TOOL_PERMISSIONS, "tools", "*"];
const ZED_ORDER = ["allow", "deny", "ask"] as const;
const ZED_SETTINGS = ["sandbox_permissions", "profiles"];
const ZED_TOOLS = toolNames({
  bash: "terminal",
  edit: "edit_file",
  write: "write_file",
  webfetch: "fetch",
  websearch: "search_web",
  read: "read_file",
  glob: "find_path",
});
/** These never consult the permissions. */
const UNGATED_TOOLS = ["read_file", "grep", "find_path", "list_directory"];

function zedTool({ category, pattern }: Permission): string | undefined {
  if (category === ALL_TOOLS) return isCatchAll(pattern) ? ALL_TOOLS : undefined;
  const parts = mcpTool(category);
  const tool = parts ? `mcp:${parts.join(":")}` : ZED_TOOLS.toolOf(category);
  // An MCP tool is found by its exact name, and its arguments are not matched.
  if (isMcp(tool) || (tool.startsWith("mcp:") && !isCatchAll(pattern))) return undefined;
  return UNGATED_TOOLS.includes(tool) ? undefined : tool;
}

function emitZed({ policy, settings }: Given, notes: Notes): Data {
  const known = knownSettings(settings, ZED_SETTINGS, notes);
  noteLoosening(known, {
    "sandbox_permissions.allow_unsandboxed": isOn,
    "sandbox_permissions.allow_all_hosts": isOn,
    "sandbox_permissions.allow_fs_write_all": isOn,
  }, notes);
  const rules = spreadPatterns(policy);
  const { allow } = translate(rules, {
    write: (rule) => zedTool(rule) ? rule : undefined,
    holds: ({ pattern }) => !isCatchAll(pattern),
  }, notes);
  const allowed = new Set(allow);
  // An MCP tool that has no entry falls to the default for all tools.
  const isLeaky = rules.some((rule) => isMcp(rule.category) && rule.action !== "allow" && !zedTool(rule));
  const kept = rules.filter(zedTool).flatMap((rule): Permission[] => {
    const isWithheld = rule.action === "allow" &&
      (!allowed.has(rule) || (isLeaky && rule.category === ALL_TOOLS));
    return !isWithheld ? [rule] : isCatchAll(rule.pattern) ? [{ ...rule, action: "ask" }] : [];
  });
  const tableOf = (group: Permission[]): Data => {
    const fallback = defaultOf(group);
    const lists = ZED_ORDER.map((action) => [
      `always_${ZED_MODES[action]}`,
      nonEmpty(
        group.filter((rule) => rule.action === action && !isCatchAll(rule.pattern)).map((rule) => ({
          // A category in Zed's own words has its patterns in them too.
          pattern: CATEGORIES.includes(rule.category) ? toRegex(rule) : rule.pattern,
          case_sensitive: false,
        })),
      ),
    ]);
    return { default: fallback && ZED_MODES[fallback], ...Object.fromEntries(lists) };
  };
  const { [ALL_TOOLS]: general, ...tools } = Object.fromEntries(
    Array.from(Map.groupBy(kept, (rule) => zedTool(rule)!), ([tool, group]) => [tool, tableOf(group)]),
  );
  return { agent: { ...known, tool_permissions: { default: general?.default, tools } } };
}

function ingestZed(file: Data, notes: Notes): Found {
  const agent = asData(file.agent);
  const { default: fallback, tools } = asData(agent.tool_permissions);
  const tables = Object.entries({ [ALL_TOOLS]: { default: fallback }, ...asData(tools) });
  const reader = expressionReader();
  const rules = tables.flatMap(([tool, value]) => {
    const table = asData(value);
    const category = ZED_TOOLS.categoryOf(tool).replace(/^mcp:([^:]+):/, "mcp__$1__");
    const listed = (action: Action): Permission[] =>
      asList(table[`always_${ZED_MODES[action]}`]).flatMap((entry) => asText(asData(entry).pattern) ?? [])
        .map((pattern) => ({ category, pattern, action }))
        .map((rule) => CATEGORIES.includes(category) ? reader.read(rule) : rule);
    const defaults = ACTIONS.filter((action) => ZED_MODES[action] === table.default);
    return [...defaults.map((action) => ({ category, pattern: "*", action })), ...ZED_ORDER.flatMap(listed)];
  });
  return { rules: asEnforced(rules, reader.enforcement(), notes), settings: pick(agent, ZED_SETTINGS) };
}

export const permissions: Support<"permissions"> = (at) =>
  permissionFile(at, {
    path: settingsFile(at),
    claim: {
      dedicated: at.global,
      collections: [
        ...ACTIONS.map((action) => ruleList([...EACH_TOOL, `always_${ZED_MODES[action]}`], action)),
        verdictKey([...TOOL_PERMISSIONS, "default"], ZED_MODES.deny),
        verdictKey([...EACH_TOOL, "default"], ZED_MODES.deny),
      ],
    },
    fields: ZED_SETTINGS,
    emit: emitZed,
    ingest: ingestZed,
  });
