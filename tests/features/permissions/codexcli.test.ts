import assert from "node:assert/strict";
import { ingested } from "../../support/memory.ts";
import { memoryProject } from "../../support/memory-project.ts";
import { codexProfile } from "./evaluators.ts";
import { assertNeverLooser, emitted } from "./harness.ts";

const CONFIG = ".codex/config.toml";

function prefixRules(files) {
  const found = files[".codex/rules/rulesync.rules"].matchAll(
    /^ {4}pattern = (.*),\n {4}decision = "(\w+)"/gm,
  );
  return Array.from(found, ([, words, decision]) => [decision, JSON.parse(words)]);
}

Deno.test("Codex gets word prefixes with no wildcard in them", () => {
  const bash = {
    "rm -rf *": "deny",
    "rm -rf:*": "deny",
    'git commit -m "a b"': "allow",
    "curl * | sh": "deny",
    'echo "\\\n$(x)" *': "ask",
    "* --help": "allow",
  };
  assert.deepEqual(prefixRules(emitted("codexcli", { permission: { bash } }).files), [
    ["forbidden", ["rm", "-rf"]],
    ["forbidden", ["rm", "-rf"]],
    ["allow", ["git", "commit", "-m", "a b"]],
    ["prompt", ["curl"]],
    ["prompt", ["echo", "\\\n$(x)"]],
  ]);
});

Deno.test("Codex gets a profile of paths and bare host names", () => {
  const { file, files } = emitted("codexcli", {
    permission: {
      read: { ".env": "deny", "~/.ssh/**": "deny" },
      edit: { "src/**": "allow", "vendor/**": "deny" },
      webfetch: { "domain:example.com": "allow", "https://evil.test/": "deny" },
    },
  });
  assert.deepEqual(file, {
    default_permissions: "rulesync",
    permissions: {
      rulesync: {
        extends: ":workspace",
        filesystem: {
          ":minimal": "read",
          "~/.ssh/**": "deny",
          glob_scan_max_depth: 8,
          ":workspace_roots": { ".env": "deny", "src/**": "write", "vendor/**": "read" },
        },
        network: { enabled: true, domains: { "example.com": "allow", "evil.test": "deny" } },
      },
    },
  });
  assert.deepEqual(ingested("codexcli", "permissions", files).source.permission, {
    read: { "~/.ssh/**": "deny", ".env": "deny", "vendor/**": "allow" },
    edit: { "~/.ssh/**": "deny", ".env": "deny", "src/**": "allow" },
    webfetch: { "example.com": "allow", "evil.test": "deny" },
  });
});

Deno.test("Codex gets a writable .git and canonical matching only where its block says so", () => {
  const codexcli = { git_write_rules: true, bash_canonical_matching: true };
  const { file, files } = emitted("codexcli", {
    permission: { bash: { ls: "allow", "rm *": "deny" } },
    codexcli,
  });
  assert.deepEqual(file.permissions.rulesync.filesystem[":workspace_roots"], { ".git/**": "write" });
  assert.equal(ingested("codexcli", "permissions", files).source.codexcli.git_write_rules, true);
  assert.equal(files[".codex/rules/rulesync.rules"].match(/canonical_matching = True/g).length, 1);
});

Deno.test("a read-only path does not reopen one that may not be read, and a write deny closes .git", () => {
  const { file } = emitted("codexcli", {
    permission: { read: { "keys/**": "deny" }, edit: { "keys/old/**": "deny", "./**": "deny" } },
  });
  assert.deepEqual(file.permissions.rulesync.filesystem[":workspace_roots"], {
    "keys/**": "deny",
    "keys/old/**": "deny",
    ".": "read",
  });
});

Deno.test("a deny loosens nothing that the user chose for Codex", () => {
  const chosen = 'approval_policy = "untrusted"\ndefault_permissions = ":read-only"\n';
  const project = memoryProject({ [CONFIG]: chosen });
  const options = { targets: ["codexcli"], features: ["permissions"] };
  const configFor = (permission) => {
    project.files.set("/project/.rulesync/permissions.jsonc", { content: JSON.stringify({ permission }) });
    project.generate(options);
    assert.deepEqual(project.plan(options).changes, []);
    return project.files.get(`/project/${CONFIG}`).content;
  };
  assert.equal(configFor({ bash: { "wipe *": "deny" } }), chosen);
  const withProfile = configFor({ read: { ".env": "deny" } });
  assert.match(withProfile, /"untrusted"[^]*extends = ":read-only"/);
  assert.doesNotMatch(withProfile, /reviewer|\.git/);
});

Deno.test("Codex never allows what the source restricts", () => {
  assertNeverLooser(
    "codexcli",
    ["bash", "read", "edit", "write", "webfetch"],
    ({ file, files }, category, call) => {
      if (category === "bash") {
        const hits = prefixRules(files).filter(([, words]) =>
          words.every((word, i) => call.split(" ")[i] === word)
        );
        return hits.length > 0 && hits.every(([decision]) => decision === "allow") && "allow";
      }
      return codexProfile({ file }, category, call);
    },
    { seeds: 300 },
  );
});

Deno.test("a catch-all edit restriction leaves the workspace readable in Codex", () => {
  const workspaceOf = (permission) => {
    const { file, notes } = emitted("codexcli", { permission });
    return [file.permissions.rulesync.filesystem[":workspace_roots"], /cannot start/.test(notes.join())];
  };
  assert.deepEqual(workspaceOf({ edit: { "*": "ask", "src/**": "allow" } }), [{
    ".": "read",
    "src/**": "write",
  }, false]);
  assert.deepEqual(workspaceOf({ "*": "ask" }), [{ ".": "deny" }, true]);
  assert.deepEqual(workspaceOf({ "*": "ask", read: "allow" }), [{ ".": "read" }, false]);
});

Deno.test("Codex asks about the words before a denied word's open end", () => {
  const { files } = emitted("codexcli", { permission: { bash: { "rm -rf /*": "deny" } } });
  const rules = files[".codex/rules/rulesync.rules"];
  assert.match(
    rules,
    /\["rm", "-rf", "\/"\],\s+decision = "forbidden"[^]*\["rm", "-rf"\],\s+decision = "prompt"/,
  );
});
