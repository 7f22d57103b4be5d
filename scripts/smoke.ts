// Tries what we ship as a user would, outside the checkout. With no arguments: the npm package, installed
// from `npm pack` and from the last commit's Git URL. With arguments: those executables.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { basename, resolve } from "pathe";
import { VERSION } from "../src/base/version.ts";
import manifest from "../package.json" with { type: "json" };
import { inScratchFolder, run, script } from "./build/run.ts";

const RULE = "We lend books.";
const CONSUMER = `import { generate, type GenerateResult } from "${manifest.name}";

const result: GenerateResult = await generate({ targets: ["cursor"], features: ["rules"] });
console.log(result.rulesCount);
// @ts-expect-error: the types are real, and not \`any\`.
export const wrong: string = result.hasDiff;
`;

/** `serve` is the arguments that start the MCP server. */
async function tryProgram(
  command: string,
  serve: string[],
  cwd: string,
  isCli = serve.length > 0,
): Promise<void> {
  mkdirSync(`${cwd}/.rulesync/rules`, { recursive: true });
  writeFileSync(`${cwd}/.rulesync/rules/overview.md`, `---\nroot: true\n---\n${RULE}\n`);
  rmSync(`${cwd}/AGENTS.md`, { force: true });
  if (isCli) {
    assert.equal(await run(command, ["--version"], { cwd }), VERSION);
    assert.match(await run(command, ["docs", "install"], { cwd }), /^# /);
    await run(command, ["generate", "-t", "claudecode", "-f", "rules"], { cwd });
    assert.ok(readFileSync(`${cwd}/CLAUDE.md`, "utf8").includes(RULE));
    // The tokenizer is the largest part that loads late.
    await run(command, ["analyze"], { cwd });
    if (basename(command).includes("-deno-")) {
      await assert.rejects(run(command, ["generate", "--dry-run", "-o", ".."], { cwd }), /Deno's sandbox/);
    }
  }
  const client = new Client({ name: "smoke", version: VERSION });
  await client.connect(new StdioClientTransport({ command, args: serve, cwd }));
  try {
    assert.equal(client.getServerVersion()?.version, VERSION);
    const generateOptions = { targets: ["agentsmd"], features: ["rules"] };
    await client.callTool({
      name: "rulesyncTool",
      arguments: { feature: "generate", operation: "run", generateOptions },
    });
    assert.ok(readFileSync(`${cwd}/AGENTS.md`, "utf8").includes(RULE));
  } finally {
    await client.close();
  }
}

function tryPackage(label: string, source: string): Promise<void> {
  return inScratchFolder(async (cwd) => {
    writeFileSync(`${cwd}/package.json`, JSON.stringify({ private: true, type: "module" }));
    await run("npm", ["install", "--allow-git=root", source, "typescript@7"], { cwd });
    const files = readdirSync(`${cwd}/node_modules/${manifest.name}`, { recursive: true, encoding: "utf8" });
    assert.deepEqual(files.filter((path) => /\btests?\b|(?<!\.d)\.ts$/.test(path)), []);
    await tryProgram(`${cwd}/node_modules/.bin/rulesync`, ["mcp"], cwd);
    await tryProgram("npx", [manifest.name], cwd, false);
    writeFileSync(`${cwd}/consumer.ts`, CONSUMER);
    await run("npx", ["tsc", "--strict", "--module", "nodenext", "--target", "es2022", "consumer.ts"], {
      cwd,
    });
    assert.equal(await run("node", ["consumer.js"], { cwd }), "1");
    console.log(`ok: the package from ${label}, on Node ${await run("node", ["--version"])}`);
  });
}

await script(async () => {
  for (const path of Deno.args) {
    const serve = basename(path).startsWith("rulesync-mcp-") ? [] : ["mcp"];
    await inScratchFolder((cwd) => tryProgram(resolve(path), serve, cwd));
    console.log(`ok: ${path}`);
  }
  if (Deno.args.length > 0) return;
  await inScratchFolder(async (dir) => {
    await run("npm", ["pack", "--pack-destination", dir]);
    await tryPackage("npm pack", `${dir}/${readdirSync(dir)[0]}`);
  });
  await tryPackage("Git", `git+${pathToFileURL(Deno.cwd())}#${await run("git", ["rev-parse", "HEAD"])}`);
});
