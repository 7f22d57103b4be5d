// The floor: a program that only reads each file of the project, sources and outputs alike.
import { readdirSync, readFileSync } from "node:fs";

function readAll(dir: string): void {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = `${dir}/${entry.name}`;
    if (entry.isDirectory()) readAll(path);
    else readFileSync(path);
  }
}

readAll(".");
