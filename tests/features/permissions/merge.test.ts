import assert from "node:assert/strict";
import { permissions } from "../../../src/features/permissions/mod.ts";
import { ingested } from "../../support/memory.ts";
import { random } from "../../support/random.ts";
import { emitted, randomPermission, SAMPLES, verdict } from "./harness.ts";

const asImported = (id, source) => ingested(id, "permissions", emitted(id, source).files).source;

function merged(id, source, imported, edited = false) {
  const notes = [];
  const expected = asImported(id, source);
  const merge = { source, imported, expected, base: edited ? expected ?? {} : undefined, block: id };
  return { result: permissions.merge(merge, { note: (_kind, message) => notes.push(message) }), notes };
}

Deno.test("imports add up", () => {
  const source = {
    permission: { bash: { "*": "ask" }, read: { ".env": "deny" } },
    claudecode: { env: { A: "1" }, list: [1] },
  };
  const { result, notes } = merged("claudecode", source, {
    permission: { bash: { make: "allow" } },
    claudecode: { env: { B: "2" }, list: [2] },
  });
  assert.deepEqual(result, {
    permission: { bash: { "*": "ask", make: "allow" }, read: { ".env": "deny" } },
    claudecode: { env: { A: "1", B: "2" }, list: [1, 2] },
  });
  assert.deepEqual(notes, []);
});

Deno.test("a conflict keeps both sides and is named", () => {
  const bash = { "rm *": "deny", "git *": "ask" };
  const source = { permission: { bash }, claudecode: { model: "a" } };
  const imported = {
    permission: { bash: { "rm:*": "allow", "git status": "allow", "sudo *": "deny" } },
    claudecode: { model: "b" },
  };
  const { result, notes } = merged("claudecode", source, imported);
  assert.deepEqual(result, {
    permission: { bash: { ...bash, "sudo *": "deny" } },
    claudecode: {
      model: "a",
      permission: { bash: { "rm *": "allow", "git *": "ask", "sudo *": "deny", "git status": "allow" } },
    },
  });
  assert.match(notes.join("\n"), /bash "rm \*", bash "git status".*\n.*claudecode\.model/);
});

Deno.test("a new deny also reaches a tool that has its own copy of the category", () => {
  const source = { permission: { bash: { ls: "ask" } }, cursor: { permission: { bash: { ls: "allow" } } } };
  const { result } = merged("claudecode", source, { permission: { bash: { "sudo *": "deny" } } });
  assert.deepEqual(result.cursor.permission.bash, { ls: "allow", "sudo *": "deny" });
});

Deno.test("an edit is carried back to the rule that made the entry", () => {
  const source = {
    permission: {
      bash: { ls: "allow", pwd: "allow" },
      write: { "dist/**": "ask" },
      webfetch: { "a.test": "allow" },
    },
    claudecode: { model: "a", editorMode: "vim" },
  };
  const edit = {
    permission: { bash: { ls: "allow" }, edit: { "dist/**": "deny" }, webfetch: { "domain:a.test": "ask" } },
    claudecode: { model: "b" },
  };
  assert.deepEqual(merged("claudecode", source, edit, true).result, {
    permission: { bash: { ls: "allow" }, write: { "dist/**": "deny" }, webfetch: { "a.test": "ask" } },
    claudecode: { model: "b" },
  });
});

Deno.test("importing what was generated changes nothing, however lossy the tool", () => {
  for (
    const id of ["claudecode", "cursor", "copilot", "codexcli", "opencode", "kiro", "roo", "cline", "takt"]
  ) {
    for (let seed = 0; seed < 25; seed++) {
      const source = { permission: randomPermission(random(seed), Object.keys(SAMPLES)) };
      const imported = asImported(id, source);
      if (imported) {
        assert.deepEqual(merged(id, source, imported, seed % 2 === 0).result, source, `${id} ${seed}`);
      }
    }
  }
});

Deno.test("an import keeps every rule of both sides, loosens no shared one, and settles", () => {
  const categories = ["bash", "read"];
  for (let seed = 0; seed < 300; seed++) {
    const rng = random(seed);
    const [source, other] = [0, 1].map(() => ({ permission: randomPermission(rng, categories) }));
    const imported = asImported("qwencode", other);
    if (!imported) continue;
    const before = structuredClone(source);
    const { result } = merged("qwencode", source, imported);
    assert.deepEqual(source, before, "the input is left alone");
    assert.deepEqual(merged("qwencode", result, imported).result, result, `seed ${seed} settles`);
    for (const category of categories) {
      for (const [pattern, action] of Object.entries(source.permission[category] ?? {})) {
        assert.equal(result.permission[category][pattern], action);
      }
      // What `generate` would write anyway is no news, even where the tool is stricter than the source.
      const known = asImported("qwencode", source)?.permission[category] ?? {};
      const denied = Object.fromEntries(
        Object.entries(imported.permission[category] ?? {})
          .filter(([pattern, action]) => !/^\*+$/.test(pattern) && known[pattern] !== action),
      );
      for (const call of SAMPLES[category].calls) {
        const [was, now] = [source, result].map(({ permission }) => verdict(permission, category, call));
        if (was === "deny") assert.equal(now, "deny", `seed ${seed}: ${call} stays denied`);
        if (verdict({ [category]: denied }, category, call) !== "deny") continue;
        const forTool = { ...result.permission, ...result.qwencode?.permission };
        assert.equal(
          verdict(forTool, category, call),
          "deny",
          `seed ${seed}: ${call} is denied for the tool`,
        );
      }
    }
  }
});

Deno.test("taking a program off a tool's list revokes the allows that put it there", () => {
  const GLOBAL = { global: true };
  const read = (permission) =>
    ingested("deepagents", "permissions", emitted("deepagents", { permission }, GLOBAL).files, GLOBAL).source;
  const source = { permission: { bash: { "foo *": "allow", "foo run": "allow", "ls *": "allow" } } };
  const imported = read({ bash: { "bar *": "allow", "ls *": "allow" } });
  const expected = read(source.permission);
  const merge = { source, imported, expected, base: expected, block: "deepagents" };
  assert.deepEqual(permissions.merge(merge, { note: () => {} }).permission.bash, {
    "ls *": "allow",
    bar: "allow",
  });
});
