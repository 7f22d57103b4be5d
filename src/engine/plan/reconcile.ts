import {
  asData,
  canonical,
  type Data,
  defined,
  isData,
  omit,
  pick,
  sameData,
  valueAt,
} from "../../base/data.ts";
import type { Collection, Member } from "../../features/artifact.ts";
import { printOf } from "../state/record.ts";
import { collectionsAt, holdsEntries, idOf, type Keys, type Managed } from "./collections.ts";
import { type ContainerKind, inPlace, kindOf, membersOf, type Placed, regroup } from "./members.ts";
import type { Verdict } from "./plan.ts";
import type { Branch, Leaf } from "./wanted.ts";

/** What is known of a file's entries from earlier runs, by id. */
export interface History {
  /** The fingerprints of the values that this checkout wrote. */
  written: ReadonlyMap<string, readonly string[]>;
  /** Those that a tool or feature outside this run still holds. */
  held: ReadonlySet<string>;
  /** Those that the lock lists. */
  listed?: ReadonlySet<string>;
  /** Those that were there before we first wrote them. */
  found?: ReadonlySet<string>;
  /** Those that this checkout wrote, and that the lock has stopped listing since. */
  unlisted?: ReadonlySet<string>;
  /** In the global scope, what was there before us is never removed. */
  keepsFound?: boolean;
  /** The file's data as Git brought it. Asking starts a process. */
  committed?(): Data | undefined;
  /** Whether someone committed a change to the file and none to the sources. Asking starts a process. */
  isCommittedEdit?(): boolean;
}

export interface Reconciled {
  data: Data;
  /** Entries that were replaced or removed and are not known to be generated, as messages show them. */
  displaced: string[];
  /** Those among them that were edited after they were generated. */
  edited: string[];
  /** Someone else's values that stay in place of ours. */
  upheld: string[];
  /** Entries that nothing produces now, and that stay because they were edited or were there before us. */
  leftOver: string[];
  /** The ids of the wanted entries that were there before we first wrote them. */
  found: Set<string>;
}

/** A map or list of the file, with the collections that manage it. */
interface Container {
  keys: Keys;
  kind: ContainerKind;
  managed: Managed[];
  collection: Collection | undefined;
}

