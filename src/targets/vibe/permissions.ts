import { asData, asStrings, type Data, defined, nonEmpty, sameData, unique } from "../../base/data.ts";
import type { Notes, Support } from "../../features/adapter.ts";
import {
  fitsWordPrefix,
  noteUnmatched,
  patternOfPrefix,
  withArguments,
  wordPrefix,
} from "../../features/permissions/commands.ts";
import {
  type Found,
  type Given,
  permissionFile,
  ruleList,
  verdictKey,
} from "../../features/permissions/file.ts";
import { defaultOf, isMcp, mcpTool, toolNames, wholeTools } from "../../features/permissions/levels.ts";
import { wildcardsOf } from "../../features/permissions/paths.ts";
import { covers, isCatchAll } from "../../features/permissions/patterns.ts";
import {
  ACTIONS,
  ALL_TOOLS,
  type Permission,
  spreadRules,
  subjectOf,
} from "../../features/permissions/policy.ts";
import { knownSettings } from "../../features/permissions/settings.ts";
import { rulesInList, translate } from "../../features/permissions/translate.ts";
import { readData } from "../../features/read-data.ts";
import { CONFIG } from "./paths.ts";

const VIBE_LEVELS = { allow: "always", ask: "ask", deny: "never" };
const VIBE_TOOLS = toolNames({
  read: "read_file",
  write: "write_file",
  webfetch: "web_fetch",
  websearch: "web_search",
  agent: "task",
});
/** Vibe's shell on Windows is one of these, so they follow `bash` unless they have rules of their own. */
const WINDOWS_SHELLS = ["git_bash", "powershell"];

function vibeTool(category: string): string | undefined {
  if (isMcp(category)) return mcpTool(category)?.join("_");
  return [ALL_TOOLS, "glob", "notebookedit"].includes(category) ? undefined : VIBE_TOOLS.toolOf(category);
}

function isShell(category: string): boolean {
  return category === "bash" || WINDOWS_SHELLS.includes(category);
}

