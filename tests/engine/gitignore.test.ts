import assert from "node:assert/strict";
import { checkout } from "../support/git.ts";

const RULES = {
  ".rulesync/rules/main.md": "---\nroot: true\n---\nBe brief.\n",
  ".rulesync/rules/api/errors.md": "Wrap errors.\n",
};
const unignored = (place) =>
  place.git("ls-files", "-z", "--others", "--exclude-standard").split("\0")
    .filter((path) => path && !/^(\.rulesync\/|rulesync[.-]|\.git)/.test(path));

Deno.test("gitignore hides each output and personal file, and nothing written by hand", () => {
  const byHand = [
    ".claude/CLAUDE.md",
    ".claude/commands/mend.md",
    ".claude/memories/notes.md",
    ".claude/rules/api/[id].md",
    ".claude/rules/mine.md",
    ".claude/skills/mine/SKILL.md",
    "AGENTS.md",
    "docs/CLAUDE.md",
  ];
  const place = checkout({
    "rulesync.jsonc": { targets: ["claudecode"], features: ["rules", "skills"] },
    ...RULES,
    ...Object.fromEntries(
      [...byHand, "CLAUDE.local.md", ".claude/tasks.lock"].map((path) => [path, "Mine.\n"]),
    ),
  });
  place.ok("generate");
  place.ok("gitignore");
  assert.deepEqual(unignored(place), byHand);
  assert.match(place.ok("gitignore").stdout, /up to date/);

  place.write({
    ".rulesync/rules/api/later.md": "Later.\n",
    ".rulesync/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships\n---\nTag it.\n",
    ".claude/skills/mine/notes.md": "Mine.\n",
  }).ok("generate");
  assert.deepEqual(unignored(place), [...byHand, ".claude/skills/mine/notes.md"].sort());
});

Deno.test("gitignore says which outputs Git still tracks, until they are untracked", () => {
  const place = checkout({ "rulesync.jsonc": { targets: ["claudecode"] }, ...RULES });
  place.ok("generate");
  place.commitAll();
  const { stillTracked } = JSON.parse(place.ok("--json", "gitignore").stdout).data;
  assert.deepEqual(stillTracked, [".claude/rules/", "CLAUDE.md"]);
  assert.match(place.ok("gitignore").stderr, /git rm -r --cached` on them: \.claude\/rules\/, CLAUDE\.md/);
  place.git("rm", "-r", "--cached", ...stillTracked);
  assert.equal(place.ok("gitignore").stderr, "");
  assert.deepEqual(unignored(place), []);
});
