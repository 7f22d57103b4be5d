import * as v from "valibot";
import { ORDERS, SETTING_KINDS } from "./dialect.ts";
import { ACTIONS } from "./policy.ts";
import { COMMANDS, HOSTS, OTHERS, PATHS } from "./syntaxes.ts";

/** The keys of a `PermissionDialect` that are plain data, each optional. It leaves out `file` and the scopes. */
export function permissionEntries(): v.ObjectEntries {
  const text = v.string();
  const texts = v.array(text);
  const words = v.union([text, texts]);
  const flag = v.boolean();
  const keys = v.pipe(texts, v.nonEmpty("Give the keys that lead to it"));
  const actions = v.array(v.picklist(ACTIONS));
  const table = (value: v.GenericSchema): v.GenericSchema => v.record(text, value);
  const byAction = (value: v.GenericSchema): v.GenericSchema => v.record(v.picklist(ACTIONS), value);
  const nameIn = (syntaxes: object): v.GenericSchema => v.picklist(Object.keys(syntaxes));
  const mcpNames = v.strictObject({
    tool: v.pipe(text, v.regex(/\{server\}.+\{tool\}/, "Write {server} and then {tool} in it")),
    server: text,
    all: text,
    wildcards: flag,
    cannotDeny: flag,
    cannotAllowAll: flag,
  });
  const settings = v.strictObject({
    keys: table(v.union([v.picklist(SETTING_KINDS), texts])),
    open: flag,
    under: texts,
    places: table(keys),
    held: words,
    imports: words,
    refused: table(words),
    globalOnly: words,
    projectOnly: words,
    trusting: words,
    safe: table(v.array(v.unknown())),
    denyLists: words,
    first: flag,
  });
  return v.partial(v.object({
    dedicated: flag,
    gitignore: flag,
    defaults: table(v.unknown()),
    personal: text,
    joins: text,
    retired: text,
    order: v.picklist(ORDERS.filter((order) => !order.endsWith("-match"))),
    commands: nameIn(COMMANDS),
    paths: nameIn(PATHS),
    hosts: nameIn(HOSTS),
    patterns: table(nameIn({ ...COMMANDS, ...PATHS, ...HOSTS })),
    otherPatterns: nameIn(OTHERS),
    tools: table(words),
    patternTools: table(text),
    only: words,
    mcp: v.union([v.literal("servers"), v.partial(mcpNames)]),
    allTools: v.picklist(["restricts", "suffices", "decides"]),
    spread: words,
    folds: table(text),
    reserved: text,
    prompts: words,
    fallsBackToAsk: flag,
    strict: flag,
    lists: byAction(keys),
    entries: v.picklist(["call", "full-call", "pattern"]),
    aliases: table(text),
    anyCase: flag,
    tables: keys,
    brokenDeny: v.literal("whole-tool"),
    always: actions,
    sorted: flag,
    strictestOnly: flag,
    raw: byAction(text),
    settings: v.partial(settings),
  })).entries;
}

/** Checks the permissions of a tool that is declared as data, in one scope. */
export function permissionDialectSchema(): v.GenericSchema {
  return v.strictObject({ file: v.string(), ...permissionEntries() });
}
