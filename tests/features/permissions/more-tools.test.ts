import assert from "node:assert/strict";
import { formatOf, parseData, stringifyData } from "../../../src/formats/data.ts";
import { memoryProject } from "../../support/memory-project.ts";
import { ingested } from "../../support/memory.ts";
import { project } from "../../support/project.ts";
import { emitted } from "./harness.ts";

const GLOBAL = { global: true };
const bash = { "git *": "allow", "rm -rf *": "deny" };
/** With no wildcard among the allows, a tool that matches whole lines needs no further spelling. */
const exact = { ls: "allow", "rm -rf *": "deny" };
const read = { ".env": "deny" };
const all = (action) => ({ "*": action });
const regex = (pattern) => [{ pattern, case_sensitive: false }];
const shell = { allowlist: ["git"], permission: "ask" };

// The tool, its file, the source, the file's data, and what comes back where that is not the source.
const CASES = [
  ["amp", ".amp/settings.json", {
    permission: { bash: exact, glob: all("deny") },
    amp: { dangerouslyAllowAll: false },
  }, {
    "amp.tools.disable": ["Glob", "glob"],
    "amp.permissions": [
      { tool: "Bash", action: "reject", matches: { cmd: "rm -rf *" } },
      { tool: "Bash", action: "allow", matches: { cmd: "ls" } },
    ],
    "amp.dangerouslyAllowAll": false,
  }],
  ["antigravity-ide", ".antigravity/settings.json", {
    permission: { bash, webfetch: all("ask"), mcp__db: all("deny") },
  }, {
    permissions: { allow: ["command(git)"], ask: ["read_url(*)"], deny: ["command(rm -rf)", "mcp(db/*)"] },
  }],
  [
    "antigravity-cli",
    "~/.gemini/antigravity-cli/settings.json",
    {
      permission: { read },
      "antigravity-cli": { agentMode: "plan" },
    },
    {
      permissions: { deny: ["read_file(.env)"] },
      agentMode: "plan",
    },
    () => ({
      permission: { read: { ...read, ".env/**": "deny" } },
      "antigravity-cli": { agentMode: "plan" },
    }),
  ],
  ["augmentcode", ".augment/settings.json", {
    permission: { bash: exact, edit: all("ask"), write: all("ask") },
  }, {
    toolPermissions: [
      { toolName: "launch-process", shellInputRegex: "^rm -rf .*$", permission: { type: "deny" } },
      { toolName: "launch-process", shellInputRegex: "^ls$", permission: { type: "allow" } },
      { toolName: "str-replace-editor", permission: { type: "ask-user" } },
      { toolName: "save-file", permission: { type: "ask-user" } },
    ],
  }],
  ["continue", "~/.continue/permissions.yaml", {
    permission: { bash: exact, webfetch: { "example.com": "ask" } },
  }, {
    exclude: ["Bash(rm -rf *)"],
    ask: ["Fetch(*://example.com*)"],
    allow: ["Bash(ls)"],
  }],
  ["bob", "~/.bob/settings/settings.json", { permission: { bash } }, {
    approval: {
      allowedExecutors: [{
        toolId: "execute_command",
        approvedCommands: ["git"],
        deniedCommands: ["rm -rf"],
      }],
    },
  }, () => ({ permission: { bash: { ...bash, "rm -rf*": "deny" } } })],
  ["codebuddy", ".codebuddy/settings.json", {
    permission: { bash, read, skill: { deploy: "deny" }, mcp__db: all("ask") },
  }, {
    permissions: {
      allow: ["Bash(git *)"],
      ask: ["mcp__db"],
      deny: ["Bash(rm -rf *)", "Read(.env)", "Skill(deploy)"],
    },
  }],
  ["kiro-ide", "~/.kiro/settings/permissions.yaml", {
    permission: { bash, read: all("allow"), mcp__db__drop: all("ask") },
    kiro: { rules: [{ capability: "skill", effect: "deny" }] },
  }, {
    rules: [
      { capability: "skill", effect: "deny" },
      { capability: "shell", match: ["git *"], effect: "allow" },
      { capability: "shell", match: ["rm -rf *"], effect: "deny" },
      { capability: "fs_read", effect: "allow" },
      { capability: "mcp", match: ["db/drop"], effect: "ask" },
    ],
  }],
  ["crush", "crush.json", { permission: { read: all("allow"), webfetch: all("deny") } }, {
    permissions: { allowed_tools: ["view"] },
    options: { disabled_tools: ["fetch"] },
  }],
  ["deepagents", "~/.deepagents/config.toml", {
    permission: { bash: { git: "allow" } },
    deepagents: { startup: { mode: "manual" } },
  }, {
    shell: { allow_list: ["git"] },
    startup: { mode: "manual" },
  }],
  ["devin", ".devin/config.json", { permission: { bash, read, webfetch: { "domain:example.com": "ask" } } }, {
    permissions: {
      allow: ["Exec(git)"],
      ask: ["Fetch(domain:example.com)"],
      deny: ["Exec(rm -rf)", "Read(.env)"],
    },
  }],
  ["factorydroid", ".factory/settings.json", {
    permission: { bash },
    factorydroid: { enableDroidShield: true },
  }, {
    enableDroidShield: true,
    commandAllowlist: ["git *"],
    commandBlocklist: ["rm -rf"],
  }],
  ["goose", "~/.config/goose/permission.yaml", { permission: { bash: all("ask"), edit: all("allow") } }, {
    user: { always_allow: ["edit"], ask_before: ["shell"], never_allow: [] },
  }],
  ["grokcli", "~/.grok/config.toml", {
    permission: { bash: { "git *": "allow" }, mcp__db__find: all("allow") },
  }, {
    permission: { allow: ["Bash(git *)", "MCPTool(db__find)"], deny: [], ask: [] },
    ui: { permission_mode: "ask" },
  }],
  ["junie", "~/.junie/allowlist.json", {
    permission: { bash: { "*": "ask", "git ": "allow", ls: "allow" } },
    junie: { defaultBehavior: "ask" },
  }, {
    defaultBehavior: "ask",
    rules: {
      executables: {
        rules: [{ prefix: "git ", action: "allow" }, { pattern: "ls", action: "allow" }, {
          pattern: "*",
          action: "ask",
        }],
      },
    },
  }],
  [
    "kimi-code",
    "~/.kimi-code/config.toml",
    { permission: { bash: { "git *": "allow" }, read: all("ask") } },
    {
      permission: {
        rules: [
          { decision: "ask", pattern: "Read", scope: "user" },
          { decision: "allow", pattern: "Bash(git *)", scope: "user" },
        ],
      },
    },
    (file) => ({ permission: {}, "kimi-code": file.permission }),
  ],
  ["pi", "~/.pi/agent/settings.json", { permission: {}, pi: { defaultTools: ["read"] } }, {
    defaultTools: ["read"],
  }],
  ["pool", ".poolside/settings.yaml", {
    permission: {
      bash,
      read: { "src/**": "allow" },
      edit: { "src/**": "allow" },
      write: { "src/**": "allow" },
    },
  }, {
    tools: { shell: { allow: ["git *"], deny: ["rm -rf *"] } },
    paths: { allow: [{ path: "src/**", write: true }] },
  }],
  ["reasonix", "reasonix.toml", {
    permission: { bash },
    reasonix: { rawAllow: ["Bash=echo $(id)"], allowDynamicBash: false },
  }, {
    permissions: {
      allow: ["Bash(git *)", "Bash=echo $(id)"],
      deny: ["Bash(rm -rf *)"],
      allow_dynamic_bash: false,
    },
  }],
  ["rovodev", ".rovodev/config.yml", { permission: { "*": all("ask"), bash } }, {
    toolPermissions: {
      default: "ask",
      bash: {
        commands: [{ command: "git .*", permission: "allow" }, { command: "rm -rf .*", permission: "deny" }],
      },
    },
  }],
  ["tabnine", ".tabnine/agent/settings.json", {
    permission: { bash, read: all("allow") },
    tabnine: { tools: { core: ["glob"] } },
  }, {
    tools: {
      core: ["glob"],
      allowed: ["run_shell_command(git)", "read_file"],
      exclude: ["run_shell_command(rm -rf)"],
    },
  }],
  ["vibe", ".vibe/config.toml", {
    permission: { bash: { "*": "ask", "git *": "allow" }, agent: all("deny") },
    vibe: { permission: { edit: { sensitive_patterns: ["**/.env"] } } },
  }, {
    disabled_tools: ["task"],
    enable_subagents: false,
    tools: {
      bash: shell,
      git_bash: shell,
      powershell: shell,
      edit: { sensitive_patterns: ["**/.env"] },
    },
  }],
  ["warp", "~/.config/warp-terminal/settings.toml", {
    permission: { bash: { "git *": "allow", "^cargo\\s+test": "allow" } },
  }, {
    agents: {
      profiles: {
        agent_mode_command_execution_allowlist: ["^cargo\\s+test", "^git( .*)?$"],
      },
    },
  }],
  ["zed", "~/.config/zed/settings.json", {
    permission: {
      "*": all("ask"),
      bash,
      edit: { "src/**": "allow", "*.lock": "deny" },
      write: { "*.lock": "deny" },
      webfetch: { "docs.rs": "allow" },
      mcp__db__find: all("deny"),
    },
  }, {
    agent: {
      tool_permissions: {
        default: "confirm",
        tools: {
          terminal: { always_allow: regex("^git( .*)?$"), always_deny: regex("^rm -rf( .*)?$") },
          edit_file: { always_allow: regex("^src/.*$"), always_deny: regex("(^|/).*\\.lock$") },
          write_file: { always_deny: regex("(^|/).*\\.lock$") },
          fetch: { always_allow: regex("^https?://docs\\.rs(:\\d+)?([/?#].*)?$") },
          "mcp:db:find": { default: "deny" },
        },
      },
    },
  }],
];

