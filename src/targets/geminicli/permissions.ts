import {
  ACTIONS,
  ALL_TOOLS,
  asList,
  childOf,
  type Claim,
  type Data,
  type Declared,
  distinct,
  type FileArtifact,
  isCatchAll,
  isMcp,
  mcpParts,
  type Output,
  type OwnCode,
  parentOf,
  permissionRules,
  type Place,
  stringifyData,
  type Syntax,
  type Written,
} from "../kit.ts";
import { conditionsOf } from "./expressions.ts";
import { DECISIONS, readPolicies } from "./policy-import.ts";

// Of the policies that match a call, the one with the highest priority decides.

const HIGHEST = 999;
const HOME_POLICIES = "~/.gemini/policies";
const HEADER =
  "# Written by Rulesync. To change a rule, edit .rulesync/permissions.jsonc and generate again.\n\n";

const policyFile = ({ dir }: Place): string => childOf(dir, "policies/rulesync.toml");

const WITH_CONDITIONS: Syntax = {
  write: (rule) =>
    isCatchAll(rule.pattern) ? "*" : conditionsOf(rule).map((condition) => JSON.stringify(condition)),
};

function toolKeys({ category, pattern, tool }: Written): Data {
  if (category !== "mcp" && !isMcp(category)) return { toolName: tool };
  const { server, tool: toolName = "*" } = mcpParts(category === "mcp" ? `mcp__${pattern}` : category);
  return { mcpName: server, toolName };
}

/** A named tool or server stands above `*`, and of two rules for the same ones the stricter. */
function serverPriority(rule: Written): number {
  const named = Object.values(toolKeys(rule)).filter((name) => name !== "*").length;
  return 1 + named * ACTIONS.length + ACTIONS.indexOf(rule.action);
}

/**
 * One category's rules, weakest first. A deny with no exception is above all else. The others stay low, so
 * that a person's own policies, which share this tier, are not overruled by a project's allows.
 */
function withPriorities(rules: Written[]): { rule: Written; priority: number }[] {
  const hasExceptions = rules.some(({ texts, action }) => action !== "deny" && texts[0] !== "*");
  let run = 0;
  return rules.map((rule, index) => {
    const { category, pattern, action } = rule;
    if (action !== rules[index - 1]?.action) run++;
    if (category === ALL_TOOLS) return { rule, priority: 0 };
    if (action === "deny" && !(isCatchAll(pattern) && hasExceptions)) return { rule, priority: HIGHEST };
    const priority = "mcpName" in toolKeys(rule) ? serverPriority(rule) : Math.min(run, HIGHEST - 1);
    return { rule, priority };
  });
}

function policiesOf({ rules, settings }: Output): Data[] {
  const ranked = Map.groupBy(rules, ({ tool }) => tool).values().flatMap(withPriorities);
  const translated = ranked.flatMap(({ rule, priority }) =>
    rule.texts.map((text) => ({
      ...toolKeys(rule),
      ...text === "*" ? {} : JSON.parse(text),
      decision: DECISIONS[rule.action],
      priority,
    }))
  );
  return distinct([...translated, ...asList(settings.rules) as Data[]]);
}

/** A project's own policy folder is not loaded, and a list of paths takes the place of the home folder's. */
function renderSettings(output: Output): Data {
  if (policiesOf(output).length === 0) return {};
  return { policyPaths: [HOME_POLICIES, ...output.at.global ? [] : [policyFile(output.at)]] };
}

function renderFiles(output: Output): FileArtifact[] {
  const rule = policiesOf(output);
  const content = HEADER + stringifyData({ rule }, "toml");
  return rule.length > 0 ? [{ path: policyFile(output.at), content }] : [];
}

const withPolicyFolder: OwnCode<"permissions"> = (at, declared) => {
  const own = policyFile(at);
  const claims: Claim[] = [{ kind: "file", path: own }, {
    kind: "folder",
    path: parentOf(own),
    importOnly: true,
  }];
  const adapter = permissionRules(at, { ...declared, claims });
  const hasOnlyPolicies = (): boolean => !at.tree.kind(declared.file) && Boolean(at.tree.kind(own));
  return {
    ...adapter,
    ingest: (context) =>
      (hasOnlyPolicies() ? permissionRules(at, { ...declared, file: own }) : adapter).ingest(context),
  };
};

export const permissions: Declared<"permissions"> = {
  file: "{dir}/settings.json",
  order: "last-match",
  commands: WITH_CONDITIONS,
  paths: WITH_CONDITIONS,
  hosts: WITH_CONDITIONS,
  patterns: { "mcp__*": "whole-tool", grep: "none", glob: "none", notebookedit: "none" },
  otherPatterns: "none",
  mcp: { server: "mcp_{server}_*", all: "mcp_*" },
  allTools: "decides",
  spread: "write",
  fallsBackToAsk: true,
  settings: {
    keys: {
      rules: "tables",
      "general.defaultApprovalMode": ["default", "auto_edit", "plan"],
      "tools.core": "strings",
      "tools.sandbox": "any",
      "security.disableYoloMode": "boolean",
      "security.disableAlwaysAllow": "boolean",
    },
    held: "rules",
    trusting: "rules tools.core",
    safe: { "tools.sandbox": [true], "general.defaultApprovalMode": ["default", "plan"] },
  },
  collections: [{ at: ["policyPaths"], kind: "list", protects: () => true }],
  render: renderSettings,
  files: renderFiles,
  read: readPolicies,
  adapter: withPolicyFolder,
};