/** A command is matched by its first words, and a path by plain wildcards, once it is absolute. */
function vibePatterns(rule: Permission): string[] {
  const { category, pattern, action } = rule;
  if (isShell(category)) return [wordPrefix(pattern)];
  if (subjectOf(category) !== "path" || action !== "deny") return [pattern];
  const root = /^(?!\*\*\/)(?:[/*]|\w:[/\\])/.test(pattern) ? "" : "**/";
  return wildcardsOf({ ...rule, pattern: pattern.replace(/^(?:~|\*\*)\//, "") }).map((text) => root + text);
}

function vibeTables(rules: Permission[], notes: Notes): Map<string, Data> {
  const isMatched = ({ category, pattern }: Permission): boolean =>
    !isShell(category) || fitsWordPrefix(pattern);
  noteUnmatched(rules, isMatched, notes);
  const isWritten = ({ category, pattern, action }: Permission): boolean =>
    vibeTool(category) !== undefined && (action !== "ask" || isCatchAll(pattern));
  const allowed = new Set(
    translate(rules, {
      write: (rule) => isWritten(rule) ? rule : undefined,
      holds: (restriction) => restriction.action === "deny" && isMatched(restriction),
      reach: withArguments,
    }, notes).allow,
  );
  const tables = new Map<string, Data>();
  for (const [tool, group] of Map.groupBy(rules.filter(isWritten), ({ category }) => vibeTool(category)!)) {
    const kept = group.filter((rule) => rule.action !== "allow" || allowed.has(rule));
    const level = defaultOf(kept) ?? (defaultOf(group) && "ask");
    const [allowlist, denylist] = ["allow", "deny"].map((action) =>
      nonEmpty(
        unique(
          kept.filter((rule) => rule.action === action && !isCatchAll(rule.pattern)).flatMap(vibePatterns),
        )
          .sort(),
      )
    );
    const table = defined({ permission: level && VIBE_LEVELS[level], allowlist, denylist });
    if (nonEmpty(table)) tables.set(tool, table);
  }
  return tables;
}

function emitVibe({ policy, settings, block }: Given, file: Data, notes: Notes): Data {
  const own = vibeTables(spreadRules(policy, ["bash", "read", "edit", "write"]), notes);
  const tools: Record<string, Data> = {};
  const levelIn = (tool: string): unknown => asData(asData(file.tools)[tool]).permission;
  for (const [tool, table] of own) {
    tools[tool] = table;
    for (const shell of tool === "bash" ? WINDOWS_SHELLS.filter((name) => !own.has(name)) : []) {
      // A shell that someone has shut on its own stays shut.
      const isShut = levelIn(shell) === "never" && levelIn("bash") !== "never" &&
        table.permission !== "never";
      tools[shell] = isShut ? { denylist: table.denylist } : table;
    }
  }
  const guards = new Map(
    Object.entries(asData(block.permission)).filter(([, value]) => "sensitive_patterns" in asData(value))
      .map(([category, value]) => [vibeTool(category), asStrings(asData(value).sensitive_patterns).sort()]),
  );
  for (const [guarded, patterns] of guards) {
    const followers = guarded === "bash" ? WINDOWS_SHELLS.filter((shell) => !guards.has(shell)) : [];
    for (const tool of [guarded ?? [], followers].flat()) {
      tools[tool] = { ...tools[tool], sensitive_patterns: nonEmpty(patterns) };
    }
  }
  return {
    enabled_tools: nonEmpty(asStrings(knownSettings(settings, ["enabled_tools"], notes).enabled_tools)),
    disabled_tools: nonEmpty(Object.keys(tools).filter((tool) => tools[tool].permission === "never").sort()),
    tools: nonEmpty(tools),
  };
}

function ingestVibe(file: Data): Found {
  const tables = asData(file.tools);
  const disabled = asStrings(file.disabled_tools).map((name) => name.trim()).filter(Boolean);
  const followsBash = (tool: string): boolean =>
    WINDOWS_SHELLS.includes(tool) && sameData(tables[tool], tables.bash) &&
    disabled.includes(tool) === disabled.includes("bash");
  const rules = wholeTools(disabled.filter((tool) => !followsBash(tool)), VIBE_TOOLS.categoryOf, "deny");
  const permission: Data = {};
  for (const [tool, value] of Object.entries(tables).filter(([tool]) => !followsBash(tool))) {
    const [category, table] = [VIBE_TOOLS.categoryOf(tool), asData(value)];
    // The filter is applied last, to any tool whose name it matches.
    const isOff = disabled.some((glob) => covers(glob.toLowerCase(), tool.toLowerCase(), "path"));
    const level = isOff ? "deny" : ACTIONS.find((action) => VIBE_LEVELS[action] === table.permission);
    if (level) rules.push({ category, pattern: "*", action: level });
    for (const action of isOff ? ["deny"] as const : ["allow", "deny"] as const) {
      const patterns = [...asStrings(table[`${action}list`]), ...asStrings(table[action])];
      rules.push(
        ...rulesInList(isShell(category) ? patterns.map(patternOfPrefix) : patterns, category, action),
      );
    }
    const sensitive = nonEmpty(asStrings(table.sensitive_patterns));
    if (sensitive) permission[category] = { sensitive_patterns: sensitive };
  }
  return {
    rules,
    settings: { permission: nonEmpty(permission), enabled_tools: nonEmpty(asStrings(file.enabled_tools)) },
  };
}

export const permissions: Support<"permissions"> = (at) =>
  permissionFile(at, {
    path: CONFIG,
    claim: {
      collections: [
        ruleList(["disabled_tools"], "deny"),
        verdictKey(["tools", "*", "permission"], VIBE_LEVELS.deny),
        ruleList(["tools", "*", "allowlist"], "allow"),
        ruleList(["tools", "*", "denylist"], "deny"),
        ruleList(["tools", "*", "sensitive_patterns"], "deny"),
      ],
    },
    emit: (given, notes) => emitVibe(given, readData(at.tree, CONFIG), notes),
    ingest: ingestVibe,
  });
