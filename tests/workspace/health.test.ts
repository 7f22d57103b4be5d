import assert from "node:assert/strict";
import { project } from "../support/project.ts";
import { dataOf, monorepo, rule } from "./monorepo.ts";

const health = (place) => dataOf(place, "workspace", "health");
const states = (place) => Object.fromEntries(health(place).outputs.map(({ path, state }) => [path, state]));

for (const remove of [undefined, true]) {
  Deno.test(`each kind of drift is told apart, with delete ${remove}`, () => {
    const place = monorepo({
      "rulesync.jsonc": { targets: ["claudecode"], features: ["*"], delete: remove },
      ".rulesync/rules/old.md": rule("description: Old"),
      ".rulesync/mcp.jsonc": { mcpServers: { docs: { command: "docs" } } },
    });
    place.ok("generate");
    assert.deepEqual([health(place).upToDate, states(place)], [true, {}]);
    place.write({
      ".rulesync/rules/api.md": rule('globs: ["packages/api/**"]', "Newer."),
      "CLAUDE.md": "By hand.\n",
      ".claude/rules/mine.md": "Mine.\n",
      ".mcp.json": { mcpServers: { ...place.json(".mcp.json").mcpServers, own: { command: "own" } } },
    });
    place.remove(".claude/rules/sql.md");
    place.remove(".rulesync/rules/old.md");
    assert.deepEqual(states(place), {
      "CLAUDE.md": "edited",
      ".claude/rules/api.md": "stale",
      ".claude/rules/old.md": "stale",
      ".claude/rules/sql.md": "missing",
      ".claude/rules/mine.md": "unmanaged",
      ".mcp.json": "unmanaged",
    });
    assert.equal(health(place).upToDate, false);
    assert.match(place.ok("workspace", "health").stdout, /^1 edited: .*\n {2}CLAUDE\.md$/m);
  });
}

Deno.test("without a record, a file that differs is not called edited", () => {
  assert.equal(states(monorepo({ "CLAUDE.md": "Older.\n" }))["CLAUDE.md"], "stale");
});

Deno.test("the score is the points of the checks that apply, out of their weights", () => {
  const place = monorepo();
  place.ok("generate");
  const { score, checks } = health(place).scorecard;
  assert.deepEqual(checks.map(({ id, points, weight }) => `${id} ${points}/${weight}`), [
    "setup 20/20",
    "outputs 25/25",
    "ownership 10/10",
    "hidden-unicode 15/15",
    "loading 10/10",
    "globs 5/5",
    "coverage 3/5",
  ]);
  assert.equal(score, 97);
  place.ok("workspace", "scaffold", "ui");
  place.ok("generate");
  assert.equal(health(place).scorecard.score, 100);
});

Deno.test("a source that is declared and not locked is drift", () => {
  const place = monorepo({ "rulesync.jsonc": { targets: ["claudecode"] } });
  place.ok("generate");
  place.write({ "rulesync.jsonc": { targets: ["claudecode"], sources: [{ source: "owner/repo" }] } });
  const { upToDate, lockDrift, scorecard } = health(place);
  assert.deepEqual(lockDrift, [{ status: "not-locked", source: "owner/repo", path: "rulesync.lock" }]);
  assert.deepEqual([upToDate, scorecard.checks.find(({ id }) => id === "lock").points], [false, 0]);
});

Deno.test("without sources every tool file is unmanaged, and a broken source is an error with its place", () => {
  assert.deepEqual(states(project({ "CLAUDE.md": "Mine.\n" })), { "CLAUDE.md": "unmanaged" });
  const { status, stderr } = monorepo({ ".rulesync/rules/api.md": rule("root: 7") }).run(
    "workspace",
    "health",
  );
  assert.equal(status, 1);
  assert.match(stderr, /\.rulesync\/rules\/api\.md:2/);
});
