import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "pathe";
import { sandboxFlags } from "../../src/host/sandbox.ts";
import { folderVariables } from "../../src/targets/facts.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { CATALOG, consumer, githubApi, repository, serve } from "../remote/support.ts";
import { connect } from "../support/mcp.ts";
import { project, REPOSITORY } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";

const { denoDir } = JSON.parse(execFileSync(Deno.execPath(), ["info", "--json"], { encoding: "utf8" }));
const [CLI, SERVER] = ["cli.ts", "mcp.ts"].map((name) => join(REPOSITORY, name));
const GENERATE = ["generate", "-t", "claudecode", "-f", "rules"];

/** A project whose `run` and `ok` take further flags, an entry point and its arguments. */
function sandbox(files = SAMPLE, github = undefined) {
  const place = consumer(files, github);
  const { run } = place;
  place.binary = Deno.execPath();
  place.env.DENO_DIR = denoDir;
  place.run = (...args) => run("run", ...sandboxFlags(folderVariables()), ...args);
  return place;
}

/** Runs a command that must be refused, and then again with the flags that its message names. */
async function followAdvice(place, ...args) {
  const message = await place.refused(CLI, ...args);
  const flags = /^error: .*Deno's sandbox gives no .* add (.+) to `deno run`$/m.exec(message)?.[1].split(" ");
  assert.ok(flags, message);
  await place.ok(...flags, CLI, ...args);
  return flags;
}

const serverIn = (place, ...args) =>
  connect(place, { command: [place.binary, "run", ...sandboxFlags(folderVariables()), SERVER], args });

Deno.test("the sandboxed CLI writes what the binary writes", async () => {
  const [inside, outside] = [sandbox(), project(SAMPLE)];
  // Hermes Agent and Takt need the home folder even for a project, and OpenCode takes one target.
  const tools = TARGETS.map(({ id }) => id).filter((id) =>
    !/hermesagent|takt|opencodev1|-plugin|-legacy/.test(id)
  );
  for (
    const args of [["init"], ["generate", "-t", tools.join(), "-f", "*"], ["gitignore"], [
      "import",
      "-t",
      "cursor",
    ], [
      "doctor",
    ]]
  ) {
    await inside.ok(CLI, ...args);
    outside.ok(...args);
  }
  assert.match(inside.read("AGENTS.md"), /We lend books/);
  assert.deepEqual(inside.snapshot(), outside.snapshot());
});

Deno.test("the sandboxed CLI can ask Git", async () => {
  const place = sandbox({
    "rulesync.jsonc": { targets: ["claudecode"], features: ["rules"], gitignoreDestination: "gitexclude" },
  });
  execFileSync("git", ["init", "-q"], { cwd: place.dir, env: place.env });
  await place.ok(CLI, "gitignore");
  assert.match(place.read(".git/info/exclude"), /CLAUDE\.md/);
});

Deno.test("Deno itself refuses what is outside the project, except through a link", async () => {
  const place = sandbox({
    "~/note": "private",
    "probe.js": `const attempts = {
      read: () => Deno.readTextFileSync("../home/note"),
      write: () => Deno.writeTextFileSync("../home/new", ""),
      program: () => new Deno.Command("node", { args: ["--version"] }).outputSync(),
      variable: () => Deno.env.get("UNLISTED") ?? "unset",
      link: () => Deno.readTextFileSync("link/note"),
    };
    for (const [name, attempt] of Object.entries(attempts)) {
      try { console.log(name, attempt()); } catch (error) { console.log(name, error.name); }
    }`,
  }).link("link", "../home");
  place.env.UNLISTED = "set";
  assert.equal(
    (await place.ok("probe.js")).stdout,
    "read NotCapable\nwrite NotCapable\nprogram NotCapable\nvariable unset\nlink private\n",
  );
  assert.ok(!place.exists("~/new"));
});

Deno.test("our own guard refuses the link that Deno would follow", async () => {
  const place = sandbox().link(".claude", "../home");
  assert.match((await place.run(CLI, ...GENERATE)).stderr, /a symbolic link leads out/);
  assert.ok(!place.exists("~/rules"));
});

Deno.test("--global names the flags that let it run", async () => {
  const place = sandbox();
  assert.deepEqual(await followAdvice(place, ...GENERATE, "--global"), [
    `--allow-read=${place.home}`,
    `--allow-write=${place.home}`,
  ]);
  assert.match(place.read("~/.claude/CLAUDE.md"), /We lend books/);
});

Deno.test("--allow-path names the flags that let it run", async () => {
  const place = sandbox();
  assert.deepEqual(await followAdvice(place, "mcp", "--allow-path", "../home"), [
    `--allow-read=${place.home}`,
    `--allow-write=${place.home}`,
  ]);
});

Deno.test("a GitHub source names the flag for the network", async () => {
  await using github = await serve(githubApi({ "library/shared": repository() }));
  const place = sandbox({ "rulesync.jsonc": { sources: [{ source: "library/shared" }] } }, github);
  assert.deepEqual(await followAdvice(place, "install"), [`--allow-net=${new URL(github.url).host}`]);
  assert.equal(place.read(".rulesync/skills/.curated/pdf/SKILL.md"), CATALOG["skills/pdf/SKILL.md"]);
});

Deno.test("a Git source names the flags for the temporary folder", async () => {
  const place = sandbox({ "rulesync.jsonc": { sources: [{ source: repository().url, transport: "git" }] } });
  place.env.TMPDIR = place.home;
  assert.deepEqual(await followAdvice(place, "install"), [
    `--allow-read=${place.home}`,
    `--allow-write=${place.home}`,
  ]);
  assert.ok(place.exists(".rulesync/skills/.curated/pdf/SKILL.md"));
});

Deno.test("the MCP server generates in the sandbox", async () => {
  const place = sandbox();
  await using server = await serverIn(place);
  await server.run("generate", { targets: ["claudecode"], features: ["rules"] });
  assert.match(place.read("CLAUDE.md"), /We lend books/);
});

Deno.test("the workspace profile answers in the sandbox as it does outside", async () => {
  const place = sandbox({ ...SAMPLE, "package.json": { name: "library" } });
  await using inside = await serverIn(place, "--profile", "workspace");
  await using outside = await connect(place, { args: ["--profile", "workspace"] });
  for (const name of ["workspace_summary", "workspace_graph", "workspace_health", "analyze", "doctor"]) {
    const [actual, expected] = await Promise.all(
      [inside, outside].map(({ client }) => client.callTool({ name, arguments: {} })),
    );
    assert.equal(actual.structuredContent.ok, true, actual.content[0].text);
    assert.deepEqual(actual.structuredContent, expected.structuredContent);
  }
});

Deno.test("the sandbox lists every variable that the code names", () => {
  const listed = sandboxFlags(folderVariables()).find((flag) => flag.startsWith("--allow-env=")).split(
    /[=,]/,
  );
  const named = readdirSync(join(REPOSITORY, "src"), { recursive: true }).filter((path) =>
    path.endsWith(".ts")
  )
    .flatMap((path) => [
      ...readFileSync(join(REPOSITORY, "src", path), "utf8").matchAll(
        /(?:\benv\(|folderInVariable\(\w+, |globalEnv: |HOME = )"([A-Z_]+)"/g,
      ),
    ]).map((match) => match[1]);
  assert.ok(named.includes("HERMES_HOME"));
  assert.deepEqual(named.filter((name) => !listed.includes(name)), []);
});