for (const [id, where, source, data, back] of CASES) {
  Deno.test(`${id} permissions are written and read back`, () => {
    const [path, setup] = where.startsWith("~/") ? [where.slice(2), GLOBAL] : [where, {}];
    const { files, file } = emitted(id, source, setup);
    assert.deepEqual(Object.keys(files), [path]);
    assert.deepEqual(file, data);
    assert.deepEqual(ingested(id, "permissions", files, setup).source, back?.(file) ?? source);
  });
}

/** The tool's file after each source in turn, starting from one that someone wrote. */
function regenerated(id, where, start, ...permissions) {
  const global = where.startsWith("~/");
  const path = global ? `/home/user${where.slice(1)}` : `/project/${where}`;
  const project = memoryProject({ [path]: stringifyData(start, formatOf(path)) });
  const options = { targets: [id], features: ["permissions"], global, delete: true };
  for (const permission of permissions) {
    project.files.set("/project/.rulesync/permissions.jsonc", { content: JSON.stringify({ permission }) });
    project.generate(options);
    assert.deepEqual(project.plan(options).changes, []);
  }
  return parseData(project.files.get(path).content, formatOf(path), path);
}

const HAND_DENIES = {
  amp: { "amp.permissions": [{ tool: "Bash", action: "reject", matches: { cmd: "make mine" } }] },
  "antigravity-ide": { permissions: { deny: ["command(make mine)"] } },
  augmentcode: {
    toolPermissions: [{ toolName: "terminal", shellInputRegex: "make mine", permission: { type: "deny" } }],
  },
  bob: { approval: { allowedExecutors: [{ toolId: "execute_command", deniedCommands: ["make mine"] }] } },
  "kiro-ide": { rules: [{ capability: "shell", match: ["make mine"], effect: "deny" }] },
  continue: { exclude: ["Bash(make mine)"] },
  devin: { permissions: { deny: ["Exec(make mine)"] } },
  factorydroid: { commandDenylist: ["make mine"] },
  grokcli: { permission: { deny: ["Bash(make mine)"] } },
  junie: { rules: { executables: { rules: [{ prefix: "make mine", action: "ask" }] } } },
  "kimi-code": { permission: { rules: [{ decision: "deny", pattern: "Bash(make mine)" }] } },
  pool: { tools: { shell: { deny: ["make mine"] } } },
  reasonix: { permissions: { deny: ["Bash(make mine)"] } },
  rovodev: { toolPermissions: { bash: { commands: [{ command: "make mine.*", permission: "deny" }] } } },
  tabnine: { tools: { exclude: ["run_shell_command(make mine)"] } },
  vibe: { tools: { bash: { denylist: ["make mine"] } } },
  warp: { agents: { profiles: { agent_mode_command_execution_denylist: ["make mine"] } } },
  zed: { agent: { tool_permissions: { tools: { terminal: { always_deny: regex("make mine") } } } } },
};

