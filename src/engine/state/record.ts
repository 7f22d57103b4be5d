import { canonical, isData } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { childOf, resolve } from "../../base/paths.ts";
import { FEATURE_NAMES, type FeatureName } from "../../config/features.ts";
import type { Disk } from "../../host/disk.ts";
import { sha256 } from "../../host/hash.ts";
import { STATE_DIR } from "../../host/state.ts";

export const RECORD_FILE = "record.json";
const RECORD_VERSION = 1;
/** Ends the fingerprint of a file that someone else wrote and `init` took into the sources. */
export const ADOPTED = "!";
/** Stands between the fingerprint of what we would write and that of the same text as someone reformatted it. */
export const REFORMATTED = "~";
/** Among a shared file's entries, holds the keys that the file needs and no source has, with commas between. */
export const DEFAULTS = "defaults";
// deno-lint-ignore no-control-regex
const ENTRY_ID = /^\["(?:[^"\\\0-\x1f]|\\["\\bfnrt]|\\u[\da-f]{4}|",")*"\]$/;

/** What one job wrote. */
export interface Output {
  /** The first source tree, or `convert:<tool>`. Runs with another origin leave these files alone. */
  origin: string;
  /** Relative to the working directory when it is inside it. */
  root: string;
  global: boolean;
  target: string;
  feature: FeatureName;
  /** The config that asked for it; absent when only options did. */
  config?: string;
  /** The fingerprint of each file, with `x` added for an executable one. */
  files: Record<string, string>;
  /** For each shared file, the fingerprint of each entry. */
  entries: Record<string, Record<string, string>>;
  /** The shared files that did not exist before. */
  created: string[];
  /** For a shared file, the entries that it held before we first wrote them. */
  found?: Record<string, string[]>;
  /** It was written for the team, and so went into the outputs lock too. */
  locked?: true;
  /** It was read from the outputs lock, which anyone may have written, and has no fingerprints. */
  fromLock?: true;
}

export interface WriteRecord {
  /** As read, to tell whether it changed. */
  text: string | undefined;
  outputs: Output[];
}

export function fingerprint(content: string | Uint8Array): string {
  return sha256(content).slice(0, 20);
}

/** The fingerprint of an entry's value. */
export function printOf(value: unknown): string {
  return fingerprint(canonical(value));
}

/** Whether this content is what was recorded. Git may have turned line endings since. */
export function matches(recorded: readonly string[], content: string | Uint8Array): boolean {
  const has = (content: string | Uint8Array): boolean => {
    const print = fingerprint(content);
    return recorded.some((known) => known.includes(print));
  };
  return recorded.length > 0 &&
    (has(content) || (typeof content !== "string" && content.includes(13) && has(withUnixNewlines(content))));
}

const lenient = new TextDecoder("utf-8", { ignoreBOM: true });

export function withUnixNewlines(bytes: Uint8Array): string {
  return lenient.decode(bytes).replaceAll("\r\n", "\n");
}

export function keyOf(
  { origin, root, global, target, feature }: Pick<
    Output,
    "origin" | "root" | "global" | "target" | "feature"
  >,
): string {
  return [origin, root, global, target, feature].join("\n");
}

export function isConversion(origin: string): boolean {
  return origin.startsWith("convert:");
}

export function rootOf(output: Output, cwd: string): string {
  return resolve(cwd, output.root);
}

export function readRecord(disk: Disk): WriteRecord {
  const file = childOf(STATE_DIR, RECORD_FILE);
  const bytes = disk.tree().bytes(file);
  const text = bytes && lenient.decode(bytes);
  if (text === undefined) return { text, outputs: [] };
  let record: { version?: number; outputs?: Output[] } = {};
  try {
    record = JSON.parse(text) ?? {};
  } catch {
    // Handled below like any other damage.
  }
  if (typeof record.version === "number" && record.version > RECORD_VERSION) {
    throw new RulesyncError("A newer Rulesync wrote this record", {
      file,
      hint: "Upgrade Rulesync, or delete the file",
    });
  }
  if (Array.isArray(record.outputs) && record.outputs.every(isOutput)) {
    return { text, outputs: record.outputs };
  }
  disk.context.warn(
    `${file} is damaged and is ignored: files that differ from their sources count as hand-written`,
  );
  return { text, outputs: [] };
}

function isOutput(output: Output): boolean {
  if (!isData(output)) return false;
  const { origin, root, target, feature, files, entries, created, found = {}, fromLock } = output;
  return [origin, root, target].every(isText) && FEATURE_NAMES.includes(feature) && !fromLock &&
    isMapOf(files, isText) && isMapOf(entries, isEntryPrints) && isTextList(created) &&
    isMapOf(found, isTextList);
}

function isEntryPrints(prints: unknown): boolean {
  return isMapOf(prints, isText) &&
    Object.keys(prints as object).every((id) => id === DEFAULTS || ENTRY_ID.test(id));
}

function isText(value: unknown): boolean {
  return typeof value === "string";
}

function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every(isText);
}

function isMapOf(value: unknown, isValid: (member: unknown) => boolean): boolean {
  return isData(value) && Object.values(value).every(isValid);
}

export function stringifyRecord(outputs: readonly Output[]): string {
  const holding = outputs.filter(({ files, entries }) => hasKeys(files) || hasKeys(entries));
  const sorted = holding.map((output) => ({ key: keyOf(output), output })).sort((a, b) =>
    a.key < b.key ? -1 : 1
  );
  return `${JSON.stringify({ version: RECORD_VERSION, outputs: sorted.map(({ output }) => output) })}\n`;
}

function hasKeys(data: object): boolean {
  for (const _ in data) return true;
  return false;
}
