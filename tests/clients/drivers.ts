import { readdirSync } from "node:fs";

const FOLDER = new URL("drivers/", import.meta.url);

async function load(file) {
  const { default: driver } = await import(new URL(file, FOLDER).href);
  return { id: file.replace(/\.ts$/, ""), ...driver };
}

/** One for each file in `drivers/`, whose name is the id. */
export const DRIVERS = await Promise.all(readdirSync(FOLDER).sort().map(load));
