import { asData, type Data } from "../../base/data.ts";
import type { Adapter, Notes, Place } from "../adapter.ts";
import type { Artifact, Claim } from "../artifact.ts";
import { words } from "../name-lists.ts";
import { SILENT } from "../notes.ts";
import { readData, readDataIfAny } from "../read-data.ts";
import { deepMerge } from "../reshape.ts";
import { ruleList } from "./collections.ts";
import type { Found, Given, Output, PermissionDialect } from "./dialect.ts";
import { asEnforced, enforcementOf } from "./enforced.ts";
import { givenTo, toPermissionsSource } from "./given.ts";
import { listsOf } from "./layout.ts";
import { listCollections, renderLists } from "./lists.ts";
import type { PermissionsSource } from "./mod.ts";
import type { Action, Permission } from "./policy.ts";
import { readLists, withRawAllows } from "./read-lists.ts";
import { noteRetired } from "./report.ts";
import { acceptSettings, checkSettings, placeSettings, readSettings, settingNames } from "./settings.ts";
import { translate } from "./translate.ts";
import { Vocabulary } from "./vocabulary.ts";

const joinedFile = ({ file, joins }: PermissionDialect): string | undefined =>
  joins === file ? undefined : joins;

function joinedRules(at: Place, dialect: PermissionDialect, notes: Notes): Permission[] {
  const path = joinedFile(dialect);
  return path ? readLists(dialect, new Vocabulary(at, dialect), readData(at.tree, path), notes).rules : [];
}

function claimsOf(at: Place, dialect: PermissionDialect): Claim[] {
  const { file, format, dedicated, gitignore, personal, settings, claims = [] } = dialect;
  const collections = [
    // The first collection at a place is the one in force.
    ...dialect.collections ?? [],
    ...words(settings?.denyLists).map((key) =>
      ruleList([...settings?.under ?? [], ...key.split(".")], "deny")
    ),
    ...listCollections(dialect),
  ];
  const all: Claim[] = [{ kind: "shared", path: file, format, dedicated, gitignore, collections }, ...claims];
  const joined = joinedFile(dialect);
  if (joined) all.push({ kind: "shared", path: joined, importOnly: true });
  if (personal && !at.global) all.push({ kind: "shared", path: personal, importOnly: true, personal: true });
  return all;
}

function namesOf(vocabulary: Vocabulary): Pick<Output, "toolOf" | "categoryOf"> {
  return {
    toolOf: (category) => vocabulary.toolOf(category),
    categoryOf: (tool) => vocabulary.categoryOf(tool),
  };
}

function outputFor(authored: Given, dialect: PermissionDialect, notes: Notes): Output {
  const { at } = authored;
  const given = {
    ...authored,
    settings: acceptSettings(at, authored.settings, dialect.settings ?? {}, notes),
  };
  const listed = Object.keys(listsOf(dialect)) as Action[];
  const matching = { actions: listed.length > 0 ? listed : undefined, ...dialect };
  return {
    ...given,
    ...namesOf(new Vocabulary(at, dialect)),
    rules: translate(matching, withRawAllows(dialect, given), notes),
    note: (...note) => notes.note(...note),
    current: () => readData(at.tree, dialect.file, dialect.format),
  };
}

function emit(at: Place, dialect: PermissionDialect, source: PermissionsSource, notes: Notes): Artifact[] {
  const { file, defaults, block = at.block, settings: declared = {} } = dialect;
  const authored = givenTo(at, source, block);
  checkSettings(authored, block, declared);
  if (dialect.retired) {
    noteRetired(authored, dialect.retired, notes);
    return [];
  }
  const output = outputFor(authored, dialect, notes);
  if (joinedRules(at, dialect, SILENT).length > 0) {
    notes.note("notice", `The tool lists in ${dialect.joins} also apply`);
  }
  const rules = deepMerge(renderLists(dialect, output), dialect.render?.(output) ?? {});
  const settings = placeSettings(output.settings, declared, Object.values(dialect.raw ?? {}));
  // A rule wins over a setting at the same keys, whichever comes first.
  const data = deepMerge(declared.first ? {} : rules, settings, rules);
  return [
    { path: file, data, defaults },
    ...dialect.files?.(output) ?? [],
  ];
}

function read(at: Place, dialect: PermissionDialect, file: Data, notes: Notes): Found {
  const vocabulary = new Vocabulary(at, dialect);
  const lists = readLists(dialect, vocabulary, file, notes);
  const listed = [...joinedRules(at, dialect, notes), ...lists.rules];
  const found: Found = dialect.read?.(file, {
    at,
    ...namesOf(vocabulary),
    listed,
    translate: (permission) => outputFor(givenTo(at, { permission }), dialect, SILENT).rules,
    note: (...note) => notes.note(...note),
  }) ?? { rules: listed };
  const settings = readSettings(file, dialect.settings ?? {}, Object.values(dialect.raw ?? {}), notes);
  return { ...found, settings: deepMerge(settings, lists.raw, found.settings ?? {}) };
}

function toSource(at: Place, dialect: PermissionDialect, found: Found, notes: Notes): PermissionsSource {
  const enforcement = { ...enforcementOf(found.rules, new Vocabulary(at, dialect)), ...found };
  const rules = asEnforced(found.rules, enforcement, notes);
  return toPermissionsSource({ ...found, rules }, dialect.block ?? at.block, notes);
}

/** Every tool's permissions. A tool's own code sees the rules only after `translate` and before `asEnforced`. */
export function permissionRules(at: Place, declared: PermissionDialect): Adapter<"permissions"> {
  // Entries without a name can hold one category only.
  const dialect = declared.entries === "pattern"
    ? { ...declared, only: words(declared.only)[0] ?? "bash" }
    : declared;
  const { file, format, personal, block, trace } = dialect;
  return {
    claims: claimsOf(at, dialect),
    block,
    fields: settingNames(dialect.settings ?? {}),
    emit: (source, context) => emit(at, dialect, source, context),
    ingest(context) {
      if (personal && !at.global && at.tree.kind(personal)) {
        context.note("notice", `The personal settings in ${at.tree.label(personal)} stay out of the sources`);
      }
      const data = readDataIfAny(at.tree, file, format);
      return data && toSource(at, dialect, read(at, dialect, data, context), context);
    },
    trace: trace && ((found, authored) => {
      const output = outputFor(givenTo(at, authored, block), dialect, SILENT);
      return toSource(at, dialect, trace(asData(found[block ?? at.block]), output), SILENT);
    }),
  };
}
