// Restrictions in each tool's own names and syntax.
import assert from "node:assert/strict";
import { posix } from "node:path";
import { ingested } from "../../support/memory.ts";
import { emitted, wildcard } from "./harness.ts";

const GLOBAL = { global: true };
const fileFor = (id, permission, setup) => emitted(id, { permission }, setup).file;
const argumentsOf = (entries, tool) =>
  entries.filter((entry) => entry.startsWith(`${tool}(`)).map((entry) => entry.slice(tool.length + 1, -1));

Deno.test("Droid blocks a deny and asks about an ask, by their first words", () => {
  const bash = { "git *": "allow", "git push *": "ask", "rm -rf:*": "deny" };
  const { file, files } = emitted("factorydroid", { permission: { bash } });
  assert.deepEqual(file, {
    commandAllowlist: ["git *"],
    commandDenylist: ["git push"],
    commandBlocklist: ["rm -rf"],
  });
  assert.deepEqual(ingested("factorydroid", "permissions", files).source.permission.bash, {
    "git *": "allow",
    "git push *": "ask",
    "rm -rf *": "deny",
  });
  assert.match(
    emitted("factorydroid", { permission: { bash: "deny" } }).notes.join(),
    /no setting for bash "\*"/,
  );
});

Deno.test("Kimi's denies take in arguments with a slash, and a host's URLs", () => {
  const permission = { bash: { "rm -rf *": "deny" }, webfetch: { "evil.test": "deny" } };
  const entries = fileFor("kimi-code", permission, GLOBAL).permission.rules.map(({ pattern }) => pattern);
  const globs = argumentsOf(entries, "Bash");
  for (const command of ["rm -rf a", "rm -rf /srv/a/b"]) {
    assert.ok(globs.some((glob) => posix.matchesGlob(command, glob)), command);
  }
  assert.equal(globs.at(-1), "?(*([^/]|/)[;&|]*( ))rm -rf?([ ;&|]*([^/]|/))");
  assert.deepEqual(argumentsOf(entries, "FetchURL"), ["*://evil.test?([:/?#]*([^/]|/))"]);
});

Deno.test("Reasonix denies a path by its own tools' names, however the model types it", () => {
  const read = { ".env": "deny", "keys/{a,b}.[p-r]em": "deny", "~/.ssh/": "deny", "//etc/hosts": "deny" };
  const { deny } = fileFor("reasonix", { read, write: { "pins.lock": "deny" } }).permissions;
  const isDenied = (path) => argumentsOf(deny, "read_file").some((pattern) => wildcard(pattern, path, "."));
  for (const path of [".env", "./.env", "/srv/.env", "/srv/keys/b.pem", "/home/me/.ssh/id", "/etc/hosts"]) {
    assert.ok(isDenied(path), path);
  }
  for (const path of ["a.env", "keys/c.pem", "etc/hosts"]) assert.ok(!isDenied(path), path);
  assert.ok(deny.includes("write_file(pins.lock)"));
  const older = ingested("reasonix", "permissions", {
    "reasonix.toml": '[permissions]\ndeny = ["Read(.env)"]\n',
  });
  assert.deepEqual(older.source.permission, { read: { ".env": "deny" } });
});

Deno.test("Amp matches a path, a patch and a URL by each tool's own argument", () => {
  const permission = { edit: { "*.lock": "deny" }, write: {}, webfetch: { "evil.test": "ask" } };
  const { file, files } = emitted("amp", { permission });
  assert.deepEqual(file["amp.permissions"], [
    { tool: "edit_file", action: "reject", matches: { path: "*.lock" } },
    { tool: "apply_patch", action: "reject", matches: { patchText: "*File: *.lock*" } },
    { tool: "read_web_page", action: "ask", matches: { url: "*://evil.test*" } },
  ]);
  assert.deepEqual(ingested("amp", "permissions", files).source.permission.webfetch, permission.webfetch);
});

Deno.test("an allow does not carry a denied command along in a tool that matches the whole line", () => {
  const permission = { bash: { "git *": "allow", "rm -rf *": "deny" } };
  const amp = fileFor("amp", permission)["amp.permissions"];
  const { exclude } = fileFor("continue", permission, GLOBAL);
  const augment = fileFor("augmentcode", permission).toolPermissions;
  for (const line of ["git status && rm -rf a", "git status; rm -rf a", "git status || rm -rf a"]) {
    assert.equal(amp.find(({ matches }) => wildcard(matches.cmd, line)).action, "reject");
    assert.ok(argumentsOf(exclude, "Bash").some((pattern) => wildcard(pattern, line)));
    assert.equal(
      augment.find(({ shellInputRegex }) => new RegExp(shellInputRegex).test(line)).permission.type,
      "deny",
    );
  }
});

