import assert from "node:assert/strict";
import * as fs from "node:fs";
import { readAttachments } from "../../src/features/skills/attachments.ts";
import { memoryTree } from "../../src/host/tree.ts";
import { project } from "../support/project.ts";
import { POSIX_ONLY } from "../support/system.ts";

const SKILL = { ".rulesync/skills/ship/SKILL.md": "Ship it.\n" };
const GENERATE = ["generate", "-t", "claudecode", "-f", "skills"];

function carried(paths) {
  const notes = [];
  const tree = memoryTree(Object.fromEntries(paths.map((path) => [`ship/${path}`, "x"])));
  const files = readAttachments(tree, "ship", { note: (_kind, message) => notes.push(message) });
  return { paths: files.map(({ path }) => path), notes: notes.join("\n") };
}

Deno.test("attachments: credentials are left out and named, and caches in silence", () => {
  const kept = [
    ".config/app.json",
    ".env.example",
    ".env.local.sample",
    ".gitignore",
    "a/SKILL.md",
    "a/config",
  ];
  assert.deepEqual(carried([...kept, "SKILL.md", ".venv/a", "a/.DS_Store"]), { paths: kept, notes: "" });
  const secrets = [".env", ".ENV. ", "a/.env.production", ".env/prod", ".SSH/id", ".docker/config.json"];
  for (const path of [...secrets, "gcloud/application_default_credentials.json", ".env.example.local"]) {
    const { paths, notes } = carried([path]);
    assert.deepEqual(paths, [], path);
    assert.match(notes, /credentials/);
  }
  assert.match(carried([".git/HEAD"]).notes, /nested repository/);
});

Deno.test("attachments: what is past a limit is named", () => {
  const deep = carried([`${"a/".repeat(12)}in`, `${"a/".repeat(13)}out`]);
  assert.equal(deep.paths.length, 1);
  assert.match(deep.notes, /past the limits/);
  const many = carried(Array.from({ length: 10_001 }, (_, index) => `f${index}`));
  assert.equal(many.paths.length, 10_000);
  assert.match(many.notes, /past the limits/);
});

Deno.test("attachments: bytes and the executable bit survive generate and import", POSIX_ONLY, () => {
  const bytes = new Uint8Array([0xff, 0, 13, 10, 0xfe]);
  const app = project({
    ...SKILL,
    ".rulesync/skills/ship/a.bin": bytes,
    ".rulesync/skills/ship/run.sh": "true",
  });
  fs.chmodSync(app.path(".rulesync/skills/ship/run.sh"), 0o755);
  app.ok(...GENERATE);
  app.remove(".rulesync");
  app.ok("import", "-t", "claudecode", "-f", "skills");
  for (const dir of [".claude", ".rulesync"]) {
    assert.deepEqual(new Uint8Array(fs.readFileSync(app.path(`${dir}/skills/ship/a.bin`))), bytes);
    assert.ok(fs.statSync(app.path(`${dir}/skills/ship/run.sh`)).mode & 0o100);
    assert.equal(fs.statSync(app.path(`${dir}/skills/ship/a.bin`)).mode & 0o111, 0);
  }
});

Deno.test("attachments: a link is judged by where it leads", () => {
  const app = project({
    ...SKILL,
    ".rulesync/skills/ship/own.md": "own",
    "docs/guide.md": "guide",
    "docs/.hidden": "private",
    "~/.aws/credentials": "private",
    "~/.config/app/token": "private",
    "~/.cache/blob": "private",
  });
  const links = {
    docs: app.path("docs"),
    vendor: app.path("~/.aws"),
    token: app.path("~/.config/app/token"),
    assets: app.path("~/.cache"),
    "alias.md": "own.md",
    loop: ".",
    broken: "nowhere",
  };
  for (const [name, target] of Object.entries(links)) app.link(`.rulesync/skills/ship/${name}`, target);
  const { output } = app.ok(...GENERATE);
  assert.deepEqual(Object.keys(app.snapshot(".claude/skills/ship")), [
    "SKILL.md",
    "alias.md",
    "docs/guide.md",
    "own.md",
  ]);
  for (
    const line of [
      /credentials: vendor/,
      /applications: assets, token/,
      /: docs\/\.hidden/,
      /: broken/,
      /folder: docs$/m,
    ]
  ) {
    assert.match(output, line);
  }
});

Deno.test("skills: delete sweeps stray skills, but not another feature's folders", () => {
  const staying = {
    ".reasonix/skills/agent/SKILL.md": "---\nrunAs: subagent\n---\nAn agent.\n",
    ".factory/skills/review-guidelines/SKILL.md": "Guidelines.\n",
    ".takt/facets/knowledge/mine/notes.md": "Notes.\n",
  };
  const strays = { ".reasonix/skills/old/SKILL.md": "Old.\n", ".takt/facets/knowledge/old.md": "Old.\n" };
  const app = project({ ...SKILL, ...staying, ...strays });
  app.ok("generate", "-t", "reasonix,factorydroid,takt", "-f", "skills", "--delete");
  for (const path in staying) assert.ok(app.exists(path), path);
  for (const path in strays) assert.ok(!app.exists(path), path);
});
