import assert from "node:assert/strict";
import { formatOf, parseData, stringifyData } from "../../src/formats/data.ts";
import { project } from "../support/project.ts";
import { IS_WINDOWS } from "../support/system.ts";

const PERMISSIONS = ".rulesync/permissions.jsonc";
const ALLOW_ALL = { bash: { "*": "allow" } };
const ZED = IS_WINDOWS ? "~/AppData/Roaming/Zed/settings.json" : "~/.config/zed/settings.json";
const zed = (settings) => ({ agent: { tool_permissions: settings } });
const profile = (settings) => ({ permissions: { rulesync: settings } });

/** A tool, its file, a source that allows something, and a hand-written deny at the key for it. */
const SINGLE_DENIES = [
  ["zed", ZED, { "*": { "*": "allow" } }, zed({ default: "deny" })],
  ["zed", ZED, ALLOW_ALL, zed({ tools: { terminal: { default: "deny" } } })],
  ["vibe", ".vibe/config.toml", ALLOW_ALL, { tools: { bash: { permission: "never" } } }],
  ["rovodev", ".rovodev/config.yml", ALLOW_ALL, { toolPermissions: { bash: { default: "deny" } } }],
  ["opencode", "opencode.json", ALLOW_ALL, { permission: { bash: "deny" } }],
  ["kilo", "kilo.json", { bash: { ls: "allow" } }, { permission: { bash: { ls: "deny" } } }],
  ["copilot", ".vscode/settings.json", { bash: { ls: "allow" } }, {
    "chat.tools.terminal.autoApprove": { ls: false },
  }],
  [
    "codexcli",
    ".codex/config.toml",
    { webfetch: { "a.test": "allow" } },
    profile({ network: { domains: { "a.test": "deny" } } }),
  ],
];

function assertHolds(found, expected, label) {
  if (typeof expected !== "object") return assert.equal(found, expected, label);
  for (const key in expected) assertHolds(found[key], expected[key], label);
}

Deno.test("a hand-written deny at a key that we write stays, and is named", () => {
  for (const [id, path, permission, denied] of SINGLE_DENIES) {
    const dir = project({ [PERMISSIONS]: { permission }, [path]: stringifyData(denied, formatOf(path)) });
    const flags = ["-t", id, "-f", "permissions", "--delete", ...path === ZED ? ["--global"] : []];
    assert.match(dir.ok("generate", ...flags).output, /hand-written deny/, id);
    dir.ok("generate", ...flags, "--check");
    assertHolds(parseData(dir.read(path), formatOf(path), path), denied, id);
  }
});

Deno.test("a deny of ours at such a key follows the source", () => {
  const dir = project();
  for (const action of ["deny", "allow"]) {
    dir.write({ [PERMISSIONS]: { permission: { "*": { "*": action } } } });
    dir.ok("generate", "-t", "zed", "-f", "permissions", "--global");
    assert.equal(dir.json(ZED).agent.tool_permissions.default, action);
  }
});

function edit(dir, path, before, after) {
  assert.ok(dir.read(path).includes(before));
  dir.write({ [path]: dir.read(path).replace(before, after) });
}

Deno.test("an edited Takt gate changes its check, and a new one adds a check", () => {
  const checks = {
    "kept.md": "Stay as is.\n",
    "lint.md": "---\ntakt:\n  command: make lint\n---\n",
    "scoped.md": "---\ntakt:\n  steps: [plan, review]\n---\nMind the scope.\n",
    "text.md": "---\nseverity: high\n---\nOld words.\n",
  };
  const dir = project(
    Object.fromEntries(Object.entries(checks).map(([name, text]) => [`.rulesync/checks/${name}`, text])),
  );
  const flags = ["-t", "takt", "-f", "checks"];
  dir.ok("generate", ...flags);
  edit(dir, ".takt/config.yaml", "Old words.", "New words.");
  edit(dir, ".takt/config.yaml", "make lint", "make tidy");
  edit(dir, ".takt/config.yaml", "Mind the scope.", "Mind the gap.");
  dir.ok("import", ...flags);
  const edited = {
    ...checks,
    "lint.md": checks["lint.md"].replace("lint", "tidy"),
    "scoped.md": checks["scoped.md"].replace("the scope", "the gap"),
    "text.md": checks["text.md"].replace("Old", "New"),
  };
  assert.deepEqual(dir.snapshot(".rulesync/checks"), edited);

  dir.ok("generate", ...flags);
  edit(dir, ".takt/config.yaml", "    - Stay as is.", "    - Come first.\n    - Stay as is.");
  dir.ok("import", ...flags);
  const { "come-first-1.md": added, ...rest } = dir.snapshot(".rulesync/checks");
  assert.match(added, /Come first/);
  assert.deepEqual(rest, edited);
});

Deno.test("an edited rule of Kimi or deepagents replaces the shared one", () => {
  const own = { rules: [{ decision: "deny", pattern: "Bash(make mine)", reason: "Mine" }] };
  for (
    const [id, path] of [["kimi-code", "~/.kimi-code/config.toml"], [
      "deepagents",
      "~/.deepagents/config.toml",
    ]]
  ) {
    const read = { ".env": "deny" };
    const dir = project({
      "rulesync.jsonc": { global: true, targets: [id], features: ["permissions"] },
      [PERMISSIONS]: { permission: { bash: { "foo *": "allow" }, read }, "kimi-code": own },
    });
    for (const [before, after] of [["foo", "bar"], ["bar", "baz"]]) {
      dir.ok("generate");
      edit(dir, path, before, after);
      dir.ok("import", "-t", id);
      const bash = { [id === "kimi-code" ? `${after} *` : after]: "allow" };
      assert.deepEqual(dir.json(PERMISSIONS), { permission: { bash, read }, "kimi-code": own }, id);
    }
  }
});
