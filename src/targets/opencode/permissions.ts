import {
  type Action,
  ALL_TOOLS,
  asData,
  CATEGORIES,
  type Data,
  type Declared,
  defaultOf,
  editsWithWrites,
  type Found,
  holdsAmongEdits,
  inCategory,
  type Input,
  isAction,
  isCatchAll,
  isMcp,
  isRestriction,
  lastMatchIn,
  mcpParts,
  type Member,
  nonEmpty,
  noteRules,
  type Notes,
  omit,
  orderedMap,
  type Output,
  type Permission,
  permissionRules,
  readPolicy,
  respelled,
  rulesOf,
  spellings,
  strictest,
  subjectOf,
  toPolicy,
  unique,
  verdictKey,
  wildcardsOf,
  withBothRoots,
  withContents,
  withoutClasses,
} from "../kit.ts";
import { type Config, configFile, refuseNewShape } from "./config.ts";

// The whole `permission` object is read from top to bottom, and the last match decides.

/** What differs between OpenCode and its forks. */
export interface Lineage {
  /** The keys that import as a shared category, beside the categories' own names. */
  shared?: readonly string[];
  /** Keys that take one action and no patterns. */
  plain?: readonly string[];
  /** It matches a file that is read by its absolute path. */
  readsInFull?: boolean;
  /** Further keys that carry the rules as the tool matches them. */
  mirror?(rules: Permission[]): Record<string, Action>;
}

/** OpenCode names a server's tool `server_tool`, so a restriction needs that key to take effect. */
function serverRestrictions(rules: Permission[]): Record<string, Action> {
  const renamed = (["ask", "deny"] as const).flatMap((action) =>
    rules.filter((rule) => rule.action === action).flatMap(({ category, pattern }) => {
      const { server = "*", tool = "*" } = mcpParts(category === "mcp" ? `mcp__${pattern}` : category);
      return server.includes("*") ? [] : { category: "mcp", pattern: `${server}_${tool}`, action };
    })
  );
  return toPolicy(renamed).mcp ?? {};
}

export const OPENCODE_KEYS: Lineage = {
  shared: ["task"],
  plain: ["webfetch", "websearch", "todowrite", "question", "doom_loop"],
  mirror: serverRestrictions,
};

/** One action for all calls: the strictest, and never an allow for what no rule names. */
function collapse(rules: Permission[], notes: Notes): Action {
  const actions = rules.map(({ action }) => action);
  if (!defaultOf(rules)) actions.push(rules.length > 0 ? "ask" : "deny");
  const action = strictest(actions)!;
  const isDefault = defaultOf(rules) === action;
  const changed = rules.filter((rule) => rule.action !== action || !isDefault);
  noteRules(notes, "narrowed", `The tool takes no patterns there, so "${action}" stands for`, changed);
  return action;
}

/** A path is matched as it reads from the project's root, so one outside the project starts with `../`. */
function fromProject(rule: Permission): string[] {
  const climbing = rule.action === "allow" ? [] : [rule.pattern.replace(/^~?\/+/, "../**/")];
  return [...withBothRoots(rule, ""), ...climbing];
}

/** Without its `./`, this allow would also match a path that starts with `../`. */
function escapesProject({ category, pattern, action }: Permission): boolean {
  return subjectOf(category) === "path" && action === "allow" && withContents(pattern).startsWith("./*");
}

/** Only `*` and `?` are special. The authored form stays, for `import`. */
function pathSpellings(rule: Permission): string[] {
  if (escapesProject(rule)) return [rule.pattern];
  const plain = wildcardsOf(rule).map((pattern) => withoutClasses({ ...rule, pattern }));
  // As a key, a bare `*` would be taken for the default.
  return [rule.pattern, ...plain.map((pattern) => isCatchAll(pattern) ? "?*" : pattern)];
}

/** A restriction on reading also matches below any folder, since a shared file cannot name the project's. */
function belowAnyFolder(rule: Permission): Permission[] {
  const { category, pattern, action } = rule;
  if (category !== "read" || action === "allow" || /^[*~]/.test(pattern)) return [rule];
  return [rule, { ...rule, pattern: pattern.replace(/^(?:\.?\/+)?/, "*/"), added: true }];
}

/** A repeated pattern takes its last place and its last action. */
function patternMap(rules: Permission[]): Record<string, Action> {
  // The default under `*` stands above this key, and applies without being repeated.
  const own = rules.filter(({ inherited, pattern }) => !inherited || !isCatchAll(pattern));
  const actions = new Map<string, Action>();
  for (const { category, pattern, action } of respelled(own, fromProject, pathSpellings)) {
    for (const spelling of category === "bash" || category === ALL_TOOLS ? spellings(pattern) : [pattern]) {
      actions.delete(spelling);
      actions.set(spelling, action);
    }
  }
  return Object.fromEntries(actions);
}

