import assert from "node:assert/strict";
import { project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";
import { POSIX_ONLY } from "../support/system.ts";

const config = (targets, more = {}) => ({ "rulesync.jsonc": { targets, features: ["*"], ...more } });
const server = (command) => ({ command });
const allow = (...commands) => ({
  permission: { bash: Object.fromEntries(commands.map((command) => [command, "allow"])) },
});
const ROOT = { ".rulesync/rules/main.md": "---\nroot: true\n---\nMain.\n" };

Deno.test("a renamed rule's old file fails the check by name, and is then removed", () => {
  const place = project({ ...config(["cursor"]), ".rulesync/rules/old.md": "Rule." });
  place.ok("generate");
  place.remove(".rulesync/rules/old.md");
  place.write({ ".rulesync/rules/new.md": "Rule." });
  const check = place.run("generate", "--check");
  assert.equal(check.status, 1);
  assert.match(check.stderr, /new\.mdc \(missing\)[^]*old\.mdc \(left over\)/);
  place.ok("generate");
  assert.deepEqual(Object.keys(place.snapshot(".cursor")), ["rules/new.mdc"]);
  assert.match(place.ok("restore", "--list").stdout, /no backup/);
});

Deno.test("a hand-written file is backed up and named, restored, and the restore undone", () => {
  const place = project({ ...config(["claudecode"]), ...ROOT, "CLAUDE.md": "By hand.\n" });
  assert.match(place.ok("generate").stderr, /CLAUDE\.md was backed up and replaced.*rulesync restore 1/);
  place.ok("restore");
  assert.equal(place.read("CLAUDE.md"), "By hand.\n");
  place.ok("restore");
  assert.equal(place.read("CLAUDE.md"), "Main.\n");
  assert.deepEqual(
    JSON.parse(place.ok("--json", "restore", "--list").stdout).data.backups.map(({ id }) => id),
    ["3", "2", "1"],
  );
  assert.match(place.run("restore", "9").stderr, /no backup "9"/);
});

Deno.test("the delete setting decides what happens to other people's files and entries", () => {
  for (const remove of [undefined, true, false]) {
    const place = project({
      ...config(["claudecode"], { delete: remove }),
      ".rulesync/rules/gone.md": "Gone.",
      ".rulesync/rules/edited.md": "Edited.",
      ".rulesync/mcp.jsonc": { mcpServers: { kept: server("a"), gone: server("b") } },
      ".rulesync/permissions.jsonc": allow("ls", "pwd"),
    });
    place.ok("generate");
    const personal = { "CLAUDE.local.md": "Mine.", ".claude/rules/.gitkeep": "" };
    place.remove(".rulesync/rules");
    place.write({
      ...personal,
      ".claude/rules/edited.md": "Edited by hand.",
      ".claude/skills/mine/SKILL.md": "Mine.",
      ".rulesync/mcp.jsonc": { mcpServers: { kept: server("a") } },
      ".rulesync/permissions.jsonc": allow("ls"),
      ".mcp.json": { mcpServers: { ...place.json(".mcp.json").mcpServers, mine: server("c") } },
      ".claude/settings.json": {
        model: "x",
        permissions: { allow: ["Bash(ls)", "Bash(pwd)", "Bash(id)"], deny: ["Bash(dd)"] },
      },
    });
    place.ok("generate");
    place.ok("generate", "--check");
    assert.equal(place.exists(".claude/rules/gone.md"), remove === false);
    assert.deepEqual([place.exists(".claude/rules/edited.md"), place.exists(".claude/skills/mine")], [
      !remove,
      !remove,
    ]);
    assert.deepEqual(Object.keys(place.json(".mcp.json").mcpServers), remove ? ["kept"] : ["kept", "mine"]);
    const { model, permissions } = place.json(".claude/settings.json");
    assert.deepEqual({ model, permissions }, {
      model: "x",
      permissions: { allow: remove ? ["Bash(ls)"] : ["Bash(ls)", "Bash(id)"], deny: ["Bash(dd)"] },
    });
    for (const path of Object.keys(personal)) assert.ok(place.exists(path));
    if (!remove) continue;
    place.ok("restore");
    assert.deepEqual([place.read(".claude/rules/edited.md"), place.read(".claude/skills/mine/SKILL.md")], [
      "Edited by hand.",
      "Mine.",
    ]);
    assert.ok(place.json(".mcp.json").mcpServers.mine);
  }
});

Deno.test("nothing that we did not write is removed in the global scope", () => {
  const place = project({
    ...SAMPLE,
    "~/.claude/skills/mine/SKILL.md": "Mine.",
    "~/.claude.json": { mcpServers: { mine: server("c") } },
  });
  place.ok("generate", "-g", "-t", "claudecode", "-f", "*", "--delete");
  assert.ok(place.exists("~/.claude/skills/mine/SKILL.md") && place.json("~/.claude.json").mcpServers.mine);
});

Deno.test("a tool that leaves the config loses every output, but one that only a flag asked for keeps them", () => {
  const place = project({
    ...SAMPLE,
    ...config(["claudecode", "cursor", "codexcli", "opencode", "copilot"]),
  });
  place.ok("generate");
  place.ok("generate", "-t", "bob", "-f", "commands");
  place.write(config([]));
  place.ok("generate", "-t", "bob", "-f", "commands");
  assert.ok(place.exists(".cursor"));
  assert.match(place.run("generate", "--check", "--verbose").stdout, /- \.cursor\/rules\/loans\.mdc/);
  place.ok("generate");
  assert.deepEqual(Object.keys(place.snapshot()).filter((path) => !(path in SAMPLE)), [
    ".bob/commands/renew.md",
    "rulesync.jsonc",
  ]);
  place.ok("generate", "--retire-targets", "bob", "-f", "commands");
  assert.ok(!place.exists(".bob"));
});

Deno.test("retiring works with no record, and spares what an active tool writes", () => {
  const place = project({ ...SAMPLE, ...config(["opencode", "codexcli", "claudecode"]) });
  place.ok("generate");
  place.remove(".rulesync-state");
  place.remove("rulesync-outputs.lock");
  place.write({ ...config(["codexcli"]), "CLAUDE.md": "Edited." });
  const args = ["generate", "--retire-targets", "opencode,claudecode", "-f", "rules,mcp,permissions"];
  assert.equal(place.run(...args, "--check").status, 1);
  assert.match(place.ok(...args).stderr, /CLAUDE\.md was backed up and removed/);
  assert.deepEqual(
    ["AGENTS.md", ".claude/settings.json", ".claude/commands", "CLAUDE.md", ".mcp.json", ".opencode/memories"]
      .map(place.exists),
    [true, true, true, false, false, false],
  );
  place.ok(...args, "--check");
});

Deno.test("a limited run writes the variant that the full run would", () => {
  const place = project({ ...SAMPLE, ...config(["codexcli", "zoocode", "claudecode"], { delete: true }) });
  place.ok("generate");
  const full = place.snapshot();
  assert.match(full["AGENTS.md"], /21 days/);
  place.remove(".rulesync-state");
  for (const limit of [["-t", "zoocode"], ["-f", "permissions"], ["-f", "ignore"], ["-f", "mcp"]]) {
    place.ok("generate", ...limit);
  }
  assert.deepEqual(place.snapshot(), full);
});

Deno.test("tools that share a file each get their own rules into it", () => {
  const only = (id) => ({ [`.rulesync/rules/${id}.md`]: `---\ntargets: [${id}]\n---\nOnly for ${id}.` });
  const place = project({ ...ROOT, ...only("codexcli"), ...only("warp") });
  place.ok("generate", "-t", "codexcli,warp");
  assert.match(place.read("AGENTS.md"), /Only for codexcli/);
  assert.match(place.read("AGENTS.md"), /Only for warp/);
});

Deno.test("a missing record and CRLF are no drift, an edit is, and a preview writes nothing", () => {
  const place = project({ ...SAMPLE, ...config(["claudecode", "codexcli"]) });
  place.ok("generate");
  place.remove(".rulesync-state");
  for (const path of ["CLAUDE.md", ".mcp.json", ".codex/config.toml"]) {
    place.write({ [path]: place.read(path).replaceAll("\n", "\r\n") });
  }
  place.ok("generate", "--check");
  place.write({ "CLAUDE.md": "Other.\n" });
  assert.equal(place.run("generate", "--check").status, 1);
  assert.match(
    place.ok("generate", "--diff").stdout,
    /^--- a\/CLAUDE\.md\n\+\+\+ b\/CLAUDE\.md\n@@.*\n-Other\.\n\+# Library/,
  );
  assert.match(place.ok("generate", "--dry-run").stdout, /\[DRY RUN\] ~ CLAUDE\.md/);
  assert.ok(!place.exists(".rulesync-state"));
});

Deno.test("a hand-written hook in our group stays, and ours is not doubled", () => {
  const hooks = (command) => ({
    ".rulesync/hooks.jsonc": { hooks: { preToolUse: [{ matcher: "Bash", command }] } },
  });
  const place = project({ ...config(["claudecode"]), ...hooks("first") });
  place.ok("generate");
  const settings = place.json(".claude/settings.json");
  settings.hooks.PreToolUse[0].hooks.push({ type: "command", command: "mine" });
  place.write({ ".claude/settings.json": settings }).ok("generate", "--check");
  place.write(hooks("second")).ok("generate");
  assert.deepEqual(
    place.json(".claude/settings.json").hooks.PreToolUse.flatMap(({ hooks }) =>
      hooks.map(({ command }) => command)
    ),
    ["mine", "second"],
  );
});

Deno.test("the state is private, ignores itself, and survives damage", POSIX_ONLY, () => {
  const place = project({ ...config(["claudecode"]), ...ROOT });
  place.ok("generate");
  assert.deepEqual([
    Deno.statSync(place.path(".rulesync-state")).mode & 0o777,
    place.read(".rulesync-state/.gitignore"),
  ], [0o700, "*\n"]);
  assert.match(place.write({ ".rulesync-state/record.json": "{" }).ok("generate").stderr, /damaged/);
  assert.equal(place.ok("generate").stderr, "");
  assert.match(
    place.write({ ".rulesync-state/record.json": { version: 2 } }).run("generate").stderr,
    /newer Rulesync/,
  );
});

Deno.test("old backups go when newer ones hold their content, or by name once they expire", () => {
  const place = project({ ...config(["claudecode"]), ...ROOT, "CLAUDE.md": "Same." });
  place.ok("generate");
  const manifest = place.json(".rulesync-state/backups/1/manifest.json");
  const backup = (id, changes) =>
    place.write({ [`.rulesync-state/backups/${id}/manifest.json`]: { ...manifest, ...changes } });
  backup(2, { files: [{ path: "recent.md", copy: "x", sha256: "2" }] });
  backup(3, { files: [{ path: "ancient.md", copy: "x", sha256: "3" }], time: "2020-01-01T00:00:00Z" });
  for (let id = 4; id <= 109; id++) backup(id);
  assert.match(place.write({ "CLAUDE.md": "New." }).ok("generate").stderr, /Backup 3 .*expired.*ancient\.md/);
  assert.deepEqual([1, 2, 3, 11].map((id) => place.exists(`.rulesync-state/backups/${id}`)), [
    false,
    true,
    false,
    true,
  ]);
});

Deno.test("one person's narrower targets remove none of the team's files", () => {
  const place = project({
    ".rulesync/rules/a.md": "A.",
    "rulesync.jsonc": { targets: ["claudecode", "cursor"] },
  });
  place.ok("generate");
  place.write({ "rulesync.local.jsonc": { targets: ["claudecode"] } }).ok("generate", "--check");
  const { stdout } = place.write({ "rulesync.jsonc": { targets: ["claudecode"] } }).ok("generate");
  assert.deepEqual([stdout.endsWith("Removed 1 file\n"), place.exists(".cursor")], [true, false]);
});

Deno.test("the plan gives a removed key to the feature that held it", () => {
  const place = project({
    "rulesync.jsonc": { targets: ["claudecode"], features: ["*"] },
    ".rulesync/hooks.jsonc": { version: 1, hooks: { stop: [{ command: "./done.sh" }] } },
    ".rulesync/permissions.jsonc": { permission: { bash: { "rm *": "deny" } } },
  });
  place.ok("generate");
  place.remove(".rulesync/hooks.jsonc");
  const { operations } = JSON.parse(place.ok("generate", "--json").stdout).data.plan;
  assert.deepEqual(operations.map(({ feature, key }) => [feature, key]), [["hooks", undefined], [
    "hooks",
    "hooks",
  ]]);
});
