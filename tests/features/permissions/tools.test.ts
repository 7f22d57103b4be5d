import assert from "node:assert/strict";
import { ingested } from "../../support/memory.ts";
import { emitted } from "./harness.ts";

const permission = {
  bash: { "git *": "allow", "rm -rf *": "deny" },
  read: { ".env": "deny" },
  edit: { "src/**": "allow" },
  webfetch: { "domain:evil.test": "deny" },
};
const bash = permission.bash;
const GLOBAL = { global: true };

/** A tool, its scope, the file and data that it gets for `permission`, and the rules that import brings back. */
const CASES = [
  ["cursor", {}, ".cursor/cli.json", {
    permissions: {
      allow: ["Shell(git *)", "Write(src/**)"],
      deny: ["Read(.env)", "Shell(rm -rf *)", "WebFetch(evil.test)"],
    },
  }, { bash, read: permission.read, write: permission.edit, webfetch: { "evil.test": "deny" } }],
  ["qwencode", GLOBAL, ".qwen/settings.json", {
    permissions: {
      allow: ["Bash(git *)", "Edit(src/**)"],
      deny: ["Bash(rm -rf *)", "Read(.env)", "WebFetch(domain:evil.test)"],
    },
  }, permission],
  ["commandcode", {}, ".commandcode/settings.json", {
    permissions: {
      allow: ["Edit(src/**)", "Shell(git *)"],
      deny: ["Read(.env)", "Shell(rm -rf *)", "WebFetch(domain:evil.test)"],
    },
  }, permission],
  ["copilot", {}, ".vscode/settings.json", {
    "chat.tools.terminal.autoApprove": { "/^git( .*)?$/": true, "/^rm -rf( .*)?$/": false },
    "chat.tools.edits.autoApprove": { "src/**": true },
    "chat.tools.urls.autoApprove": { "evil.test": false },
  }, { bash, edit: permission.edit, webfetch: { "evil.test": "deny" } }],
  ["copilotcli", {}, ".github/copilot/settings.json", { deniedUrls: ["evil.test", "http://evil.test"] }, {
    webfetch: { "evil.test": "deny", "http://evil.test": "deny" },
  }],
  ["opencode", {}, "opencode.jsonc", { permission: { ...permission, webfetch: "deny" } }, {
    ...permission,
    webfetch: { "*": "deny" },
  }],
  ["kilo", GLOBAL, ".config/kilo/kilo.jsonc", { permission }, permission],
  ...["kiro", "kiro-cli", "kiro-ide"].map((id) => [id, {}, ".kiro/agents/default.json", {
    allowedTools: [],
    toolsSettings: {
      shell: { allowedCommands: ["git( .*)?"], deniedCommands: ["rm -rf( .*)?"] },
      read: { allowedPaths: [], deniedPaths: [".env"] },
      write: { allowedPaths: ["src/**"], deniedPaths: [] },
    },
  }, { bash, read: permission.read, write: permission.edit }]),
  ...[["roo", "roo-cline"], ["zoocode", "zoo-code"]].map(([id, name]) => [id, {}, ".vscode/settings.json", {
    [`${name}.allowedCommands`]: ["git "],
    [`${name}.deniedCommands`]: ["rm -rf *", "rm -rf "],
  }, { bash }]),
  ["cline", {}, ".cline/command-permissions.json", {
    allow: ["git *"],
    deny: ["rm -rf *"],
    allowRedirects: false,
  }, { bash }],
  ["hermesagent", GLOBAL, ".hermes/config.yaml", {
    command_allowlist: ["git *"],
    approvals: { deny: ["rm -rf *", "rm -rf"] },
    security: { website_blocklist: { enabled: true, domains: ["evil.test"] } },
    permissions: { rulesync: { permission } },
  }, permission],
  ["takt", {}, ".takt/config.yaml", {
    provider_profiles: { "claude-sdk": { default_permission_mode: "readonly" } },
    provider_options: { claude: { permissions: { deny: ["Read(.env)"] } } },
  }, { bash: { "*": "deny" }, read: permission.read }],
];

