// A run that only read and printed is a function of what it read. So when every answer is the same again, byte for
// byte, its output is printed again, and the engine is neither loaded nor run.
import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import process from "node:process";
import { sha256 } from "./hash.ts";
import { endTrail, type Observation, startTrail, stillHolds } from "./probes.ts";
import { copyOfOutput, isTerminal, print, type Printed } from "./terminal.ts";

/** A hash of the code, which the build scripts define. Run from its sources, the code may change unseen. */
declare const RULESYNC_BUILD: string | undefined;

interface Replay {
  key: string;
  observations: Observation[];
  output: Printed[];
}

/** Runs share 256 files, so that the folder cannot grow without end. */
const SLOT_DIGITS = 2;

/** Outside the project, so that a run with nothing to do changes nothing there, and no checkout can bring one. */
function privateFolder(): string | undefined {
  const user = process.getuid?.();
  const dir = `${tmpdir()}/rulesync-replays${user === undefined ? "" : `-${user}`}`;
  try {
    const found = lstatSync(dir, { throwIfNoEntry: false });
    if (!found) mkdirSync(dir, { mode: 0o700 });
    else if (!found.isDirectory()) return undefined;
    else if (user !== undefined && (found.uid !== user || (found.mode & 0o077) !== 0)) return undefined;
    return dir;
  } catch {
    return undefined;
  }
}

function load(file: string): Replay | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

function save(file: string, replay: Replay): void {
  try {
    rmSync(file, { force: true });
    writeFileSync(file, JSON.stringify(replay), { flag: "wx", mode: 0o600 });
  } catch {
    // The next run does the work again.
  }
}

/** Does `run`, or repeats the last successful one of the same command line. */
export async function replaying(words: readonly string[], run: () => Promise<void>): Promise<void> {
  const dir = typeof RULESYNC_BUILD === "string" ? privateFolder() : undefined;
  if (!dir) return await run();
  const terminals = await Promise.all(([0, 1, 2] as const).map(isTerminal));
  const key = sha256(JSON.stringify([RULESYNC_BUILD, process.cwd(), words, terminals]));
  const file = `${dir}/${key.slice(0, SLOT_DIGITS)}.json`;
  const last = load(file);
  if (last?.key === key && last.observations.every(stillHolds)) {
    for (const [stream, text] of last.output) print(stream, text);
    return;
  }
  const output = copyOfOutput();
  startTrail();
  await run();
  const observations = process.exitCode ? undefined : endTrail();
  if (observations) save(file, { key, observations, output });
}
