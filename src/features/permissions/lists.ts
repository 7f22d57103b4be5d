import { asStrings, type Data, nest, unique, valueAt } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import type { Notes } from "../adapter.ts";
import type { Collection } from "../artifact.ts";
import { lookUp, words } from "../name-lists.ts";
import { deepMerge } from "../reshape.ts";
import { ruleList } from "./collections.ts";
import type { Call, Given, Output, PermissionDialect, Written } from "./dialect.ts";
import { isMcp } from "./mcp-names.ts";
import { type Action, isStricter, type Permission, rulesFor } from "./policy.ts";
import { Vocabulary } from "./vocabulary.ts";

// For tools with one list of entries for each action.

type Lists = NonNullable<PermissionDialect["lists"]>;

const USUAL_LISTS: Lists = {
  allow: ["permissions", "allow"],
  ask: ["permissions", "ask"],
  deny: ["permissions", "deny"],
};

/** The names that the `Tool(pattern)` form commonly has. */
export const COMMON_TOOLS: Readonly<Record<string, string>> = {
  bash: "Bash",
  read: "Read",
  edit: "Edit",
  write: "Write",
  webfetch: "WebFetch",
  websearch: "WebSearch",
  grep: "Grep",
  glob: "Glob",
  agent: "Agent",
};

export function listsOf({ lists, render }: PermissionDialect): Lists {
  return lists ?? (render ? {} : USUAL_LISTS);
}

function placesOf(dialect: PermissionDialect): [Action, string[]][] {
  return Object.entries(listsOf(dialect)) as [Action, string[]][];
}

/** `Tool(pattern)`, or the bare `Tool` for `*`. */
export function formatCall(tool: string, pattern: string): string {
  return pattern === "*" ? tool : `${tool}(${pattern})`;
}