for (const [id, setup, path, data, imported] of CASES) {
  Deno.test(`${id} gets its documented permissions, and gives them back`, () => {
    const { files, file } = emitted(id, { permission }, setup);
    assert.deepEqual(Object.keys(files).filter((name) => !name.includes("/hooks/")), [path]);
    assert.deepEqual(file, data);
    assert.deepEqual(ingested(id, "permissions", files, setup).source, { permission: imported });
  });
}

/** A tool, its scope, and a block that it must write and read back unchanged. */
const BLOCKS = [
  ["cursor", GLOBAL, { cursor: { approvalMode: "allowlist", sandbox: { mode: "enabled" } } }],
  ["qwencode", GLOBAL, {
    qwencode: { tools: { workflowsEnabled: true }, autoMode: { classifyAllShell: true } },
  }],
  ["opencode", {}, { opencode: { permission: { external_directory: "deny", skill: { "a*": "ask" } } } }],
  ["kilo", GLOBAL, { kilo: { permission: { lsp: "deny" }, sandbox: { allowed_hosts: ["a.test"] } } }],
  ["kiro", {}, {
    kiro: {
      toolsSettings: {
        shell: { denyByDefault: true, deniedCommands: ["(rm|mv) .*"] },
        aws: { deniedServices: ["eks"] },
      },
    },
  }],
  ["cline", {}, { cline: { allowRedirects: true } }],
  ["hermesagent", GLOBAL, { hermes: { approvals: { mode: "smart" }, skills: { write_approval: true } } }],
  ["takt", {}, {
    takt: {
      step_permission_overrides: { review: "readonly" },
      provider_options: { codex: { network_access: true } },
      allow_git_hooks: true,
    },
  }],
  ["codexcli", {}, {
    codexcli: { approval_policy: "never", approvals_reviewer: "user", base_permission_profile: ":read-only" },
  }],
];

Deno.test("a tool's block goes to its file and comes back", () => {
  for (const [id, setup, block] of BLOCKS) {
    const { files } = emitted(id, { permission: {}, ...block }, setup);
    const { permission: _, ...found } = ingested(id, "permissions", files, setup).source;
    assert.deepEqual(found, block, id);
  }
});

Deno.test("a setting that a project cannot hold is left out and named", () => {
  for (const [id, , block] of BLOCKS.filter(([id]) => ["cursor", "qwencode", "kilo"].includes(id))) {
    const { files, notes } = emitted(id, { permission, ...block });
    assert.doesNotMatch(Object.values(files).join(), /approvalMode|workflowsEnabled|allowed_hosts/);
    assert.match(notes.join(), /--global/, id);
  }
});

Deno.test("an allow is withheld, and named, where the tool cannot keep the ask inside it", () => {
  const source = {
    permission: {
      bash: { "git *": "allow", "git push *": "ask", "make *": "allow" },
      mcp__db: { "*": "allow" },
      mcp__db__drop: { "*": "ask" },
    },
  };
  const { file, notes } = emitted("cursor", source);
  assert.deepEqual(file.permissions.allow, ["Shell(make *)"]);
  assert.match(notes.join(), /Not allowed.*bash "git \*", mcp__db "\*"/);
});

Deno.test("a deny reaches the bare command in tools with plain wildcards or prefixes", () => {
  const source = { permission: { bash: { "git *": "allow", "git push *": "deny" } } };
  assert.deepEqual(emitted("cline", source).file.deny, ["git push", "git push *"]);
  assert.deepEqual(emitted("roo", source).file["roo-cline.deniedCommands"], [
    "git push *",
    "git push ",
    "git push",
  ]);
});

Deno.test("VS Code, which approves edits by default, is told to prompt for an ask and for a write rule", () => {
  const { file } = emitted("copilot", {
    permission: { edit: { "infra/**": "ask", "**": "allow" }, write: { "dist/**": "deny" } },
  });
  assert.deepEqual(Object.entries(file["chat.tools.edits.autoApprove"]), [["**", true], ["infra/**", false], [
    "dist/**",
    false,
  ]]);
});

