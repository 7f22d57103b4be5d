import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { checkout } from "../support/git.ts";
import { BINARY, project } from "../support/project.ts";

const FILES = {
  "rulesync.jsonc": { targets: ["claudecode"] },
  ".rulesync/rules/base.md": "Be brief.\n",
  "pkg/api/main.go": "",
};
const runIn = (place, dir, ...args) =>
  spawnSync(BINARY, args, { cwd: place.path(dir), env: place.env, encoding: "utf8" });

Deno.test("from a subfolder, commands use the project above, and paths mean what they did where typed", () => {
  const place = checkout(FILES);
  assert.match(runIn(place, "pkg/api", "generate").stderr, /Using the project in .*project\n/);
  for (const args of [["generate", "--check"], ["init"], ["doctor"], ["add", "rule", "--name", "more"]]) {
    assert.equal(runIn(place, "pkg/api", ...args).status, 0, args.join(" "));
  }
  assert.ok(place.exists(".rulesync/rules/more.md"));
  assert.deepEqual(Object.keys(place.snapshot("pkg")), ["api/main.go"]);
  runIn(place, "pkg/api", "generate", "--output-roots", "out");
  assert.ok(place.exists("pkg/api/out/.claude/rules/base.md"));
});

Deno.test("the search stays in the repository, and leaves a named source tree and the home folder alone", () => {
  const nested = checkout({ ...FILES, "pkg/.git/HEAD": "" });
  const dotfiles = project({ "~/.git/HEAD": "", "~/.rulesync/rules/a.md": "Mine.\n", "~/new/file": "" });
  for (const [place, dir] of [[nested, "pkg/api"], [project(FILES), "pkg/api"], [dotfiles, "~/new"]]) {
    assert.match(runIn(place, dir, "generate").stderr, /No such source folder/);
  }
  const place = checkout(FILES);
  runIn(place, "pkg/api", "generate", "-t", "claudecode", "--input-roots", "../../.rulesync");
  assert.ok(place.exists("pkg/api/.claude/rules/base.md") && !place.exists(".claude"));
});

Deno.test("an empty .git folder is no repository, and nothing is written into it", () => {
  const place = project({ ...FILES, ".rulesync.local/rules/mine.md": "Mine.\n" });
  mkdirSync(place.path(".git"));
  assert.match(runIn(place, "pkg/api", "generate").stderr, /No such source folder/);
  place.ok("generate");
  assert.deepEqual(readdirSync(place.path(".git")), []);
});
