import assert from "node:assert/strict";
import { project } from "../support/project.ts";

const RECORD = ".rulesync-state/record.json";
const config = (targets) => ({ "rulesync.jsonc": { targets, features: ["*"] } });
const servers = (...names) => ({
  ".rulesync/mcp.jsonc": { mcpServers: Object.fromEntries(names.map((name) => [name, { command: name }])) },
});

Deno.test("a comment that goes with its entry is backed up, however it is written", () => {
  const cases = [
    ["claudecode", ".mcp.json", (text) => text.replace('"command": "one"', "$& // ask first")],
    ["claudecode", ".mcp.json", (text) => text.replace('"command": "one"', "$&/*ask first*/")],
    ["claudecode", ".mcp.json", (text) => text.replace(/"command": "\w+"/g, "$& // ask first")],
    ["codexcli", ".codex/config.toml", (text) => text.replace('command = "one"', "$&# ask first")],
  ];
  for (const [tool, path, comment] of cases) {
    const place = project({ ...config([tool]), ...servers("one", "two") });
    place.ok("generate");
    const commented = comment(place.read(path));
    assert.match(
      place.write({ [path]: commented, ...servers("two") }).ok("generate").stderr,
      /was backed up/,
      commented,
    );
    place.ok("restore");
    assert.equal(place.read(path), commented);
  }
});

Deno.test("a key set twice stays as it is, and over our entries is settled or refused", () => {
  const twice = '{\n  "size": 2,\n  "mcpServers": { "mine": { "a": 1, "a": 2 } },\n  "size": 4\n}\n';
  const place = project({ ...config(["claudecode"]), ...servers("one"), ".mcp.json": twice });
  assert.equal(place.ok("generate").stderr, "");
  assert.deepEqual(Object.keys(place.json(".mcp.json").mcpServers), ["mine", "one"]);
  place.write(servers()).ok("generate");
  assert.equal(place.read(".mcp.json"), twice);
  place.write({
    ...servers("one"),
    ".mcp.json": '{"mcpServers": {"one": {"command": "one"}}, "mcpServers": {}}',
  });
  place.ok("generate");
  assert.equal(place.read(".mcp.json").match(/mcpServers|"one":/g).join(), 'mcpServers,"one":');
  place.write({ ".mcp.json": '{\n"mcpServers": {"mine": {}},\n"mcpServers": {}\n}' });
  assert.match(place.run("generate").stderr, /\.mcp\.json:3.*set twice/);
});

Deno.test("a record with any wrong value is reported and ignored", () => {
  const place = project({ ...config(["claudecode"]), ...servers("one") });
  place.ok("generate");
  const [output] = place.json(RECORD).outputs;
  const damages = [
    { files: { "CLAUDE.md": 1 } },
    { entries: { ".mcp.json": null } },
    { entries: { ".mcp.json": { "[not json": "0" } } },
    { feature: "constructor" },
    { found: { ".mcp.json": 1 } },
  ];
  for (const damage of damages) {
    place.remove(".rulesync-state");
    place.write({ [RECORD]: { version: 1, outputs: [{ ...output, ...damage }] } });
    assert.match(place.ok("generate").stderr, /record\.json is damaged/);
  }
});

Deno.test("a tool that stays configured can retire a feature that it no longer has", () => {
  const place = project({ ...servers("one"), ".rulesync/rules/a.md": "A." });
  place.ok("generate", "-t", "cursor", "-f", "rules,mcp");
  place.write({ "rulesync.jsonc": { targets: ["cursor", "claudecode"], features: ["rules"] } });
  assert.match(
    place.run("generate", "--retire-targets", "cursor", "-f", "rules").stderr,
    /still among the targets/,
  );
  place.ok("generate", "--retire-targets", "cursor", "-f", "mcp");
  assert.deepEqual([".cursor/mcp.json", ".cursor/rules/a.mdc", ".mcp.json"].map(place.exists), [
    false,
    true,
    false,
  ]);
});
