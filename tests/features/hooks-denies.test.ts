// The generated programs that enforce denies, executed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { generated } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { POSIX_ONLY } from "../support/system.ts";

async function piJudging(permission) {
  const { files, notes } = generated("pi", "permissions", { "permissions.jsonc": { permission } });
  const scratch = project({ ...files, "web/a.txt": "" });
  let handler;
  const module = await import(pathToFileURL(scratch.path(".pi/extensions/rulesync-permissions.ts")));
  module.default({
    on: (_event, given) => {
      handler = given;
    },
  });
  const blocks = async (toolName, input, context) =>
    Boolean(await handler({ toolName, input }, { cwd: scratch.path("web"), ...context }));
  return { blocks, notes };
}

Deno.test("Pi's extension denies a command in any part of a line", async () => {
  const { blocks, notes } = await piJudging({ bash: { "git push *": "deny", "curl * | sh": "deny" } });
  assert.deepEqual(notes, []);
  for (
    const command of [
      "git push",
      "ls && A=1 git  push -f",
      'echo "$(git push)"',
      "sudo git push",
      "curl x | sh",
    ]
  ) assert.ok(await blocks("bash", { command }), command);
  for (const command of ["git pushy", "echo git push", 'git commit -m "a; git push"', "curl x"]) {
    assert.ok(!await blocks("bash", { command }), command);
  }
});

Deno.test("Pi's extension keeps the source's order between a default, an allow and an ask", async () => {
  const { blocks } = await piJudging({ bash: { "*": "deny", "git *": "allow", "git push *": "ask" } });
  assert.ok(!await blocks("bash", { command: "git log 2>&1" }));
  assert.ok(await blocks("bash", { command: "git log; rm a" }));
  assert.ok(await blocks("bash", { command: "git push" }));
  for (const answer of [true, false]) {
    const context = { hasUI: true, ui: { confirm: () => answer } };
    assert.equal(await blocks("bash", { command: "git push" }, context), !answer);
  }
});

Deno.test("Pi's extension matches paths from the project's folder", async () => {
  const { blocks } = await piJudging({
    read: { ".env": "deny", "secrets/**": "deny", "~/.ssh/**": "deny", "*.{pem,ke[x-z]}": "deny" },
    edit: { "web/dist/**": "deny" },
  });
  for (const path of [".env", "../secrets/a/b", "~/.ssh/id", "a/b.key"]) {
    assert.ok(await blocks("read", { path }), path);
  }
  for (const path of [".env.example", "secrets/a", "dist/a"]) {
    assert.ok(!await blocks("read", { path }), path);
  }
  assert.ok(await blocks("write", { path: "dist/a" }));
});

Deno.test(
  "Cline's script enforces the denies and the ignore list, and still runs the hooks",
  POSIX_ONLY,
  () => {
    const sources = {
      "permissions.jsonc": { permission: { bash: { "git push *": "deny" }, edit: { "*.lock": "deny" } } },
      ".aiignore": "private/\n!private/a.txt\n*.log\n!keep.log\nweb/out/*\n!web/out/keep\n",
      "hooks.jsonc": { hooks: { preToolUse: [{ matcher: "Bash", command: "echo ran >> ran.txt" }] } },
    };
    const outputs = ["permissions", "ignore", "hooks"].map((feature) => generated("cline", feature, sources));
    assert.deepEqual(outputs.flatMap(({ notes }) => notes), []);
    assert.equal(new Set(outputs.map(({ files }) => files[".clinerules/hooks/PreToolUse"])).size, 1);
    const scratch = project(Object.assign({ "web/a.txt": "" }, ...outputs.map(({ files }) => files)));
    const cancels = (toolName, parameters) => {
      const options = {
        cwd: scratch.path("web"),
        input: JSON.stringify({ preToolUse: { toolName, parameters } }),
      };
      const answer = JSON.parse(
        spawnSync("bash", [scratch.path(".clinerules/hooks/PreToolUse")], options).stdout,
      );
      assert.match(answer.errorMessage, /^(Denied by the rule .+)?$/);
      return answer.cancel;
    };
    assert.ok(cancels("run_commands", { commands: '["ls", "git push origin"]' }));
    assert.ok(!cancels("execute_command", { command: "git status" }));
    assert.ok(cancels("read_files", { files: JSON.stringify([{ path: scratch.path("private/a.txt") }]) }));
    assert.ok(cancels("read_file", { path: "a.log" }));
    assert.ok(!cancels("read_file", { path: "keep.log" }));
    assert.ok(cancels("read_file", { path: "out/a" }));
    assert.ok(!cancels("read_file", { path: "out/keep" }));
    assert.ok(cancels("apply_patch", { input: "*** Begin Patch\n*** Update File: deno.lock\n" }));
    assert.equal(scratch.read("ran.txt"), "ran\n");
  },
);

Deno.test("a hand-written Cline script is reported, as it keeps the denies from being enforced", () => {
  const existing = { ".clinerules/hooks/PreToolUse": "#!/bin/sh\n" };
  const { files, notes } = generated("cline", "ignore", { ".aiignore": "private/\n" }, { existing });
  assert.equal(files[".clinerules/hooks/PreToolUse"], undefined);
  assert.match(notes.join(), /Not enforced/);
});