/** Lays the wanted entries over a file's data. A step that gives `undefined` removes its entry. */
export class Reconciler {
  readonly #managed: readonly Managed[];
  readonly #history: History;
  readonly #result: Omit<Reconciled, "data"> = {
    displaced: [],
    edited: [],
    upheld: [],
    leftOver: [],
    found: new Set(),
  };
  #parents?: Set<string>;
  #wanted?: Branch;
  readonly #committedMembers = new Map<string, Map<string, unknown>>();

  constructor(managed: readonly Managed[], history: History) {
    this.#managed = managed;
    this.#history = history;
  }

  run(current: Data, wanted: Branch): Reconciled {
    this.#wanted = wanted;
    const data = this.#visit(current, wanted, []) as Data;
    return { data, ...this.#result };
  }

  #visit(value: unknown, branch: Branch | undefined, keys: Keys): unknown {
    const kind = kindOf(value)!;
    const managed = collectionsAt(this.#managed, keys, kind);
    const collection = managed[0]?.collection;
    const at: Container = { keys, kind, managed, collection };
    const before = membersOf(value, collection);
    const ours = this.#wantedMembers(at, before, branch);
    const foreign = before.filter(({ key }) => !branch?.members.has(key))
      .map((member) => ({ ...member, value: this.#unwanted(at, member) }))
      .filter(isPresent);
    const arranged = ours.length > 0 ? collection?.arrange?.(foreign, ours) : undefined;
    const after = arranged ?? inPlace(before, foreign, ours, kind === "list" || collection !== undefined);
    if (sameMembers(before, after)) return value;
    if (kind === "list") return regroup(after, collection?.groupKey);
    return Object.fromEntries(after.map(({ key, value }) => [key, value]));
  }

  #wantedMembers(at: Container, before: readonly Placed[], branch: Branch | undefined): Placed[] {
    const existing = new Map(before.map((member) => [member.key, member]));
    return Array.from(branch?.members ?? [], ([key, want]): Placed => {
      const member = existing.get(key);
      const group = member?.group ?? ("value" in want ? want.group : undefined);
      if (!want.active) return { key, group, value: member?.value };
      const value = "value" in want
        ? this.#wantedEntry(at, want, member)
        : this.#wantedBranch(at, key, want, member);
      return { key, group, value };
    }).filter(isPresent);
  }

  #wantedBranch(at: Container, key: string, want: Branch, member: Member | undefined): unknown {
    const keys = [...at.keys, key];
    if (member && kindOf(member.value) === want.kind) return this.#visit(member.value, want, keys);
    const next = this.#visit(want.kind === "map" ? {} : [], want, keys);
    return member ? this.#replace(at, member, next) : next;
  }

  #wantedEntry(at: Container, want: Leaf, member: Member | undefined): unknown {
    if (!member) return want.value;
    const kept = this.#addedByTool(at, member, want);
    const own = kept ? omit(member.value as Data, Object.keys(kept)) : member.value;
    if (sameData(own, want.value)) {
      this.#noteIfFound(at, member);
      return member.value;
    }
    const next = this.#replace(at, { key: member.key, value: own }, want.value);
    const hasMoved = at.collection?.keepsWhile?.some((key) => asData(own)[key] !== asData(next)[key]);
    return kept && !hasMoved ? { ...defined(asData(next)), ...kept } : next;
  }

  /** The keys that the tool itself put in an entry of ours, such as its approvals. */
  #addedByTool(at: Container, { key, value }: Member, want: Leaf): Data | undefined {
    const keeps = at.collection?.keeps;
    if (!keeps || !isData(value)) return undefined;
    const added = subsetsOf(keeps).find((keys) => this.#isRecorded(at, { key, value: omit(value, keys) })) ??
      keeps.filter((inner) => !this.#history.listed?.has(idOf([...at.keys, key, inner])));
    return omit(pick(value, added), Object.keys(defined(asData(want.value))));
  }

  #noteIfFound(at: Container, { key }: Member): void {
    const id = idOf([...at.keys, key]);
    const { written, listed, found } = this.#history;
    if (found?.has(id) || !(written.has(id) || listed?.has(id))) this.#result.found.add(id);
  }

  /** Puts `next` in the place of another value, unless that is a hand-written deny. */
  #replace(at: Container, member: Member, next: unknown): unknown {
    if (member.value === null) return next;
    const keys = [...at.keys, member.key];
    const isFound = this.#history.found?.has(idOf(keys));
    // Git cannot vouch for a value that may be the one that was there before us.
    const verdict = isFound && !this.#isRecorded(at, member) ? "unknown" : this.#judge(at, member);
    if (verdict !== "ours" && this.#overrules(keys, member.value, next)) {
      this.#result.upheld.push(keys.join("."));
      this.#result.found.add(idOf(keys));
      return member.value;
    }
    const isEdit = verdict === "unknown" && this.#history.isCommittedEdit?.();
    if (verdict !== "ours" || isFound) this.#displace(at, member, isEdit ? "edited" : verdict);
    return next;
  }

  #overrules(keys: Keys, value: unknown, next: unknown): boolean {
    return collectionsAt(this.#managed, keys, "value").some(({ collection }) =>
      collection.overrules?.(value, next)
    );
  }

  #unwanted(at: Container, member: Member): unknown {
    const keys = [...at.keys, member.key];
    const id = idOf(keys);
    if (this.#history.held.has(id) || at.collection?.additive) return member.value;
    const verdict = this.#judge(at, member);
    if (verdict === "ours" || verdict === "unknown") return this.#retract(at, member, verdict);
    const inner = at.kind === "map" && verdict === "foreign" ? kindOf(member.value) : undefined;
    if (inner && (this.#isParent(id) || holdsEntries(this.#managed, keys, inner))) {
      return this.#withoutOurs(member.value as object, keys);
    }
    const isCancelled = at.collection?.cancels?.(member, (keys) => isWanted(this.#wanted, keys));
    if (isCancelled || isSwept(at, member)) {
      this.#displace(at, member, verdict);
      return undefined;
    }
    if (verdict === "edited" || this.#history.written.has(id)) {
      this.#result.leftOver.push(describe(at, member));
    }
    return member.value;
  }

  #retract(at: Container, member: Member, verdict: Verdict): unknown {
    const keys = [...at.keys, member.key];
    const isFound = this.#history.found?.has(idOf(keys));
    const isUpheld = isFound && !this.#isRecorded(at, member) &&
      this.#overrules(keys, member.value, undefined);
    if (isUpheld || (isFound && this.#history.keepsFound)) {
      this.#result.leftOver.push(describe(at, member));
      return member.value;
    }
    if (isFound || verdict !== "ours") this.#displace(at, member, verdict);
    return undefined;
  }

  /** A container goes with its last entry. One that was empty already stays. */
  #withoutOurs(container: object, keys: Keys): unknown {
    const rest = this.#visit(container, undefined, keys) as object;
    const isEmptied = Object.keys(rest).length === 0 && Object.keys(container).length > 0;
    return isEmptied ? undefined : rest;
  }

  #displace(at: Container, member: Member, verdict: Verdict): void {
    this.#result.displaced.push(describe(at, member));
    if (verdict === "edited") this.#result.edited.push(describe(at, member));
  }

  /** The record is asked first, and Git only about an entry that the lock lists or has stopped listing. */
  #judge(at: Container, member: Member): Verdict {
    const id = idOf([...at.keys, member.key]);
    const { written, listed, unlisted } = this.#history;
    if (unlisted?.has(id) && sameData(this.#committed(at, member.key), member.value)) return "foreign";
    if (this.#isRecorded(at, member)) return "ours";
    if (!listed?.has(id)) return written.has(id) ? "edited" : "foreign";
    const committed = this.#committed(at, member.key);
    if (committed === undefined) return written.has(id) ? "edited" : "unknown";
    return sameData(committed, member.value) ? "ours" : "edited";
  }

  #isRecorded({ keys, managed }: Container, member: Member): boolean {
    return this.#history.written.get(idOf([...keys, member.key]))?.includes(printOf(member.value)) ||
      managed.some(({ collection }) => collection.owns?.(member, keys));
  }

  #committed({ keys, kind, collection }: Container, key: string): unknown {
    const members = this.#committedMembers.getOrInsertComputed(idOf(keys), () => {
      const container = valueAt(this.#history.committed?.(), keys);
      const found = kindOf(container) === kind ? membersOf(container, collection) : [];
      return new Map(found.map(({ key, value }) => [key, value]));
    });
    return members.get(key);
  }

  /** Whether an entry that we wrote lies below this id. */
  #isParent(id: string): boolean {
    this.#parents ??= parentsOf([...this.#history.written.keys(), ...this.#history.listed ?? []]);
    return this.#parents.has(id);
  }
}

