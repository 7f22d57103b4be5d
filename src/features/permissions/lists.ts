import { type Data, nest, unique } from "../../base/data.ts";
import type { Collection } from "../artifact.ts";
import { words } from "../name-lists.ts";
import { deepMerge } from "../reshape.ts";
import { formatCall, parseCall } from "./calls.ts";
import { ruleList } from "./collections.ts";
import type { Output, PermissionDialect, Written } from "./dialect.ts";
import { placesOf } from "./layout.ts";
import { isMcp } from "./mcp-names.ts";
import { type Action, isStricter, rulesFor } from "./policy.ts";
import { rawEntries, readEntry } from "./read-lists.ts";
import { Vocabulary } from "./vocabulary.ts";

// Writes one list of entries for each action.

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
  // A table for the lists alone is there even without them.
  const hasOwnTable = parents.length === 1 && !dialect.settings?.keys?.[parents[0]];
  const layers = placesOf(dialect).map(([action, keys]) => {
    const list = listFor(action, dialect, output);
    if (list.length > 0 || (always.includes(action) && !isSilent)) return nest(keys, list);
    return hasOwnTable ? nest(keys.slice(0, -1), {}) : {};
  });
  return deepMerge(...layers);
}
