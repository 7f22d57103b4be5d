// Builds a release's assets into dist/release, and lists them in SHA256SUMS.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { basename } from "pathe";
import { messageOf } from "../src/base/errors.ts";
import { sha256 } from "../src/host/hash.ts";
import { sandboxFlags } from "../src/host/sandbox.ts";
import { folderVariables } from "../src/targets/facts.ts";
import { BUN_VERSION, compile } from "./build/bun.ts";
import { bundledLicenses, LICENSES_FILE } from "./build/licenses.ts";
import { inScratchFolder, run, script } from "./build/run.ts";

const OUT = "dist/release";
const CHECKSUMS = "SHA256SUMS";

/** Each platform, with Deno's name for it. Deno has no musl build. */
const PLATFORMS = new Map([
  ["linux-x64", "x86_64-unknown-linux-gnu"],
  ["linux-arm64", "aarch64-unknown-linux-gnu"],
  ["linux-x64-musl", undefined],
  ["linux-arm64-musl", undefined],
  ["darwin-x64", "x86_64-apple-darwin"],
  ["darwin-arm64", "aarch64-apple-darwin"],
  ["windows-x64", "x86_64-pc-windows-msvc"],
  ["windows-arm64", undefined],
]);

interface Executable {
  runtime: string;
  name: string;
  /** Gives a word on how it was built. */
  build(outfile: string): Promise<string>;
}

function executablesFor(platform: string, repository: string | undefined): Executable[] {
  const suffix = platform.startsWith("windows") ? ".exe" : "";
  const withBun = (outfile: string): Promise<string> =>
    inScratchFolder(async (cwd) => {
      const runtime = `@oven/bun-${platform.replace("arm64", "aarch64")}@${BUN_VERSION}`;
      await run("tar", ["-xzf", await run("npm", ["pack", "--loglevel=error", runtime], { cwd })], { cwd });
      return await compile(outfile, [
        `--target=bun-${platform}`,
        `--compile-executable-path=${cwd}/package/bin/bun${suffix}`,
        ...repository ? ["--define", `RULESYNC_RELEASE_REPOSITORY='${repository}'`] : [],
      ]);
    });
  const target = PLATFORMS.get(platform);
  const withDeno = (program: string, entry: string): Executable => ({
    runtime: "deno",
    name: `${program}-deno-${platform}${suffix}`,
    build: (outfile) =>
      run(Deno.execPath(), [
        "compile",
        "--no-check",
        ...sandboxFlags(folderVariables()),
        `--target=${target}`,
        `--output=${outfile}`,
        entry,
      ]).then(() => "sandboxed"),
  });
  return [
    { runtime: "bun", name: `rulesync-${platform}${suffix}`, build: withBun },
    ...target ? [withDeno("rulesync", "cli.ts"), withDeno("rulesync-mcp", "mcp.ts")] : [],
  ];
}

/** Gives the names of those that could not be built. */
async function buildAll(executables: Executable[]): Promise<string[]> {
  const failed: string[] = [];
  for (const { name, build } of executables) {
    try {
      console.log(`Built ${name} (${await build(`${OUT}/${name}`)})`);
    } catch (error) {
      rmSync(`${OUT}/${name}`, { force: true });
      failed.push(name);
      console.error(`NOT built: ${name}. ${messageOf(error).replaceAll("\n", "\n    ")}`);
    }
  }
  return failed;
}

/** Adds the assets that are the same on every platform, and the checksums of all that is there. */
async function assemble(): Promise<void> {
  for (const path of ["install.sh", "LICENSE", ...readdirSync("schemas").map((name) => `schemas/${name}`)]) {
    copyFileSync(path, `${OUT}/${basename(path)}`);
  }
  writeFileSync(`${OUT}/${LICENSES_FILE}`, await bundledLicenses());
  const assets = readdirSync(OUT).filter((name) => name !== CHECKSUMS).sort();
  const sums = assets.map((name) => `${sha256(readFileSync(`${OUT}/${name}`))}  ${name}\n`);
  writeFileSync(`${OUT}/${CHECKSUMS}`, sums.join(""));
  console.log(`${OUT}/${CHECKSUMS} lists ${assets.length} assets`);
}

await script(async () => {
  const { values: { repository, runtime, "assemble-only": isBuilt }, positionals } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: {
      repository: { type: "string" },
      runtime: { type: "string" },
      "assemble-only": { type: "boolean" },
    },
  });
  const known = [...PLATFORMS.keys()];
  const unknown = positionals.find((platform) => !PLATFORMS.has(platform));
  if (unknown !== undefined) {
    throw new Error(`Unknown platform "${unknown}". Choose from ${known.join(", ")}`);
  }
  if (runtime !== undefined && !["bun", "deno"].includes(runtime)) {
    throw new Error("--runtime is bun or deno");
  }
  if (repository !== undefined && !/^[\w.-]+\/[\w.-]+$/.test(repository)) {
    throw new Error("--repository is owner/name");
  }
  if (isBuilt) return await assemble();
  if (!repository) console.log("Without --repository, these builds cannot `rulesync update`");
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
  const failed = await buildAll(
    (positionals.length > 0 ? positionals : known).flatMap((platform) => executablesFor(platform, repository))
      .filter((executable) => !runtime || executable.runtime === runtime),
  );
  await assemble();
  if (failed.length === 0) return;
  const needsNetwork = failed.some((name) => name.includes("-deno-"));
  throw new Error(
    `The release is incomplete. Not built: ${failed.join(", ")}` +
      (needsNetwork
        ? "\n`deno compile` must download Deno's runtime. To leave it out, pass --runtime bun"
        : ""),
  );
});
