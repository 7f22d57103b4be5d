import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import process from "node:process";
import { loadConfig } from "../../src/config/load.ts";
import { Disk } from "../../src/host/disk.ts";
import { declaredSources } from "../../src/remote/declared.ts";
import { lockDrift } from "../../src/remote/drift.ts";
import { POSIX_ONLY } from "../support/system.ts";
import { CATALOG, consumer, repository, serve, skill } from "./support.ts";

const SKILLS = ".rulesync/skills/.curated";
const sha256 = (text) => `sha256-${createHash("sha256").update(text).digest("hex")}`;
const config = (...entries) => ({
  "rulesync.jsonc": {
    sources: entries.map(([{ url }, more]) => ({ source: url, transport: "git", ...more })),
  },
});
const entryOf = (p) => Object.values(p.json("rulesync.lock").sources)[0];
const skillsOf = (p) => fs.readdirSync(p.path(SKILLS)).sort();

Deno.test("install writes skills, rules and the lock, and then needs no remote", POSIX_ONLY, async () => {
  const repo = repository();
  const p = consumer(config([repo, { skills: ["*"], rules: ["style.md"] }]));
  const { changes, ...counts } = await p.data("install");
  assert.deepEqual(changes.map(({ item, effects }) => [item, ...effects]), [["skills/pdf", "runs"], [
    "skills/review",
  ], ["rules/style"]]);
  assert.deepEqual(counts, {
    sourcesProcessed: 1,
    skillsFetched: 2,
    rulesFetched: 1,
    failedSourceCount: 0,
  });
  assert.equal(p.read(".rulesync/rules/.curated/style.md"), "Use tabs.\n");
  assert.ok(fs.statSync(p.path(`${SKILLS}/pdf/scripts/run.sh`)).mode & 0o100);
  assert.deepEqual({ ...entryOf(p), resolvedAt: "" }, {
    requestedRef: "main",
    resolvedRef: repo.first,
    resolvedAt: "",
    skills: {
      pdf: { integrity: sha256(`scripts/run.sh\0#!/bin/sh\necho pdf\n\0SKILL.md\0${skill("pdf")}\0`) },
      review: { integrity: sha256(`SKILL.md\0${skill("review")}\0`) },
    },
    skillSelection: ["*"],
    rules: { style: { integrity: sha256("Use tabs.\n") } },
    ruleSelection: ["style"],
    rulesPath: "rules",
    resolvedRuleNames: ["style"],
  });
  const before = p.snapshot();
  repo.remove(".git");
  for (const flags of [[], ["--frozen"]]) assert.equal((await p.data("install", ...flags)).skillsFetched, 0);
  assert.deepEqual(p.snapshot(), before);
});

Deno.test("the lock holds until --update, and --outdated tells", async () => {
  const repo = repository();
  const p = consumer(config([repo]));
  const outdated = async () => {
    const { status, output } = await p.run("--json", "install", "--outdated");
    const { data, error } = JSON.parse(output);
    return [status, (data ?? error.details).sources[0].status];
  };
  assert.deepEqual(await outdated(), [1, "not-locked"]);
  await p.ok("install");
  assert.deepEqual(await outdated(), [0, "up-to-date"]);
  const second = repo.commit({
    "skills/pdf/scripts": null,
    "skills/review": null,
    "skills/new/SKILL.md": skill("new"),
  });
  assert.deepEqual(await outdated(), [1, "outdated"]);
  p.remove(SKILLS);
  await p.ok("install", "--frozen");
  assert.deepEqual(skillsOf(p), ["pdf", "review"]);
  assert.equal((await p.ok("install", "--update")).stderr, "");
  assert.deepEqual(Object.keys(p.snapshot(SKILLS)), ["new/SKILL.md", "pdf/SKILL.md"]);
  assert.equal(entryOf(p).resolvedRef, second);
  repo.remove(".git");
  assert.deepEqual(await outdated(), [2, "failed"]);
  assert.match(await p.refused("install", "--outdated", "--frozen"), /cannot be combined/);
});

Deno.test("a changed selection, ref or path fails --frozen and is picked up by install", async () => {
  const repo = repository({ ...CATALOG, "a/pdf/SKILL.md": "A", "b/pdf/SKILL.md": "B" });
  repo.git("tag", "-a", "v1", "-m", "One");
  repo.commit({ "skills/review/SKILL.md": "Newer" });
  const p = consumer(config([repo, { skills: ["pdf"] }]));
  assert.match(await p.refused("install", "--frozen"), /rulesync\.lock: --frozen needs a lock that covers/);
  await p.ok("install");
  const change = async (options) => {
    p.write(config([repo, options]));
    assert.match(await p.refused("install", "--frozen"), /needs a lock that covers/);
    await p.ok("install");
  };
  await change({ skills: ["review"] });
  assert.deepEqual(p.snapshot(SKILLS), { "review/SKILL.md": "Newer" });
  await change({ skills: ["review"], ref: "v1" });
  assert.equal(entryOf(p).resolvedRef, repo.first);
  await change({ path: "a", ref: repo.first });
  await change({ path: "b", ref: repo.first });
  assert.deepEqual(p.snapshot(SKILLS), { "pdf/SKILL.md": "B" });
  p.write(config());
  await p.ok("install");
  assert.deepEqual([p.exists(SKILLS), p.json("rulesync.lock").sources], [false, {}]);
});

