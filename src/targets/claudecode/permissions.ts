import type { Support } from "../../features/adapter.ts";
import { withServerNames } from "../../features/permissions/levels.ts";
import {
  actionLists,
  COMMON_TOOLS,
  formatCall,
  ruleLists,
  toolCalls,
} from "../../features/permissions/lists.ts";
import { respelled, withBothRoots, withoutBraces } from "../../features/permissions/paths.ts";
import { hostOf, isCatchAll } from "../../features/permissions/patterns.ts";
import type { Permission } from "../../features/permissions/policy.ts";
import { SETTINGS_DEFAULTS } from "./settings.ts";
import { emitClaudeSettings, ingestClaudeSettings } from "./permissions-settings.ts";

const CLAUDE_CALLS = toolCalls({ ...COMMON_TOOLS, notebookedit: "NotebookEdit" });

/** Claude Code matches paths only in `Edit` and `Read` rules. */
const PATH_RULES = new Map([["write", "Edit"], ["notebookedit", "Edit"], ["glob", "Read"]]);

function writeClaudeRule(rule: Permission): string | undefined {
  const { category, pattern, action } = rule;
  const tool = PATH_RULES.get(category);
  if (tool && pattern !== "*") return formatCall(tool, pattern);
  if (category !== "webfetch") return CLAUDE_CALLS.write(rule);
  if (isCatchAll(pattern)) return "WebFetch";
  // It matches only `domain:` and a host, so a restriction on a part of a site takes in the whole site.
  const { host, whole } = hostOf(pattern);
  return whole || action !== "allow" ? `WebFetch(domain:${host})` : undefined;
}

function withClaudeSpellings(rules: Permission[], global: boolean): Permission[] {
  // In the global settings, one `/` leads to their own folder.
  const roots = global ? ["//", "./"] : ["//"];
  return respelled(
    withServerNames(rules),
    (rule) => [rule.pattern, ...withoutBraces(rule)],
    (rule) => withBothRoots(rule, ...roots),
  );
}

export const permissions: Support<"permissions"> = (at) =>
  ruleLists(at, {
    path: `${at.dir}/settings.json`,
    claim: { dedicated: true, gitignore: false },
    defaults: SETTINGS_DEFAULTS,
    lists: actionLists(),
    sorted: true,
    spread: ["bash", "read", "edit", "webfetch", "websearch"],
    adjust: (rules) => withClaudeSpellings(rules, at.global),
    write: writeClaudeRule,
    read: CLAUDE_CALLS.read,
    settings: {
      first: true,
      emit: (settings, notes) => emitClaudeSettings(settings, at.global, notes),
      ingest: ingestClaudeSettings,
    },
  });
