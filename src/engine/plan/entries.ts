import { asData, type Data } from "../../base/data.ts";
import { printOf } from "../state/record.ts";
import { collectionsAt, holdsEntries, idOf, type Keys, type Managed } from "./collections.ts";
import { type ContainerKind, kindOf, membersOf } from "./members.ts";
import { type History, type Reconciled, Reconciler } from "./reconcile.ts";
import type { Branch, Leaf } from "./wanted.ts";

/** One key of an object or one item of a list in a shared file. Its id is the JSON of its keys. */
export interface Entry {
  keys: Keys;
  /** For a list item, the text from which its last key is made. */
  name?: string;
  /** Which of the keys that the tool itself may add to this entry are set by us. */
  sets?: string[];
}

/** Folds every patch to one shared file, and lays the result over what the file holds. */
export class Entries {
  readonly #managed: readonly Managed[];
  readonly #wanted: Branch = { kind: "map", members: new Map(), active: true };

  constructor(managed: readonly Managed[]) {
    this.#managed = managed;
  }

  /** Adds one patch; among equals the later wins. Gives the ids of its entries. */
  want(data: Data, active: boolean): string[] {
    return this.add(data, active).map(({ keys }) => idOf(keys));
  }

  /** As `want`, but gives the entries themselves. */
  add(data: Data, active: boolean): Entry[] {
    const entries: Entry[] = [];
    this.#fold(this.#wanted, data, [], active, entries);
    return entries;
  }

  /** The fingerprint of the value that wins at an id, once every patch is in. */
  fingerprintAt(id: string): string | undefined {
    let node: Leaf | Branch | undefined = this.#wanted;
    for (const key of JSON.parse(id) as string[]) {
      node = node && "members" in node ? node.members.get(key) : undefined;
    }
    return node && "value" in node ? printOf(node.value) : undefined;
  }

  reconcile(current: Data, history: History): Reconciled {
    return new Reconciler(this.#managed, history).run(current, this.#wanted);
  }

  #fold(branch: Branch, container: unknown, above: Keys, isActive: boolean, entries: Entry[]): void {
    const collection = collectionsAt(this.#managed, above, branch.kind)[0]?.collection;
    for (const { key, name, value, group } of membersOf(container, collection)) {
      if (value === undefined) continue;
      const keys = [...above, key];
      const known = branch.members.get(key);
      const active = isActive || Boolean(known?.active);
      const kind = branch.kind === "map" ? this.#branchKind(value, keys, Boolean(collection)) : undefined;
      if (kind) {
        const members = known && "kind" in known && known.kind === kind ? known.members : new Map();
        const child: Branch = { kind, members, active };
        branch.members.set(key, child);
        this.#fold(child, value, keys, isActive, entries);
      } else {
        branch.members.set(key, { value, active, group: group === undefined ? group : -1 - group });
        entries.push({
          keys,
          name,
          sets: collection?.keeps?.filter((key) => asData(value)[key] !== undefined),
        });
      }
    }
  }

  /** The kind of a map's value that holds entries, and `undefined` for one that is an entry itself. */
  #branchKind(value: unknown, keys: Keys, isInCollection: boolean): ContainerKind | undefined {
    const kind = kindOf(value);
    if (kind === "map" && !isInCollection) return kind;
    return kind && holdsEntries(this.#managed, keys, kind) ? kind : undefined;
  }
}
