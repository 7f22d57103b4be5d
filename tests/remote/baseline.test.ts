import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { POSIX_ONLY } from "../support/system.ts";
import { consumer, repository, skill } from "./support.ts";

const ALL = ["*", "mcp", "hooks", "permissions"];
const described = (body) => `---\nname: it\ndescription: Does it\n---\n${body}\n`;
const servers = (...names) => ({
  mcpServers: Object.fromEntries(names.map((name) => [name, { command: name }])),
});
const BASELINE = {
  ".rulesync/rules/style.md": "Use tabs.\n",
  ".rulesync/rules/lang/go.md": "Run gofmt.\n",
  ".rulesync/commands/ship.md": described("Ship it."),
  ".rulesync/subagents/critic.md": described("Criticise."),
  ".rulesync/skills/review/SKILL.md": skill("review"),
  ".rulesync/checks/secrets.md": described("No secrets."),
  ".rulesync/.aiignore": ".env\n",
  ".rulesync/mcp.jsonc": servers("tracker", "wiki"),
  ".rulesync/hooks.jsonc": { hooks: { preToolUse: [{ command: "sh ./tools/guard.sh package.json" }] } },
  ".rulesync/permissions.jsonc": { permission: { bash: { "curl *": "deny", "git push *": "ask" } } },
  "tools/guard.sh": '#!/bin/sh\n. "$(dirname "$0")/lib.sh"\n',
  "tools/lib.sh": 'echo "guarded $1"\n',
  "package.json": "{}",
};
const user = (repo, options, files) =>
  consumer({
    "rulesync.jsonc": {
      targets: ["claudecode"],
      features: ["*"],
      sources: [{ source: repo.url, features: ALL, ...options }],
    },
    ...files,
  });
const bash = (p, action) =>
  (p.json(".claude/settings.json").permissions[action] ?? []).filter((rule) => /^Bash/.test(rule)).sort();

Deno.test(
  "one baseline serves three projects, through a revoked server and a tighter deny",
  POSIX_ONLY,
  async () => {
    const repo = repository(BASELINE);
    const plain = user(repo);
    const own = user(repo, {}, {
      ".rulesync/rules/style.md": "Use spaces.\n",
      ".rulesync/permissions.jsonc": { permission: { bash: { "make *": "allow" } } },
    });
    const exempt = user(repo, { exclude: ["permissions/bash/curl *", "rules/lang"] });
    for (const p of [plain, own, exempt]) {
      await p.ok("install");
      await p.ok("generate");
    }
    for (
      const path of ["rules/lang/go.md", "commands/ship.md", "agents/critic.md", "skills/review/SKILL.md"]
    ) {
      assert.ok(plain.exists(`.claude/${path}`), path);
    }
    const { command } = plain.json(".claude/settings.json").hooks.PreToolUse[0].hooks[0];
    const env = { ...plain.env, CLAUDE_PROJECT_DIR: plain.dir };
    assert.equal(String(execSync(command, { cwd: plain.dir, env })), "guarded package.json\n");

    repo.commit({
      ".rulesync/mcp.jsonc": servers("wiki", "search"),
      ".rulesync/permissions.jsonc": { permission: { bash: { "curl *": "deny", "git push *": "deny" } } },
      ".rulesync/.aiignore": "*.pem\n",
    });
    // As in a fresh clone: the review compares with the lock, whatever is installed.
    plain.remove(".rulesync/.curated");
    const before = plain.snapshot();
    const { changes, diff } = await plain.data("install", "--update", "--diff");
    assert.deepEqual(changes.map(({ change, item, effects }) => `${change} ${item} ${effects}`.trim()), [
      "removed ignore/.env grants",
      "added ignore/*.pem",
      "removed mcp/tracker",
      "added mcp/search runs",
      "changed permissions/bash/git push *",
    ]);
    assert.match(diff, /^-\.env\n\+\*\.pem$/m);
    assert.deepEqual(plain.snapshot(), before);
    for (const p of [plain, own, exempt]) {
      assert.match((await p.ok("install", "--update")).stdout, /git push \*: ask -> deny/);
      await p.ok("generate");
      assert.deepEqual(Object.keys(p.json(".mcp.json").mcpServers).sort(), ["search", "wiki"]);
      assert.deepEqual(bash(p, "ask"), []);
    }
    assert.deepEqual([bash(own, "allow"), bash(own, "deny")], [["Bash(make *)"], [
      "Bash(curl *)",
      "Bash(git push *)",
    ]]);
    assert.deepEqual(bash(exempt, "deny"), ["Bash(git push *)"]);
    assert.match(own.read(".claude/rules/style.md"), /spaces/);
    assert.equal(exempt.exists(".claude/rules/lang/go.md"), false);
  },
);

