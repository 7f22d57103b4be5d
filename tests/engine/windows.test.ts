import assert from "node:assert/strict";
import { childOf, foldName, fromSystem, upwardFrom } from "../../src/base/paths.ts";
import { planGenerate } from "../../src/engine/generate.ts";
import { withRespellings } from "../../src/engine/spelling.ts";
import { createContext } from "../../src/host/context.ts";
import { Disk } from "../../src/host/disk.ts";
import { folderEntry } from "../../src/host/storage.ts";
import { memoryTree } from "../../src/host/tree.ts";

/** What `generate` plans in this folder of a Windows disk, which ignores case. */
function planOnWindows(folder, files) {
  const cwd = fromSystem(folder);
  const tree = memoryTree(files, cwd);
  const places = Object.keys(files).flatMap((path) => [...upwardFrom(childOf(cwd, path))]);
  const real = (path) => places.find((place) => foldName(place) === foldName(path)) ?? path;
  const storage = {
    real,
    kind: (path) => tree.kind(real(path)),
    list: (dir) => tree.list(real(dir)).map(({ name, kind }) => folderEntry(name, kind)),
    read: (path) => tree.bytes(real(path)),
    mode: () => 0o666,
  };
  const context = createContext({ cwd, os: "win32", home: () => "C:/Users/me", env: () => undefined });
  return withRespellings(planGenerate(context, {}, new Disk(context, storage)));
}

const configOf = (targets) => ({ "rulesync.jsonc": JSON.stringify({ targets, features: ["*"] }) });

Deno.test("outputs land in the project, on a share and at the root of a drive", () => {
  const folders = {
    "\\\\server\\share\\shop": "//server/share/shop/",
    "\\\\server\\share": "//server/share/",
    "P:\\": "P:/",
    "c:\\work\\shop": "C:/work/shop/",
  };
  for (const [folder, prefix] of Object.entries(folders)) {
    const { changes } = planOnWindows(folder, { ...configOf(["claudecode"]), ".rulesync/rules/a.md": "A." });
    assert.deepEqual(changes.map(({ real, label }) => [real, label]), [[
      `${prefix}.claude/rules/a.md`,
      ".claude/rules/a.md",
    ]]);
  }
});

Deno.test("an output follows a rename that changes only case, but the folders above ours keep their names", () => {
  const { changes } = planOnWindows("P:\\", {
    ...configOf(["claudecode"]),
    ".rulesync/rules/api/errors.md": "A.",
    ".rulesync/rules/style.md": "B.",
    ".Claude/rules/API/Errors.md": "A.\n",
    ".Claude/rules/style.md": "B.\n",
  });
  assert.deepEqual(changes.map(({ real, spelling }) => [real, spelling]), [
    ["P:/.Claude/rules/API/Errors.md", "P:/.Claude/rules/api/errors.md"],
  ]);
});

Deno.test("hook wrappers that Git checked out with CRLF are up to date", () => {
  const hooks = { version: 1, hooks: { sessionStart: [{ command: "echo hi" }] } };
  const sources = { ...configOf(["cline"]), ".rulesync/hooks.jsonc": JSON.stringify(hooks) };
  const { changes } = planOnWindows("P:\\", sources);
  assert.ok(changes.some(({ executable }) => executable));
  const outputs = changes.map(({ path, content }) => [path, content.replaceAll("\n", "\r\n")]);
  assert.deepEqual(planOnWindows("P:\\", { ...sources, ...Object.fromEntries(outputs) }).changes, []);
});