Deno.test("installed files are verified against the lock, and an edit is backed up", async () => {
  const repo = repository();
  const p = consumer(config([repo]));
  const drift = () => {
    const disk = new Disk(p.context());
    return lockDrift(disk.tree(), declaredSources(loadConfig(disk), disk.context)).map((
      { status, path },
    ) => [status, path]);
  };
  assert.deepEqual(drift(), [["not-locked", "rulesync.lock"]]);
  await p.ok("install");
  const clean = p.snapshot();
  p.write({ [`${SKILLS}/pdf/SKILL.md`]: "Edited", [`${SKILLS}/pdf/extra.md`]: "Added" }).remove(
    `${SKILLS}/review`,
  );
  assert.deepEqual(drift(), [["changed", `${SKILLS}/pdf`], ["not-installed", `${SKILLS}/review`]]);
  assert.match((await p.ok("install", "--frozen")).stderr, /backed up, .*\.curated\/pdf\. Undo/);
  assert.deepEqual([p.snapshot(), drift()], [clean, []]);
  await p.ok("restore");
  assert.equal(p.read(`${SKILLS}/pdf/extra.md`), "Added");

  p.write({ "rulesync.lock": p.read("rulesync.lock").replace(entryOf(p).skills.pdf.integrity, sha256("")) });
  assert.match(await p.refused("install"), /"pdf" does not match its checksum/);
  p.write({ "rulesync.lock": '{\n"sources": {\n"a": { "resolvedRef": "--help" } } }' });
  assert.match(await p.refused("install"), /rulesync\.lock:\d.*commit's full id.*--update/);
  await p.ok("install", "--update");
  assert.equal(entryOf(p).resolvedRef, repo.first);
});

Deno.test("the first source keeps a name, and the next takes over when it goes", async () => {
  const first = repository({ "skills/review/SKILL.md": "First", "skills/prototype/SKILL.md": "P" });
  const second = repository();
  const all = { skills: ["*"], rules: ["*"] };
  const p = consumer({ ...config([first], [second, all]), ".rulesync/rules/style.md": "Mine" });
  assert.match((await p.ok("install")).stderr, /already taken: "review"/);
  assert.equal(p.read(`${SKILLS}/review/SKILL.md`), "First");
  assert.deepEqual(Object.keys(p.snapshot(".rulesync/rules/.curated")), ["testing.md"]);
  assert.equal((await p.data("install")).skillsFetched, 0);
  p.write(config([second, all])).remove(".rulesync/rules/style.md");
  await p.ok("install");
  assert.deepEqual(skillsOf(p), ["pdf", "review"]);
  assert.equal(p.read(`${SKILLS}/review/SKILL.md`), skill("review"));
  assert.ok(p.exists(".rulesync/rules/.curated/style.md"));
});

Deno.test("content arrives as a checkout has it, and unsafe paths are skipped by name", async () => {
  const image = new Uint8Array([137, 80, 0, 255, 254]);
  const unsafe = ["nul.md", "a:b", "back\\slash", "dot.", "bell\x07", "skill.md"];
  const repo = repository({
    ".gitattributes": "*.txt export-ignore\n*.ps1 text eol=crlf\n",
    "skills/a/SKILL.md": "A",
    "skills/a/logo.png": image,
    "skills/a/[x].txt": "Kept",
    "skills/a/run.ps1": "one\n",
    "skills/b\u200b/SKILL.md": "Hidden",
  });
  for (const name of unsafe) fs.writeFileSync(`${repo.dir}/skills/a/${name}`, "x");
  repo.link("skills/a/link", "../../../outside");
  repo.commit();
  const p = consumer(config([repo]));
  const { stderr } = await p.ok("install");
  assert.deepEqual(Object.keys(p.snapshot(SKILLS)), ["a/SKILL.md", "a/[x].txt", "a/logo.png", "a/run.ps1"]);
  assert.deepEqual(new Uint8Array(fs.readFileSync(p.path(`${SKILLS}/a/logo.png`))), image);
  assert.equal(p.read(`${SKILLS}/a/run.ps1`), "one\r\n");
  for (const name of [...unsafe, "link"]) {
    assert.ok(stderr.includes(`skills/a/${name.replace("\x07", "\\u{7}")}`), name);
  }
  assert.match(stderr, /Skipped "b\\u\{200b\}"/);
});

Deno.test("a repository that is one skill is installed whole, unless its lock vouches for less", async () => {
  const repo = repository({ "SKILL.md": "One", "references/a.md": "A", ".github/ci.yml": "x" });
  const p = consumer(config([repo, { path: ".", skills: ["one"] }]));
  await p.ok("install");
  assert.deepEqual(p.snapshot(SKILLS), { "one/SKILL.md": "One", "one/references/a.md": "A" });
  assert.equal(entryOf(p).skills.one.integrity, sha256("SKILL.md\0One\0"));
  p.write({ "rulesync.lock": p.read("rulesync.lock").replace(/,\s*"folderIntegrity": "[^"]*"/, "") }).remove(
    SKILLS,
  );
  await p.ok("install", "--frozen");
  assert.deepEqual(p.snapshot(SKILLS), { "one/SKILL.md": "One" });
});

Deno.test("one bad source changes nothing, and is named with its line", async () => {
  const repo = repository();
  for (
    const [entry, message] of [
      [{ source: `${repo.url}/none` }, /none: git ls-remote failed/],
      [{ source: `${repo.url}/.git`, ref: "none" }, /no branch or tag "none"/],
      [{ source: `${repo.url}.git` }, /already declared/],
      [{ source: "--upload-pack=x" }, /rulesync\.jsonc:\d+.*is not a Git URL/],
      [{ source: "ext::x" }, /is not a Git URL/],
      [{ source: "file:///x", ref: "--exec=x" }, /cannot be a ref/],
      [{ source: "file:///x", path: "../y" }, /not inside the source/],
      [{ source: "https://me:hunter2@127.0.0.1/x" }, /^(?!.*hunter2).*holds a password/],
    ]
  ) {
    const p = consumer(config([repo], [{}, entry]));
    assert.match(await p.refused("install"), message);
  }
  assert.match(
    await consumer(config([repo, { skills: ["pfd"] }])).refused("install"),
    /It has "pdf", "review"/,
  );
  const linked = consumer({ ...config([repo]), ".rulesync/skills/mine/SKILL.md": "Mine" }).link(SKILLS, ".");
  assert.match(await linked.refused("install"), /\.curated: A symbolic link/);
});

Deno.test("install from a Git hook leaves the project's repository alone", async () => {
  const [repo, own] = [repository(), repository({ "a.txt": "a" })];
  const p = consumer(config([repo]));
  Object.assign(p.env, {
    GIT_DIR: own.path(".git"),
    GIT_OBJECT_DIRECTORY: own.path(".git/objects"),
    TMPDIR: p.home,
  });
  const before = own.snapshot(".git");
  await p.ok("install");
  assert.deepEqual([own.snapshot(".git"), fs.readdirSync(p.home)], [before, []]);
});

Deno.test("add declares and installs one source, and keeps the config's comments", async () => {
  const [first, second] = [repository(), repository({ "x/lint/SKILL.md": "Lint" })];
  const p = consumer({});
  const adding = (repo, ...more) => ["add", repo.url, "--transport", "git", ...more];
  assert.match(await p.refused(...adding(first)), /rulesync init/);
  p.write({ "rulesync.jsonc": '{\n  // Our tools\n  "targets": ["cursor"],\n}\n' });
  assert.equal((await p.data(...adding(first, "--rules", "style"))).rulesFetched, 1);
  assert.match(await p.refused(...adding({ url: `${first.url}/` }, "--ref", "v2")), /already declared/);
  assert.match(await p.refused(...adding(second, "--path", "y")), /Found none of the selected skills/);
  first.remove(".git");
  await p.ok(...adding(second, "--path", "x"));
  assert.deepEqual(Object.keys(p.snapshot(".rulesync")), [
    "rules/.curated/style.md",
    "skills/.curated/lint/SKILL.md",
  ]);
  assert.equal(Object.keys(p.json("rulesync.lock").sources).length, 2);
  await p.ok("install", "--frozen");
  p.remove(SKILLS);
  assert.match(await p.refused("add", "file:///x", "--transport", "git"), /rulesync install` first/);
  assert.match(p.read("rulesync.jsonc"), /\/\/ Our tools/);
});

Deno.test("a web server that goes silent fails the install", async () => {
  const released = Promise.withResolvers();
  await using server = await serve(() => released.promise);
  const p = consumer(config([{ url: `${server.url}/skills.git` }]));
  p.env.GIT_HTTP_LOW_SPEED_TIME = "1";
  assert.match(await p.refused("install").finally(released.resolve), /git ls-remote failed.*too slow/);
});

Deno.test("an interrupted install leaves no temporary repository", POSIX_ONLY, async () => {
  for (const [signal, code] of [["SIGINT", 130], ["SIGTERM", 143]]) {
    const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
    await using server = await serve(() => (asked.resolve(), released.promise));
    const p = consumer(config([{ url: `${server.url}/skills.git` }]));
    const child = spawn(p.binary, ["install"], {
      cwd: p.dir,
      env: { ...p.env, TMPDIR: p.home },
      stdio: "ignore",
    });
    const exit = once(child, "exit");
    await Promise.race([asked.promise, exit]);
    const during = fs.readdirSync(p.home);
    process.kill(child.pid, signal);
    const [status] = await exit;
    released.resolve();
    assert.deepEqual([during.length, status, fs.readdirSync(p.home)], [1, code, []]);
  }
});
