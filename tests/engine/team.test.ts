import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { cloneOf, repository } from "../support/clones.ts";
import { project } from "../support/project.ts";

const LOCK = "rulesync-outputs.lock";
const SETTINGS = ".claude/settings.json";
const config = (targets) => ({ "rulesync.jsonc": { targets, features: ["*"] } });
const bash = (rules) => ({ ".rulesync/permissions.jsonc": { permission: { bash: rules } } });
const root = (text) => ({ ".rulesync/rules/main.md": `---\nroot: true\n---\n${text}\n` });
const servers = (mcpServers) => ({ ".rulesync/mcp.jsonc": { mcpServers } });

function committed(files) {
  const place = repository({ ...config(["claudecode"]), ...files });
  place.ok("generate");
  return place.commit();
}

Deno.test("a shallow clone retracts an entry, a file and a tool, with no backup or warning", () => {
  const origin = committed({
    ...config(["claudecode", "cursor"]),
    ...bash({ ls: "allow", wipe: "allow" }),
    ".rulesync/rules/old.md": "Old.",
  });
  assert.match(
    origin.read(LOCK),
    /^\.claude\/settings\.json\tclaudecode:permissions\tentry\t\["permissions","allow"\]\t"Bash\(wipe\)"$/m,
  );
  const clone = cloneOf(origin, "--depth=1").write({ ...config(["claudecode"]), ...bash({ ls: "allow" }) });
  clone.remove(".rulesync/rules/old.md");
  assert.match(clone.run("generate", "--check").stderr, /old\.md \(left over\)/);
  assert.equal(clone.ok("generate").stderr, "");
  assert.deepEqual(Object.keys(clone.snapshot()), [
    SETTINGS,
    ".rulesync/permissions.jsonc",
    "rulesync.jsonc",
  ]);
  assert.deepEqual(clone.json(SETTINGS).permissions, { allow: ["Bash(ls)"] });
});

Deno.test("a missing lock passes the check and is gained, and one that lacks a line fails it", () => {
  const place = committed({ ...root("Main."), ".rulesync/rules/a.md": "A." });
  const lock = place.read(LOCK);
  place.remove(LOCK);
  place.ok("generate", "--check");
  place.write(root("Other.")).ok("generate");
  assert.equal(place.read(LOCK), lock);
  place.write({ [LOCK]: lock.replace(/^CLAUDE.*\n/m, "") });
  assert.match(place.run("generate", "--check").stderr, /rulesync-outputs\.lock \(stale\)/);
  place.write({ [LOCK]: `\ufeff${lock}gone.md\tclaudecode:rules\n`.replaceAll("\n", "\r\n") });
  assert.equal(place.ok("generate", "--check").stderr, "");
  assert.match(place.write({ [LOCK]: `${lock}nonsense\n` }).ok("generate").stderr, /lock:5: A damaged line/);
  assert.match(place.write({ [LOCK]: "version 2\n" }).run("generate").stderr, /newer Rulesync/);
});

Deno.test("the lock reaches only a tool's paths, and backs up what it cannot vouch for", () => {
  const kept = {
    "README.md": "Readme.",
    "CLAUDE.local.md": "Mine.",
    "~/CLAUDE.md": "Home.",
    "package.json": '{"name":"x"}',
  };
  const lines = [
    "README.md\tclaudecode:rules",
    "CLAUDE.local.md\tclaudecode:rules",
    ".claude/rules/link.md\tclaudecode:rules",
    "away/CLAUDE.md\tclaudecode:rules:away",
    'package.json\tclaudecode:mcp\tentry\t["name"]',
    ".claude/rules/mine.md\tclaudecode:rules",
  ];
  const place = project({
    ...config(["claudecode"]),
    ...root("Main."),
    ...kept,
    ".claude/rules/mine.md": "Mine.",
  })
    .link(".claude/rules/link.md", "../../README.md").link("away", "../home").write({
      [LOCK]: lines.join("\n"),
    });
  assert.match(
    place.ok("generate").stderr,
    /^warning: \.claude\/rules\/mine\.md was backed up and removed[^\n]*\n$/,
  );
  assert.deepEqual(Object.keys(kept).map(place.read), Object.values(kept));
});

Deno.test("personal, flag-only and global outputs stay out of the lock", () => {
  const place = committed(root("Main."));
  const lock = place.read(LOCK);
  place.write({
    "rulesync.local.jsonc": { targets: ["claudecode", "cursor"] },
    ".rulesync/rules/me.md": "---\nlocalRoot: true\ntargets: [claudecode]\n---\nMine.",
  });
  for (const flags of [[], ["-t", "cline"], ["-g"]]) place.ok("generate", ...flags);
  assert.deepEqual([".cursor", "CLAUDE.local.md", "~/.claude/CLAUDE.md"].map(place.exists), [
    true,
    true,
    true,
  ]);
  assert.equal(place.read(LOCK), lock);
});

