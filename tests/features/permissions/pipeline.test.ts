import assert from "node:assert/strict";
import * as v from "valibot";
import { permissionRules } from "../../../src/features/permissions/family.ts";
import { permissionDialectSchema } from "../../../src/features/permissions/schema.ts";
import { memoryTree } from "../../../src/host/tree.ts";
import { declaredIn } from "../../../src/targets/adapters.ts";
import { TARGETS } from "../../../src/targets/mod.ts";
import { bindings } from "../../support/memory.ts";
import { emitted } from "./harness.ts";

function run(adapter, permission) {
  const notes = [];
  const artifacts = adapter.emit({ permission }, {
    sibling: () => undefined,
    note: (kind, text, about) => notes.push({ kind, text, about }),
  });
  return {
    artifacts,
    data: artifacts[0]?.data,
    notes,
    losses: notes.filter(({ about }) => about === "restriction"),
  };
}

function declared(dialect, files = {}) {
  const at = {
    id: "acme",
    block: "acme",
    global: false,
    target: { tools: { bash: "sh", edit: ["patch", "put"] } },
  };
  return permissionRules({ ...at, tree: memoryTree(files, "/project") }, { file: "acme.json", ...dialect });
}

const RESTRICTED = [
  ["bash", "marker *"],
  ["read", "marker/**"],
  ["edit", "marker/**"],
  ["webfetch", "marker.example"],
  ["*", "marker.example"],
  ["mcp__marker__drop", "*"],
];

Deno.test("every tool writes a deny or reports it as a restriction that is lost", () => {
  let checked = 0;
  for (const { id } of TARGETS) {
    for (const global of [false, true]) {
      const [binding] = bindings(id, ["permissions"], { global }, {});
      for (const [category, pattern] of binding ? RESTRICTED : []) {
        const { artifacts, data, notes, losses } = run(binding.adapter, {
          [category]: { [pattern]: "deny" },
        });
        // Hermes keeps a copy of the source, which it does not enforce.
        if (id === "hermesagent") delete data.permissions.rulesync;
        const isWritten = JSON.stringify(artifacts).includes("marker");
        const isWhollyDenied = notes.some(({ kind }) => kind === "narrowed");
        assert.ok(isWritten || isWhollyDenied || losses.length > 0, `${id}: ${category} ${pattern}`);
        assert.ok(losses.every(({ kind }) => kind === "dropped" || kind === "widened"), id);
        checked++;
      }
    }
  }
  assert.ok(checked > 300);
});

Deno.test("a lost allow is not reported as a restriction", () => {
  const { notes, losses } = run(declared({ only: "bash" }), { read: { "src/**": "allow" } });
  assert.deepEqual([notes.map(({ kind }) => kind), losses], [["dropped"], []]);
});

Deno.test("an ask without a list is a loss, unless the tool asks anyway", () => {
  const lists = { allow: ["yes"], deny: ["no"] };
  const permission = { bash: { "git *": "allow", "git push *": "ask", "ls": "allow" } };
  const silent = run(declared({ lists }), permission);
  assert.deepEqual(silent.data, { yes: ["sh(ls)"] });
  assert.deepEqual(silent.losses.map(({ text }) => text), ['The tool has no setting for bash "git push *"']);
  assert.deepEqual(run(declared({ lists, prompts: "bash" }), permission).losses, []);
});

Deno.test("a tool's own code cannot lose a deny in silence", () => {
  const restate = (rules) => rules.filter(({ action }) => action !== "deny");
  const { losses } = run(declared({ restate }), { bash: { "rm *": "deny" } });
  assert.deepEqual(losses.map(({ text }) => text), ['The tool has no setting for bash "rm *"']);
});

Deno.test("a tool that is plain data gets each of its names, and imports them back", () => {
  const dialect = { commands: "word-prefix", paths: "folder", mcp: { tool: "{server}.{tool}" } };
  assert.ok(v.is(permissionDialectSchema(), { file: "acme.json", ...dialect }));
  const permission = {
    bash: { "git *": "allow" },
    edit: { "keys/**": "deny" },
    mcp__db__drop: { "*": "ask" },
  };
  const { data } = run(declared(dialect), permission);
  assert.deepEqual(data.permissions, {
    allow: ["sh(git)"],
    ask: ["db.drop"],
    deny: ["patch(keys)", "put(keys)"],
  });
  const read = declared(dialect, { "acme.json": JSON.stringify(data) }).ingest({ note() {} });
  assert.deepEqual(read.permission, { ...permission, edit: { keys: "deny", "keys/**": "deny" } });
});

Deno.test("the schema takes every built-in tool that is plain data, and refuses a misspelling", () => {
  const isPlain = (value) =>
    typeof value === "object" ? Object.values(value).every(isPlain) : typeof value !== "function";
  const plain = TARGETS.flatMap((target) => declaredIn(target, "permissions", true) ?? []).filter(isPlain);
  assert.ok(plain.length >= 8);
  for (const { movedBy: _movedBy, ...dialect } of plain) {
    v.parse(permissionDialectSchema(), JSON.parse(JSON.stringify(dialect)));
  }
  for (const wrong of [{ commands: "prefix" }, { list: {} }, { lists: { block: ["x"] } }, { render: "x" }]) {
    assert.ok(!v.is(permissionDialectSchema(), { file: "acme.json", ...wrong }), JSON.stringify(wrong));
  }
});

Deno.test("a host that is denied for all tools is denied for fetching", () => {
  const { file } = emitted("commandcode", { permission: { "*": { "blocked.example": "deny" } } });
  assert.ok(file.permissions.deny.includes("WebFetch(blocked.example)"));
});

Deno.test("nested choices in a denied path are all spelled out", () => {
  const source = { permission: { edit: { "keys/{prod,{qa,dev}}.pem": "deny" } } };
  const [{ pattern }] =
    emitted("zed", source, { global: true }).file.agent.tool_permissions.tools.edit_file.always_deny;
  for (const path of ["keys/prod.pem", "keys/qa.pem", "keys/dev.pem"]) {
    assert.ok(emitted("claudecode", source).file.permissions.deny.includes(`Edit(${path})`));
    assert.equal(emitted("opencode", source).file.permission.edit[path], "deny");
    assert.match(path, new RegExp(pattern));
  }
});

Deno.test("an ask for all tools turns off the commands that Roo allows by default", () => {
  assert.deepEqual(emitted("roo", { permission: { "*": "ask" } }).file, { "roo-cline.allowedCommands": [] });
});

Deno.test("a restriction under the tool's own name withholds an allow under the shared one", () => {
  const permission = { bash: { "git *": "allow", ls: "allow" }, shell: { "git push *": "ask" } };
  assert.deepEqual(emitted("pool", { permission }).file.tools, { shell: { allow: ["ls"] } });
});

Deno.test("entries without a tool's name hold commands alone", () => {
  const { data, losses } = run(declared({ entries: "pattern" }), {
    bash: { "rm *": "deny" },
    read: { ".env": "deny" },
  });
  assert.deepEqual([data, losses.length], [{ permissions: { deny: ["rm *"] } }, 1]);
});
