import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { project } from "../support/project.ts";

const config = (...targets) => ({ "rulesync.jsonc": { targets, features: ["*"] } });
const ROOT = ".rulesync/rules/root.md";
const API = ".rulesync/rules/api.md";
const PERMISSIONS = ".rulesync/permissions.jsonc";
const SKILL = ".rulesync/skills/ship";
const RULES = {
  [ROOT]: "---\nroot: true\n---\n# Project\n\nWrite plainly.\n\nAsk first.\n",
  [API]: '---\ndescription: Server\nglobs: ["api/**"]\n---\n# API\n\nValidate input.\n',
};

function edit(place, path, from, to) {
  assert.ok(place.read(path).includes(from), `${path} has ${from}`);
  return place.write({ [path]: place.read(path).replace(from, to) });
}

function generated(files) {
  const place = project(files);
  place.ok("generate");
  return place;
}

function commitAll(place) {
  const identity = ["-c", "user.name=t", "-c", "user.email=t@example.invalid"];
  for (const args of [["init", "-q"], ["add", "-A"], [...identity, "commit", "-qm", "All"]]) {
    execFileSync("git", args, { cwd: place.dir, env: place.env });
  }
}

Deno.test("with no tool named, import takes every edited output, and --diff previews it", () => {
  const place = generated({ ...RULES, ...config("claudecode", "codexcli", "opencode") });
  edit(
    edit(place, "CLAUDE.md", "plainly", "briefly"),
    "AGENTS.md",
    "Validate input.",
    "Validate input.\nLog it.",
  );
  place.write({ ".claude/rules/mine.md": "By hand.\n" });
  const before = place.snapshot();
  const { stdout } = place.ok("import", "--diff");
  assert.match(stdout, /^--- a\/\.rulesync\/rules\/root\.md\n[^]*\n\+Write briefly\.\n/);
  assert.deepEqual(place.snapshot(), before);
  place.ok("import");
  assert.deepEqual(place.snapshot(".rulesync/rules"), {
    "api.md": `${RULES[API]}Log it.\n`,
    "root.md": RULES[ROOT].replace("plainly", "briefly"),
  });
  assert.match(project().run("import").stderr, /No tool to import from/);
});

Deno.test("where two files change one line, both versions are kept and reported", () => {
  const place = generated({ ...RULES, ...config("claudecode", "codexcli") });
  edit(edit(place, "CLAUDE.md", "plainly", "briefly"), "AGENTS.md", "plainly", "warmly");
  assert.match(
    place.ok("import").stderr,
    /Conflict: \.rulesync\/rules\/root\.md and AGENTS\.md .*"Write plainly\."/,
  );
  assert.equal(place.read(ROOT), RULES[ROOT].replace("plainly", "briefly.\n\nWrite warmly"));
});

Deno.test("a folded file that was replaced whole changes no rule, and is kept for the tools that read it", () => {
  const place = generated({ ...RULES, ...config("claudecode", "codexcli", "opencode") });
  place.write({ "AGENTS.md": "# Notes from scratch\n" });
  assert.match(place.ok("import").stderr, /AGENTS\.md conflicts with/);
  assert.deepEqual([place.read(ROOT), place.read(API)], Object.values(RULES));
  place.ok("generate");
  assert.match(place.read("AGENTS.md"), /from scratch[^]*Validate input/);
  assert.doesNotMatch(place.read("AGENTS.md"), /plainly/);
  assert.doesNotMatch(place.read("CLAUDE.md"), /scratch/);
});

Deno.test("an edited glob changes the shared one, and pins no tool", () => {
  const files = {
    claudecode: ".claude/rules/api.md",
    cursor: ".cursor/rules/api.mdc",
    copilot: ".github/instructions/api.instructions.md",
    kiro: ".kiro/steering/api.md",
    devin: ".devin/rules/api.md",
  };
  for (const [id, path] of Object.entries(files)) {
    const place = generated({ [API]: RULES[API], ...config(id) });
    edit(place, path, "api/**", "server/**").ok("import");
    assert.match(place.read(API), /^---\ndescription: Server\nglobs:[^:]*server\/\*\*[^:]*\n---\n/, id);
  }
});

