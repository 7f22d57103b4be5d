import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { hostname } from "node:os";
import process from "node:process";
import { applyEdits } from "../../src/engine/state/edits.ts";
import { BINARY, project } from "../support/project.ts";

const LOCK = ".rulesync-state/lock";
const SOURCES = { "rulesync.jsonc": { targets: ["claudecode"] }, ".rulesync/rules/a.md": "Be brief.\n" };
const put = (context) => applyEdits(context, "put", () => [{ path: "note.md", content: "Noted." }]);

Deno.test("a wait for the lock leaves the event loop free, and a cancelled one writes nothing", async () => {
  const place = project({ [LOCK]: "1 another-machine" });
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 50);
  await assert.rejects(put(place.context({ signal: controller.signal })), { name: "AbortError" });
  assert.ok(!place.exists("note.md"));
  assert.equal(place.read(LOCK), "1 another-machine");
});

Deno.test("a wait says what it waits for, and ends when the lock is given up", async () => {
  const place = project({ ...SOURCES, [LOCK]: "41 build-box" });
  const run = spawn(BINARY, ["generate"], { cwd: place.dir, env: place.env });
  const [said] = await once(run.stderr, "data");
  assert.match(String(said), /Waiting for process 41 on "build-box", which holds \.rulesync-state\/lock/);
  place.remove(LOCK);
  assert.equal((await once(run, "close"))[0], 0);
  assert.ok(place.exists(".claude/rules/a.md"));
});

Deno.test("a lock whose process id has been handed out again is abandoned at once", {
  ignore: process.platform !== "linux",
}, async () => {
  for (const holder of [`${process.pid} ${hostname()}`, `${process.ppid} ${hostname()} 1`]) {
    const place = project({ [LOCK]: holder });
    const context = place.context();
    await put(context);
    assert.equal(place.read("note.md"), "Noted.");
    assert.deepEqual([...context.warnings], []);
  }
});
