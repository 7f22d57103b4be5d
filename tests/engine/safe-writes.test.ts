import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { Guard } from "../../src/engine/plan/guard.ts";
import { Disk } from "../../src/host/disk.ts";
import { BINARY, project } from "../support/project.ts";
import { random } from "../support/random.ts";
import { SAMPLE } from "../support/sample.ts";
import { POSIX_ONLY } from "../support/system.ts";

const CLAUDE = { "rulesync.jsonc": { targets: ["claudecode"], features: ["*"], delete: true } };
const rules = (amount, text) =>
  Object.fromEntries(Array.from({ length: amount }, (_, i) => [`.rulesync/rules/r${i}.md`, `${text}\n`]));
const start = (place, ...args) => spawn(BINARY, args, { cwd: place.dir, env: place.env, stdio: "ignore" });

Deno.test("a broken source or shared file stops the run, by file and line, with nothing written", () => {
  const broken = {
    ".claude/settings.json": ['{\n  "a": ,\n}', /\.claude\/settings\.json:2/],
    ".rulesync/subagents/archivist.md": ["---\nname: a\ntargets: {\n---\n", /archivist\.md:\d/],
    ".rulesync/.aiignore": [new Uint8Array([0xff, 0xfe, 0x61, 0]), /\.aiignore: .*not UTF-8/],
    ".rulesync/rules/script.md": [
      "---js\n{ a: require('fs').writeFileSync('ran', '') }\n---\n",
      /script\.md:1/,
    ],
  };
  for (const [path, [content, message]] of Object.entries(broken)) {
    const place = project({ ...SAMPLE, ...CLAUDE });
    place.ok("generate");
    const before = place.write({ [path]: content, ".rulesync/rules/new.md": "New." }).snapshot();
    const { status, stderr } = place.run("generate");
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /\n\s+at /);
    assert.deepEqual(place.snapshot(), before);
  }
});

Deno.test("a write that fails in mid-run changes nothing, and the next run settles", POSIX_ONLY, () => {
  const place = project({ ...SAMPLE, ...CLAUDE, ...rules(20, "Old.") });
  place.ok("generate");
  const before = place.write({ ...rules(20, "New."), ".rulesync/rules/r9.md": "x".repeat(200_000) })
    .snapshot();
  const limited = spawnSync("bash", ["-c", 'trap "" XFSZ; ulimit -f 64; exec "$0" generate', BINARY], {
    cwd: place.dir,
    env: place.env,
    encoding: "utf8",
  });
  assert.equal(limited.status, 1);
  assert.match(limited.stderr, /r9\.md: EFBIG/);
  assert.deepEqual(place.snapshot(), before);
  place.ok("generate");
  place.ok("generate", "--check");
});

Deno.test("a kill in mid-run leaves every file whole, and the next run settles", POSIX_ONLY, async () => {
  const [old, fresh] = ["Old.", "New."].map((word) => word.repeat(500));
  const place = project({ ...CLAUDE, ...rules(600, old) });
  place.ok("generate");
  let interrupted = 0;
  // First while files are staged, then while they are renamed into place.
  for (
    const [text, isDue] of [[fresh, (name) => name.endsWith(".tmp")], [old, (name) => name.endsWith(".md")]]
  ) {
    place.write(rules(600, text));
    const run = start(place, "generate");
    const kill = () => (watcher.close(), spawnSync("kill", ["-KILL", String(run.pid)]));
    const watcher = fs.watch(place.path(".claude/rules"), (_, name) => isDue(name) && kill());
    if ((await once(run, "exit"))[1] === "SIGKILL") interrupted++;
    watcher.close();
    for (const [name, content] of Object.entries(place.snapshot(".claude/rules"))) {
      if (name.endsWith(".md")) assert.ok([old, fresh].includes(content.trim()), name);
    }
    place.ok("generate");
    place.ok("generate", "--check");
    assert.equal(Object.keys(place.snapshot(".claude")).length, 600);
  }
  assert.ok(interrupted > 0);
});

Deno.test("runs at the same time all succeed, and none loses another's entries", async () => {
  const place = project({ ...SAMPLE, "CLAUDE.md": "By hand." });
  const runs = ["ignore", "permissions", "hooks", "rules", "rules"].map((feature) =>
    start(place, "generate", "-t", "claudecode", "-f", feature)
  );
  assert.deepEqual((await Promise.all(runs.map((run) => once(run, "exit")))).map(([code]) => code), [
    0,
    0,
    0,
    0,
    0,
  ]);
  place.ok("generate", "-t", "claudecode", "-f", "ignore,permissions,hooks,rules", "--check");
  place.ok("restore");
  assert.equal(place.read("CLAUDE.md"), "By hand.");
});

