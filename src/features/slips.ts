import { type Data, isData } from "../base/data.ts";
import { nearest } from "../base/words.ts";
import type { KeyPath } from "../formats/syntax.ts";

/** Something in a source that does not have the effect that it was probably meant to have. */
export interface Slip {
  /** `doctor` shows it after `source/`. */
  code: string;
  /** The keys that lead to it. */
  path: KeyPath;
  /** For a slip that stands under no key. */
  line?: number;
  reason: string;
  hint: string;
  /** The name that is unknown. It is no slip if the config declares a tool with that id. */
  name?: string;
  /** Going on would drop a guard, so the source is refused. */
  isFatal?: boolean;
}

export function withoutCustomIds(slips: readonly Slip[], customIds: readonly string[] = []): Slip[] {
  return slips.filter(({ name }) => name === undefined || !customIds.includes(name));
}

/** Shorter names are alike by chance, unless only their case differs. */
const SHORTEST_TYPO = 3;

/** The known name that `name` is a slip for: a letter or two off, two letters swapped, or cut short. */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  if (known.includes(name)) return undefined;
  if (name.length < SHORTEST_TYPO) return nearest(name, known, 0);
  const typed = name.toLowerCase();
  return nearest(name, known, name.length > 6 ? 2 : 1) ??
    known.find((other) => isSwapOf(typed, other.toLowerCase())) ??
    known.find((other) => typed.length > 4 && other.startsWith(typed));
}

function isSwapOf(typed: string, other: string): boolean {
  if (typed.length !== other.length) return false;
  const at = typed.split("").findIndex((letter, index) => letter !== other[index]);
  return typed.slice(0, at) + typed[at + 1] + typed[at] + typed.slice(at + 2) === other;
}

export function unknownKey(path: KeyPath, meant: string): Slip {
  const reason = `Unknown key "${path.at(-1)}" has no effect`;
  return { code: "unknown-key", path, name: String(path.at(-1)), reason, hint: `Did you mean "${meant}"?` };
}

/** The keys of `data` that are nearly, but not quite, one of `known`. */
export function misspeltKeys(data: Data, known: readonly string[], above: KeyPath = []): Slip[] {
  return Object.keys(data).flatMap((key) => {
    const meant = nearMiss(key, known);
    return meant ? unknownKey([...above, key], meant) : [];
  });
}

/** For an entry that stands beside the key that it belongs under. */
export function outsideOf(wrapper: string, path: KeyPath, loss: string): Slip {
  const key = path.at(-1);
  return {
    code: "misplaced-key",
    path,
    reason: `"${key}" stands outside "${wrapper}", so ${loss}`,
    hint: `Move it in: "${wrapper}": { "${key}": ... }`,
  };
}

/** The top level of a document and each tool's block in it, with the keys that lead there. */
export function levelsOf(source: Data, wrapper: string): { level: Data; above: KeyPath }[] {
  const blocks = Object.keys(source).filter((key) => key !== wrapper && isData(source[key]));
  return [
    { level: source, above: [] },
    ...blocks.map((key) => ({ level: source[key] as Data, above: [key] })),
  ];
}

/** Settings typed at the top level of a frontmatter, where no tool reads them. */
export function misplacedKeys(frontmatter: Data, keys: readonly string[]): Slip[] {
  return keys.filter((key) => key in frontmatter).map((key) => ({
    code: "misplaced-key",
    path: [key],
    reason: `No tool reads ${key} at the top level`,
    hint: "Indent it below the id of each tool that should get it",
  }));
}

/** How a feature's sources are looked over as they are read. */
export interface Review {
  /** Another ending than `.md` that its files may have. */
  otherEnding?: string;
  /** Puts in the sources' terms what a frontmatter says in a tool's. It runs before the schema. */
  restate?(typed: Data): Data;
  /** The slips in a frontmatter or a document that fits the schema. */
  review?(data: Data): Slip[];
}
