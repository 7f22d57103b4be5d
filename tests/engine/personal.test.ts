import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { TARGETS } from "../../src/targets/mod.ts";
import { project } from "../support/project.ts";

const TEAM = {
  ".rulesync/rules/main.md": "---\nroot: true\n---\nTeam rule",
  ".rulesync/commands/ship.md": "---\ndescription: Ship\n---\nShip it",
  ".rulesync/mcp.jsonc": { mcpServers: { docs: { command: "docs" } } },
  ".rulesync/hooks.jsonc": { hooks: { stop: [{ command: "team-hook" }] } },
  ".rulesync/permissions.jsonc": { permission: { bash: { "rm *": "deny" } } },
  ".rulesync/.aiignore": ".env\n",
};
const MINE = {
  ".rulesync.local/rules/me.md": "---\nroot: true\n---\nPRIVATE root",
  ".rulesync.local/rules/notes.md": "PRIVATE notes",
  ".rulesync.local/commands/ship.md": "---\ndescription: Ship\n---\nPRIVATE ship",
  ".rulesync.local/commands/lunch.md": "---\ndescription: Lunch\n---\nPRIVATE lunch",
  ".rulesync.local/subagents/helper.md": "---\ndescription: Helps\n---\nPRIVATE helper",
  ".rulesync.local/skills/diary/SKILL.md": "---\ndescription: Diary\n---\nPRIVATE diary",
  ".rulesync.local/checks/nits.md": "PRIVATE nits",
  ".rulesync.local/mcp.jsonc": { mcpServers: { mine: { command: "PRIVATE-server" } } },
  ".rulesync.local/hooks.jsonc": { hooks: { stop: [{ command: "PRIVATE-hook" }] } },
  ".rulesync.local/permissions.jsonc": { permission: { bash: { "PRIVATE *": "allow" } } },
  ".rulesync.local/.aiignore": "PRIVATE/\n",
};

/** A repository with the team's sources and outputs committed. */
function committed(targets, files = {}) {
  const p = project({ "rulesync.jsonc": { targets, features: ["*"] }, ...TEAM, ...files });
  const identity = ["-c", "user.name=t", "-c", "user.email=t@example.invalid"];
  p.git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: p.dir, env: p.env, encoding: "utf8" });
  p.commit = () => p.git("add", "-A") + p.git("commit", "-qm", "work");
  p.status = () => p.git("status", "--porcelain");
  p.git("init", "-q");
  p.ok("generate");
  p.commit();
  return p;
}

Deno.test("with every tool and feature, a personal tree changes nothing that Git sees", () => {
  const p = committed(TARGETS.filter(({ status }) => !status).map(({ id }) => id));
  const before = p.snapshot();
  const exclude = p.read(".git/info/exclude");
  p.write(MINE).ok("generate");
  assert.equal(p.status(), "");
  assert.equal(p.read("CLAUDE.local.md"), "PRIVATE root\n");
  assert.match(p.read(".claude/commands/lunch.md"), /PRIVATE lunch/);
  assert.match(p.read(".claude/skills/diary/SKILL.md"), /PRIVATE diary/);
  p.ok("generate", "--check");

  p.remove(".rulesync.local");
  p.ok("generate");
  assert.deepEqual(p.snapshot(), before);
  assert.equal(p.read(".git/info/exclude"), exclude);
});

Deno.test("personal settings go to the tool's personal file, beside what the tool wrote there", () => {
  const p = committed(["claudecode"]);
  p.write({ ...MINE, ".claude/settings.local.json": { permissions: { allow: ["Bash(ls)"] } } }).ok(
    "generate",
  );
  const { permissions, hooks } = p.json(".claude/settings.local.json");
  assert.deepEqual(permissions.allow.toSorted(), ["Bash(PRIVATE *)", "Bash(ls)"]);
  assert.deepEqual(hooks, { Stop: [{ hooks: [{ type: "command", command: "PRIVATE-hook" }] }] });
  assert.equal(p.status(), "");
  p.remove(".rulesync.local");
  p.ok("generate");
  assert.deepEqual(p.json(".claude/settings.local.json").permissions, { allow: ["Bash(ls)"] });
});

Deno.test("a shared file gets a personal rule only while Git ignores it", () => {
  const p = committed(["codexcli"]);
  p.write({ ".rulesync/rules/me.md": "---\nlocalRoot: true\n---\nPRIVATE" });
  assert.match(p.ok("generate").stderr, /Git does not ignore AGENTS\.md.*\.rulesync\/rules\/me\.md/);
  assert.equal(p.read("AGENTS.md"), "Team rule\n");

  p.write({ ".gitignore": "AGENTS.md\n" });
  for (const version of ["2", "4"]) {
    p.git("update-index", "--index-version", version);
    p.ok("generate");
    assert.equal(p.read("AGENTS.md"), "Team rule\n", "it is still tracked");
  }
  p.git("rm", "-q", "--cached", "AGENTS.md");
  p.ok("generate");
  assert.equal(p.read("AGENTS.md"), "Team rule\n\nPRIVATE\n");

  p.remove(".gitignore");
  p.ok("generate");
  assert.equal(p.read("AGENTS.md"), "Team rule\n");
});

Deno.test("a personal command that the team adopts becomes visible to Git", () => {
  const p = committed(["claudecode"]);
  p.write({ ".rulesync.local/commands/lunch.md": "Eat" }).ok("generate");
  p.ok("generate", "--features", "rules");
  assert.equal(p.status(), "");
  p.remove(".rulesync.local");
  p.write({ ".rulesync/commands/lunch.md": "Eat" }).ok("generate");
  assert.match(p.status(), /\?\? \.claude\/commands\/lunch\.md/);
});

Deno.test("a personal tree cannot exclude the team's deny", () => {
  const p = committed(["claudecode"]);
  const lifting = { exclude: ["permissions/bash/rm *"], permission: { bash: { "rm *": "allow" } } };
  const { stderr } = p.write({ ".rulesync.local/permissions.jsonc": lifting }).ok("generate");
  assert.match(stderr, /Only the project's own sources can exclude/);
  assert.equal(p.exists(".claude/settings.local.json"), false);
  assert.equal(p.status(), "");
});

Deno.test("an unchanged run with personal sources starts no Git", () => {
  const p = committed(["claudecode", "codexcli"], { ".gitignore": "AGENTS.md\n" });
  p.write(MINE).ok("generate");
  p.write({ "~/bin/git": `#!/bin/sh\necho started > "${p.path("~/started")}"\n` });
  chmodSync(p.path("~/bin/git"), 0o755);
  p.env.PATH = `${p.path("~/bin")}:${p.env.PATH}`;
  assert.match(p.ok("generate").stdout, /up to date/);
  assert.equal(p.exists("~/started"), false);
});

Deno.test("import takes no withheld or personal text for an edit", () => {
  const p = committed(["claudecode", "codexcli", "cursor"]);
  p.write(MINE).ok("generate");
  const before = p.snapshot(".rulesync.local");
  p.write({ "AGENTS.md": `${p.read("AGENTS.md")}More\n` });
  for (const target of ["codexcli", "claudecode", "cursor"]) {
    p.ok("import", "--targets", target, "--features", "*");
  }
  assert.deepEqual(p.snapshot(".rulesync.local"), before);
  assert.match(p.read(".rulesync/rules/main.md"), /Team rule\nMore/);
  assert.equal(p.status(), " M .rulesync/rules/main.md\n M AGENTS.md\n");
});