Deno.test("a revoked allow goes, and a hand-written deny stays ahead of our allows", () => {
  for (const [id, start] of Object.entries(HAND_DENIES)) {
    const where = CASES.find(([name]) => name === id)[1];
    const text = JSON.stringify(
      regenerated(id, where, start, { bash: { "revoked *": "allow" } }, { bash: { "kept *": "allow" } }),
    );
    assert.doesNotMatch(text, /revoked/, id);
    assert.match(text, /kept/, id);
    const isOrdered = ["amp", "augmentcode", "junie", "kimi-code", "rovodev"].includes(id);
    assert.match(text, isOrdered ? /make mine.*kept/ : /make mine/, id);
  }
});

Deno.test("a tool that Goose's never_allow lists by hand stays out of our other lists", () => {
  const listsAfter = (user, ...permissions) =>
    regenerated("goose", "~/.config/goose/permission.yaml", { user }, ...permissions).user;
  const [shell, editor] = ["shell", "edit"];
  for (const action of ["allow", "ask"]) {
    assert.deepEqual(listsAfter({ never_allow: [shell] }, { bash: all(action), edit: all("allow") }), {
      always_allow: [editor],
      ask_before: [],
      never_allow: [shell],
    });
  }
  assert.deepEqual(listsAfter({}, { bash: all("deny") }, { bash: all("allow") }), {
    always_allow: [shell],
    ask_before: [],
    never_allow: [],
  });
});

