import { DEFAULTS } from "../state/record.ts";
import type { Account } from "./ledger.ts";
import type { History } from "./reconcile.ts";

function idsOf({ output, path }: Account): string[] {
  return Object.keys(output.entries[path]).filter((id) => id !== DEFAULTS);
}

function foundIn({ output, path }: Account): string[] {
  return output.found?.[path] ?? [];
}

/** What earlier runs say of one shared file. `accounts` are superseded by this run, and `others` are not. */
export function historyOf(accounts: Account[], others: Account[], hasLock = false): History {
  const all = [...accounts, ...others];
  const fromLock = all.filter(({ output }) => output.fromLock);
  const fromRecord = all.filter(({ output }) => !output.fromLock);
  const written = new Map<string, string[]>();
  for (const account of fromRecord) {
    const prints = account.output.entries[account.path];
    for (const id of idsOf(account)) written.getOrInsert(id, []).push(prints[id]);
  }
  const listed = new Set(fromLock.flatMap(idsOf));
  const isUnlisted = (id: string): boolean => !listed.has(id);
  const onceListed = hasLock ? fromRecord.filter(({ output }) => output.locked) : [];
  return {
    written,
    listed,
    held: new Set(others.flatMap(idsOf)),
    // Where the lock lists an entry its word counts, so that clones do not undo each other's marks.
    found: new Set([...fromLock.flatMap(foundIn), ...fromRecord.flatMap(foundIn).filter(isUnlisted)]),
    unlisted: new Set(onceListed.flatMap(idsOf).filter(isUnlisted)),
    keepsFound: all.some(({ output }) => output.global),
  };
}