Deno.test(
  "a replaced file keeps its mode, and a script's executable bit follows its source",
  POSIX_ONLY,
  () => {
    const script = "skills/catalogue/run.sh";
    const place = project({
      ...SAMPLE,
      ...CLAUDE,
      ".mcp.json": "{}",
      [`.rulesync/${script}`]: "#!/bin/sh\n",
    });
    const mode = (path) => fs.statSync(place.path(path)).mode & 0o777;
    fs.chmodSync(place.path(".mcp.json"), 0o600);
    for (const wanted of [0o644, 0o755, 0o644]) {
      fs.chmodSync(place.path(`.rulesync/${script}`), wanted);
      place.ok("generate");
      assert.deepEqual([mode(".mcp.json"), mode(`.claude/${script}`) & 0o100], [0o600, wanted & 0o100]);
    }
  },
);

Deno.test("no write or removal passes a link out of the root, or lands on a source", () => {
  const links = [[".claude/rules", "../../home/rules"], ["CLAUDE.md", "../home/new"], [
    ".claude/rules",
    "../.rulesync/rules",
  ], ["CLAUDE.md", ".git/config"]];
  for (const [name, target] of links) {
    const place = project({ ...SAMPLE, ...CLAUDE, "~/rules/other.md": "Other.", ".git/config": "[core]" })
      .link(name, target);
    const guarded = () => [place.snapshot("~/"), place.snapshot(".rulesync"), place.read(".git/config")];
    const before = guarded();
    for (const args of [[], ["--check"]]) {
      const { status, stderr } = place.run("generate", ...args);
      assert.equal(status, 1);
      assert.ok(stderr.includes(name), stderr);
    }
    assert.deepEqual(guarded(), before);
  }
});

Deno.test("CLAUDE.md linked to AGENTS.md stays a link, and one run settles", () => {
  const place = project({ ...SAMPLE, "rulesync.jsonc": { targets: ["codexcli", "claudecode"] } }).link(
    "CLAUDE.md",
    "AGENTS.md",
  );
  place.ok("generate");
  place.ok("generate", "--check");
  assert.ok(fs.lstatSync(place.path("CLAUDE.md")).isSymbolicLink());
  assert.match(place.read("AGENTS.md"), /21 days/);
});

Deno.test("state that came with a checkout cannot reach outside it", () => {
  const victim = project({ ...SAMPLE, "~/.claude/CLAUDE.md": "At home." });
  victim.ok("generate", "-g", "-t", "claudecode");
  const checkout = project({ ...SAMPLE, ...CLAUDE });
  fs.cpSync(victim.path(".rulesync-state"), checkout.path(".rulesync-state"), { recursive: true });
  const record = checkout.json(".rulesync-state/record.json");
  for (const output of record.outputs) Object.assign(output, { global: false, config: "rulesync.jsonc" });
  const before = victim.snapshot("~/");
  checkout.write({ ".rulesync-state/record.json": record }).ok("generate");
  assert.match(checkout.run("restore", "1").stderr, /cannot write outside/);
  assert.deepEqual(victim.snapshot("~/"), before);
  victim.ok("restore");
  assert.equal(victim.read("~/.claude/CLAUDE.md"), "At home.");
});

Deno.test("the guard accepts a path only if a write to it would stay inside the root", () => {
  let accepted = 0;
  for (let seed = 0; seed < 25; seed++) {
    const { pick, list } = random(seed);
    const place = project({ "in/file": "", "~/out/file": "" });
    const words = ["in", "a", "b", "c", "..", ".", "file", "new", "home", "out"];
    const path = () => [pick(words), ...list(3, () => pick(words))].join("/");
    for (const name of ["a", "b", "in/c"]) {
      place.link(name, pick([path(), path(), place.home, "../home/out", "in"]));
    }
    for (let attempt = 0; attempt < 40; attempt++) {
      const name = path();
      let destination;
      try {
        const guard = new Guard(new Disk(place.context()));
        destination = guard.locate(place.dir, name);
        if (guard.objection(destination)) continue;
        fs.writeFileSync(`${place.dir}/${name}`, "x");
      } catch {
        continue;
      }
      assert.equal(fs.realpathSync.native(`${place.dir}/${name}`), destination.real, `seed ${seed}: ${name}`);
      assert.ok(destination.real.startsWith(`${place.dir}/`), `seed ${seed}: ${name}`);
      accepted++;
    }
  }
  assert.ok(accepted > 50);
});
