import { lstatSync, readFileSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import process from "node:process";
import { RulesyncError, systemCodeOf } from "../base/errors.ts";
import { childOf } from "../base/paths.ts";
import type { Context } from "./context.ts";
import { createFile, openState, STATE_DIR } from "./state.ts";
import { systemFailure } from "./storage.ts";

const POLL_MS = 20;
const SILENT_MS = 1000;
const WAIT_MS = 60_000;
const ABANDONED_MS = 10 * 60_000;
const LOCK_LABEL = `${STATE_DIR}/lock`;

/** The process that a lock file names. */
interface Holder {
  pid: number;
  machine: string;
  /** When it started, where the system says: this tells it from a later process with the same id. */
  birth: string;
}

/**
 * Runs `work` while no other run in this working directory writes. The wait leaves the event loop free and
 * ends when the context's signal aborts. `work` is synchronous, so one thread never waits for itself.
 */
export async function withLock<T>(context: Context, work: () => T): Promise<T> {
  const lock = childOf(context.cwd, LOCK_LABEL);
  const started = Date.now();
  let hasSaid = false;
  context.signal?.throwIfAborted();
  while (!tryLock(context.cwd, lock)) {
    const waited = Date.now() - started;
    if (waited > WAIT_MS) {
      throw new RulesyncError(`Gave up waiting for ${describeHolder(lock)} to finish writing`, {
        file: LOCK_LABEL,
        hint: "Wait for it to end, or delete this file if there is no such run",
      });
    }
    if (waited > SILENT_MS && !hasSaid) {
      const say = context.announce ?? context.warn;
      say(`Waiting for ${describeHolder(lock)}, which holds ${LOCK_LABEL}`);
      hasSaid = true;
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    context.signal?.throwIfAborted();
  }
  try {
    return work();
  } finally {
    rmSync(lock, { force: true });
  }
}

function tryLock(cwd: string, lock: string): boolean {
  try {
    openState(cwd);
    if (createFile(lock, signature())) return true;
    if (!isAbandoned(lock)) return false;
    breakLock(lock);
    return createFile(lock, signature());
  } catch (error) {
    throw systemFailure(error, STATE_DIR);
  }
}

/** A second lock keeps two waiting runs from both breaking the first, the later one taking away the earlier's. */
function breakLock(lock: string): void {
  const breaker = `${lock}.breaker`;
  if (createFile(breaker, signature())) {
    if (isAbandoned(lock)) rmSync(lock, { force: true });
  } else if (!isAbandoned(breaker)) return;
  rmSync(breaker, { force: true });
}

function isAbandoned(lock: string): boolean {
  const found = lstatSync(lock, { throwIfNoEntry: false });
  if (!found) return false;
  const age = Date.now() - found.mtimeMs;
  if (!found.isFile() || age > ABANDONED_MS) return true;
  const holder = holderOf(lock);
  // The holder may be between creating the file and signing it.
  if (!holder) return age > SILENT_MS;
  if (holder.machine !== machineName()) return false;
  // A restarted container hands out the same process ids again.
  const birth = birthOf(holder.pid);
  if (birth && holder.birth) return birth !== holder.birth;
  if (holder.pid === process.pid) return birth !== "" || age > process.uptime() * 1000;
  return hasEnded(holder.pid) ?? age > WAIT_MS / 2;
}

/** `undefined` where a sandbox forbids asking. */
function hasEnded(pid: number): boolean | undefined {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    if (systemCodeOf(error) === "ESRCH") return true;
    return systemCodeOf(error) === "EPERM" ? false : undefined;
  }
}

function signature(): string {
  return `${process.pid} ${machineName()} ${birthOf(process.pid)}`;
}

function holderOf(lock: string): Holder | undefined {
  const [pid, machine, birth = ""] = textOrNothing(lock).split(" ");
  return machine !== undefined && Number(pid) > 0 ? { pid: Number(pid), machine, birth } : undefined;
}

function describeHolder(lock: string): string {
  const holder = holderOf(lock);
  if (!holder) return "another run";
  const place = holder.machine === machineName() ? "" : ` on ${JSON.stringify(holder.machine.slice(0, 64))}`;
  return `process ${holder.pid}${place}`;
}

/** Linux gives the start time as the twentieth field after the program's name. Empty on other systems. */
function birthOf(pid: number): string {
  if (process.platform !== "linux") return "";
  const status = textOrNothing(`/proc/${pid}/stat`);
  return status.slice(status.lastIndexOf(")") + 2).split(" ")[19] ?? "";
}

function textOrNothing(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

function machineName(): string {
  try {
    return hostname();
  } catch {
    return "";
  }
}
