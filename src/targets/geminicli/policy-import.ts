import {
  actionNamed,
  ALL_TOOLS,
  asData,
  asList,
  asStrings,
  asText,
  childOf,
  type Data,
  defined,
  type Found,
  type Input,
  isData,
  nonEmpty,
  noteRules,
  omit,
  type Permission,
  type Place,
  readData,
  walk,
  widestPattern,
  words,
} from "../kit.ts";
import { type Condition, patternOf } from "./expressions.ts";

export const DECISIONS = { allow: "allow", ask: "ask_user", deny: "deny" };

/** The keys that a rule of the sources can say in full. */
const PLAIN_KEYS = "toolName mcpName commandPrefix commandRegex argsPattern decision priority";

/** The lists of the settings, as policies with the priorities that the tool gives them. */
function policiesInSettings({ tools }: Data): Data[] {
  const { allowed, confirmationRequired, exclude } = asData(tools);
  const policies = (list: unknown, decision: string, priority: number): Data[] =>
    asStrings(list).map((entry) => {
      const [, toolName = entry, commandPrefix] = /^(run_shell_command)\((.+)\)$/.exec(entry) ?? [];
      return defined({ toolName, commandPrefix, decision, priority });
    });
  return [
    ...policies(allowed, "allow", 300),
    ...policies(confirmationRequired, "ask_user", 350),
    ...policies(exclude, "deny", 400),
  ];
}

function policiesInFiles({ tree, dir }: Place): Data[] {
  const folder = childOf(dir, "policies");
  const names = walk(tree, folder).filter((name) => /^[^/]+\.toml$/.test(name));
  return names.flatMap((name) => asList(readData(tree, childOf(folder, name)).rule).filter(isData));
}

/** One policy for each of its tools and each of its commands. */
function singly(policy: Data): Data[] {
  const choices = (key: string): unknown[] => Array.isArray(policy[key]) ? policy[key] : [policy[key]];
  return choices("toolName").flatMap((toolName) =>
    choices("commandPrefix").map((commandPrefix) => defined({ ...policy, toolName, commandPrefix }))
  );
}

function categoryIn(policy: Data, { categoryOf }: Input): string {
  const isCommand = policy.commandPrefix ?? policy.commandRegex;
  const tool = asText(policy.toolName) ?? (isCommand ? "run_shell_command" : "*");
  // In a full name, the server's ends at the first underscore.
  const [, named, namedTool = "*"] = /^mcp_([^_]+)(?:_(.+))?$/.exec(tool) ?? [];
  const [server, own] = policy.mcpName ? [policy.mcpName, tool] : [named, namedTool];
  if (!server) return categoryOf(tool);
  return own === "*" ? `mcp__${server}` : `mcp__${server}__${own}`;
}

/** A pattern for all that a policy may stop. */
function widestOf({ commandPrefix, commandRegex }: Condition): string {
  if (commandPrefix) return `${commandPrefix}*`;
  return commandRegex ? widestPattern(`^${commandRegex.split('"')[0]}`) : "*";
}

/** In the sources an allow under `edit` also grants new files. */
function withWiderCategories(rule: Permission): Permission[] {
  return rule.category === "write" ? [rule, { ...rule, category: "edit" }] : [rule];
}

/** A policy that no rule can say in full stays in the tool's block. */
export function readPolicies(file: Data, input: Input): Found {
  const policies = [...policiesInSettings(file), ...policiesInFiles(input.at)].flatMap(singly);
  const priorities = new Map<Permission, number>();
  const opaque: Permission[] = [];
  const own: Data[] = [];
  for (const policy of policies) {
    const action = actionNamed(DECISIONS, policy.decision);
    if (!action) continue;
    const whole = { category: categoryIn(policy, input), pattern: "*", action };
    const pattern = patternOf(whole, policy);

    const hasMore = Object.keys(omit(policy, words(PLAIN_KEYS))).length > 0;
    const isConditional = ["modes", "subagent", "interactive", "toolAnnotations"].some((key) =>
      key in policy
    );
    if (pattern && !isConditional) priorities.set({ ...whole, pattern }, Number(policy.priority ?? 0));
    else if (action !== "allow") opaque.push({ ...whole, pattern: pattern ?? widestOf(policy) });
    if (!pattern || hasMore) own.push(policy);
  }
  const grantsAll = ({ category, action }: Permission): boolean =>
    category === ALL_TOOLS && action === "allow";
  // An allow for all tools would grant elsewhere what only this tool can restrict.
  const unsafe = opaque.length > 0 ? [...priorities.keys()].filter(grantsAll) : [];
  noteRules(input, "narrowed", "Not imported, as a restriction that no pattern can say limits", unsafe);
  return {
    rules: [...priorities.keys()].filter((rule) => !unsafe.includes(rule)),
    opaque: opaque.flatMap(withWiderCategories),
    wins: (restriction, rule) => priorities.get(restriction)! >= priorities.get(rule)!,
    settings: { rules: nonEmpty(own) },
  };
}
