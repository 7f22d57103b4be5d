import type { McpNames } from "./dialect.ts";
import { isCatchAll } from "./patterns.ts";
import type { Permission } from "./policy.ts";

// Between the categories `mcp__<server>` and `mcp__<server>__<tool>` and a tool's own names for them.

export function isMcp(category: string): boolean {
  return category.startsWith("mcp__");
}

/** The server, and the tool if there is one, of an MCP category. */
export function mcpParts(category: string): { server?: string; tool?: string } {
  return /^mcp__(?<server>.+?)(?:__(?<tool>.+))?$/s.exec(category)?.groups ?? {};
}

/** Nothing when the tool has no name for just that. */
export function mcpName(category: string, names: McpNames): string | undefined {
  const { server, tool } = mcpParts(category);
  if (!server) return undefined;
  const fill = (template?: string): string | undefined =>
    template?.replace(/\{server\}|\{tool\}/g, (slot) => slot === "{server}" ? server : tool!);
  if (names.wildcards || !category.includes("*")) return fill(tool ? names.tool : names.server);
  if (category === "mcp__*") return names.all;
  return tool === "*" && !server.includes("*") ? fill(names.server) : undefined;
}

/** The reverse of `mcpName`. Nothing where one `_` joins the parts, since either may hold more. */
export function mcpCategory(name: string, names: McpNames): string | undefined {
  const [before, between, after] = (names.tool ?? "").split(/\{server\}|\{tool\}/);
  if (!between || between === "_" || !name.startsWith(before) || !name.endsWith(after)) return undefined;
  const [server, ...rest] = name.slice(before.length, name.length - after.length).split(between);
  const tool = rest.join(between);
  if (!server || !tool || server.includes("*") || tool.includes("(")) return undefined;
  return tool === "*" && !names.wildcards ? `mcp__${server}` : `mcp__${server}__${tool}`;
}

/** For a tool that knows a server only as `mcp__<server>`: each rule under `mcp` in that form too. */
export function withServerNames(rules: readonly Permission[]): Permission[] {
  return rules.flatMap((rule) => {
    const isAll = isCatchAll(rule.pattern);
    if (rule.category !== "mcp" || rule.inherited || (isAll && rule.action === "allow")) return rule;
    return [rule, { ...rule, category: `mcp__${isAll ? "*" : rule.pattern}`, pattern: "*", added: true }];
  });
}
