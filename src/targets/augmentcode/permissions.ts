import * as v from "valibot";
import {
  type Action,
  actionNamed,
  ACTIONS,
  ALL_TOOLS,
  asData,
  asList,
  asStrings,
  byTool,
  type Data,
  type Declared,
  defaultOf,
  distinct,
  escapeRegex,
  firstMatchList,
  firstMatchOrder,
  type Found,
  type Input,
  isCatchAll,
  isRestriction,
  nonEmpty,
  noteRules,
  type Notes,
  type Output,
  patternOfRegex,
  type Permission,
  rulesInList,
  widestPattern,
  withChainedSpellings,
  withoutDefaults,
  withPlainSpellings,
  type Written,
} from "../kit.ts";

const TYPES = { allow: "allow", ask: "ask-user", deny: "deny" };

const actionOf = (entry: unknown): Action | undefined =>
  actionNamed(TYPES, asData(asData(entry).permission).type);

/** An entry that hands the decision to a program, or checks a tool's answer. */
const isPolicy = (entry: unknown): boolean => !actionOf(entry) || asData(entry).eventType === "tool-response";

function commandExpression({ pattern, action }: Permission): string {
  const regex = escapeRegex(pattern).replaceAll("\\*", ".*");
  return `^${action === "allow" ? regex : regex.replaceAll("\\?", ".")}$`;
}

/** Only the shell's calls are matched, and any other runs unasked. So a restriction takes in its whole tool. */
function withWholeTools(rules: Permission[], notes: Notes): Permission[] {
  const others = rules.filter(({ category }) => category !== "bash" && category !== ALL_TOOLS);
  const own = others.filter(({ inherited }) => !inherited);
  noteRules(
    notes,
    "narrowed",
    "The whole tool is restricted for",
    withoutDefaults(own).filter(isRestriction),
  );
  const stated = new Set(
    own.filter((rule) => isRestriction(rule) || isCatchAll(rule.pattern)).map(({ category }) => category),
  );
  const widened = new Set(
    others.filter((rule) => isRestriction(rule) && !(rule.inherited && stated.has(rule.category))),
  );
  return rules.map((rule) => widened.has(rule) ? { ...rule, pattern: "*" } : rule);
}

function renderPermissions({ rules, settings }: Output): Data {
  const longestFirst = (a: Written, b: Written): number => b.texts[0].length - a.texts[0].length;
  const commands = firstMatchOrder(withoutDefaults(rules), longestFirst).map(({ tool, texts, action }) => ({
    toolName: tool,
    shellInputRegex: texts[0],
    permission: { type: TYPES[action] },
  }));
  const defaults = ACTIONS.toReversed().flatMap((action) =>
    Object.entries(byTool(rules)).filter(([, group]) => defaultOf(group) === action)
      .map(([toolName]) => ({ toolName, permission: { type: TYPES[action] } }))
  );
  return { toolPermissions: distinct([...asList(settings.toolPermissions), ...commands, ...defaults]) };
}

function readEntry(entry: Data, categoryOf: Input["categoryOf"]): Permission | undefined {
  const { toolName, shellInputRegex = ".*" } = entry;
  if (isPolicy(entry) || typeof toolName !== "string") return undefined;
  const category = toolName === "terminal" ? "bash" : categoryOf(toolName);
  const regex = category === "bash" ? String(shellInputRegex) : "";
  const [, start, body, end] = /^(\^?)(.*?)((?<!\\)\$)?$/s.exec(regex)!;
  const pattern = patternOfRegex(body.replace(/(?<!\\)\.(?!\*)/g, "\\?"));
  if (pattern === undefined) return undefined;
  const open = `${start ? "" : "*"}${pattern}${end ? "" : "*"}`.replace(/\*+/g, "*");
  return { category, pattern: start && end ? pattern : open, action: actionOf(entry)! };
}

function readPermissions(file: Data, { categoryOf, note }: Input): Found {
  const entries = asList(file.toolPermissions).map(asData);
  const unread = entries.filter((entry) => !readEntry(entry, categoryOf));
  // The block's entries come first, where an allow would overrule the denies that stood before it.
  const kept = unread.filter((entry) => isPolicy(entry) || actionOf(entry) !== "allow");
  if (kept.length < unread.length) {
    note("dropped", "An allow whose shellInputRegex is no pattern is left out");
  }
  const expressions = kept.filter((entry) => !isPolicy(entry)).flatMap((entry) =>
    asStrings(entry.shellInputRegex)
  );
  return {
    rules: entries.flatMap((entry) => readEntry(entry, categoryOf) ?? []),
    opaque: rulesInList(expressions.map(widestPattern), "bash", "deny"),
    settings: { toolPermissions: nonEmpty(kept) },
  };
}

function entriesSchema(): v.GenericSchema {
  return v.array(v.looseObject({
    toolName: v.string(),
    eventType: v.optional(v.picklist(["tool-call", "tool-response"])),
    permission: v.looseObject({
      type: v.picklist([...Object.values(TYPES), "webhook-policy", "script-policy"]),
    }),
  }));
}

export const permissions: Declared<"permissions"> = {
  dedicated: true,
  order: "default-last",
  spread: "write webfetch websearch",
  commands: { respell: (rules) => withChainedSpellings(withPlainSpellings(rules)), write: commandExpression },
  otherPatterns: "none",
  fallsBackToAsk: true,
  restate: withWholeTools,
  holds: ({ category }, _allow, usual) => usual && category === "bash",
  settings: {
    keys: { toolPermissions: entriesSchema, enabledPlugins: "any", recommendedMarketplaces: "any" },
    held: "toolPermissions",
    projectOnly: "recommendedMarketplaces",
    trusting: "enabledPlugins recommendedMarketplaces",
  },
  collections: [firstMatchList(["toolPermissions"], (entry) => isPolicy(entry) ? "deny" : actionOf(entry))],
  render: renderPermissions,
  read: readPermissions,
};
