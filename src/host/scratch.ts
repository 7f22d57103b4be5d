import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import process from "node:process";
import { join } from "../base/paths.ts";
import { sandboxRefusal } from "./sandbox.ts";
import { systemFailure } from "./storage.ts";

const folders = new Set<string>();

/** Each exits with the code that a shell reports for its signal. */
const HANDLERS = Object.entries({ SIGINT: () => quit(130), SIGTERM: () => quit(143) });

function listen(state: "on" | "off"): void {
  for (const [signal, handler] of HANDLERS) process[state](signal, handler);
}

function quit(code: number): void {
  try {
    for (const dir of folders) removeScratchFolder(dir);
  } finally {
    process.exit(code);
  }
}

/** A private temporary folder. It is removed even if the process is interrupted. */
export function makeScratchFolder(prefix: string): string {
  let dir: string;
  try {
    dir = mkdtempSync(join(tmpdir(), prefix));
  } catch (error) {
    throw sandboxRefusal(error, tmpdir()) ?? systemFailure(error, tmpdir());
  }
  if (folders.add(dir).size === 1) listen("on");
  return dir;
}

export function removeScratchFolder(dir: string): void {
  rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  if (folders.delete(dir) && folders.size === 0) listen("off");
}