Deno.test("Copilot CLI denies a host over HTTP too, once, and says that it cannot deny every address", () => {
  const { file, notes } = emitted("copilotcli", {
    permission: {
      webfetch: { "a.test": "deny", "http://a.test": "deny", "https://b.test": "deny", "*": "deny" },
    },
  });
  assert.deepEqual(file.deniedUrls, ["a.test", "http://a.test", "https://b.test", "*"]);
  assert.match(JSON.stringify(notes), /cannot match all of webfetch/);
});

Deno.test("Command Code's other spellings import as what they enforce", () => {
  const { source } = ingested("commandcode", "permissions", {
    ".commandcode/settings.json": {
      permissions: {
        allow: ["bash(  git   log )", "mcp__*", "Shell( * )", "Agent"],
        deny: ["write_file(a\\(1\\))", "mcp__db__*", "Shell(:*)"],
      },
    },
  });
  assert.deepEqual(source.permission, {
    bash: { "git log": "allow" },
    write: { "a(1)": "deny" },
    mcp__db: { "*": "deny" },
  });
});

Deno.test("Hermes's own lists win over its copy of the source", () => {
  const { files } = emitted("hermesagent", { permission }, GLOBAL);
  const edited = files[".hermes/config.yaml"].replace("  - git *\n", "  - make\n");
  const { source } = ingested("hermesagent", "permissions", { ".hermes/config.yaml": edited }, GLOBAL);
  assert.deepEqual(source.permission, { ...permission, bash: { make: "allow", "rm -rf *": "deny" } });
});

Deno.test("Takt's mode goes to the active provider, and no options go beside a runtime.yaml", () => {
  const source = {
    permission: { edit: { "*": "allow" } },
    takt: { provider_options: { codex: { network_access: true } } },
  };
  const runtime =
    "provider:\n  defaults: { profile: main }\n  profiles:\n    main: { provider: codex, options: { a: 1 } }\n";
  const { file, notes } = emitted("takt", source, { existing: { ".takt/runtime.yaml": runtime } });
  assert.deepEqual(file, { provider_profiles: { codex: { default_permission_mode: "edit" } } });
  assert.match(notes.join(), /provider_options.*runtime\.yaml/);
  const companions =
    "provider:\n  targets: { companions: { a: { profile: side } } }\n  profiles:\n    side: { provider: codex }\n";
  assert.ok(
    emitted("takt", source, { existing: { ".takt/runtime.yaml": companions } }).file.provider_options,
  );
  const found = ingested("takt", "permissions", {
    ".takt/runtime.yaml": runtime,
    ".takt/config.yaml": "language: en\n",
  });
  assert.deepEqual(found.source, { permission: {}, takt: { provider_options: { codex: { a: 1 } } } });
});

Deno.test("Claude Code and Qwen Code get a rule under mcp by the server's name", () => {
  for (const id of ["claudecode", "qwencode"]) {
    const { permissions } = emitted(id, { permission: { mcp: { db: "deny", docs: "allow" } } }).file;
    assert.deepEqual([permissions.deny.at(-1), permissions.allow.at(-1)], ["mcp__db", "mcp__docs"], id);
    assert.equal(emitted(id, { permission: { mcp: "deny" } }).file.permissions.deny.at(-1), "mcp__*", id);
  }
  assert.match(emitted("opencode", { permission: { mcp: "deny" } }).notes.join(), /cannot match all of mcp/);
});

Deno.test("Qwen Code gets the domain of a denied address", () => {
  const webfetch = { "https://a.test/x/*": "deny", "*.b.test": "deny", "domain:c.test": "deny" };
  assert.deepEqual(emitted("qwencode", { permission: { webfetch } }).file.permissions.deny.slice(3), [
    "WebFetch(a.test)",
    "WebFetch(b.test)",
  ]);
});