Deno.test("an entry that was there first is backed up in any clone, and stays in the global scope", () => {
  const denied = { permissions: { deny: ["Bash(dd)"] } };
  const origin = committed({ [SETTINGS]: denied, ...bash({ dd: "deny", ls: "allow" }) });
  for (const place of [cloneOf(origin), origin]) {
    assert.match(
      place.write(bash({})).ok("generate").stderr,
      /backed up and changed \(permissions\.deny "Bash\(dd\)"\)/,
    );
  }
  const home = project({ [`~/${SETTINGS}`]: denied, ...bash({ dd: "deny", ls: "allow" }) });
  const args = ["generate", "-g", "-t", "claudecode", "-f", "permissions"];
  home.ok(...args);
  home.write(bash({})).ok(...args);
  assert.deepEqual(home.json(`~/${SETTINGS}`).permissions, denied.permissions);
});

Deno.test("what one branch generates stays on a branch that has it by hand", () => {
  const place = committed({
    ...root("Main."),
    [SETTINGS]: { permissions: { deny: ["Bash(dd)"] } },
    ".claude/rules/a.md": "A.\n",
  });
  place.git("checkout", "-qb", "topic");
  place.write({ ...bash({ dd: "deny" }), ".rulesync/rules/a.md": "A." }).ok("generate");
  place.commit().git("checkout", "-q", "main");
  place.ok("generate");
  assert.equal(place.git("status", "--porcelain"), "");
});

Deno.test("a pulled file is stale, and an edit is an edit even when it is staged or committed", () => {
  const origin = committed({ ...root("One."), ...servers({ wiki: { command: "one" } }) });
  const clone = cloneOf(origin);
  clone.ok("generate");
  origin.write({ ...root("Two."), ...servers({ wiki: { command: "two" } }) }).ok("generate");
  origin.commit();
  clone.git("pull", "-q");
  const states = () =>
    JSON.parse(clone.ok("--json", "workspace", "health").stdout).data.outputs.map(({ state }) => state);
  clone.write({ ...root("Three."), ...servers({ wiki: { command: "three" } }) });
  assert.deepEqual(states(), ["stale", "stale"]);
  assert.equal(clone.ok("generate").stderr, "");
  clone.commit().write({
    "CLAUDE.md": "By hand.\n",
    ".mcp.json": { mcpServers: { wiki: { command: "mine" } } },
  });
  clone.git("add", "-A");
  assert.deepEqual(states(), ["edited", "edited"]);
  const { stderr } = cloneOf(clone.commit()).run("generate", "--check");
  assert.match(stderr, /`rulesync import`.*\n {2}CLAUDE\.md \(edited\)\n {2}\.mcp\.json \(edited\)/);
  assert.match(clone.ok("generate").stderr, /CLAUDE\.md was backed up/);
});

Deno.test("generate settles conflicts in what it owns, and lists the others together", () => {
  const side = (place, word) => {
    place.write({ ...root(word), ...bash({ [word]: "allow" }), ...servers({ [word]: { command: word } }) })
      .ok("generate");
    for (const path of [".mcp.json", ".cursor/mcp.json"]) {
      place.write({ [path]: { note: word, ...place.json(path) } });
    }
    return place.commit();
  };
  const origin = committed({
    ...config(["claudecode", "cursor"]),
    ...root("base"),
    ...bash({ base: "allow" }),
    ...servers({}),
  });
  const clone = side(cloneOf(origin), "ours");
  side(origin, "theirs");
  clone.remove(".git/info/attributes");
  assert.ok(!clone.tryGit("pull", "--no-rebase"));
  assert.match(clone.read(LOCK), /^<{7}/m);
  clone.write({ ...root("both"), ...bash({ both: "allow" }), ...servers({}) });
  const { status, stderr } = clone.run("generate");
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/\S+(?= \(it has a merge conflict)/g), [".mcp.json", ".cursor/mcp.json"]);
  assert.deepEqual([clone.read("CLAUDE.md"), clone.json(SETTINGS).permissions.allow], ["both\n", [
    "Bash(both)",
  ]]);
  clone.git("checkout", "--theirs", ".mcp.json", ".cursor/mcp.json");
  clone.ok("generate");
  assert.deepEqual(clone.json(".mcp.json"), { note: "theirs", mcpServers: {} });
  assert.doesNotMatch(clone.read(LOCK), /<{7}|ours|theirs/);
  assert.match(clone.ok("restore", "--list").stdout, /no backup/);
});

Deno.test("an unchanged run starts no Git process", { ignore: Deno.build.os === "windows" }, () => {
  const clone = cloneOf(
    committed({ ...root("* Main."), ...bash({ ls: "allow" }), ...servers({ a: { command: "a" } }) }),
  );
  clone.write({ "~/bin/git": `#!/bin/sh\necho "$@" >> "$HOME/asked"\nexit 1\n`, "CLAUDE.md": "- Main.\n" });
  clone.write({
    [SETTINGS]: { ...clone.json(SETTINGS), permissions: { allow: ["Bash(ls)", "Bash(mine)"] } },
  });
  chmodSync(clone.path("~/bin/git"), 0o755);
  clone.env.PATH = `${clone.path("~/bin")}:${clone.env.PATH}`;
  for (const flags of [["--check"], [], []]) clone.ok("generate", ...flags);
  assert.ok(!clone.exists("~/asked"));
  clone.write({ "CLAUDE.md": "By hand.\n" }).ok("generate");
  assert.ok(clone.exists("~/asked"));
});