export function renderPermission(output: Output, { plain = [], mirror }: Lineage): Data {
  const { rules, policy, block, toolOf } = output;
  noteRules(output, "dropped", "The tool has no setting for", rules.filter(escapesProject));
  const restrictsWrite = inCategory(rules, "write").some((rule) => isRestriction(rule) && !rule.inherited);
  const categories = [
    ...ALL_TOOLS in policy ? [ALL_TOOLS] : [],
    ...Object.keys(policy),
    ...restrictsWrite ? ["edit"] : [],
  ];
  const permission: Data = {};
  for (const category of unique(categories)) {
    // `edit` also governs new files, and a `write` key has no effect.
    const own = category === "edit" ? editsWithWrites(rules) : inCategory(rules, category);
    const key = toolOf(category) in policy ? category : toolOf(category);
    const map = patternMap(own);
    const isBare = isAction(asData(block.permission)[category]) && Object.keys(map).length === 1;
    if (plain.includes(key)) permission[key] = collapse(own, output);
    else permission[key] = isBare ? map["*"] : map;
  }
  return { ...permission, ...omit(mirror?.(rulesOf(policy)) ?? {}, Object.keys(permission)) };
}

function readPermission(file: Data, { categoryOf }: Input, { shared = [], mirror }: Lineage): Found {
  const authored = isAction(file.permission) ? { [ALL_TOOLS]: file.permission } : asData(file.permission);
  const isShared = (key: string): boolean =>
    isMcp(key) || [ALL_TOOLS, ...CATEGORIES, ...shared].includes(key);
  const policy = readPolicy(authored);
  const all = rulesOf(policy);
  const mirrored = mirror?.(all) ?? {};
  const own = Object.keys(policy).filter((key) => !isShared(key) && mirrored[key] !== authored[key])
    .map((key) => [key, isAction(authored[key]) ? authored[key] : policy[key]]);
  const rules = all.filter(({ category }) => isShared(category))
    .map((rule) => ({ ...rule, category: categoryOf(rule.category) }));
  const isLater = lastMatchIn(rules);
  // A `write` key has no effect, wherever it stands.
  const wins: Found["wins"] = (restriction, rule) =>
    (restriction.category === "edit" && rule.category === "write") || isLater(restriction, rule);
  return { rules, wins, settings: { permission: nonEmpty(Object.fromEntries(own)) } };
}

/** The key for all tools comes first, and other people's denies last. */
function arrangeKeys(foreign: Member[], ours: Member[]): Member[] {
  const denies = ({ value }: Member): boolean => value === "deny";
  const members = [...foreign.filter((member) => !denies(member)), ...ours, ...foreign.filter(denies)];
  return members.toSorted((a, b) => Number(b.key === ALL_TOOLS) - Number(a.key === ALL_TOOLS));
}

const actionOf = (value: unknown): Action => isAction(value) ? value : "ask";

export function opencodePermissions(config: Config, lineage: Lineage): Declared<"permissions"> {
  return {
    adapter: (at, declared) => permissionRules(at, { ...declared, file: configFile(at, config) }),
    global: { dedicated: true },
    order: "last-match",
    restate: lineage.readsInFull ? (rules) => rules.flatMap(belowAnyFolder) : undefined,
    // From the project's root, an absolute path loses the folders that the two share.
    paths: { matches: ({ pattern }) => pattern[0] !== "/" },
    // No key names every server.
    patterns: { mcp: { matches: ({ pattern }) => !isCatchAll(pattern) } },
    tools: { mcp: "mcp" },
    folds: { write: "edit" },
    toolOf: ({ category }, usual) => usual ?? category,
    holds: holdsAmongEdits,
    collections: [
      { at: ["permission"], kind: "map", protects: ({ value }) => value === "deny", arrange: arrangeKeys },
      orderedMap(["permission", "bash"], "bash", actionOf),
      orderedMap(["permission", "*"], "read", actionOf),
      ...[[], ["*"], ["*", "*"]].map((keys) => verdictKey(["permission", ...keys], "deny")),
    ],
    render(output) {
      refuseNewShape(output.at);
      return { permission: renderPermission(output, lineage) };
    },
    read: (file, input) => readPermission(file, input, lineage),
  };
}
