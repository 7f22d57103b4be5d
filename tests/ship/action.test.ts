import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "pathe";
import { VERSION } from "../../src/base/version.ts";
import { parseData } from "../../src/formats/data.ts";
import { consumer, githubApi, repository, serve } from "../remote/support.ts";
import { project, REPOSITORY } from "../support/project.ts";
import { lacks, RELEASES, releaseServer } from "./support.ts";

const ignore = lacks("curl");
const ACTION = parseData(readFileSync(join(REPOSITORY, "action.yml"), "utf8"), "yaml", "action.yml");
const CONFIG = { targets: ["claudecode"], features: ["rules"] };
const FILES = {
  "rulesync.jsonc": CONFIG,
  ".rulesync/rules/overview.md": "---\nroot: true\n---\nWe lend books.\n",
};

/** Runs the action in a project as GitHub's runner does, and reads the commands that the runner would obey. */
async function runAction(place, server, inputs = {}, env = {}) {
  const runner = consumer({ summary: "", path: "" });
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? ""]);
  for (
    const [name, value] of Object.entries({ ...Object.fromEntries(defaults), token: "job-token", ...inputs })
  ) {
    runner.env[`INPUT_${name.toUpperCase()}`] = value;
  }
  Object.assign(runner.env, {
    GITHUB_SERVER_URL: server.url,
    GITHUB_ACTION_REPOSITORY: RELEASES,
    GITHUB_WORKSPACE: place.dir,
    GITHUB_STEP_SUMMARY: runner.path("summary"),
    GITHUB_PATH: runner.path("path"),
    RUNNER_TEMP: runner.dir,
  }, env);
  runner.binary = "node";
  const { status, stdout, stderr } = await runner.run(join(REPOSITORY, ACTION.runs.main));
  assert.equal(stderr, "");
  const commands = stdout.replace(/^::stop-commands::(.+)\n[^]*?^::\1::\n/gm, "").split(/[\r\n]/).filter(
    Boolean,
  );
  for (const command of commands) assert.match(command, /^::(error|warning) title=Rulesync[,:]/);
  return { status, commands, summary: runner.read("summary"), path: runner.read("path") };
}

Deno.test("the action passes a current project, and puts the binary on PATH", { ignore }, async () => {
  await using server = await releaseServer(VERSION);
  const place = project(FILES);
  place.ok("generate");
  const before = place.snapshot();
  const { path, ...result } = await runAction(place, server);
  assert.deepEqual(result, { status: 0, commands: [], summary: "" });
  assert.deepEqual(place.snapshot(), before);
  assert.equal(server.requests[0].path, `/${RELEASES}/releases/download/v${VERSION}/SHA256SUMS`);
  assert.equal(execFileSync(`${path.trim()}/rulesync`, ["-v"], { encoding: "utf8" }), `${VERSION}\n`);
});

Deno.test("drift becomes annotations and a diff, whatever the files are called", { ignore }, async () => {
  await using server = await releaseServer(VERSION);
  const app = "my app; $(date)\n::debug::";
  const files = {
    ...FILES,
    "CLAUDE.md": "Old.\n",
    ".rulesync/rules/50%,off.md": "---\ndescription: Sale\n---\n````\ncode\n````\n",
  };
  const place = project(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${app}/${name}`, text])),
  );
  const { status, commands, summary } = await runAction(place, server, { "working-directory": app });
  assert.equal(status, 1);
  const head = "::error title=Rulesync,file=my app; $(date)%0A%3A%3Adebug%3A%3A";
  assert.deepEqual(commands.filter((command) => command.includes(",file=")).sort(), [
    `${head}/.claude/rules/50%25%2Coff.md::This file is missing. Run \`rulesync generate\``,
    `${head}/CLAUDE.md::This file is out of date. Run \`rulesync generate\``,
  ]);
  assert.match(summary, /^`{5}diff\n[^]*^-Old\.\n\+We lend books\.$[^]*^`{5}\n$/m);
  assert.equal(place.read(`${app}/CLAUDE.md`), "Old.\n");
});