Deno.test("a command is also denied without its quotes and doubled spaces", () => {
  const bash = { 'git  commit -m "wip" *': "deny" };
  assert.ok(fileFor("qwencode", { bash }).permissions.deny.includes("Bash(git commit -m wip *)"));
  assert.equal(fileFor("opencode", { bash }).permission.bash['git commit -m "wip" *'], "deny");
});

Deno.test("a write with no rules of its own is restricted as an edit is", () => {
  assert.deepEqual(fileFor("claudecode", { edit: "deny" }).permissions.deny, ["Edit", "Write"]);
  assert.deepEqual(fileFor("claudecode", { edit: "deny", write: "allow" }).permissions.deny, ["Edit"]);
  assert.deepEqual(fileFor("goose", { edit: "deny" }, GLOBAL).user.never_allow, ["edit", "write"]);
  const { tools } = fileFor("vibe", { edit: { "*.lock": "deny" } });
  assert.deepEqual(tools.write_file, tools.edit);
});

Deno.test("a deny list of ours keeps the one that it replaces in Warp and Vibe", () => {
  const permission = { bash: { "make *": "deny", "curl *": "allow" } };
  const warp = fileFor("warp", permission, GLOBAL).agents.profiles.agent_mode_command_execution_denylist;
  assert.deepEqual([warp.includes("wget(\\s.*)?"), warp.includes("curl(\\s.*)?")], [true, false]);
  assert.ok(fileFor("vibe", permission).tools.bash.denylist.includes("passwd"));
});

Deno.test("Vibe's subagents and its reach beyond the project have switches", () => {
  const permission = { agent: { "*": "deny" }, external_directory: { "*": "deny" } };
  const { file, files } = emitted("vibe", { permission });
  assert.deepEqual(file, { disabled_tools: ["task"], enable_subagents: false, outside_workdir: "deny" });
  assert.deepEqual(ingested("vibe", "permissions", files).source.permission, permission);
  assert.match(
    emitted("vibe", { permission: { webfetch: "deny" } }).notes.join(),
    /cannot match all of webfetch/,
  );
});

Deno.test("one allowed command does not give Takt its full mode", () => {
  const modeOf = (bash) => fileFor("takt", { bash }).provider_profiles["claude-sdk"].default_permission_mode;
  assert.deepEqual([modeOf({ ls: "allow" }), modeOf("allow")], ["readonly", "full"]);
});

/** A tool, its scope, its block, and what its file then holds. */
const SETTINGS = [
  ["codexcli", {}, { tools: { web_search: false } }, { tools: { web_search: false } }],
  ["copilot", {}, { defaultPermissionMode: "assisted", sandbox: { enabled: "on" } }, {
    "chat.permissions.default": "assisted",
    "chat.defaultConfiguration": { approvals: "assisted" },
    "chat.agent.sandbox.enabled": "on",
  }],
  ["copilotcli", GLOBAL, { defaultPermissionMode: "manual" }],
  ["commandcode", {}, { permissions: { defaultMode: "plan", disableBypass: true } }],
  ["codebuddy", GLOBAL, { memory: { parentDiscovery: false }, autoReview: { extraPolicy: "No releases" } }],
  ["qwencode", {}, { skills: { disabled: ["deploy"] }, general: { outputStyle: "concise" } }],
  ["takt", {}, { workflow_system_commands: { custom_scripts: false } }],
  ["warp", GLOBAL, { auto_approve_bypasses_command_denylist: false }, {
    agents: { warp_agent: { other: { auto_approve_bypasses_command_denylist: false } } },
  }],
  ["antigravity-cli", GLOBAL, { agentMode: "auto" }],
  ["augmentcode", {}, { recommendedMarketplaces: ["acme/plugins"] }],
  ["devin", {}, { forbiddenPlugins: ["acme/*"] }],
  ["reasonix", GLOBAL, { mode: "ask", askOnExternalOrigin: true, tools: { disabled: ["grep"] } }, {
    permissions: { mode: "ask", ask_on_external_origin: true },
  }],
  ["kimi-code", GLOBAL, { dangerousCommandGuard: true }, { permission: { dangerous_command_guard: true } }],
  ["zed", GLOBAL, { default_profile: "ask" }, { agent: { default_profile: "ask" } }],
  ["bob", GLOBAL, { approval: { allowed_permissions: ["read"] } }],
];

Deno.test("each block's settings reach the tool's own keys, and come back", () => {
  for (const [id, setup, block, written = block] of SETTINGS) {
    const { file, files, notes } = emitted(id, { permission: {}, [id]: block }, setup);
    for (const [key, value] of Object.entries(written)) {
      assert.partialDeepStrictEqual(file[key], value, `${id} ${key}`);
    }
    assert.doesNotMatch(notes.join(), /Left out/, id);
    assert.deepEqual(ingested(id, "permissions", files, setup).source[id], block, id);
  }
});
