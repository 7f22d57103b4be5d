import {
  type Action,
  actionNamed,
  asData,
  asList,
  byTool,
  canonical,
  type Collection,
  type Data,
  type Declared,
  deepMerge,
  defaultOf,
  defined,
  distinct,
  firstMatchList,
  type Found,
  inCategory,
  type Input,
  isMcp,
  isRestriction,
  isStricter,
  mapValues,
  mcpParts,
  nest,
  nonEmpty,
  noteUnread,
  omit,
  type Output,
  type Permission,
  rulesInList,
  spaced,
  unique,
  valueAt,
  verdictKey,
  withoutDefaults,
  type Written,
} from "../kit.ts";
import { GUARDED, withGuard } from "./guard.ts";

const APPROVALS = { allow: "allow", ask: "prompt", deny: "deny" };
const PATTERNS = ["bash", "patterns"];
const TOOLS = ["tools", "approval"];
/** These keys limit an entry to some folders. */
const PLACE_KEYS = ["path", "paths", "pathPrefix", "pathPrefixes"];
const LONGEST_NAME = 64;

const actionOf = (entry: unknown): Action | undefined => actionNamed(APPROVALS, asData(entry).approval);
const isPlaced = (entry: unknown): boolean => PLACE_KEYS.some((key) => key in asData(entry));

/** Its `git *` needs an argument, so the bare command is another entry. */
const withoutArguments = (pattern: string): string => spaced(pattern).replace(/ \*$/, "");

/** A server's or a tool's name, as a part of `mcp__<server>_<tool>`. */
function namePart(name: string): string {
  return name.toLowerCase().match(/[a-z\d]+/g)?.join("_") ?? "";
}

/** Nothing for a name that it would shorten with a hash. */
export function serverToolName(server: string, tool: string): string | undefined {
  const prefix = `${namePart(server)}_`;
  const own = namePart(tool);
  const name = `mcp__${own.startsWith(prefix) ? "" : prefix}${own}`;
  return name.length <= LONGEST_NAME ? name : undefined;
}

function toolOf({ category }: Permission, usual: string | undefined): string | undefined {
  if (!isMcp(category)) return usual;
  const { server, tool } = mcpParts(category);
  return server && tool && !category.includes("*") ? serverToolName(server, tool) : undefined;
}

/** No allowed pattern approves a chain of commands, and a critical command skips a pattern that asks. */
function bashApproval(commands: Written[]): string | undefined {
  if (commands.some(({ action }) => action === "ask")) return APPROVALS.ask;
  return defaultOf(commands) === "allow" ? APPROVALS.allow : undefined;
}

function render({ rules }: Output): Data {
  // One verdict for the whole tool would overrule the guard's patterns.
  const guarded = unique(withoutDefaults(rules).map(({ tool }) => tool)).filter((tool) =>
    GUARDED.includes(tool)
  );
  const { bash: commands = [], ...tools } = byTool(rules.filter(({ tool }) => !guarded.includes(tool)));
  const approval = defined({
    bash: bashApproval(commands),
    ...mapValues(tools, (own) => APPROVALS[defaultOf(own)!]),
  });
  const patterns = commands.flatMap(({ texts, action }) =>
    texts.map((match) => ({ match, approval: APPROVALS[action] }))
  );
  return deepMerge(
    nonEmpty(approval) ? nest(TOOLS, approval) : {},
    nonEmpty(patterns) ? nest(PATTERNS, distinct(patterns)) : {},
  );
}

/** The bare commands that the source would allow with their pattern, and that the tool leaves to its default. */
function bareCommands(commands: Permission[]): Permission[] {
  const action = defaultOf(commands) ?? "allow";
  const listed = new Set(commands.map(({ pattern }) => pattern));
  const bare = commands.filter((rule) => isStricter(action, rule.action)).map(({ pattern }) =>
    withoutArguments(pattern)
  );
  return rulesInList(bare.filter((command) => !listed.has(command)), "bash", action);
}

function read(file: Data, input: Input): Found {
  const entries = asList(valueAt(file, PATTERNS));
  const rulesIn = (list: unknown[]): Permission[] =>
    list.flatMap((entry) => rulesInList(asData(entry).match, "bash", actionOf(entry)));
  const placed = rulesIn(entries.filter(isPlaced));
  const patterns = rulesIn(entries.filter((entry) => !isPlaced(entry)));
  const tools = Object.entries(asData(valueAt(file, TOOLS))).flatMap(([tool, approval]) =>
    rulesInList("*", input.categoryOf(tool), actionNamed(APPROVALS, approval))
  );
  // Such a name does not show where the server's part ends.
  const serverTools = tools.filter(({ category }) => isMcp(category));
  noteUnread(
    [...placed.map(({ pattern }) => pattern), ...serverTools.map(({ category }) => category)],
    input,
  );
  const denied = tools.filter((rule) => rule.action === "deny" && !isMcp(rule.category));
  const defaults = tools.filter(({ action, category }) =>
    action !== "deny" && !isMcp(category) && !(category === "bash" && defaultOf(patterns))
  );
  const rules = [...denied, ...patterns, ...defaults];
  return {
    rules: [...rules, ...bareCommands(inCategory(rules, "bash"))],
    opaque: placed.filter(isRestriction),
  };
}

const patternList: Collection = {
  at: PATTERNS,
  kind: "list",
  arrange: (foreign, ours) => firstMatchList(PATTERNS, actionOf).arrange!(foreign, ours),
  protects: ({ value }) => isPlaced(value) || actionOf(value) === "deny",
  identify: (entry) => canonical(omit(asData(entry), ["env"])),
  keeps: ["env"],
};

export const permissions: Declared<"permissions"> = {
  file: "{dir}/config.yml",
  order: "first-match",
  tools: { edit: "edit" },
  only: "bash read edit write grep glob websearch agent",
  // It fetches pages with `read`.
  folds: { webfetch: "read" },
  commands: { write: ({ pattern }) => unique([spaced(pattern), withoutArguments(pattern)]) },
  patterns: { read: "pattern", edit: "pattern", write: "pattern" },
  otherPatterns: "none",
  mcp: { tool: "mcp__{server}_{tool}" },
  spread: "write",
  toolOf,
  settings: {
    under: ["tools"],
    keys: {
      approvalMode: ["always-ask", "always-ask-cached", "write", "yolo"],
      restrictedFolders: "strings",
    },
    safe: { approvalMode: ["always-ask", "always-ask-cached"] },
  },
  collections: [patternList, verdictKey([...TOOLS, "*"], "deny")],
  render,
  read,
  adapter: withGuard,
};
