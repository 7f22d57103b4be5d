import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { Journal } from "../../src/host/journal.ts";
import { sha256 } from "../../src/host/hash.ts";
import { retryWhileBusy } from "../../src/host/placing.ts";
import { BINARY, project } from "../support/project.ts";
import { IS_WINDOWS, POSIX_ONLY } from "../support/system.ts";

const NOBODY = 65534;
const FILES = {
  "rulesync.jsonc": { targets: ["claudecode"], features: ["*"], delete: true },
  ".rulesync/rules/a.md": "Old.\n",
};
const SERVERS = { ".rulesync/mcp.jsonc": { mcpServers: { docs: { command: "docs-server" } } } };
const works = (program, ...args) => !IS_WINDOWS && spawnSync(program, args).status === 0;
const asTwoUsers = { ignore: !works("setpriv", `--reuid=${NOBODY}`, "true") };
const withMounts = { ignore: !works("unshare", "-Urm", "true") };
const modeOf = (place, path) => fs.statSync(place.path(path)).mode & 0o777;

const runUnder = (place, [program, ...args]) =>
  spawnSync(program, args, { cwd: place.dir, env: place.env, encoding: "utf8" });
const generateWithMount = (place, path) =>
  runUnder(place, ["unshare", "-Urm", "sh", "-c", 'mount --bind "$1" "$1" && "$0" generate', BINARY, path]);

function runAsNobody(place, ...args) {
  for (const dir of [place.base, `${place.base}/..`]) fs.chmodSync(dir, 0o755);
  return runUnder(place, [
    "setpriv",
    `--reuid=${NOBODY}`,
    `--regid=${NOBODY}`,
    "--clear-groups",
    BINARY,
    ...args,
  ]);
}

const giveToNobody = (place) => spawnSync("chown", ["-R", `${NOBODY}:${NOBODY}`, place.dir]);

Deno.test("a mounted file is written in place", withMounts, () => {
  const place = project({ ...FILES, ...SERVERS, ".mcp.json": `{${" ".repeat(500)}}` });
  assert.equal(generateWithMount(place, ".mcp.json").status, 0);
  assert.equal(place.json(".mcp.json").mcpServers.docs.command, "docs-server");
  place.ok("generate", "--check");
});

Deno.test("an obstacle met in mid-run is rolled back, modes and backup included", withMounts, () => {
  const place = project(FILES);
  place.ok("generate");
  place.write({
    ".rulesync/rules/a.md": "New.\n",
    ".claude/rules/b/mine.md": "Mine.",
    ".claude/rules/z.md": "Mounted.",
  });
  fs.chmodSync(place.path(".claude/rules/b/mine.md"), 0o640);
  const everything = () => [place.snapshot(), place.snapshot(".rulesync-state")];
  const before = everything();
  assert.match(generateWithMount(place, ".claude/rules/z.md").stderr, /\.claude\/rules\/z\.md: EBUSY/);
  assert.deepEqual(everything(), before);
  assert.equal(modeOf(place, ".claude/rules/b/mine.md"), 0o640);
});

Deno.test("a read-only folder stops the run before the first change", asTwoUsers, () => {
  const place = project({ ...FILES, ".claude/rules/mine.md": "Mine.", ".claude/commands/mine.md": "Mine." });
  giveToNobody(place);
  fs.chmodSync(place.path(".claude/commands"), 0o555);
  const before = place.snapshot();
  assert.match(runAsNobody(place, "generate").stderr, /\.claude\/commands\/mine\.md: EACCES/);
  assert.deepEqual(place.snapshot(), before);
});

Deno.test("after a run as root, the user's files and state are still theirs", asTwoUsers, () => {
  const place = project({ ...FILES, ".mcp.json": "{}" });
  giveToNobody(place);
  assert.equal(runAsNobody(place, "generate").status, 0);
  place.write({ ...SERVERS, ".claude/rules/a.md": "By hand." }).ok("generate");
  assert.equal(fs.statSync(place.path(".mcp.json")).uid, NOBODY);
  assert.equal(runAsNobody(place, "restore").status, 0);
  assert.equal(place.read(".claude/rules/a.md"), "By hand.");
});

