import * as v from "valibot";
import { canonical, type Data, defined, nonEmpty, sameData, valueAt } from "../base/data.ts";
import { sha256 } from "../host/hash.ts";
import type { Tree } from "../host/tree.ts";
import { lockKey } from "./address.ts";
import { commitId, LOCK_FILES, type LockFormat, lockUpdate, readLock } from "./locks.ts";
import type { Pin } from "./origin.ts";
import type { FileUpdate, InstallOptions } from "./plan.ts";
import { type Kind, KINDS, type Source } from "./source.ts";

const text = v.optional(v.string());
const names = v.optional(v.array(v.string()));
const itemSchema = v.object({
  integrity: v.string(),
  /** For a skill at the root of its path, whose `integrity` covers only the files beside `SKILL.md`. */
  folderIntegrity: text,
  /** For a skill that is not directly in the source's folder of skills. */
  path: text,
});
const items = v.optional(v.record(v.string(), itemSchema));
const selectionEntries = {
  resolvedAt: text,
  // The first lock files listed names alone.
  skills: v.optional(v.union([v.array(v.string()), v.record(v.string(), itemSchema)])),
  skillSelection: names,
  skillsPath: text,
  resolvedSkillNames: names,
  rules: items,
  ruleSelection: names,
  rulesPath: text,
  resolvedRuleNames: names,
  commands: items,
  commandSelection: names,
  commandsPath: text,
  resolvedCommandNames: names,
  subagents: items,
  subagentSelection: names,
  subagentsPath: text,
  resolvedSubagentNames: names,
  trees: items,
  treeSelection: names,
  resolvedTreeNames: names,
  features: names,
  featuresPath: text,
  exclude: names,
};
const repositoryEntry = v.object({ requestedRef: text, resolvedRef: commitId, ...selectionEntries });
const packageEntry = v.object({
  registry: text,
  requestedVersion: text,
  resolvedVersion: v.string(),
  integrity: text,
  ...selectionEntries,
});

export type LockedItem = v.InferOutput<typeof itemSchema>;
export type LockEntry = Partial<v.InferOutput<typeof repositoryEntry> & v.InferOutput<typeof packageEntry>>;

const lockOf = (
  file: string,
  entry: v.GenericSchema<LockEntry>,
): LockFormat<v.GenericSchema<{ sources: Record<string, LockEntry> }>> => ({
  file,
  format: "json",
  schema: v.object({ lockfileVersion: v.optional(v.literal(1)), sources: v.record(v.string(), entry) }),
});
const REPOSITORY_LOCK = lockOf(LOCK_FILES.repositories, repositoryEntry);
const PACKAGE_LOCK = lockOf(LOCK_FILES.packages, packageEntry);

const FIELDS = {
  skills: { selection: "skillSelection", path: "skillsPath", resolved: "resolvedSkillNames" },
  rules: { selection: "ruleSelection", path: "rulesPath", resolved: "resolvedRuleNames" },
  commands: { selection: "commandSelection", path: "commandsPath", resolved: "resolvedCommandNames" },
  subagents: { selection: "subagentSelection", path: "subagentsPath", resolved: "resolvedSubagentNames" },
  trees: { selection: "treeSelection", path: "featuresPath", resolved: "resolvedTreeNames" },
} as const;

export function lockFileOf({ transport }: Source): string {
  return (transport === "npm" ? PACKAGE_LOCK : REPOSITORY_LOCK).file;
}

/** `rulesync.lock` and `rulesync-npm.lock.json`, as one. */
export class SourceLocks {
  readonly #entries = new Map<string, Map<string, LockEntry>>();

