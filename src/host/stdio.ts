import { fstatSync } from "node:fs";
import process from "node:process";
import { setTimeout } from "node:timers";

/** Calls back with each line of standard input. A line longer than `most` is dropped, and given as `undefined`. */
export function readLines(most: number, receive: (line: string | undefined) => void): void {
  let pending: string | undefined = "";
  const append = (text: string): string | undefined =>
    pending !== undefined && pending.length + text.length <= most ? pending + text : undefined;
  process.stdin.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    const unfinished = lines.pop()!;
    for (const end of lines) {
      const line = append(end);
      pending = "";
      if (line?.trim() !== "") receive(line);
    }
    pending = append(unfinished);
  });
}

/** Calls back if the process is still busy this long after its standard input has closed. */
export function afterInputCloses(milliseconds: number, callback: () => void): void {
  process.stdin.once("end", () => setTimeout(callback, milliseconds).unref());
}

/** Writes lines without blocking, so that input is still read while the other side is slow to take them. */
export function lineWriter(): (line: string) => void {
  // Nobody is left to answer once the reader has gone.
  process.stdout.on("error", () => process.exit());
  return (line) => void process.stdout.write(`${line}\n`);
}

/** Whether a program, and not a terminal or a file, is at the other end of standard input. */
export function isInputPiped(): boolean {
  const input = fstatSync(0);
  return input.isFIFO() || input.isSocket();
}