Deno.test("a skill's files merge one by one, with their modes and through links", () => {
  const place = project({
    ...config("claudecode"),
    [`${SKILL}/SKILL.md`]: "---\nname: ship\ndescription: Ships\n---\nTag it.\n",
    [`${SKILL}/run.sh`]: "one\ntwo\nthree\n",
    [`${SKILL}/both.sh`]: "one\n",
    [`${SKILL}/gone.txt`]: "Gone.\n",
    [`${SKILL}/big.bin`]: "x".repeat(300_000),
    "docs/ref.md": "Reference.\n",
  }).link(`${SKILL}/ref.md`, "../../../docs/ref.md");
  place.ok("generate");
  const output = ".claude/skills/ship";
  place.write({
    [`${SKILL}/run.sh`]: "ONE\ntwo\nthree\n",
    [`${SKILL}/both.sh`]: "ours\n",
    [`${SKILL}/newer.txt`]: "Newer.\n",
    [`${SKILL}/big.bin`]: "small",
    [`${output}/run.sh`]: "one\ntwo\nTHREE\n",
    [`${output}/both.sh`]: "theirs\n",
    [`${output}/added.txt`]: "Added.\n",
    [`${output}/ref.md`]: "Edited.\n",
  }).remove(`${output}/gone.txt`);
  fs.chmodSync(place.path(`${output}/run.sh`), 0o755);
  assert.match(place.ok("import").stderr, /Conflict: .*both\.sh/);
  const { "SKILL.md": _, ...files } = place.snapshot(SKILL);
  assert.deepEqual(files, {
    "added.txt": "Added.\n",
    "big.bin": "small",
    "both-claudecode.sh": "theirs\n",
    "both.sh": "ours\n",
    "newer.txt": "Newer.\n",
    "run.sh": "ONE\ntwo\nTHREE\n",
  });
  assert.deepEqual([place.read("docs/ref.md"), fs.statSync(place.path(`${SKILL}/run.sh`)).mode & 0o100], [
    "Edited.\n",
    0o100,
  ]);
  place.write({ [`${SKILL}/gone.txt`]: "Gone.\n" }).ok("import");
  assert.ok(place.exists(`${SKILL}/gone.txt`));
});

Deno.test("an edit to a file that two tools read through a link arrives once", () => {
  const place = project({ [ROOT]: RULES[ROOT], "AGENTS.md": "", ...config("claudecode", "codexcli") });
  place.link("CLAUDE.md", "AGENTS.md").ok("generate");
  edit(place, "AGENTS.md", "Ask first.", "Ask first.\nLint.").ok("import", "-t", "claudecode");
  edit(place, ROOT, "Lint.", "Lint it.").ok("import", "-t", "codexcli");
  assert.deepEqual(place.snapshot(".rulesync/rules"), { "root.md": `${RULES[ROOT]}Lint it.\n` });
});

Deno.test("no edit of a settings file lifts a newer deny", () => {
  const bash = { "rm *": "ask", make: "ask", ls: "allow" };
  const place = generated({ [PERMISSIONS]: { permission: { bash } }, ...config("claudecode") });
  const newer = { ...bash, "rm *": "deny", make: "deny", "*": "deny" };
  place.write({
    [PERMISSIONS]: { permission: { bash: newer } },
    ".claude/settings.json": { permissions: { allow: ["Bash(rm *)", "Bash(pwd)"] } },
  });
  assert.match(place.ok("import").stderr, /Conflict: bash "rm \*", bash "pwd" would lift a newer deny/);
  const { ls: _removed, ...kept } = newer;
  assert.deepEqual(place.json(PERMISSIONS), { permission: { bash: kept } });
});

Deno.test("a server or hook that both sides changed is kept for each side", () => {
  const sources = (arg, timeout) => ({
    ".rulesync/mcp.jsonc": { mcpServers: { s: { command: "run", args: [arg] } } },
    ".rulesync/hooks.jsonc": { hooks: { stop: [{ command: "done", timeout }] } },
  });
  const place = generated({ ...sources("--old", 5), ...config("cursor") }).write(sources("--ours", 6));
  edit(edit(place, ".cursor/mcp.json", "--old", "--theirs"), ".cursor/hooks.json", "5", "7");
  assert.match(place.ok("import").stderr, /Conflict: .*mcpServers\.s\.args[^]*Conflict: .*hooks\.stop/);
  const [servers, hooks] = ["mcp", "hooks"].map((name) => place.json(`.rulesync/${name}.jsonc`));
  assert.deepEqual([servers, servers.cursor].map(({ mcpServers }) => mcpServers.s.args), [["--ours"], [
    "--theirs",
  ]]);
  assert.deepEqual([hooks, hooks.cursor].map(({ hooks }) => hooks.stop[0].timeout), [6, 7]);
});

Deno.test("a credential that is typed into a generated file reaches neither the sources nor the diff", () => {
  const secret = "q7Zr4" + "Lm9Xw2Tb8Kd5Vn3Hs6";
  const place = generated({
    ".rulesync/mcp.jsonc": { mcpServers: { s: { command: "run" } } },
    ...config("cursor"),
  });
  place.write({ ".cursor/mcp.json": { mcpServers: { s: { command: "run", env: { API_KEY: secret } } } } });
  assert.ok(!place.ok("import", "--diff").output.includes(secret));
  place.ok("import");
  assert.deepEqual(place.json(".rulesync/mcp.jsonc").mcpServers.s.env, { API_KEY: "${API_KEY}" });
});

