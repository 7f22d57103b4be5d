// Generated commands, run by a shell from where each tool starts them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import process from "node:process";
import { generated, ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { POSIX_ONLY } from "../support/system.ts";

function guardFor(id, hook, setup) {
  const { files, notes } = generated(
    id,
    "hooks",
    { "hooks.jsonc": { hooks: { preToolUse: [hook] } } },
    setup,
  );
  const [, command] = /"command": (".*")/.exec(Object.values(files)[0]);
  return { files, notes, command: JSON.parse(command) };
}

/** The project is a subfolder of its repository, and has a space in its name. */
function statusOf({ files, command }, start, env = () => ({})) {
  const own = { ...files, "scripts/gate.sh": "exit 7", "web/src/a.txt": "" };
  const entries = Object.entries(own).map(([path, text]) => [`my app/${path}`, text]);
  const scratch = project({ ".git/HEAD": "", ...Object.fromEntries(entries) });
  const options = {
    cwd: scratch.path(`my app/${start}`),
    env: { PATH: process.env.PATH, ...env(scratch.path("my app")) },
  };
  return spawnSync("sh", ["-c", command], options).status;
}

const SPELLINGS = [
  { command: "sh ./scripts/gate.sh" },
  { command: "sh scripts/gate.sh" },
  { command: 'sh "$CLAUDE_PROJECT_DIR"/scripts/gate.sh' },
  { command: "sh", args: ["${CLAUDE_PROJECT_DIR}/scripts/gate.sh"] },
];

for (
  const [id, start] of [["codexcli", "web/src"], ["factorydroid", "web"], ["antigravity-cli", ".agents"], [
    "reasonix",
    "",
  ]]
) {
  Deno.test(`a ${id} hook finds the project's script when it starts in ./${start}`, POSIX_ONLY, () => {
    for (const hook of SPELLINGS) {
      const guard = guardFor(id, hook);
      assert.equal(statusOf(guard, start), 7, guard.command);
      const [{ command, commandWindows }] = ingested(id, "hooks", guard.files).source.hooks.preToolUse;
      if (!hook.args) assert.deepEqual([command, commandWindows], [hook.command, undefined]);
    }
  });
}

Deno.test("a tool's own variable takes the place of Claude Code's, in both directions", POSIX_ONLY, () => {
  const guard = guardFor("continue", SPELLINGS[2]);
  assert.equal(statusOf(guard, "web", (dir) => ({ CONTINUE_PROJECT_DIR: dir })), 7);
  assert.equal(
    ingested("continue", "hooks", guard.files).source.hooks.preToolUse[0].command,
    SPELLINGS[2].command,
  );
});

Deno.test("a path that works from Antigravity's folder stays as it is", () => {
  const setup = { existing: { ".agents/hooks/gate.py": "" } };
  for (const command of ["python hooks/gate.py", "../scripts/gate.sh"]) {
    assert.equal(guardFor("antigravity-cli", { command }, setup).command, command);
  }
});

Deno.test("a variable that cannot be given to a tool is warned about", () => {
  const hook = { command: "sh ${CLAUDE_PLUGIN_ROOT}/gate.sh" };
  assert.match(guardFor("cursor", hook).notes.join(), /does not set.*CLAUDE_PLUGIN_ROOT/);
  assert.deepEqual(guardFor("claudecode-plugin", hook).notes, []);
});

Deno.test("where only status 2 blocks, failClosed turns any failure into it", POSIX_ONLY, () => {
  const guard = guardFor("codexcli", { command: "sh scripts/gate.sh", failClosed: true });
  assert.equal(statusOf(guard, "web"), 2);
  assert.match(guard.notes.join(), /times out/);
  assert.equal(statusOf(guardFor("codexcli", { command: "true", failClosed: true }), "web"), 0);
  assert.match(
    guardFor("codexcli", { command: "gate # why", failClosed: true }).notes.join(),
    /does not block/,
  );
});
