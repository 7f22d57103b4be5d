import assert from "node:assert/strict";
import { ADOPTED, fingerprint } from "../../src/engine/state/record.ts";
import { project } from "../support/project.ts";

const config = (targets, more = {}) => ({ "rulesync.jsonc": { targets, features: ["*"], ...more } });
const ROOT = ".rulesync/rules/main.md";
const root = (body) => `---\nroot: true\n---\n${body}\n`;
const SOURCES = { [ROOT]: root("One.\n\nTwo.\n\nThree.") };
const edit = (place, path, from, to) => place.write({ [path]: place.read(path).replace(from, to) });
const generated = (files) => {
  const place = project(files);
  place.ok("generate");
  return place;
};

Deno.test("edits to two tools' files, and edits after an import, all reach the one source", () => {
  const place = generated({ ...SOURCES, ...config(["claudecode", "codexcli"]) });
  edit(edit(place, "CLAUDE.md", "One", "First"), "AGENTS.md", "Three.", "Third.\nFourth.");
  place.ok("import", "-t", "claudecode");
  edit(place, "CLAUDE.md", "First", "Foremost");
  for (const tool of ["codexcli", "claudecode", "codexcli"]) place.ok("import", "-t", tool);
  assert.deepEqual(place.snapshot(".rulesync/rules"), {
    "main.md": root("Foremost.\n\nTwo.\n\nThird.\nFourth."),
  });
});

Deno.test("an import that was undone with restore can be made again", () => {
  const place = generated({ ...SOURCES, ...config(["claudecode"]) });
  edit(place, "CLAUDE.md", "One", "First").ok("import", "-t", "claudecode");
  place.ok("restore");
  assert.doesNotMatch(place.read(ROOT), /First/);
  place.ok("import", "-t", "claudecode");
  assert.match(place.read(ROOT), /First/);
});

Deno.test("an edit between init and the first generate goes into the adopted source", () => {
  const place = project({ "CLAUDE.md": "One.\n" });
  place.ok("init");
  place.write({ "CLAUDE.md": "First.\n" }).ok("import", "-t", "claudecode");
  assert.deepEqual(Object.keys(place.snapshot(".rulesync/rules")), ["CLAUDE.md"]);
  assert.match(place.read(".rulesync/rules/CLAUDE.md"), /---\nFirst\.\n$/);
});

Deno.test("with no record, a changed root file is kept beside its source and is not doubled", () => {
  const place = generated({ ...SOURCES, ...config(["claudecode"]) });
  place.remove(".rulesync-state");
  edit(place, "CLAUDE.md", "One", "First").ok("import", "-t", "claudecode");
  place.ok("generate");
  assert.deepEqual([place.read("CLAUDE.md"), place.read(ROOT)], [
    "First.\n\nTwo.\n\nThree.\n",
    SOURCES[ROOT],
  ]);
});

Deno.test("with no record, another tool's variant of a shared file is no news", () => {
  const skill = "---\nname: map\ndescription: Maps\nagentsskills:\n  license: MIT\n---\nDraw it.\n";
  const place = generated({ ".rulesync/skills/map/SKILL.md": skill, ...config(["amp", "agentsskills"]) });
  place.remove(".rulesync-state");
  place.ok("import", "-t", "amp");
  assert.deepEqual(place.snapshot(".rulesync/skills"), { "map/SKILL.md": skill });
});

Deno.test("import reads every output root, and takes none for a subproject", () => {
  const place = generated({ ...SOURCES, ...config(["claudecode"], { outputRoots: [".", "web", "api"] }) });
  edit(edit(place, "web/CLAUDE.md", "One", "First"), "api/CLAUDE.md", "Three", "Third");
  place.ok("import", "-t", "claudecode");
  assert.deepEqual(place.snapshot(".rulesync/rules"), { "main.md": root("First.\n\nTwo.\n\nThird.") });
});

Deno.test("an edit that import cannot read is named", () => {
  const hooks = { version: 1, hooks: { stop: [{ command: "./done.sh" }] } };
  const place = generated({ ".rulesync/hooks.jsonc": hooks, ...config(["opencode"]) });
  assert.equal(place.ok("import", "-t", "opencode").stderr, "");
  edit(place, ".opencode/plugins/rulesync-hooks.js", "done.sh", "over.sh");
  assert.match(place.ok("import", "-t", "opencode").stderr, /rulesync-hooks\.js cannot be read back/);
});

Deno.test("converting there and back does not repeat a folded rule", () => {
  const files = { "CLAUDE.md": "Root.\n", ".claude/rules/tabs.md": "Tabs.\n" };
  const place = project(files);
  place.ok("convert", "--from", "claudecode", "--to", "codexcli");
  place.ok("convert", "--from", "codexcli", "--to", "claudecode");
  assert.deepEqual(place.snapshot(), { ...files, "AGENTS.md": "Root.\n\nTabs.\n" });
});

Deno.test("an older file that an earlier init marked goes at the first generate, after a backup", () => {
  const place = generated({ ...SOURCES, ...config(["cursor"]), ".cursorrules": "Tabs.\n" });
  const record = place.json(".rulesync-state/record.json");
  record.outputs.find(({ feature }) => feature === "rules").files[".cursorrules"] =
    fingerprint(new TextEncoder().encode("Tabs.\n")) + ADOPTED;
  place.write({ ".rulesync-state/record.json": record });
  assert.match(place.ok("generate").stderr, /\.cursorrules.* backed up and removed/);
});

Deno.test("init writes a config that generate accepts, for the fewest tools", () => {
  for (
    const [files, targets] of [
      [{ "CLAUDE.md": "Root.", ".claude/rules/a.md": "A." }, [
        "claudecode",
      ]],
      [{ "packages/api/AGENTS.md": "Nested." }, ["agentsmd"]],
    ]
  ) {
    const place = project(files);
    place.ok("init");
    assert.deepEqual(place.json("rulesync.jsonc").targets, targets);
    place.ok("generate");
    const sources = Object.values(place.snapshot(".rulesync")).join();
    for (const text of Object.values(files)) assert.ok(sources.includes(text), text);
  }
});

Deno.test("init names a tool's only file when it cannot be read", () => {
  assert.match(
    project({ "CLAUDE.md": new Uint8Array([0xe9, 10]) }).ok("init").stdout,
    /CLAUDE\.md cannot be read/,
  );
});

Deno.test("a .local.md file is adopted for its own tool, and out of Git", () => {
  const place = project({
    ".claude/rules/me.local.md": "Private.",
    "AGENTS.md": "Root.",
    ".codex/config.toml": "",
  });
  place.ok("init");
  place.ok("generate");
  assert.equal(place.read(".rulesync/.gitignore"), "/rules/me.local.md\n");
  assert.doesNotMatch(place.read("AGENTS.md"), /Private/);
});

Deno.test("edits to two tools' servers both reach the shared ones, whatever a third tool's file holds", () => {
  const mcpServers = { a: { command: "one" }, b: { command: "two" } };
  const place = generated({
    ".rulesync/mcp.jsonc": { mcpServers },
    ...config(["claudecode", "cursor", "copilot"]),
  });
  edit(edit(place, ".mcp.json", "one", "first"), ".cursor/mcp.json", "two", "second").write({
    ".vscode/mcp.json": "{",
  });
  for (const tool of ["claudecode", "cursor", "claudecode"]) place.ok("import", "-t", tool);
  assert.deepEqual(place.json(".rulesync/mcp.jsonc"), {
    mcpServers: { a: { command: "first" }, b: { command: "second" } },
  });
});
