import { unique } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import { FEATURE_NAMES, type FeatureName } from "../config/features.ts";
import type { SourceEntry } from "../config/sources.ts";
import type { Context } from "../host/context.ts";
import { type Address, checkedPath, checkedRef, lockKey, parseAddress } from "./address.ts";
import { treeNames } from "./trees.ts";

/** The features whose items are selected by name and installed in `<feature>/.curated/`. */
export const ITEM_KINDS = ["skills", "rules", "commands", "subagents"] as const;
export type ItemKind = typeof ITEM_KINDS[number];

/** What is locked and installed. All else that a source brings counts as one item: its tree. */
export const KINDS = [...ITEM_KINDS, "trees"] as const;
export type Kind = typeof KINDS[number];

/** The config's key for the folder of each kind. */
export const PATH_KEYS = {
  skills: "path",
  rules: "rulesPath",
  commands: "commandsPath",
  subagents: "subagentsPath",
} as const;

/** These run programs or grant access, so `*` never brings them. */
const BY_NAME_ONLY: readonly FeatureName[] = ["mcp", "hooks", "permissions"];

/** Which items of a kind a source takes, and from where. */
export interface Selection {
  /** Sorted. `*` stands for all. */
  names: string[];
  /** Absent when it is ours to find. */
  dir?: string;
}

/** A checked entry of `sources`. */
export interface Source extends Omit<Address, "path">, Partial<Record<Kind, Selection>> {
  entry: SourceEntry;
  /** As it was written. */
  name: string;
  /** Its key in the lock file. */
  key: string;
  /** Set by `features`: the source is a source tree, in `dir` or in the `.rulesync` there. */
  baseline?: { features: FeatureName[]; dir: string };
  /** Sorted. */
  exclude: string[];
}

export function isSelected({ names }: Selection, name: string): boolean {
  return names.includes("*") || names.includes(name);
}

/** An entry that selects nothing by any key takes every skill. */
export function takesAllSkills(entry: SourceEntry): boolean {
  return entry.features === undefined && ITEM_KINDS.every((kind) => entry[kind] === undefined);
}

function featuresOf(listed: readonly string[]): FeatureName[] {
  return FEATURE_NAMES.filter((name) =>
    listed.includes(name) || (listed.includes("*") && !BY_NAME_ONLY.includes(name))
  );
}

function selectionOf(entry: SourceEntry, kind: ItemKind, dir: string | undefined): Selection | undefined {
  const takesAll = featuresOf(entry.features ?? []).includes(kind) ||
    (kind === "skills" && takesAllSkills(entry));
  const written = entry[kind] ?? (takesAll ? ["*"] : []);
  if (written.length === 0) return undefined;
  const names = kind === "skills" ? written : written.map((name) => name.replace(/\.md$/i, ""));
  return { names: unique(names).sort(), dir: dir && checkedPath(dir) };
}

/** `treeName` depends on the entries before this one. */
export function parseSource(entry: SourceEntry, context: Context, treeName = treeNames([entry])[0]): Source {
  const { path: pathInAddress, ...address } = parseAddress(entry, context.env);
  if (address.transport !== "npm" && (entry.registry ?? entry.tokenEnv) !== undefined) {
    throw new RulesyncError('"registry" and "tokenEnv" are for the npm transport', {
      hint: 'Set "transport"',
    });
  }
  const path = entry.path ?? pathInAddress;
  const baseline = entry.features && { features: featuresOf(entry.features), dir: checkedPath(path ?? "") };
  const source: Source = {
    ...address,
    entry,
    name: entry.source,
    key: address.transport === "npm" ? entry.source : lockKey(entry.source),
    ref: checkedRef(entry.ref ?? address.ref),
    baseline,
    exclude: unique(entry.exclude ?? []).sort(),
    trees: treeName ? { names: [treeName] } : undefined,
  };
  const skillsDir = baseline ? undefined : path;
  for (const kind of ITEM_KINDS) {
    source[kind] = selectionOf(entry, kind, kind === "skills" ? skillsDir : entry[PATH_KEYS[kind]]);
  }
  return source;
}