Deno.test("* brings nothing that runs or grants, a second add widens, and remove undoes both", async () => {
  const repo = repository(BASELINE);
  const p = consumer({ "rulesync.jsonc": '{\n  // Ours\n  "targets": ["claudecode"]\n}\n' });
  const config = p.read("rulesync.jsonc");
  const treeFiles = () =>
    Object.keys(p.snapshot(".rulesync/.curated")).map((path) => path.replace(/^[^/]+\//, ""));
  const { offers } = await p.data("add", repo.url, "--list");
  assert.ok(offers.some(({ item }) => item === "hooks/preToolUse/sh ./tools/guard.sh package.json"));
  await p.ok("add", repo.url, "--features", "*");
  assert.deepEqual(treeFiles(), [".aiignore", "checks/secrets.md"]);
  const { stderr } = await p.ok("add", repo.url, "--features", "mcp", "--exclude", "mcp/traker");
  assert.match(stderr, /"mcp\/traker" in "exclude" matches nothing. Did you mean "mcp\/tracker"/);
  assert.deepEqual(treeFiles(), [".aiignore", "checks/secrets.md", "mcp.jsonc"]);
  p.write({ ".rulesync/commands/.curated/stale.md": "Revoked" });
  assert.match(await p.refused("generate"), /stale\.md is brought by no source/);
  await p.ok("remove", repo.url);
  assert.deepEqual([
    p.read("rulesync.jsonc"),
    p.exists(".rulesync/.curated"),
    p.json("rulesync.lock").sources,
  ], [config, false, {}]);
});

Deno.test("skills are found by their SKILL.md in every layout, in a repository and in a folder", async () => {
  const layouts = [
    [{ "skills/prose/cut/SKILL.md": "A", "skills/flat/SKILL.md": "B", "skills/notes/a.md": "C" }, [
      "cut",
      "flat",
    ]],
    [{ "plugins/p/skills/one/SKILL.md": "A", ".claude/skills/two/SKILL.md": "B", "tests/x/SKILL.md": "C" }, [
      "one",
      "two",
    ]],
    [{ "skills/kept/SKILL.md": "A", "lib/real/SKILL.md": "B" }, ["kept", "linked"], [
      "skills/linked",
      "../lib/real",
    ]],
  ];
  for (const [files, names, link] of layouts) {
    const repo = repository(files);
    if (link) repo.link(...link);
    repo.commit();
    for (const source of [repo.url, repo.dir]) {
      const p = consumer({ "rulesync.jsonc": {} });
      await p.ok("add", source);
      p.remove(".rulesync");
      await p.ok("install", "--frozen");
      assert.deepEqual(
        Object.keys(p.snapshot(".rulesync/skills/.curated")),
        names.map((name) => `${name}/SKILL.md`),
      );
    }
  }
});

Deno.test("hidden characters and LFS pointers are refused until they are excluded", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
  const repo = repository({
    "skills/a/SKILL.md": "A\u{e0068}",
    "skills/b/SKILL.md": "B",
    "skills/b/x.png": pointer,
  });
  const p = consumer({ "rulesync.jsonc": {} });
  assert.match(await p.refused("add", repo.url), /U\+E0068.*add "skills\/a" to "exclude"/);
  assert.match(
    await p.refused("add", repo.url, "--exclude", "skills/a"),
    /LFS pointer.*"skills\/b\/x.png" to "exclude"/,
  );
  await p.ok("add", repo.url, "--exclude", "skills/a,skills/b/x.png");
  assert.deepEqual(p.snapshot(".rulesync/skills/.curated"), { "b/SKILL.md": "B" });
});

Deno.test("--update moves only the named source, and --outdated tells of a newer tag", async () => {
  const [first, second] = ["a", "b"].map((name) => repository({ [`skills/${name}/SKILL.md`]: "Old" }));
  first.git("tag", "v9");
  const p = consumer({ "rulesync.jsonc": { sources: [{ source: first.url }, { source: second.url }] } });
  await p.ok("install");
  first.commit({ "skills/a/SKILL.md": "New" });
  second.commit({ "skills/b/SKILL.md": "New" });
  await p.ok("install", "--update", second.url);
  assert.deepEqual(p.snapshot(".rulesync/skills/.curated"), { "a/SKILL.md": "Old", "b/SKILL.md": "New" });
  first.git("tag", "-a", "v10.1", "-m", "Ten");
  await p.write({ "rulesync.jsonc": { sources: [{ source: first.url, ref: "v9" }] } }).ok("install");
  assert.equal((await p.data("install", "--outdated")).sources[0].newerTag, "v10.1");
  first.git("branch", "v9");
  assert.match(await p.refused("install", "--update"), /both a branch and a tag/);
});
