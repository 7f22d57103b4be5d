import { asData, asList, asStrings, asText, type Data, nest, valueAt } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import type { Notes } from "../adapter.ts";
import { lookUp, words } from "../name-lists.ts";
import { deepMerge } from "../reshape.ts";
import { formatCall, parseCall } from "./calls.ts";
import type { Call, Given, PermissionDialect } from "./dialect.ts";
import { placesOf } from "./layout.ts";
import { isMcp } from "./mcp-names.ts";
import { type Action, ALL_TOOLS, isAction, type Permission } from "./policy.ts";
import { Vocabulary } from "./vocabulary.ts";

// Reads one list of entries for each action.

/** For a tool that reads names in any case. Nothing for a name that it does not know. */
function knownCategory(
  tool: string,
  { only, aliases }: PermissionDialect,
  vocabulary: Vocabulary,
): string | undefined {
  const name = tool.toLowerCase();
  if (name === ALL_TOOLS) return name;
  if (isMcp(name)) return `mcp__${tool.slice("mcp__".length).replace(/__\*$/, "")}`;
  const isNamed = (category: string): boolean =>
    [category, vocabulary.toolOf(category).toLowerCase()].includes(name);
  return lookUp(aliases, name) ?? words(only).find(isNamed);
}

function readAnyCase(
  entry: string,
  action: Action,
  dialect: PermissionDialect,
  vocabulary: Vocabulary,
): Call | undefined {
  const { tool = "", pattern = "" } = parseCall(entry) ?? {};
  const category = knownCategory(tool, dialect, vocabulary);
  if (!category) return undefined;
  if (category === "mcp" && pattern !== "*") return { category: `mcp__${pattern}`, pattern: "*" };
  const tidy = category === "bash" ? pattern.trim().replace(/\s+/g, " ") : pattern.replace(/\\([()])/g, "$1");
  if (tidy === "" || tidy === ":*") return undefined;
  // An allow that the tool would not be given, or one that tidying made a catch-all, grants nothing there.
  const call = { category, pattern: tidy };
  const isIdle = action === "allow" &&
    ((tidy === "*" && pattern !== "*") || !vocabulary.write({ ...call, action }));
  return isIdle ? undefined : call;
}

function readCall(
  entry: string,
  action: Action,
  dialect: PermissionDialect,
  vocabulary: Vocabulary,
): Call | undefined {
  const { entries, only, aliases, anyCase } = dialect;
  const whole = vocabulary.categoryOf(entry);
  if (entries !== "pattern" && whole !== entry && isMcp(whole)) return { category: whole, pattern: "*" };
  if (anyCase) return readAnyCase(entry, action, dialect, vocabulary);
  const call = entries === "pattern" ? { tool: "", pattern: entry } : parseCall(entry);
  if (!call) return undefined;
  const alias = lookUp(aliases, call.tool);
  if (alias) return { category: alias, pattern: call.pattern };
  const category = entries === "pattern" ? words(only)[0] : vocabulary.categoryOf(call.tool);
  const { read = (text) => text } = vocabulary.syntaxOf(category);
  const pattern = read(call.pattern, action);
  return pattern === undefined ? undefined : { category, pattern };
}

export function readEntry(
  entry: string,
  action: Action,
  dialect: PermissionDialect,
  vocabulary: Vocabulary,
): Call | undefined {
  const call = readCall(entry, action, dialect, vocabulary);
  if (action === "allow") return call && vocabulary.isReserved(call) ? undefined : call;
  const isWhole = !call && action === "deny" && dialect.brokenDeny;
  return isWhole ? readCall(entry.split("(")[0], action, dialect, vocabulary) : call;
}

export function rawEntries({ raw }: PermissionDialect, settings: Data, action: Action): string[] {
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

export function noteUnread(entries: readonly string[], notes: Notes): void {
  if (entries.length === 0) return;
  notes.note(
    "dropped",
    `No rule of the source can stand for ${listed(entries.map((entry) => JSON.stringify(entry)))}`,
  );
}

function tableEntries({ tables }: PermissionDialect, file: Data): { entry: string; action: Action }[] {
  return asList(tables && valueAt(file, tables)).map(asData).flatMap(({ action, tool, pattern }) =>
    isAction(action) ? { entry: formatCall(String(tool), asText(pattern) ?? "*"), action } : []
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
  for (const { entry, action } of tableEntries(dialect, file)) {
    const call = readEntry(entry, action, dialect, vocabulary);
    if (call) rules.push({ ...call, action });
    else lost.push(entry);
  }
  noteUnread(lost, notes);
  return { rules, raw: deepMerge(...raw) };
}