Deno.test("a hand-written Goose entry that would cancel a restriction is backed up and removed", () => {
  const path = "~/.config/goose/permission.yaml";
  const before = "user:\n  always_allow: [shell, mine]\n  ask_before: [shell]\n";
  const place = project({
    [path]: before,
    ".rulesync/permissions.jsonc": { permission: { bash: all("deny") } },
  });
  const command = ["generate", "--global", "-t", "goose", "-f", "permissions"];
  assert.match(place.ok(...command).output, /always_allow "shell"/);
  assert.deepEqual(parseData(place.read(path), "yaml", path).user, {
    always_allow: ["mine"],
    ask_before: [],
    never_allow: ["shell"],
  });
  place.ok(...command, "--check");
  place.ok("restore");
  assert.equal(place.read(path), before);
});

Deno.test("Takt's readonly mode stays if it is hand-written, and follows the source if it is ours", () => {
  const modeAfter = (start, ...permissions) =>
    regenerated("takt", ".takt/config.yaml", start, ...permissions).provider_profiles["claude-sdk"]
      .default_permission_mode;
  const byHand = { provider_profiles: { "claude-sdk": { default_permission_mode: "readonly" } } };
  assert.equal(modeAfter(byHand, { bash: all("allow") }), "readonly");
  assert.equal(modeAfter({}, { bash: all("deny") }, { bash: all("allow") }), "full");
});

