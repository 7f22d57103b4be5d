import { writeSync } from "node:fs";
import process from "node:process";
import { systemCodeOf } from "../base/errors.ts";
import { toBytes } from "./tree.ts";

export type Stream = 1 | 2;
export type Printed = [Stream, string];

let copy: Printed[] | undefined;

/** A list that gets all that is printed from now on. */
export function copyOfOutput(): Printed[] {
  copy = [];
  return copy;
}

/** Writes at once and whole. Node's stream objects would cost more to set up than a short run takes. */
export function print(stream: Stream, text: string): void {
  copy?.push([stream, text]);
  let rest = toBytes(text);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(writeSync(stream, rest));
    } catch (error) {
      // A reader such as `head` has seen enough.
      if (systemCodeOf(error) === "EPIPE") return;
      if (systemCodeOf(error) !== "EAGAIN") throw error;
    }
  }
}

export async function isTerminal(stream: 0 | Stream): Promise<boolean> {
  return (await import("node:tty")).isatty(stream);
}

export async function askLine(question: string): Promise<string> {
  const reader = (await import("node:readline/promises")).createInterface({
    input: process.stdin,
    output: process.stderr,
  });
  try {
    return await reader.question(question);
  } finally {
    reader.close();
  }
}

export function commandLine(): string[] {
  return process.argv.slice(2);
}

export function setExitCode(code: number): void {
  process.exitCode = code;
}
