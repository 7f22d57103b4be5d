import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { parseData } from "../../src/formats/data.ts";
import { consumer, githubApi, repository, serve, skill } from "./support.ts";

const config = (...entries) => ({
  "rulesync.jsonc": { sources: entries.map((entry) => ({ source: "acme/skills", ...entry })) },
});
const lockOf = (p, mode) => parseData(p.read(`rulesync-${mode}.lock.yaml`), "yaml", mode);
const GH = ["install", "--mode", "gh"];
const APM = ["install", "--mode", "apm"];

Deno.test("gh mode deploys the latest release's skills by agent and scope, marked with their origin", async () => {
  const repo = Object.assign(repository(), { releases: [{ tag_name: "v1" }] });
  repo.git("tag", "v1");
  const second = repo.commit({ "skills/review/SKILL.md": skill("review", "Newer") });
  await using github = await serve(githubApi({ "acme/skills": repo }));
  const personal = { skills: ["review"], ref: "main", agent: "claude-code", scope: "user" };
  const p = consumer(config({ skills: ["review"] }, personal), github);
  assert.partialDeepStrictEqual(await p.data(...GH), {
    sourcesProcessed: 2,
    installedSkillCount: 2,
    failedSourceCount: 0,
  });
  const path = ".agents/skills/review/SKILL.md";
  const marked = skill("review").replace(
    "\n---",
    "\nsource: https://github.com/acme/skills\nrepository: acme/skills\nref: v1\n---",
  );
  assert.equal(p.read(path), marked);
  assert.match(p.read("~/.claude/skills/review/SKILL.md"), new RegExp(`ref: '?${second}'?\n---\nNewer`));
  const [{ resolved_commit, content_hash }] = lockOf(p, "gh").installations;
  assert.equal(resolved_commit, repo.first);
  assert.equal(content_hash, `sha256:${createHash("sha256").update(`${path}\0${marked}\0`).digest("hex")}`);

  const before = p.snapshot();
  github.requests.length = 0;
  await p.ok(...GH);
  assert.deepEqual(github.requests, []);
  await p.ok(...GH, "--outdated");
  p.write({ [path]: "Edited" }).remove("~/.claude");
  assert.match((await p.ok(...GH, "--frozen")).stderr, /backed up/);
  assert.deepEqual([p.snapshot(), p.exists("~/.claude/skills/review/SKILL.md")], [before, true]);

  p.write(config({}));
  assert.match(await p.refused(...GH, "--frozen"), /needs a lock that covers/);
  await p.ok(...GH);
  assert.deepEqual([p.exists(".agents/skills/pdf/scripts/run.sh"), p.exists("~/.claude/skills/review")], [
    true,
    false,
  ]);
  await p.write(config(personal)).ok(...GH);
  await p.write({ ...config({}), "~/.claude/skills/review/SKILL.md": "Mine" }).ok(...GH);
  assert.equal(p.read("~/.claude/skills/review/SKILL.md"), "Mine");
  assert.match(await p.write(config({ rules: ["*"] })).refused(...GH), /--mode gh takes no "rules"/);
  assert.match(await p.write(config({}, { ref: "main" })).refused(...GH), /would install this file/);
});

Deno.test("apm mode deploys instructions and skills, and removes only what it deployed", async () => {
  const repo = repository({
    ".apm/instructions/a.instructions.md": "A",
    ".apm/skills/one/SKILL.md": "One",
    ".apm/prompts/p.md": "P",
    "sub/.apm/skills/two/SKILL.md": "Two",
  });
  await using github = await serve(githubApi({ "acme/kit": repo }));
  const manifest = (...lines) => ({
    "apm.yml": `dependencies:\n  apm:\n${lines.map((line) => `    - ${line}\n`).join("")}`,
  });
  const nested = '{ git: "acme/kit.git", path: sub }';
  const p = consumer({ ...manifest("acme/kit#main", nested), ".github/workflows/ci.yml": "CI" }, github);
  assert.match((await p.ok("install")).stderr, /pass --mode apm/);
  assert.match(await p.refused(...APM, "--frozen"), /needs a lock/);
  assert.partialDeepStrictEqual(await p.data(...APM), {
    dependenciesProcessed: 2,
    deployedFileCount: 3,
    failedDependencyCount: 0,
  });
  assert.deepEqual(lockOf(p, "apm").dependencies.map(({ deployed_files }) => deployed_files), [
    [".github/instructions/a.instructions.md", ".github/skills/one/SKILL.md"],
    [".github/skills/two/SKILL.md"],
  ]);
  github.requests.length = 0;
  await p.ok(...APM, "--frozen");
  assert.deepEqual(github.requests, []);

  const lock = p.read("rulesync-apm.lock.yaml");
  p.write({
    "rulesync-apm.lock.yaml": lock.replace("- .github/skills/one", "- .github/workflows/ci.yml\n      $&"),
  });
  await p.write(manifest(nested)).ok(...APM);
  assert.deepEqual(p.snapshot(".github"), { "skills/two/SKILL.md": "Two", "workflows/ci.yml": "CI" });
  assert.match(
    await p.write(manifest("./local")).refused(...APM),
    /apm\.yml:\d.*Only a repository on GitHub/,
  );
  assert.match(await p.write(config({})).refused("install"), /Pass --mode apm or --mode rulesync/);
});

Deno.test("workspace health reads the lock of gh mode where that is the only one", async () => {
  await using github = await serve(githubApi({ "acme/skills": repository() }));
  const p = consumer({ ...config({}, { agent: "claude-code" }), ".rulesync/rules/a.md": "A." }, github);
  const drift = async () =>
    (await p.data("workspace", "health")).lockDrift.map(({ status, path }) => `${status} ${path}`);
  await p.ok(...GH);
  assert.deepEqual(await drift(), []);
  p.write({ ".agents/skills/pdf/SKILL.md": "Edited" }).remove(".agents/skills/review");
  p.write(config({}, { agent: "cursor" }));
  assert.deepEqual(await drift(), [
    "changed .agents/skills/pdf",
    "not-installed .agents/skills/review",
    "not-locked rulesync-gh.lock.yaml",
  ]);
  assert.match((await p.ok("workspace", "health")).stdout, /run rulesync install --mode gh/);
});

Deno.test("workspace health checks apm packages once they have a lock", async () => {
  const repo = repository({ ".apm/skills/one/SKILL.md": "One" });
  await using github = await serve(githubApi({ "acme/kit": repo }));
  const manifest = "dependencies:\n  apm:\n    - acme/kit\n";
  const p = consumer({ "apm.yml": manifest, ".rulesync/rules/a.md": "A." }, github);
  const drift = async () =>
    (await p.data("workspace", "health")).lockDrift.map(({ status, source }) => `${status} ${source}`);
  assert.deepEqual(await drift(), []);
  await p.ok(...APM);
  assert.deepEqual(await drift(), []);
  p.write({ ".github/skills/one/SKILL.md": "Edited", "apm.yml": `${manifest}    - acme/other\n` });
  assert.deepEqual(await drift(), ["changed acme/kit", "not-locked acme/other"]);
  assert.match((await p.ok("workspace", "health")).stdout, /run rulesync install --mode apm/);
});