  constructor(tree: Tree, options?: InstallOptions) {
    for (const lock of [REPOSITORY_LOCK, PACKAGE_LOCK]) {
      const entries = Object.entries(readLock(tree, lock, options)?.sources ?? {});
      this.#entries.set(
        lock.file,
        new Map(entries.map(([key, entry]) => [lock === PACKAGE_LOCK ? key : lockKey(key), entry])),
      );
    }
  }

  entryOf(source: Source): LockEntry | undefined {
    return this.#entries.get(lockFileOf(source))!.get(source.key);
  }

  all(): LockEntry[] {
    return [...this.#entries.values()].flatMap((entries) => [...entries.values()]);
  }

  /** The key of the entry that holds this item. */
  holderOf(kind: Kind, name: string): string | undefined {
    const entries = this.#entries.values().flatMap((entries) => entries.entries());
    return entries.find(([, entry]) => lockedItem(entry, kind, name))?.[0];
  }

  /** The lock files that change when they hold these entries, beside the present ones if `keepsOthers`. */
  updates(entries: ReadonlyMap<Source, LockEntry>, keepsOthers: boolean): FileUpdate[] {
    return [REPOSITORY_LOCK, PACKAGE_LOCK].flatMap((lock) => {
      const before = Object.fromEntries(this.#entries.get(lock.file)!);
      const own = [...entries].filter(([source]) => lockFileOf(source) === lock.file);
      const sources = {
        ...keepsOthers && before,
        ...Object.fromEntries(own.map(([{ key }, entry]) => [key, entry])),
      };
      return sameData(sources, before) ? [] : [lockUpdate(lock, { lockfileVersion: 1, sources })];
    });
  }
}

/** The keys of an entry that another program wrote, and that a new entry would not have. */
export function foreignKeys(entry: LockEntry): string[] {
  return Object.keys(entry).filter((key) => !(key in repositoryEntry.entries || key in packageEntry.entries));
}

export function lockedItem(entry: LockEntry | undefined, kind: Kind, name: string): LockedItem | undefined {
  return valueAt(entry, [kind, name]) as LockedItem | undefined;
}

/** What the selection matched at the locked revision, those that something else overrides included. */
export function lockedNames(entry: LockEntry, kind: Kind): string[] {
  const items = entry[kind] ?? {};
  return entry[FIELDS[kind].resolved] ?? (Array.isArray(items) ? items : Object.keys(items));
}

/** The locked revision, unless the source now asks for another. */
export function lockedPin(
  { ref, transport, entry: { registry } }: Source,
  entry: LockEntry | undefined,
): Pin | undefined {
  const id = entry && (transport === "npm" ? entry.resolvedVersion : entry.resolvedRef);
  if (!entry || !id) return undefined;
  const asked = transport === "npm" ? entry.requestedVersion : entry.requestedRef;
  const wanted = ref ?? (transport === "npm" ? "latest" : asked);
  const [declared, locked] = [registry, entry.registry].map((address) => address?.replace(/\/+$/, ""));
  if ((asked !== undefined && asked !== wanted) || (declared && locked && declared !== locked)) {
    return undefined;
  }
  return { ref: wanted ?? "HEAD", id, integrity: entry.integrity };
}

function recordedPath(source: Source, kind: Kind): string | undefined {
  if (kind === "trees") return source.baseline?.dir || undefined;
  const selection = source[kind];
  if (kind !== "skills") return selection && (selection.dir ?? kind);
  // Only where the key does not tell it, since other writers of the format never record it.
  return source.entry.path !== undefined && selection?.dir !== "skills" ? selection?.dir : undefined;
}

function isSamePath(source: Source, entry: LockEntry, kind: Kind): boolean {
  const [declared, locked] = [recordedPath(source, kind), entry[FIELDS[kind].path]];
  return declared === locked?.replace(/^\.(?:\/|$)|\/+$/g, "");
}

/** These decide what is in an item, and not only which items there are. */
function isSameBaseline(source: Source, entry: LockEntry): boolean {
  return sameData(source.baseline?.features, entry.features) &&
    sameData(source.exclude, entry.exclude ?? []) &&
    isSamePath(source, entry, "trees");
}

/** Whether the entry's checksums of a kind are for what the source now declares. */
export function vouchesFor(source: Source, entry: LockEntry, kind: Kind): boolean {
  return isSameBaseline(source, entry) && isSamePath(source, entry, kind);
}

/** Whether the entry was written for exactly this declaration. */
export function isCurrent(source: Source, entry: LockEntry): boolean {
  return !Array.isArray(entry.skills) &&
    KINDS.every((kind) =>
      sameData(source[kind]?.names, entry[FIELDS[kind].selection]) && vouchesFor(source, entry, kind)
    );
}

/** Whether the entry settles everything that the source selects. */
export function covers(source: Source, entry: LockEntry | undefined): entry is LockEntry {
  if (!entry || !lockedPin(source, entry) || !isSameBaseline(source, entry)) return false;
  return KINDS.every((kind) => {
    const selected = source[kind]?.names;
    if (!selected) return true;
    if (entry[FIELDS[kind].path] !== undefined && !isSamePath(source, entry, kind)) return false;
    const found = lockedNames(entry, kind);
    // The first lock files recorded no selection.
    const asked = entry[FIELDS[kind].selection] ?? (found.length > 0 ? ["*"] : []);
    return selected.every((name) => asked.includes(name) || found.includes(name));
  });
}

export interface Contents {
  /** The names that the selection matched. */
  matched: string[];
  items: Record<string, LockedItem>;
}

/** Rules always list what matched, as the format has it. The others do so when not all of it is installed. */
function fieldsOf(source: Source, kind: Kind, { items, matched }: Contents): Data {
  if (!source[kind] && kind !== "skills") return {};
  const { selection, path, resolved } = FIELDS[kind];
  const dir = recordedPath(source, kind);
  return {
    [kind]: items,
    [selection]: source[kind]?.names,
    [path]: dir === "" && kind !== "skills" ? "." : dir,
    [resolved]: kind === "rules" || matched.length > Object.keys(items).length ? matched : undefined,
  };
}

export function makeEntry(
  source: Source,
  pin: Pin,
  contents: Record<Kind, Contents>,
  previous?: LockEntry,
): LockEntry {
  const fields: Data = Object.assign({}, ...KINDS.map((kind) => fieldsOf(source, kind, contents[kind])));
  // A folder has no revision, so what was taken from it stands for one.
  const id = source.transport === "local" ? sha256(canonical(contents)) : pin.id;
  const isUnmoved = lockedPin(source, previous)?.id === id;
  const revision = source.transport === "npm"
    ? {
      registry: source.entry.registry,
      requestedVersion: pin.ref,
      resolvedVersion: id,
      integrity: pin.integrity,
    }
    : { requestedRef: pin.ref, resolvedRef: id };
  return defined({
    ...revision,
    resolvedAt: isUnmoved && previous!.resolvedAt || new Date().toISOString(),
    features: source.baseline?.features,
    featuresPath: recordedPath(source, "trees"),
    exclude: nonEmpty(source.exclude),
    ...fields,
  });
}