function isPresent({ value }: Member): boolean {
  return value !== undefined;
}

function sameMembers(before: readonly Member[], after: readonly Member[]): boolean {
  return after.length === before.length &&
    after.every(({ key, value }, i) => key === before[i].key && value === before[i].value);
}

function isWanted(node: Leaf | Branch | undefined, [key, ...below]: Keys): boolean {
  if (!node || key === undefined) return node !== undefined;
  return "members" in node && isWanted(node.members.get(key), below);
}

function isSwept({ managed }: Container, member: Member): boolean {
  return managed.some(({ sweeps }) => sweeps) &&
    !managed.some(({ collection }) => collection.protects?.(member));
}

function describe({ keys, kind }: Container, { key, value }: Member): string {
  return kind === "map" ? [...keys, key].join(".") : `${keys.join(".")} ${canonical(value).slice(0, 80)}`;
}

function parentsOf(ids: readonly string[]): Set<string> {
  const parents = new Set<string>();
  for (const id of ids) {
    const keys = JSON.parse(id) as string[];
    for (let depth = 1; depth < keys.length; depth++) parents.add(idOf(keys.slice(0, depth)));
  }
  return parents;
}

/** The empty set first. */
function subsetsOf(keys: readonly string[]): string[][] {
  const subsets: string[][] = [[]];
  for (const key of keys) subsets.push(...subsets.map((subset) => [...subset, key]));
  return subsets;
}
