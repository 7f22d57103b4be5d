import {
  ACTIONS,
  asData,
  commandRegex,
  type Data,
  type Declared,
  deepMerge,
  type Found,
  hostOf,
  inCategory,
  type Input,
  isCatchAll,
  isRestriction,
  nest,
  noteLoss,
  noteUnread,
  type Output,
  overlapTest,
  patternOfRegex,
  type Permission,
  prefixOf,
  ruleList,
  rulesInList,
  textsOf,
  valueAt,
  widestPattern,
} from "../kit.ts";

const COMMAND_RULES = ["customProfiles", "defaultCustomProfile", "approval", "commandRules"];
const MCP_RULES = COMMAND_RULES.with(-1, "mcpRules");
const NETWORK = ["resourceAuthorization", "network"];

/** A key is exact, or a prefix with a last `*`. Anything else needs an expression. */
function keysOf({ pattern }: Permission): string[] {
  const { text, rest } = prefixOf(pattern);
  if (rest === "pattern" || text === "" || text.startsWith("r/")) return [`r/^${commandRegex(pattern)}$/`];
  return { none: [text], arguments: [text, `${text} *`], text: [`${text}*`] }[rest];
}

function patternOf(key: string): string | undefined {
  if (!key.startsWith("r/")) return key;
  const anchored = /^r\/\^(.*)\$\/$/s.exec(key);
  return anchored ? patternOfRegex(anchored[1]) : undefined;
}

function render(output: Output): Data {
  const commands = inCategory(output.rules, "bash").toSorted((a, b) =>
    ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action)
  );
  const isAsked = overlapTest(commands.filter(({ action }) => action === "ask"), "command");
  const doubtful = commands.filter(({ action, pattern }) => action === "deny" && isAsked(pattern));
  noteLoss(
    output,
    "widened",
    "It is not documented which of two rules wins, so it may only ask about",
    doubtful,
  );
  const entries = commands.flatMap(({ texts, action }) => texts.map((key) => [key, { approval: action }]));
  const hosts = inCategory(output.rules, "webfetch");
  return deepMerge(
    entries.length > 0 ? nest(COMMAND_RULES, Object.fromEntries(entries)) : {},
    hosts.length > 0 ? nest(NETWORK, { allow: textsOf(hosts, "allow"), deny: textsOf(hosts, "deny") }) : {},
  );
}

function read(file: Data, input: Input): Found {
  const keyed = Object.entries(asData(valueAt(file, COMMAND_RULES)))
    .flatMap(([key, entry]) => rulesInList(key, "bash", asData(entry).approval));
  const unread = keyed.filter(({ pattern }) => patternOf(pattern) === undefined);
  noteUnread(
    [...unread.map(({ pattern }) => pattern), ...Object.keys(asData(valueAt(file, MCP_RULES)))],
    input,
  );
  const commands = keyed.flatMap((rule) => rulesInList(patternOf(rule.pattern), "bash", rule.action));
  const hosts = ACTIONS.flatMap((action) =>
    rulesInList(valueAt(file, [...NETWORK, action]), "webfetch", action)
  );
  const opaque = unread.filter(isRestriction).map((rule) => ({
    ...rule,
    pattern: widestPattern(rule.pattern.slice(2, -1)),
  }));
  return { rules: [...commands, ...hosts], opaque, wins: () => true };
}

function hostText(rule: Permission): string | undefined {
  const { host, whole } = hostOf(rule.pattern);
  const isWritable = rule.action === "deny" || (rule.action === "allow" && whole);
  return isWritable && !isCatchAll(host) ? host : undefined;
}

const approvalOf = (entry: unknown): unknown => asData(entry).approval;

export const permissions: Declared<"permissions"> = {
  project: false,
  file: "{dir}/permission/global.json",
  // The form of a rule for a server's tool is not documented.
  only: "bash webfetch",
  commands: { write: keysOf },
  hosts: { write: hostText },
  // Nor is the order among overlapping rules, so no allow counts on it.
  holds: () => false,
  collections: [
    {
      at: COMMAND_RULES,
      kind: "map",
      keeps: ["execEnv"],
      protects: ({ value }) => approvalOf(value) === "deny",
    },
    ruleList([...NETWORK, "allow"], "allow"),
    ruleList([...NETWORK, "deny"], "deny"),
  ],
  render,
  read,
};
