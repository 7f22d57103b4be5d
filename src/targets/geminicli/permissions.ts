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
  inCategory,
  isCatchAll,
  isMcp,
  mcpParts,
  type Output,
  type OwnCode,
  parentOf,
  type Permission,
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
/** The tool skips a policy with a longer expression. */
const MOST_CHARACTERS = 1900;
const HOME_POLICIES = "~/.gemini/policies";
const HEADER =
  "# Written by Rulesync. To change a rule, edit .rulesync/permissions.jsonc and generate again.\n\n";

const policyFile = ({ dir }: Place): string => childOf(dir, "policies/rulesync.toml");

const WITH_CONDITIONS: Syntax = {
  write(rule) {
    if (isCatchAll(rule.pattern)) return "*";
    const texts = conditionsOf(rule).map((condition) => JSON.stringify(condition));
    return texts.every(({ length }) => length <= MOST_CHARACTERS) ? texts : undefined;
  },
};

const isForServers = ({ category }: Written): boolean => category === "mcp" || isMcp(category);

function toolKeys(rule: Written): Data {
  const { category, pattern, tool } = rule;
  if (!isForServers(rule)) return { toolName: tool };
  const { server, tool: toolName = "*" } = mcpParts(category === "mcp" ? `mcp__${pattern}` : category);
  return { mcpName: server, toolName };
}

/** How many of a server and a tool the rule names. */
const namesIn = (rule: Written): number =>
  Object.values(toolKeys(rule)).filter((name) => name !== "*").length;

/** It decides only where no other rule of its tool, or of any server, does. */
const isDefault = (rule: Written): boolean =>
  isForServers(rule) ? namesIn(rule) === 0 : rule.texts[0] === "*";

/**
 * The rules of one tool, weakest first, or those of all servers. A deny with no exception is above all else.
 * The others stay low: a person's own policies share this tier, and a project's allows must not beat them.
 */
function withPriorities(rules: Written[]): { rule: Written; priority: number }[] {
  const hasExceptions = rules.some((rule) => rule.action !== "deny" && !isDefault(rule));
  let run = 0;
  return rules.map((rule, index) => {
    const { category, action } = rule;
    if (action !== rules[index - 1]?.action) run++;
    if (category === ALL_TOOLS) return { rule, priority: 0 };
    if (action === "deny" && !(isDefault(rule) && hasExceptions)) return { rule, priority: HIGHEST };
    if (!isForServers(rule)) return { rule, priority: Math.min(run, HIGHEST - 1) };
    return { rule, priority: 1 + namesIn(rule) * ACTIONS.length + ACTIONS.indexOf(action) };
  });
}

function policiesOf({ rules, settings }: Output): Data[] {
  const ranked = Map.groupBy(rules, (rule) => isForServers(rule) ? "mcp" : rule.tool).values().flatMap(
    withPriorities,
  );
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

/** `write_file` also replaces a file that exists, so it gets the denies of `edit`. */
function withEditDenies(rules: Permission[]): Permission[] {
  const hasWrites = inCategory(rules, "write").some(({ inherited }) => !inherited);
  const denies = inCategory(rules, "edit").filter(({ action, pattern, inherited }) =>
    action === "deny" && !inherited && !(isCatchAll(pattern) && hasWrites)
  );
  return [...rules, ...denies.map((rule) => ({ ...rule, category: "write", added: true }))];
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
  restate: withEditDenies,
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