Deno.test("Warp's default profile is filled only once Warp has made it", () => {
  const start = { agents: { execution_profiles: { default: { name: "Mine" } } } };
  const { agents } = regenerated("warp", "~/.config/warp-terminal/settings.toml", start, {
    bash: { ls: "allow" },
  });
  assert.deepEqual(agents.execution_profiles.default, { name: "Mine", command_allowlist: ["^ls$"] });
});

Deno.test("an ask that is an expression withholds the allows that it may overlap", () => {
  const permission = { bash: { "^git\\s+push": "ask", "^git .*$": "allow", "^ls$": "allow" } };
  assert.deepEqual(emitted("warp", { permission }, GLOBAL).file.agents.profiles, {
    agent_mode_command_execution_allowlist: ["^ls$"],
  });
});

Deno.test("Vibe denies an absolute path, and leaves a shell shut that someone shut", () => {
  const start = { tools: { powershell: { permission: "never" } } };
  const { tools } = regenerated("vibe", ".vibe/config.toml", start, { bash: all("allow"), read });
  assert.deepEqual([tools.bash, tools.powershell], [{ permission: "always" }, { permission: "never" }]);
  assert.deepEqual(tools.read_file.denylist, ["**/.env"]);
});

Deno.test("a whole tool is not allowed beside a restriction that cannot be written", () => {
  const { file, notes } = emitted(
    "goose",
    { permission: { bash: { "*": "allow", "rm *": "deny" } } },
    GLOBAL,
  );
  assert.deepEqual(file.user, { always_allow: [], ask_before: ["shell"], never_allow: [] });
  assert.match(notes.join("\n"), /no setting for bash "rm \*"[^]*Not allowed.*bash "\*"/);
  const zed = emitted("zed", { permission: { "*": all("allow"), mcp__db: all("deny") } }, GLOBAL).file;
  assert.equal(zed.agent.tool_permissions.default, "confirm");
});

Deno.test("a block cannot name a program for Tabnine, nor an approval for deepagents", () => {
  const tabnine = emitted("tabnine", {
    permission: {},
    tabnine: { tools: { callCommand: "x", core: ["glob"] }, hooks: {} },
  });
  assert.deepEqual(tabnine.file, { tools: { core: ["glob"] } });
  assert.match(tabnine.notes.join("\n"), /Left out hooks[^]*Left out tools.callCommand/);
  const startup = { mode: "yolo", recent: "yolo" };
  const deepagents = emitted("deepagents", { permission: {}, deepagents: { startup } }, GLOBAL);
  assert.deepEqual(deepagents.file, { startup: { mode: "yolo" } });
  assert.match(deepagents.notes.join("\n"), /what runs unchecked: startup.mode/);
});

Deno.test("a decision that Junie would reject is an error", () => {
  assert.throws(
    () => emitted("junie", { permission: {}, junie: { defaultBehavior: "deny" } }, GLOBAL),
    /junie.defaultBehavior/,
  );
});

Deno.test("personal settings stay out of the sources", () => {
  const { source, notes } = ingested("factorydroid", "permissions", {
    ".factory/settings.json": { commandBlocklist: ["rm"] },
    ".factory/settings.local.json": { commandAllowlist: ["*"] },
  });
  assert.deepEqual(source, { permission: { bash: { "rm *": "deny" } } });
  assert.match(notes[0], /settings.local.json/);
});

Deno.test("a deny that leading words cannot match is reported, and holds back the allow around it", () => {
  for (const id of ["antigravity-ide", "devin", "vibe"]) {
    const { file, notes } = emitted(id, {
      permission: { bash: { "curl *": "allow", "curl * | sh": "deny" } },
    });
    assert.doesNotMatch(JSON.stringify(file), /allow/, id);
    assert.ok(notes.includes('The tool cannot match all of bash "curl * | sh"'), id);
  }
});

