import {
  ALL_TOOLS,
  asData,
  asList,
  type Data,
  type Declared,
  type Found,
  hostOf,
  type Input,
  isCatchAll,
  isMcp,
  isRestriction,
  lookUp,
  mcpParts,
  nonEmpty,
  type Output,
  type Permission,
  rulesInList,
  unique,
  type Written,
} from "../kit.ts";

// The user's permissions.yaml: one list of rules, among which the strictest decides.

const CAPABILITIES = {
  bash: "shell",
  read: "fs_read",
  write: "fs_write",
  edit: "fs_write",
  webfetch: "web_fetch",
  websearch: "web_search",
  mcp: "mcp",
};

/** Capabilities that stand for several, as the source's categories. */
const GROUPS: Record<string, string[]> = {
  filesystem: ["read", "write"],
  all: [ALL_TOOLS],
  builtin: [ALL_TOOLS],
};

function matchesOf({ category, texts }: Written): string[] {
  const { server, tool = "*" } = mcpParts(category);
  if (server) return [`${server}/${tool}`];
  return category === "mcp" && !isCatchAll(texts[0]) ? [`${texts[0]}/*`] : texts;
}

/** A fetch is matched by its host, so a restriction on a part of a site takes in the whole site. */
function hostName(rule: Permission): string | undefined {
  const { host, whole } = hostOf(rule.pattern);
  return whole || isRestriction(rule) ? host : undefined;
}

function renderRules({ rules, settings }: Output): Data {
  const capabilityOf = ({ category, tool }: Written): string => isMcp(category) ? "mcp" : tool;
  const groups = Map.groupBy(rules, (rule) => `${capabilityOf(rule)} ${rule.action}`);
  const entries = Array.from(groups.values(), (group) => {
    const match = unique(group.flatMap(matchesOf));
    return {
      capability: capabilityOf(group[0]),
      ...!match.some(isCatchAll) && { match },
      effect: group[0].action,
    };
  });
  return { rules: nonEmpty([...asList(settings.rules), ...entries]) };
}

function rulesOfEntry({ capability, match = "*", effect }: Data, { categoryOf }: Input): Permission[] {
  const categories = lookUp(GROUPS, String(capability)) ?? [categoryOf(String(capability))];
  return categories.flatMap((category) => rulesInList(match, category, effect)).map((rule) => {
    const [server, tool = "*"] = rule.pattern.split("/");
    if (rule.category !== "mcp" || isCatchAll(server)) return rule;
    return { ...rule, category: tool === "*" ? `mcp__${server}` : `mcp__${server}__${tool}`, pattern: "*" };
  });
}

/** A rule with exceptions, or for a capability that the source lacks, stays in Kiro's own block. */
function readRules(file: Data, input: Input): Found {
  const isShared = ({ capability, exclude }: Data): boolean =>
    exclude === undefined &&
    (String(capability) in GROUPS || Object.values(CAPABILITIES).includes(String(capability)));
  const entries = asList(file.rules).map(asData);
  const own = entries.filter((entry) => !isShared(entry));
  return {
    rules: entries.filter(isShared).flatMap((entry) => rulesOfEntry(entry, input)),
    opaque: own.flatMap((entry) => rulesOfEntry(entry, input)).filter(isRestriction),
    settings: { rules: nonEmpty(own) },
  };
}

export const capabilities: Declared<"permissions"> = {
  file: "{dir}/settings/permissions.yaml",
  dedicated: true,
  tools: CAPABILITIES,
  only: "bash read write edit webfetch websearch mcp",
  mcp: { tool: "{server}/{tool}", server: "{server}/*", wildcards: true },
  patterns: { mcp: "pattern" },
  spread: "websearch",
  commands: "wildcard",
  paths: "glob",
  hosts: { write: hostName },
  settings: { keys: { rules: "tables" }, held: "rules" },
  collections: [{
    at: ["rules"],
    kind: "list",
    groupKey: "match",
    protects: ({ value }) => asData(value).effect !== "allow",
  }],
  render: renderRules,
  read: readRules,
};
