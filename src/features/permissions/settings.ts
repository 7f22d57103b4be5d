import * as v from "valibot";
import { asData, type Data, isData, nest, omit, pick, unique, valueAt } from "../../base/data.ts";
import { listed } from "../../base/words.ts";
import { validate } from "../../formats/validate.ts";
import type { Notes, NoteTopic, Place } from "../adapter.ts";
import { findCredentials } from "../mcp/credentials.ts";
import type { McpSource } from "../mcp/mod.ts";
import { lookUp, type Words, words } from "../name-lists.ts";
import { originOf } from "../origins.ts";
import { deepMerge } from "../reshape.ts";
import type { Given, SettingKind, SettingsDialect } from "./dialect.ts";

// A tool's block carries its settings as they are. A key here is a dotted path such as `sandbox.enabled`.

export const GLOBAL_ONLY = "the tool ignores this in a project, so generate it with --global";
const PROJECT_ONLY = "the tool reads this only in a project";

function settingAt(data: Data, key: string): unknown {
  return valueAt(data, key.split("."));
}

/** Those of the keys that are set. A last `*` stands for each key there. */
function keysSet(data: Data, keys?: Words): string[] {
  return words(keys).flatMap((key) => {
    if (!key.endsWith("*")) return settingAt(data, key) === undefined ? [] : key;
    const table = asData(valueAt(data, key.split(".").slice(0, -1)));
    return Object.keys(table).map((name) => key.slice(0, -1) + name);
  });
}

/** Without these keys, and without the objects that held nothing else. */
export function without(data: Data, keys: readonly string[]): Data {
  const remove = (from: Data, [key, ...below]: string[]): Data => {
    const rest = below.length > 0 ? remove(from[key] as Data, below) : {};
    return Object.keys(rest).length > 0 ? { ...from, [key]: rest } : omit(from, [key]);
  };
  return keys.reduce(
    (rest, key) => settingAt(rest, key) === undefined ? rest : remove(rest, key.split(".")),
    data,
  );
}

/** `without`, with a note that lists the keys that were set and gives the reason. */
export function leaveOut(data: Data, keys: Words, reason: string, notes: Notes, about?: NoteTopic): Data {
  const found = keysSet(data, keys);
  if (found.length > 0) notes.note("dropped", `Left out ${listed(found)}: ${reason}`, about);
  return without(data, found);
}

export function settingNames({ keys = {}, imports }: SettingsDialect): string[] {
  const known = [...Object.keys(keys), ...words(imports)].filter((key) => key !== "*");
  return unique(known.map((key) => key.split(".")[0]));
}

function schemaOf(kind: SettingKind): v.GenericSchema {
  if (typeof kind === "function") return kind();
  if (typeof kind !== "string") return v.picklist(kind);
  const table = v.looseObject({});
  const lists = { strings: v.array(v.string()), tables: v.array(table) };
  return { any: v.unknown(), boolean: v.boolean(), string: v.string(), table, ...lists }[kind];
}

/** Refuses a setting of the wrong type, with its place in the source. */
export function checkSettings(
  { settings, source }: Given,
  block: string,
  { keys = {} }: SettingsDialect,
): void {
  const { file = "permissions.jsonc", locate } = originOf(source) ?? {};
  for (const [key, kind] of Object.entries(keys)) {
    const path = key.split(".");
    if (settings[path[0]] === undefined) continue;
    const within = (inner: v.GenericSchema, name: string): v.GenericSchema =>
      v.looseObject({ [name]: v.optional(inner) });
    validate([block, ...path].reduceRight(within, schemaOf(kind)), { [block]: settings }, file, locate);
  }
}

/** A permissions file may come from someone else, so settings that widen a tool's trust get a warning. */
function noteTrusting(settings: Data, { trusting, safe = {} }: SettingsDialect, notes: Notes): void {
  const isOn = (value: unknown): boolean => Array.isArray(value) ? value.length > 0 : value !== false;
  const keys = [
    ...keysSet(settings, trusting).filter((key) => isOn(settingAt(settings, key))),
    ...keysSet(settings, Object.keys(safe)).filter((key) => !safe[key].includes(settingAt(settings, key))),
  ];
  if (keys.length > 0) notes.note("notice", `These settings change what runs unchecked: ${listed(keys, 20)}`);
}

/** The settings that the tool gets in this scope. Any other is reported. */
export function acceptSettings(at: Place, authored: Data, dialect: SettingsDialect, notes: Notes): Data {
  const { open, refused = {}, globalOnly = [], projectOnly = [], adjust } = dialect;
  const names = settingNames(dialect);
  let settings = omit(authored, ["$schema"]);
  if (!open) {
    const unknown = Object.keys(omit(settings, names));
    const takes = names.length > 0 ? listed(names, 20) : "only permission";
    // Any of them may be meant to restrict.
    const sentence = `Left out ${listed(unknown)}: the block takes ${takes}`;
    if (unknown.length > 0) notes.note("dropped", sentence, "restriction");
    settings = pick(settings, names);
  }
  for (const [reason, keys] of Object.entries(refused)) settings = leaveOut(settings, keys, reason, notes);
  if (!at.global) settings = leaveOut(settings, globalOnly, GLOBAL_ONLY, notes, "restriction");
  if (at.global) settings = leaveOut(settings, projectOnly, PROJECT_ONLY, notes, "restriction");
  settings = adjust?.(settings, notes, at) ?? settings;
  noteTrusting(settings, dialect, notes);
  return settings;
}

/** The settings where the file has them, but for those that go into lists of rules. */
export function placeSettings(settings: Data, dialect: SettingsDialect, inLists: readonly string[]): Data {
  const { under = [], places = {}, held } = dialect;
  const plain = without(settings, [...Object.keys(places), ...words(held), ...inLists]);
  const moved = keysSet(settings, Object.keys(places)).map((key) =>
    nest(places[key], settingAt(settings, key))
  );
  return deepMerge(...moved, Object.keys(plain).length > 0 ? nest(under, plain) : {});
}

/** No tool expands a variable in `env`, so a credential there cannot become a reference. It stays in the file. */
function withoutCredentials(settings: Data, notes: Notes): Data {
  const found = findCredentials({ mcpServers: { settings: { env: asData(settings.env) } } } as McpSource);
  const keys = found.map(({ path }) => `env.${path.at(-1)}`);
  return leaveOut(settings, keys, "a credential does not belong in the sources", notes);
}

function innermost(keys: readonly string[]): string[] {
  return keys.filter((key) => !keys.some((other) => other.startsWith(`${key}.`)));
}

/** The reverse of `placeSettings`. A value of the wrong type stays out, as the source would refuse it. */
export function readSettings(
  file: Data,
  dialect: SettingsDialect,
  inLists: readonly string[],
  notes: Notes,
): Data {
  const { keys = {}, under = [], places, held, refused = {} } = dialect;
  const imports = dialect.imports ?? innermost(Object.keys(keys));
  const table = asData(valueAt(file, under));
  const found = words(imports).map((key): Data => {
    if (key === "*") return table;
    const place = lookUp(places, key);
    const value = place ? valueAt(file, place) : settingAt(table, key);
    const isEmpty = value === undefined || (isData(value) && Object.keys(value).length === 0);
    return isEmpty || !v.is(schemaOf(lookUp(keys, key) ?? "any"), value) ? {} : nest(key.split("."), value);
  });
  const settings = without(deepMerge(...found), [
    ...Object.values(refused).flatMap(words),
    ...words(held),
    ...inLists,
  ]);
  return withoutCredentials(settings, notes);
}
