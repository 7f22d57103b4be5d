import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname } from "pathe";
import { project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";
import { POSIX_ONLY } from "../support/system.ts";

const MARK = "Replayed\n";

/** A settled project, whose stored run of `command` prints a mark in place of its own output. */
function settled(command, files = {}) {
  const place = project({
    ...SAMPLE,
    "rulesync.jsonc": { targets: ["claudecode", "cursor"], features: ["*"] },
    ".rulesync/rules/one.md": "One.\n",
    ".rulesync/skills/tool/SKILL.md": "---\nname: tool\ndescription: A tool\n---\nRun it.\n",
    ".rulesync/skills/tool/run.sh": "exit 0\n",
    ...files,
  });
  place.env.TMPDIR = place.base;
  spawnSync("git", ["init", "-q"], { cwd: place.dir, env: place.env });
  place.ok("generate", ...command.filter((word) => word === "--global"));
  place.ok(...command);
  const [file] = fs.globSync(`${place.base}/rulesync-replays*/*.json`);
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file)), output: [[1, MARK]] }));
  assert.equal(place.ok(...command).stdout, MARK);
  return Object.assign(place, { file });
}

/** Keeps the file's size, inode and times. */
function editUnseen(place, name) {
  const { atime, mtime } = fs.statSync(place.path(name));
  place.write({ [name]: place.read(name).replace("One", "Two") });
  fs.utimesSync(place.path(name), atime, mtime);
}

const CHANGES = {
  "a source's bytes": (place) => editUnseen(place, ".rulesync/rules/one.md"),
  "an output's bytes": (place) => editUnseen(place, ".claude/rules/one.md"),
  "a new source": (place) => place.write({ ".rulesync/rules/two.md": "Two.\n" }),
  "a removed output": (place) => place.remove(".cursor/rules/one.mdc"),
  "a mode": (place) => fs.chmodSync(place.path(".rulesync/skills/tool/run.sh"), 0o755),
  "a new config": (place) => place.write({ "rulesync.local.jsonc": { targets: ["copilot"] } }),
  "a link's target": (place) => {
    place.remove(".rulesync/rules/one.md");
    place.write({ "other.md": "Two.\n" }).link(".rulesync/rules/one.md", "../../other.md");
  },
};

for (const [name, change] of Object.entries(CHANGES)) {
  Deno.test(`a check is not replayed after ${name}`, POSIX_ONLY, () => {
    const place = settled(["generate", "--check"]);
    change(place);
    assert.equal(place.run("generate", "--check").status, 1);
  });
}

Deno.test("a run is not replayed under another variable, or for other flags", POSIX_ONLY, () => {
  const config = { targets: ["codexcli"], features: ["skills", "rules"] };
  const place = settled(["generate", "--global"], { "rulesync.jsonc": config });
  assert.notEqual(place.ok("generate", "--global", "--verbose").stdout, MARK);
  place.env.CODEX_HOME = place.path("~/moved");
  place.ok("generate", "--global");
  assert.ok(place.exists("~/moved/AGENTS.md"));
});

Deno.test("a run that wrote is done again from the same start", POSIX_ONLY, () => {
  const place = settled(["generate"]);
  for (let turn = 0; turn < 2; turn++) {
    place.remove(".cursor/rules/one.mdc");
    place.ok("generate");
    assert.ok(place.exists(".cursor/rules/one.mdc"));
  }
});

Deno.test("a stored run that is damaged, or that others could write, is not used", POSIX_ONLY, () => {
  const place = settled(["generate"]);
  fs.chmodSync(dirname(place.file), 0o777);
  assert.match(place.ok("generate").stdout, /up to date/);

  const other = settled(["generate"]);
  fs.truncateSync(other.file, 100);
  assert.match(other.ok("generate").stdout, /up to date/);
});
