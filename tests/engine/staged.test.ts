import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { checkout } from "../support/git.ts";
import { BINARY, project } from "../support/project.ts";

const RULE = ".rulesync/rules/style.md";
const FILES = { "rulesync.jsonc": { targets: ["claudecode"], features: ["*"] }, [RULE]: "Use tabs.\n" };
const check = (place) => place.run("generate", "--check", "--staged");

function committed(files = {}, prepare = (_place) => {}) {
  const place = checkout({ ...FILES, ...files });
  prepare(place);
  place.ok("generate");
  place.commitAll();
  return place;
}

Deno.test("--staged judges the index, whatever the working tree holds", () => {
  const place = committed();
  place.write({ [RULE]: "Use spaces.\n", ".rulesync/rules/draft.md": "Draft.\n" });
  place.git("add", "--intent-to-add", ".rulesync/rules/draft.md");
  place.write({ ".rulesync/rules/broken.md": "---\na: [\n---\n" });
  assert.equal(check(place).status, 0);

  place.remove(".rulesync/rules/broken.md");
  place.git("add", RULE);
  place.ok("generate");
  assert.match(check(place).stderr, /git add[^]*\.claude\/rules\/style\.md/);
  assert.match(place.ok("generate", "--diff", "--staged").stdout, /^-Use tabs\.\n\+Use spaces\./m);
  place.git("add", ".claude/rules/style.md");
  assert.equal(check(place).status, 0);
});

Deno.test("--staged reads installed sources and staged links, and skips what is ignored or personal", () => {
  const place = committed(
    {
      "rulesync.jsonc": { targets: ["claudecode", "cursor"] },
      ".gitignore": ".curated/\n.cursor/\n*.local.*\n",
      ".rulesync/rules/.curated/team.md": "Review.\n",
      "docs/a.md": "A.\n",
    },
    (place) => place.link(".rulesync/rules/linked.md", "../../docs/a.md"),
  );
  place.remove(".cursor");
  place.write({ "rulesync.local.jsonc": { targets: ["codexcli"] } });
  assert.equal(check(place).stderr, "");
  place.write({ "docs/a.md": "B.\n" }).git("add", "docs");
  assert.match(check(place).stderr, /\.claude\/rules\/linked\.md/);
});

Deno.test("in a commit hook it judges what that commit takes, also in a linked worktree", () => {
  const place = committed({
    ".git/hooks/pre-commit": `#!/bin/sh\nexec "${BINARY}" generate --check --staged\n`,
  });
  chmodSync(place.path(".git/hooks/pre-commit"), 0o755);
  place.write({ [RULE]: "Use spaces.\n" }).ok("generate");
  assert.match(place.tryGit("commit", "-m", "Only the source", RULE).stderr, /\.claude\/rules\/style\.md/);
  place.git("commit", "--all", "-m", "Both");

  place.git("worktree", "add", "../other");
  place.write({ [`../other/${RULE}`]: "Use both.\n" });
  assert.match(
    place.tryGit("-C", "../other", "commit", "--all", "-m", "Stale").stderr,
    /\.claude\/rules\/style\.md/,
  );
});

Deno.test("--staged asks for the outputs lock that goes with a new output", () => {
  const place = committed();
  place.write({ ".rulesync/rules/more.md": "More.\n" }).ok("generate");
  place.git("add", ".rulesync", ".claude");
  assert.match(check(place).stderr, /rulesync-outputs\.lock/);
  place.git("add", "rulesync-outputs.lock");
  assert.equal(check(place).status, 0);
});

Deno.test("--staged never writes, and needs a repository", () => {
  assert.match(checkout(FILES).run("generate", "--staged").stderr, /needs --check or --diff/);
  assert.match(check(project(FILES)).stderr, /needs Git and a repository/);
});
