import { asData, asList, asText, type Data, valueAt } from "../../base/data.ts";
import type { Notes, Support } from "../../features/adapter.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { type Found, permissionFile, ruleList } from "../../features/permissions/file.ts";
import { isMcp } from "../../features/permissions/levels.ts";
import { COMMON_TOOLS, formatCall, parseCall, readEntries } from "../../features/permissions/lists.ts";
import { isCatchAll } from "../../features/permissions/patterns.ts";
import { ACTIONS, isAction, type Permission, spreadRules } from "../../features/permissions/policy.ts";
import { translate } from "../../features/permissions/translate.ts";
import { readData } from "../../features/read-data.ts";

const CONFIG = ".grok/config.toml";

const GROK_TOOLS = new Map(
  Object.entries({ ...COMMON_TOOLS, write: "Edit", agent: "AgentMessage", mcp: "MCPTool" }),
);

function writeGrokRule({ category, pattern, action }: Permission): string | undefined {
  const tool = GROK_TOOLS.get(category);
  if (tool) return formatCall(tool, pattern);
  // Grok does not match an MCP tool's arguments, so a restriction takes in the whole tool.
  if (!isMcp(category) || (action === "allow" && !isCatchAll(pattern))) return undefined;
  return `MCPTool(${category.slice("mcp__".length)})`;
}

/** From either spelling of a tool: `WebFetch` in a list, or `webfetch` in a table. */
function grokCall(tool: string, pattern: string): Pick<Permission, "category" | "pattern"> | undefined {
  const category = tool.toLowerCase().replace(/^(?:send)?(?:sub)?agent_?message$/, "agent").replace(
    "mcptool",
    "mcp",
  );
  if (category === "mcp" && pattern !== "*") return { category: `mcp__${pattern}`, pattern: "*" };
  return GROK_TOOLS.has(category) ? { category, pattern } : undefined;
}

function ingestGrok(file: Data, notes: Notes): Found {
  const table = asData(file.permission);
  const read = (entry: string): ReturnType<typeof grokCall> => {
    const call = parseCall(entry);
    return call && grokCall(call.tool, call.pattern);
  };
  const verbose = asList(table.rules).map(asData).flatMap(({ action, tool, pattern }) =>
    isAction(action) ? readEntries(formatCall(String(tool), asText(pattern) ?? "*"), action, read, notes) : []
  );
  const rules = [...ACTIONS.flatMap((action) => readEntries(table[action], action, read, notes)), ...verbose];
  if (rules.length > 0) return { rules: asEnforced(rules, {}, notes) };
  const approves = asData(file.ui).permission_mode === "always-approve";
  return { rules: [{ category: "bash", pattern: "*", action: approves ? "allow" : "ask" }] };
}

export const permissions: Support<"permissions"> = (at) =>
  permissionFile(at, {
    path: CONFIG,
    claim: {
      dedicated: at.global,
      collections: ACTIONS.map((action) => ruleList(["permission", action], action)),
    },
    emit({ policy }, notes) {
      const rules = spreadRules(policy, ["bash", "read", "edit", "webfetch"]);
      const { allow, ask, deny } = translate(rules, {
        write: writeGrokRule,
        folds: { write: "edit", glob: "grep" },
      }, notes);
      const stricter = new Set([...ask, ...deny]);
      // `always-approve` would run whatever the source does not name. `auto` is the user's own choice.
      const setsMode = at.global && valueAt(readData(at.tree, CONFIG), ["ui", "permission_mode"]) !== "auto";
      return {
        permission: {
          allow: allow.filter((entry) => !stricter.has(entry)).sort(),
          deny: deny.sort(),
          ask: ask.sort(),
        },
        ui: setsMode ? { permission_mode: "ask" } : undefined,
      };
    },
    ingest: ingestGrok,
  });