/** The reverse of `formatCall`. Nothing for another form, such as `Tool=text` or an unclosed parenthesis. */
export function parseCall(entry: string): { tool: string; pattern: string } | undefined {
  const match = /^([^(=]+)(?:\((.*)\))?$/s.exec(entry.trim());
  return match ? { tool: match[1].trim(), pattern: match[2] || "*" } : undefined;
}

export function listCollections(dialect: PermissionDialect): Collection[] {
  return placesOf(dialect).map(([action, keys]) => ({
    ...ruleList(keys, action),
    // A tool with a form of its own writes such entries itself, for approvals to remember.
    protects: ({ value }) => action === "deny" || (dialect.raw !== undefined && !parseCall(String(value))),
  }));
}

function entriesOf({ category, tools, texts }: Written, { entries }: PermissionDialect): string[] {
  if (entries === "pattern") return texts;
  const isFull = entries === "full-call" && !isMcp(category);
  return tools.flatMap((tool) =>
    texts.map((text) => isFull && tool !== category ? `${tool}(${text})` : formatCall(tool, text))
  );
}

function readCall(entry: string, dialect: PermissionDialect, vocabulary: Vocabulary): Call | undefined {
  const { entries, only, aliases } = dialect;
  const whole = vocabulary.categoryOf(entry);
  if (entries !== "pattern" && whole !== entry && isMcp(whole)) return { category: whole, pattern: "*" };
  const call = entries === "pattern" ? { tool: "", pattern: entry } : parseCall(entry);
  if (!call) return undefined;
  const alias = lookUp(aliases, call.tool);
  if (alias) return { category: alias, pattern: call.pattern };
  const category = entries === "pattern" ? words(only)[0] : vocabulary.categoryOf(call.tool);
  const { read = (text) => text } = vocabulary.syntaxOf(category);
  const pattern = read(call.pattern);
  return pattern === undefined ? undefined : { category, pattern };
}

function readEntry(
  entry: string,
  action: Action,
  dialect: PermissionDialect,
  vocabulary: Vocabulary,
): Call | undefined {
  if (dialect.readEntry) return dialect.readEntry(entry, action);
  const call = readCall(entry, dialect, vocabulary);
  if (action === "allow") return call && vocabulary.isReserved(call) ? undefined : call;
  const isWhole = !call && action === "deny" && dialect.brokenDeny;
  return isWhole ? readCall(entry.split("(")[0], dialect, vocabulary) : call;
}

function rawEntries({ raw }: PermissionDialect, settings: Data, action: Action): string[] {
  return raw?.[action] ? asStrings(valueAt(settings, raw[action].split("."))) : [];
}

/** The block's own allows are held to the source's restrictions like any other. */
export function withRawAllows(dialect: PermissionDialect, given: Given): Given {
  const vocabulary = new Vocabulary(given.at, dialect);
  const policy = { ...given.policy };
  for (const entry of rawEntries(dialect, given.settings, "allow")) {
    const call = readEntry(entry, "allow", dialect, vocabulary);
    if (!call) continue;
    const known = lookUp(policy, call.category);
    policy[call.category] = { ...known, [call.pattern]: lookUp(known, call.pattern) ?? "allow" };
  }
  return { ...given, policy };
}

function listFor(action: Action, dialect: PermissionDialect, { at, rules, settings }: Output): string[] {
  const vocabulary = new Vocabulary(at, dialect);
  const entriesWhere = (test: (rule: Written) => boolean): string[] =>
    rules.filter(test).flatMap((rule) => entriesOf(rule, dialect));
  const raw = rawEntries(dialect, settings, action)
    .filter((entry) => action !== "allow" || !readEntry(entry, action, dialect, vocabulary));
  const stricter = new Set(
    dialect.strictestOnly ? entriesWhere((rule) => isStricter(rule.action, action)) : [],
  );
  const list = unique([...entriesWhere((rule) => rule.action === action), ...raw])
    .filter((entry) => !stricter.has(entry));
  if (!dialect.sorted) return list;
  // Added spellings come after the authored rules.
  const authored = new Set([...entriesWhere((rule) => !rule.added), ...raw]);
  return list.sort().sort((a, b) => Number(authored.has(b)) - Number(authored.has(a)));
}

export function renderLists(dialect: PermissionDialect, output: Output): Data {
  const { always = [], entries, only, dedicated } = dialect;
  // A source that says nothing of a shared file's one category leaves its lists alone.
  const [category] = words(only);
  const isSilent = entries === "pattern" && !dedicated && !(category in output.policy) &&
    rulesFor(output.policy, category).length === 0;
  const parents = unique(placesOf(dialect).map(([, keys]) => keys.slice(0, -1).join(".")));
  const layers = placesOf(dialect).map(([action, keys]) => {
    const list = listFor(action, dialect, output);
    if (list.length > 0 || (always.includes(action) && !isSilent)) return nest(keys, list);
    // The table that holds all the lists is there even without them.
    return parents.length === 1 ? nest(keys.slice(0, -1), {}) : {};
  });
  return deepMerge(...layers);
}

export function noteUnread(entries: readonly string[], notes: Notes): void {
  if (entries.length === 0) return;
  notes.note(
    "dropped",
    `No rule of the source can stand for ${listed(entries.map((entry) => JSON.stringify(entry)))}`,
  );
}

/** The rules that the lists stand for, and the settings that keep the other entries. */
export function readLists(
  dialect: PermissionDialect,
  vocabulary: Vocabulary,
  file: Data,
  notes: Notes,
): { rules: Permission[]; raw: Data } {
  const rules: Permission[] = [];
  const raw: Data[] = [];
  const lost: string[] = [];
  for (const [action, keys] of placesOf(dialect)) {
    const unread: string[] = [];
    for (const entry of asStrings(valueAt(file, keys))) {
      const call = readEntry(entry, action, dialect, vocabulary);
      if (call) rules.push({ ...call, action });
      else unread.push(entry);
    }
    const setting = dialect.raw?.[action];
    if (!setting) lost.push(...unread);
    else if (unread.length > 0) raw.push(nest(setting.split("."), unread));
  }
  noteUnread(lost, notes);
  return { rules, raw: deepMerge(...raw) };
}
