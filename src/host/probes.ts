// Every question that planning asks of the system goes through a probe, so that a later run can ask them again.
import { Buffer } from "node:buffer";
import {
  closeSync,
  type Dirent,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import process from "node:process";
import { systemCodeOf } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { sha256 } from "./hash.ts";

/** A probe's name, its argument, and its answer in short. */
export type Observation = [name: string, subject: string, answer: string];

const failed = (error: unknown): string => `!${systemCodeOf(error)}`;
const repeaters: Record<string, (subject: string) => string> = {};

/** While a run is followed. Most are never repeated, so an answer is put in short only at the end. */
let trail: (() => Observation)[] | undefined;

/** A `hint` may make the answer cheaper, and must not change it. */
function probe<Answer, Hint = never>(
  name: string,
  ask: (subject: string, hint?: Hint) => Answer,
  inShort: (answer: Answer) => string = String,
): typeof ask {
  repeaters[name] = (subject) => inShort(ask(subject));
  return (subject, hint) => {
    try {
      const answer = ask(subject, hint);
      trail?.push(() => [name, subject, inShort(answer)]);
      return answer;
    } catch (error) {
      trail?.push(() => [name, subject, failed(error)]);
      throw error;
    }
  };
}

export function startTrail(): void {
  trail = [];
}

/** For whatever asking again would not repeat: a write, or another program's answer. */
export function loseTrail(): void {
  trail = undefined;
}

export function endTrail(): Observation[] | undefined {
  const observations = trail?.map((observe) => observe());
  loseTrail();
  return observations;
}

export function stillHolds([name, subject, answer]: Observation): boolean {
  try {
    return repeaters[name](subject) === answer;
  } catch (error) {
    return failed(error) === answer;
  }
}

/** No time is among them, so none can be trusted. */
type Status = Pick<Stats, "mode" | "ino" | "size" | "isFile" | "isDirectory">;

function statusInShort(found: Status | undefined): string {
  return found ? `${found.mode} ${found.ino} ${found.isFile() && found.size}` : "";
}

function entryInShort(entry: Dirent): string {
  return `${entry.name}/${+entry.isFile()}${+entry.isDirectory()}${+entry.isSymbolicLink()}`;
}

/** Most files fit, and are read with no `stat`. */
const scratch = Buffer.allocUnsafeSlow(128 * 1024);

function readWithinLimit(path: string, expected?: Uint8Array): Uint8Array | undefined {
  const file = openSync(path, "r");
  try {
    let size = readSync(file, scratch, 0, scratch.length, 0);
    if (
      size === expected?.length && size < scratch.length && scratch.compare(expected, 0, size, 0, size) === 0
    ) return expected;
    for (let more = size; more > 0 && size < scratch.length; size += more) {
      more = readSync(file, scratch, size, scratch.length - size, size);
    }
    if (size < scratch.length) return Buffer.copyBytesFrom(scratch, 0, size);
    return fstatSync(file).size <= LIMITS.fileBytes ? readFileSync(file) : undefined;
  } finally {
    closeSync(file);
  }
}

const QUIET = { throwIfNoEntry: false } as const;

export const exists = probe("exists", (path) => existsSync(path));
export const stat = probe("stat", (path): Status | undefined => statSync(path, QUIET), statusInShort);
export const lstat = probe("lstat", (path): Status | undefined => lstatSync(path, QUIET), statusInShort);
export const realPath = probe("real", (path) => realpathSync.native(path));
export const linkText = probe("link", (path) => readlinkSync(path));
export const entriesOf = probe(
  "list",
  (dir) => readdirSync(dir, { withFileTypes: true }),
  (entries) => entries.map(entryInShort).join("/"),
);
/** `undefined` past the limit of size. A file that holds exactly `expected` is given back as that, with no copy. */
export const bytesOf = probe("read", readWithinLimit, (bytes) => bytes ? sha256(bytes) : "");
export const wholeFile = probe("whole", (path) => readFileSync(path), sha256);
// It may be a secret.
export const variable = probe("env", (name) => process.env[name], (value) => sha256(value ?? ""));
export const homeFolder = probe("home", () => homedir());