Deno.test("an allow that its tool overrules is not imported as an allow", () => {
  const lists = { ask: ["Bash(git *)"], allow: ["Bash(git log)"] };
  const entries = [["git *", "ask"], ["git log", "allow"]];
  const files = {
    amp: { "amp.permissions": entries.map(([cmd, action]) => ({ tool: "Bash", action, matches: { cmd } })) },
    augmentcode: {
      toolPermissions: [["^git .*$", "ask-user"], ["^git log$", "allow"]].map(([shellInputRegex, type]) => ({
        toolName: "terminal",
        shellInputRegex,
        permission: { type },
      })),
    },
    continue: lists,
    grokcli: { permission: lists },
    junie: { rules: { executables: { rules: entries.map(([pattern, action]) => ({ pattern, action })) } } },
    pool: { tools: { shell: { deny: ["*"], allow: ["git log"] } } },
    reasonix: { permissions: lists },
    tabnine: { tools: { exclude: ["run_shell_command"], allowed: ["run_shell_command(git log)"] } },
    warp: {
      agents: {
        profiles: {
          agent_mode_command_execution_denylist: ["^.*$"],
          agent_mode_command_execution_allowlist: ["^git log$"],
        },
      },
    },
    zed: {
      agent: {
        tool_permissions: {
          tools: { terminal: { always_confirm: regex("^git( .*)?$"), always_allow: regex("^git log$") } },
        },
      },
    },
  };
  for (const [id, data] of Object.entries(files)) {
    const where = CASES.find(([name]) => name === id)[1];
    const path = where.replace("~/", "");
    const { source } = ingested(id, "permissions", { [path]: stringifyData(data, formatOf(path)) }, {
      global: path !== where,
    });
    assert.ok(!Object.values(source.permission.bash).includes("allow"), id);
  }
});

Deno.test("Bob keeps one entry for its shell, with the approvals that it added itself", () => {
  const entry = { toolId: "execute_command", approvedCommands: ["mine"], deniedCommands: ["halt"] };
  const path = "/home/user/.bob/settings/settings.json";
  const project = memoryProject({ [path]: JSON.stringify({ approval: { allowedExecutors: [entry] } }) });
  for (const bash of [{ "old *": "allow", "gone *": "deny" }, { "git *": "allow", "rm *": "deny" }]) {
    project.files.set("/project/.rulesync/permissions.jsonc", {
      content: JSON.stringify({ permission: { bash } }),
    });
    project.generate({ targets: ["bob"], features: ["permissions"], global: true });
  }
  assert.deepEqual(JSON.parse(project.files.get(path).content).approval.allowedExecutors, [
    { ...entry, approvedCommands: ["mine", "git"], deniedCommands: ["halt", "rm"] },
  ]);
});

Deno.test("a project's Zed settings get no permissions, and are still imported", () => {
  const { files, notes } = emitted("zed", { permission: { bash } });
  assert.deepEqual(files, {});
  assert.match(notes.join(), /--global.*bash "rm -rf \*"/);
  const settings = { agent: { tool_permissions: { tools: { terminal: { default: "deny" } } } } };
  assert.deepEqual(ingested("zed", "permissions", { ".zed/settings.json": settings }).source.permission, {
    bash: all("deny"),
  });
});

Deno.test("tabnine gets no empty table from a source without rules", () => {
  const here = project({
    ".rulesync/permissions.jsonc": { permission: {} },
    ".rulesync/mcp.jsonc": { mcpServers: { db: { command: "run" } } },
  });
  here.ok("generate", "-t", "tabnine", "-f", "mcp,permissions");
  assert.deepEqual(Object.keys(here.json(".tabnine/agent/settings.json")), ["mcpServers"]);
});
