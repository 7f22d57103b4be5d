import type { Adapter, Place } from "../../features/adapter.ts";
import {
  fitsWordPrefix,
  notingUnmatched,
  patternOfPrefix,
  withArguments,
  wordPrefix,
} from "../../features/permissions/commands.ts";
import { isMcp, mcpTool, toolNames } from "../../features/permissions/levels.ts";
import {
  actionLists,
  formatCall,
  type ListOptions,
  parseCall,
  ruleLists,
} from "../../features/permissions/lists.ts";
import { hostOf, isCatchAll } from "../../features/permissions/patterns.ts";
import { ALL_TOOLS, type Permission, subjectOf } from "../../features/permissions/policy.ts";

const ANTIGRAVITY_ACTIONS: Record<string, string> = {
  bash: "command",
  read: "read_file",
  write: "write_file",
  edit: "write_file",
  webfetch: "read_url",
  websearch: "read_url",
  mcp: "mcp",
};

/** Antigravity has no wildcards. It matches a command's first words, a folder's files and a host's subdomains. */
function targetOf({ category, pattern, action }: Permission): string {
  if (isCatchAll(pattern)) return "*";
  if (category === "bash") return wordPrefix(pattern);
  if (category === "mcp" || category === "websearch") return pattern;
  if (category !== "webfetch") return pattern.replace(/^([^*?[{]+)\/\*\*$/, "$1");
  const { host, whole } = hostOf(pattern);
  return action !== "allow" ? host.replace(/^\*\./, "") : whole ? host : pattern;
}

function writeAntigravityRule(rule: Permission): string | undefined {
  const { category, pattern, action } = rule;
  // The entry for a search also covers every fetch.
  if (category === ALL_TOOLS || (category === "websearch" && action === "allow")) return undefined;
  if (Object.hasOwn(ANTIGRAVITY_ACTIONS, category)) {
    return `${ANTIGRAVITY_ACTIONS[category]}(${targetOf(rule)})`;
  }
  if (!isMcp(category)) return formatCall(category, pattern);
  if (action === "allow" && !isCatchAll(pattern)) return undefined;
  const server = /^mcp__([^*]+?)(?:__\*)?$/.exec(category)?.[1];
  const target = mcpTool(category)?.join("/") ?? (server ? `${server}/*` : category === "mcp__*" && "*");
  return target ? `mcp(${target})` : undefined;
}

function isMatched(rule: Permission): boolean {
  if (rule.category === "bash") return fitsWordPrefix(rule.pattern);
  return rule.category === "mcp" || isMcp(rule.category) || /^(?:\*|[^*?[{]+)$/.test(targetOf(rule));
}

export function antigravityPermissions(
  at: Place,
  options: Pick<ListOptions, "path" | "schema" | "settings">,
): Adapter<"permissions"> {
  const { categoryOf } = toolNames(ANTIGRAVITY_ACTIONS);
  const adapter = ruleLists(at, {
    ...options,
    claim: { dedicated: at.global },
    lists: actionLists(),
    sorted: true,
    spread: ["bash", "read", "edit", "webfetch"],
    folds: { edit: "write" },
    write: writeAntigravityRule,
    holds: isMatched,
    reach: (allow) => allow.category === "webfetch" ? `*${hostOf(allow.pattern).host}` : withArguments(allow),
    stops({ category, pattern }) {
      if (pattern.includes("*")) return pattern;
      return category === "webfetch"
        ? `*.${pattern}`
        : subjectOf(category) === "path"
        ? `${pattern}/**`
        : pattern;
    },
    read(entry) {
      const call = parseCall(entry);
      if (!call) return undefined;
      const [, server, tool] = call.tool === "mcp" && /^([^/*]+)\/([^/]+)$/.exec(call.pattern) || [];
      if (server) {
        return { category: tool === "*" ? `mcp__${server}` : `mcp__${server}__${tool}`, pattern: "*" };
      }
      const category = categoryOf(call.tool);
      if (category === "bash" && call.pattern.startsWith("regex:")) return undefined;
      return { category, pattern: category === "bash" ? patternOfPrefix(call.pattern) : call.pattern };
    },
  });
  return notingUnmatched(at, isMatched, adapter);
}