Deno.test("a warning of doctor fails the action, at its line", { ignore }, async () => {
  await using server = await releaseServer(VERSION);
  const place = project({ ...FILES, "other.jsonc": { ...CONFIG, $schema: "old.json" } });
  place.ok("generate");
  const { status, commands } = await runAction(place, server, { config: "other.jsonc" });
  assert.equal(status, 1);
  assert.ok(
    commands.some((command) => command.startsWith("::warning title=Rulesync,file=other.jsonc,line=8,")),
    commands.join("\n"),
  );
});

Deno.test("generate's warnings are annotated once, and fail nothing", { ignore }, async () => {
  await using server = await releaseServer(VERSION);
  const place = project({
    ...FILES,
    "rulesync.jsonc": { ...CONFIG, features: ["rules", "subagents"] },
    ".rulesync/subagents/a.md": "---\nname: a:b\ndescription: Reads\n---\nRead.\n",
  });
  place.ok("generate");
  const passed = await runAction(place, server);
  assert.equal(passed.status, 0);
  assert.match(
    passed.commands.join("\n"),
    /^::warning title=Rulesync,file=\.rulesync\/subagents\/a\.md::.*":"/,
  );
  place.write({ ".rulesync/rules/a.md": "---\ndescripton: A\n---\nA.\n" }).ok("generate");
  const repeated = (await runAction(place, server)).commands.filter((command) =>
    command.includes("descripton")
  );
  assert.deepEqual(repeated.map((command) => /file=(.*),col/.exec(command)[1]), [
    ".rulesync/rules/a.md,line=2",
  ]);
});

Deno.test(
  "the action installs locked sources with its token, and refuses unlocked ones",
  { ignore },
  async () => {
    await using server = await releaseServer(VERSION);
    await using github = await serve(githubApi({ "library/shared": repository() }));
    const config = { ...CONFIG, features: ["rules", "skills"], sources: [{ source: "library/shared" }] };
    const place = consumer({ ...FILES, "rulesync.jsonc": config }, github);
    const check = () => runAction(place, server, {}, { GITHUB_API_URL: github.url });
    const unlocked = await check();
    assert.deepEqual([unlocked.status, unlocked.summary], [1, ""]);
    assert.match(unlocked.commands.at(-1), /lock/);
    await place.ok("install");
    await place.ok("generate");
    place.remove(".rulesync/skills/.curated");
    const { status, commands } = await check();
    assert.deepEqual({ status, commands }, { status: 0, commands: [] });
    assert.equal(github.requests.at(-1).headers.authorization, "Bearer job-token");
  },
);

Deno.test("the action's inputs stay text", { ignore }, async () => {
  await using server = await releaseServer(VERSION);
  const place = project(FILES);
  const before = place.snapshot();
  for (
    const [name, message] of Object.entries({
      version: /version must be/,
      repository: /must be owner\/name/,
      targets: /Unknown target/,
      features: /feature/i,
      config: /touch made/,
      check: /true or false/,
      "working-directory": /names no folder/,
    })
  ) {
    const { status, commands } = await runAction(place, server, {
      [name]: '"; touch made; $(touch made)\n::debug::text',
    });
    assert.equal(status, 1, name);
    assert.match(commands.join("\n"), message);
  }
  assert.deepEqual(place.snapshot(), before);
});

Deno.test("the action can only install, and never installs a damaged binary", { ignore }, async () => {
  await using server = await releaseServer("7.0.0");
  const install = () => runAction(project(FILES), server, { version: "latest", check: "false" });
  assert.equal((await install()).status, 0);
  for (const name of Object.keys(server.assets)) if (name !== "SHA256SUMS") server.assets[name] += "# damage";
  const { status, commands, path } = await install();
  assert.deepEqual([status, path], [1, ""]);
  assert.match(commands[0], /does not match its checksum/);
});
