import assert from "node:assert/strict";
import { project } from "../support/project.ts";

const PERMISSIONS = ".rulesync/permissions.jsonc";
const guarding = (hook, event = "preToolUse") => ({
  ".rulesync/hooks.jsonc": { hooks: { [event]: [{ command: "./guard.sh", ...hook }] } },
});
const serving = (server) => ({
  ".rulesync/mcp.jsonc": { mcpServers: { db: { command: "db", ...server } } },
});
const strictly = (place, target, ...more) =>
  place.run("generate", "--strict", "-t", target, "-f", "*", ...more);

const LOST = [
  ["roo", { [PERMISSIONS]: { permission: { read: { ".env": "deny" } } } }, /roo: .*read "\.env"/],
  ["copilot", { [PERMISSIONS]: { permission: { bash: { "rm *": "deny" } } } }, /copilot: .*asks about bash/],
  ["agentsmd", { [PERMISSIONS]: { permission: { bash: "ask" } } }, /agentsmd: Has no permissions/],
  ["agentsmd", { ".rulesync/.aiignore": ".env\n" }, /agentsmd: Has no ignore/],
  ["agentsmd", guarding({}), /agentsmd: Has no hooks/],
  ["claudecode", guarding({}, "beforeTabFileRead"), /claudecode: .*beforeTabFileRead/],
  ["cursor", serving({ disabledTools: ["drop"] }), /cursor: .*disabledTools/],
];

Deno.test("--strict fails, and writes nothing, for a restriction that is lost in any feature", () => {
  for (const [target, files, message] of LOST) {
    const place = project(files);
    const before = place.snapshot();
    const { status, output } = strictly(place, target);
    assert.equal(status, 1, output);
    assert.match(output, message);
    assert.deepEqual(place.snapshot(), before);
    assert.match(place.ok("generate", "-t", target, "-f", "*").output, message);
    // A warning that was shown once is still a failure.
    assert.match(strictly(place, target, "--check").output, message);
  }
});

Deno.test("--strict passes where only an allow or an observing hook is lost", () => {
  const place = project({
    [PERMISSIONS]: { permission: { bash: { "rm *": "deny" }, read: { "src/**": "allow" } } },
    ...guarding({}, "afterFileEdit"),
  });
  const { status, output } = strictly(place, "roo");
  assert.equal(status, 0, output);
  assert.match(output, /no setting for read "src/);
  assert.ok(place.exists(".vscode/settings.json"));
});

Deno.test("--json gives the lost restrictions", () => {
  const [target, files, message] = LOST[0];
  const place = project(files);
  const { error } = JSON.parse(strictly(place, target, "--json").output);
  assert.equal(error.code, "RESTRICTION_LOST");
  assert.match(error.details.restrictions[0], message);
});