Deno.test("after a pull and in a fresh clone, the committed files are the base", () => {
  const allow = (...names) => ({
    permission: { bash: Object.fromEntries(names.map((name) => [name, "allow"])) },
  });
  for (const hasState of [true, false]) {
    const place = generated({ ...RULES, [PERMISSIONS]: allow("ls"), ...config("claudecode", "codexcli") });
    commitAll(place);
    // What a pull leaves: newer sources and outputs, beside the state of an earlier run.
    fs.renameSync(place.path(".rulesync-state"), `${place.base}/state`);
    edit(place, API, "Validate input.", "Validate input.\nPulled.").write({
      [PERMISSIONS]: allow("ls", "curl"),
    });
    place.ok("generate");
    commitAll(place);
    place.remove(".rulesync-state");
    if (hasState) fs.renameSync(`${place.base}/state`, place.path(".rulesync-state"));

    place.write({ [API]: RULES[API], [PERMISSIONS]: allow("ls") });
    const before = place.snapshot(".rulesync");
    place.ok("import");
    assert.deepEqual(place.snapshot(".rulesync"), before);
    edit(edit(place, "AGENTS.md", "Validate", "Check"), ".claude/settings.json", "(ls)", "(pwd)").ok(
      "import",
    );
    assert.deepEqual([place.read(API), place.json(PERMISSIONS)], [
      RULES[API].replace("Validate", "Check"),
      allow("pwd"),
    ]);
  }
});

Deno.test("an edit that someone committed is still an edit", () => {
  const place = generated({ ...RULES, ...config("claudecode") });
  commitAll(edit(place, "CLAUDE.md", "plainly", "briefly"));
  edit(place, API, "input", "all input").ok("import");
  assert.match(place.read(ROOT), /briefly/);
});

Deno.test("each edit goes to the layer that it is of", () => {
  const place = generated({
    ...config("cursor"),
    [PERMISSIONS]: { permission: { bash: { team: "allow" } } },
    ".rulesync.local/permissions.jsonc": { permission: { bash: { mine: "allow" } } },
    ".rulesync/mcp.jsonc": { mcpServers: { team: { command: "team-one" } } },
    ".rulesync.local/mcp.jsonc": { mcpServers: { mine: { command: "mine-one" } } },
  });
  for (const [path, text] of Object.entries(place.snapshot())) {
    if (!path.startsWith(".rulesync")) {
      place.write({ [path]: text.replaceAll("-one", "-two").replace("(mine)", "(ours)") });
    }
  }
  place.ok("import");
  const layer = (
    root,
  ) => [place.json(`${root}/mcp.jsonc`).mcpServers, place.json(`${root}/permissions.jsonc`).permission];
  assert.deepEqual([".rulesync", ".rulesync.local"].map(layer), [
    [{ team: { command: "team-two" } }, { bash: { team: "allow" } }],
    [{ mine: { command: "mine-two" } }, { bash: { ours: "allow" } }],
  ]);
});

Deno.test("a missing or damaged base loses nothing, and the next generate writes it again", () => {
  const BASE = ".rulesync-state/base.json";
  for (const content of [undefined, "{", '{"version":1,"generated":{"CLAUDE.md":{"text":[7]}}}']) {
    const place = generated({ ...RULES, ...config("claudecode") });
    if (content) place.write({ [BASE]: content });
    else place.remove(BASE);
    edit(edit(place, "CLAUDE.md", "plainly", "briefly"), API, "input", "all input").ok("import");
    assert.deepEqual(place.snapshot(".rulesync/rules"), {
      "api.md": RULES[API].replace("input", "all input"),
      "root.md": RULES[ROOT].replace("plainly", "briefly"),
    });
    place.ok("generate");
    assert.ok(".claude/rules/api.md" in place.json(BASE).generated);
  }
});

Deno.test("a hand-written deny reaches permissions even when the ignore line alone gives the same file", () => {
  const first = project({ ".rulesync/.aiignore": "credentials/\n" });
  first.ok("generate", "-t", "claudecode", "-f", "ignore");
  const here = project({ ".claude/settings.json": first.read(".claude/settings.json") });
  here.ok("import", "-t", "claudecode", "-f", "ignore,permissions");
  assert.equal(here.read(".rulesync/.aiignore"), "credentials/\n");
  assert.deepEqual(here.json(PERMISSIONS).permission, { read: { "credentials/": "deny" } });
});