Deno.test("--check gives its verdict when the state folder is another user's", asTwoUsers, () => {
  const place = project(FILES);
  place.ok("generate");
  assert.equal(runAsNobody(place, "generate", "--check").status, 0);
  place.write({ ".rulesync/rules/a.md": "New.\n" });
  assert.match(runAsNobody(place, "generate", "--check").stderr, /\.claude\/rules\/a\.md/);
});

Deno.test("no output is more readable than its source", POSIX_ONLY, () => {
  const skill = ".rulesync/skills/ship";
  const place = project({
    ...FILES,
    ...SERVERS,
    ".mcp.json": "{}",
    [`${skill}/SKILL.md`]: "---\nname: ship\ndescription: Ships\n---\nTag it.\n",
    [`${skill}/notes.txt`]: "Private.",
  });
  const modes = {
    [`${skill}/notes.txt`]: 0o600,
    ".rulesync/mcp.jsonc": 0o600,
    ".rulesync/rules/a.md": 0o640,
  };
  for (const [path, mode] of Object.entries(modes)) fs.chmodSync(place.path(path), mode);
  place.ok("generate");
  const outputs = [
    ".claude/skills/ship/notes.txt",
    ".mcp.json",
    ".claude/rules/a.md",
    ".claude/skills/ship/SKILL.md",
  ];
  assert.deepEqual(outputs.map((path) => modeOf(place, path) & 0o044), [0, 0, 0o040, 0o044]);
});

Deno.test("the run after a kill at any rename leaves no orphan and no temporary file", {
  ignore: !works("strace", "true"),
}, () => {
  for (let rename = 1; rename <= 5; rename++) {
    const place = project({ ...FILES, "rulesync.jsonc": { targets: ["claudecode"] } });
    place.ok("generate");
    const before = place.snapshot();
    const added = ["b", "c", "deep/d"].map((name) => `.rulesync/rules/${name}.md`);
    place.write(Object.fromEntries([...added, ".rulesync/rules/a.md"].map((path) => [path, "New.\n"])));
    const kill = `inject=/^rename:signal=KILL:when=${rename}`;
    assert.notEqual(
      runUnder(place, ["strace", "-f", "-o", "/dev/null", "-e", kill, BINARY, "generate"]).status,
      0,
    );
    for (const path of added) place.remove(path);
    assert.doesNotMatch(place.write({ ".rulesync/rules/a.md": "Old.\n" }).ok("generate").stderr, /backed up/);
    assert.deepEqual(place.snapshot(), before, `rename ${rename}`);
  }
});

Deno.test("a killed run is finished, except over a later edit or from a journal that came with a checkout", () => {
  const place = project({ ".rulesync-state/.gitignore": "*\n", "same.md": "Old.", "edited.md": "Edited." });
  const copy = project();
  const steps = ["same.md", "edited.md"].map((name, index) => {
    place.write({ [`.rulesync-1-${index}.tmp`]: "New." });
    return { real: place.path(name), staged: place.path(`.rulesync-1-${index}.tmp`), before: sha256("Old.") };
  });
  const journal = new Journal(place.path(".rulesync-state"));
  journal.open([]);
  journal.promise(steps);
  fs.cpSync(place.path(".rulesync-state"), copy.path(".rulesync-state"), { recursive: true });
  assert.equal(new Journal(copy.path(".rulesync-state")).recover(), false);
  assert.equal(place.read("same.md"), "Old.");
  assert.equal(journal.recover(), true);
  assert.deepEqual([place.read("same.md"), place.read("edited.md")], ["New.", "Edited."]);
});

Deno.test("a busy file is tried again, and another failure is not", () => {
  const failing = (codes) => () => {
    if (codes.length > 0) throw Object.assign(new Error(), { code: codes.shift() });
  };
  const busy = ["EBUSY", "EBUSY"];
  retryWhileBusy(failing(busy), ["EBUSY"]);
  assert.deepEqual(busy, []);
  assert.throws(() => retryWhileBusy(failing(["ENOSPC"]), ["EBUSY"]), { code: "ENOSPC" });
});
