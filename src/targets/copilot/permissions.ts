import {
  type Action,
  asData,
  bareHost,
  commandRegex,
  type Data,
  type Declared,
  editsWithWrites,
  type Found,
  holdsAmongEdits,
  inCategory,
  isCatchAll,
  isRestriction,
  lastMatchIn,
  lookUp,
  nonEmpty,
  orderedMap,
  type Output,
  overlapTest,
  patternOfRegex,
  type Permission,
  strongestFirst,
  subjectOf,
  verdictKey,
  widestPattern,
  withArguments,
} from "../kit.ts";

// VS Code's maps hold `true` to approve and `false` to always prompt. It has no way to refuse.

const APPROVAL_KEYS = {
  bash: "chat.tools.terminal.autoApprove",
  edit: "chat.tools.edits.autoApprove",
  webfetch: "chat.tools.urls.autoApprove",
};

const SANDBOX = "chat.agent.sandbox.";
const SESSION_MODES: Record<string, Data> = {
  default: { approvals: "manual" },
  assisted: { approvals: "assisted" },
  autoApprove: { approvals: "allowAll" },
  autopilot: { mode: "autopilot", approvals: "allowAll" },
};

const isRegexKey = (key: string): boolean => /^\/.+\/[dgimsuvy]*$/s.test(key);

function approvalOf(value: unknown): Action {
  if (typeof value !== "boolean") return "ask";
  return value ? "allow" : "deny";
}

/** VS Code prompts by default, so an ask needs an entry only where an allow would answer for it. */
function withoutIdleAsks(rules: Permission[], category: string): Permission[] {
  const allows = inCategory(rules, category).filter((rule) => !isRestriction(rule));
  const isAllowed = overlapTest(
    allows.map((rule) => ({ pattern: withArguments(rule) })),
    subjectOf(category),
  );
  const isIdle = ({ action, pattern }: Permission): boolean =>
    action === "ask" && (isCatchAll(pattern) || !isAllowed(pattern));
  return rules.filter((rule) => rule.category !== category || !isIdle(rule));
}

/** Under an ask for every command, an allow is marked so that it gets no more than its exact text. */
function restate(rules: Permission[]): Permission[] {
  const asksByDefault = inCategory(rules, "bash").some(({ pattern, action }) =>
    action === "ask" && isCatchAll(pattern)
  );
  return ["bash", "webfetch"].reduce(withoutIdleAsks, rules)
    .map((rule) => asksByDefault && rule.action === "allow" ? { ...rule, mark: "exact" } : rule);
}

/** A key is a literal prefix or a `/regular expression/`, and any `false` wins. */
function commandKey({ pattern, mark }: Permission): string {
  return isRegexKey(pattern) || !(pattern.includes("*") || mark) ? pattern : `/^${commandRegex(pattern)}$/`;
}

function approvalMap(rules: readonly Permission[], keyOf: (rule: Permission) => string): Data | undefined {
  const map = new Map<string, boolean>();
  for (const rule of rules) {
    const key = keyOf(rule);
    const approves = rule.action === "allow" && map.get(key) !== false;
    // Two rules can share a key. Where order counts, it belongs where the restriction stands.
    if (isRestriction(rule) && rule.category === "edit") map.delete(key);
    map.set(key, approves);
  }
  return nonEmpty(Object.fromEntries(map));
}

/** VS Code's keys are flat, and its newer sessions take the mode from a key of their own. */
function renderSettings({ defaultPermissionMode: mode, sandbox }: Data): Data {
  const sandboxKeys = Object.entries(asData(sandbox)).map(([key, value]) => [SANDBOX + key, value]);
  return {
    "chat.defaultConfiguration": lookUp(SESSION_MODES, String(mode)),
    ...Object.fromEntries(sandboxKeys),
  };
}

function readSandbox(file: Data): Data | undefined {
  const entries = Object.entries(file).filter(([key]) => key.startsWith(SANDBOX));
  return nonEmpty(Object.fromEntries(entries.map(([key, value]) => [key.slice(SANDBOX.length), value])));
}

function renderApprovals({ rules, settings }: Output): Data {
  const editKey = ({ pattern, action }: Permission): string =>
    pattern === "*" && action !== "allow" ? "**" : pattern;
  return {
    [APPROVAL_KEYS.bash]: approvalMap(inCategory(rules, "bash"), commandKey),
    // Edits are approved by default, new files included.
    [APPROVAL_KEYS.edit]: approvalMap(editsWithWrites(rules), editKey),
    [APPROVAL_KEYS.webfetch]: approvalMap(inCategory(rules, "webfetch"), ({ pattern }) => bareHost(pattern)),
    ...renderSettings(settings),
  };
}

function readApprovals(file: Data): Found {
  const [keys, edits, urls] = Object.entries(APPROVAL_KEYS).map(([category, key]) =>
    Object.entries(asData(file[key])).filter(([, value]) => typeof value === "boolean")
      .map(([pattern, value]): Permission => ({ category, pattern, action: approvalOf(value) }))
  );
  const literals = new Set(keys.filter(({ pattern }) => !isRegexKey(pattern)));
  const commands = keys.map((rule) => {
    const regex = /^\/\^(.*)\$\/$/s.exec(rule.pattern)?.[1];
    return regex ? { ...rule, pattern: patternOfRegex(regex) ?? rule.pattern } : rule;
  });
  const isLater = lastMatchIn([...edits, ...urls.toReversed()]);
  return {
    rules: [...commands, ...edits, ...urls],
    settings: { sandbox: readSandbox(file) },
    // A literal `*` is no wildcard in a command.
    wins: (restriction, rule) =>
      rule.category === "bash"
        ? !(literals.has(restriction) && restriction.pattern.includes("*"))
        : isLater(restriction, rule),
    reach: (restriction) => literals.has(restriction) ? withArguments(restriction) : restriction.pattern,
    opaque: commands.filter(({ pattern, action }) => action === "deny" && isRegexKey(pattern))
      .map((rule) => ({ ...rule, pattern: widestPattern(rule.pattern.replace(/^\/|\/\w*$/g, "")) })),
  };
}

export const permissions: Declared<"permissions"> = {
  only: "bash edit write webfetch",
  commands: { reach: (allow) => commandKey(allow) === allow.pattern ? withArguments(allow) : allow.pattern },
  paths: { order: "last-match" },
  hosts: { order: "first-match" },
  folds: { write: "edit" },
  prompts: "bash webfetch",
  cannotRefuse: true,
  restate,
  toolOf: ({ category, action }, usual) => category === "write" && action === "allow" ? undefined : usual,
  holds: holdsAmongEdits,
  settings: {
    keys: { defaultPermissionMode: ["default", "assisted", "autoApprove", "autopilot"], sandbox: "table" },
    places: { defaultPermissionMode: ["chat.permissions.default"] },
    held: "sandbox",
    safe: { defaultPermissionMode: ["default"], "sandbox.enabled": ["on", true] },
  },
  collections: [
    { at: [APPROVAL_KEYS.bash], kind: "map", protects: ({ value }) => value !== true },
    orderedMap([APPROVAL_KEYS.edit], "edit", approvalOf),
    orderedMap([APPROVAL_KEYS.webfetch], "webfetch", approvalOf, strongestFirst),
    ...Object.values(APPROVAL_KEYS).map((key) => verdictKey([key, "*"], false)),
  ],
  render: renderApprovals,
  read: readApprovals,
};
