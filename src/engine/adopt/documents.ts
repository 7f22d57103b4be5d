// Adopts servers, hooks, permissions and ignore lines. What runs or grants stays in its own tool's block.
import { asStrings, type Data } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { findCredentialsInText } from "../../features/credentials.ts";
import { dataOf, type DocumentEntry, entriesFor, ENTRY_KEYS } from "../../features/entries.ts";
import { findCredentials } from "../../features/mcp/credentials.ts";
import { type Binding, blockKeyOf } from "../emit.ts";
import type { Reading } from "./detect.ts";
import { type Leftovers, REASONS } from "./leftovers.ts";

/** One tool's part of a document. */
export interface Part {
  binding: Binding;
  path: string;
  entries: DocumentEntry[];
}

/** Whether `generate`, for this tool and feature alone, would leave its files as they are. */
type Reproduces = (part: Part) => boolean;

export function adoptDocument(
  reading: Reading,
  reproduces: Reproduces,
  leftovers: Leftovers,
): Part | undefined {
  const { binding, source, files } = reading;
  const [path] = files.keys();
  const entries = entriesOf(binding, source as Data);
  const safe = entries.filter((entry) => !holdsCredential(entry));
  const holds = (tried: DocumentEntry[]): boolean => {
    try {
      return reproduces({ binding, path, entries: tried });
    } catch (error) {
      if (error instanceof RulesyncError) return false;
      throw error;
    }
  };
  const kept = new Set(mostThatHold([], safe, holds));
  for (const entry of entries.filter((entry) => !kept.has(entry))) {
    const isSecret = holdsCredential(entry);
    leftovers.noteEntry(path, nameOf(entry, isSecret), isSecret ? REASONS.credential : REASONS.inexact);
  }
  return kept.size > 0 ? { binding, path, entries: [...kept] } : undefined;
}

function entriesOf(binding: Binding, source: Data): DocumentEntry[] {
  const { feature } = binding.job;
  if (feature !== "ignore") return entriesFor(feature, source, blockKeyOf(binding));
  return asStrings(source.lines).map((line) => ({ keys: ["lines"], value: line, isItem: true }));
}

/** Halves what does not hold, so that one odd entry among hundreds costs a few trials. */
function mostThatHold<T>(kept: T[], rest: T[], holds: (entries: T[]) => boolean): T[] {
  if (rest.length === 0 || holds([...kept, ...rest])) return [...kept, ...rest];
  if (rest.length === 1) return kept;
  const half = rest.length >> 1;
  return mostThatHold(mostThatHold(kept, rest.slice(0, half), holds), rest.slice(half), holds);
}

/** A permission's pattern is a key, and a credential may stand in it too. */
function holdsCredential({ keys, value }: DocumentEntry): boolean {
  const asServer = { mcpServers: { entry: { keys, [keys.at(-1)!]: value } } };
  const server = keys[0] === ENTRY_KEYS.mcp ? dataOf([{ keys, value }]) : asServer;
  return findCredentials(server).length > 0 ||
    findCredentialsInText(JSON.stringify([keys, value])).length > 0;
}

function nameOf({ keys, value }: DocumentEntry, isSecret: boolean): string {
  if (keys[0] === "lines") return isSecret ? "a line" : String(value);
  return keys.slice(keys.length > 1 ? 1 : 0, isSecret ? 2 : undefined).join(" ");
}

/** The source of one feature. An ignore file has no blocks, so the first tool's lines are everyone's. */
export function documentOf(parts: readonly Part[]): Data {
  const key = ENTRY_KEYS[parts[0].binding.job.feature];
  if (!key) return dataOf(parts[0].entries);
  const blocks = parts.map(({ binding, entries }) => [blockKeyOf(binding), dataOf(entries)]);
  return { [key]: {}, ...Object.fromEntries(blocks) };
}

export function abandon({ path, entries }: Part, leftovers: Leftovers): void {
  for (const entry of entries) leftovers.noteEntry(path, nameOf(entry, false), REASONS.inexact);
}
