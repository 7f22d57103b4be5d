import { globSync, readFileSync } from "node:fs";
import { messageOf } from "../../src/base/errors.ts";
import { sha256 } from "../../src/host/hash.ts";
import { run } from "./run.ts";

export const BUN_VERSION = "1.5.0";

/** How every Bun executable is built. */
const FLAGS = {
  always: [
    ...["--compile", "--minify", "--format=esm", "--splitting"],
    // Otherwise the binary would run the preload of any folder's bunfig.toml, and read its .env.
    ...["--no-compile-autoload-bunfig", "--no-compile-autoload-dotenv"],
  ],
  "machine code": ["--aot", "--trim"],
  bytecode: ["--bytecode"],
};

/** Tells one build's code from another's, so that none replays the other's runs. */
function codeHash(): string {
  const files = ["deno.json", "deno.lock", ...globSync("src/**/*.ts").sort()];
  return sha256(BUN_VERSION + files.map((path) => sha256(readFileSync(path))).join());
}

export async function bundle(args: readonly string[]): Promise<void> {
  const defines = ["--define", `RULESYNC_BUILD='${codeHash()}'`];
  await run(Deno.build.os === "windows" ? "npx.cmd" : "npx", [
    "-y",
    `bun@${BUN_VERSION}`,
    "build",
    ...args,
    ...defines,
  ]);
}

/** Gives the kind of code that it made: Bun makes machine code only for the platform that it runs on. */
export async function compile(
  outfile: string,
  flags: readonly string[] = [],
  entry = "cli.ts",
): Promise<string> {
  const compileTo = async (kind: "machine code" | "bytecode"): Promise<string> => {
    await bundle([entry, "--outfile", outfile, ...FLAGS.always, ...FLAGS[kind], ...flags]);
    return kind;
  };
  try {
    return await compileTo("machine code");
  } catch (error) {
    if (!/^error: --(aot|trim)\b/m.test(messageOf(error))) throw error;
    return await compileTo("bytecode");
  }
}
