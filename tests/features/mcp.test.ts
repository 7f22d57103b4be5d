import assert from "node:assert/strict";
import { toJsonSchema } from "@valibot/to-json-schema";
import { nest, valueAt } from "../../src/base/data.ts";
import { mcp } from "../../src/features/mcp/mod.ts";
import { formatOf, parseData, stringifyData } from "../../src/formats/data.ts";
import { generated, ingested } from "../support/memory.ts";

function write(id, source, setup = {}) {
  const { files, notes } = generated(id, "mcp", { "mcp.jsonc": source }, setup);
  const data = Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, parseData(text, formatOf(path), path)]),
  );
  const plain = structuredClone(data);
  return { files, data: plain, first: Object.values(plain)[0], notes: notes.join("\n") };
}

const GLOBAL = { global: true };
const url = "https://docs.example/mcp";
const local = { command: "run", args: ["a"] };
const remote = { type: "http", url };
const SOURCE = { mcpServers: { local: { description: "Mine", command: ["run", "a"] }, remote } };
const PLAIN = { local, remote };
const TYPED = { local: { type: "stdio", ...local }, remote };
const BY_TRANSPORT = { local: { transport: "stdio", ...local }, remote: { transport: "http", url } };
const ANTIGRAVITY = { local, remote: { serverUrl: url } };
const OPENCODE = {
  local: { type: "local", command: ["run", "a"], enabled: true },
  remote: { type: "remote", url, enabled: true },
};
const STREAMABLE = { local, remote: { type: "streamable-http", url } };

// [ids, project file, global file, keys, servers, what marks a server as off (none: it is left out)]
const TOOLS = [
  ["aiassistant", ".ai/mcp/mcp.json", ".ai/mcp/mcp.json", ["mcpServers"], PLAIN],
  ["amp", ".amp/settings.json", ".config/amp/settings.json", ["amp.mcpServers"], PLAIN],
  [
    "antigravity-cli antigravity-ide",
    ".agents/mcp_config.json",
    ".gemini/config/mcp_config.json",
    ["mcpServers"],
    ANTIGRAVITY,
    { disabled: true },
  ],
  ["antigravity-plugin", "mcp_config.json", null, ["mcpServers"], ANTIGRAVITY, { disabled: true }],
  ["augmentcode", ".augment/settings.json", ".augment/settings.json", ["mcpServers"], PLAIN],
  ["bob", ".bob/mcp.json", ".bob/settings/mcp.json", ["mcpServers"], STREAMABLE, { disabled: true }],
  ["claudecode claudecode-legacy", ".mcp.json", ".claude.json", ["mcpServers"], PLAIN],
  ["claudecode-plugin commandcode", ".mcp.json", null, ["mcpServers"], PLAIN],
  ["cline", null, ".cline/data/settings/cline_mcp_settings.json", ["mcpServers"], {
    local,
    remote: { type: "streamableHttp", url },
  }, { disabled: true }],
  ["codexcli", ".codex/config.toml", ".codex/config.toml", ["mcp_servers"], { local, remote: { url } }, {
    enabled: false,
  }],
  ["commandcode", null, ".commandcode/mcp.json", ["mcpServers"], BY_TRANSPORT, { enabled: false }],
  ["continue", ".continue/mcpServers/mcp.json", ".continue/mcpServers/mcp.json", ["mcpServers"], TYPED],
  ["copilot", ".vscode/mcp.json", null, ["servers"], PLAIN],
  ["copilotcli", ".github/mcp.json", ".copilot/mcp-config.json", ["mcpServers"], TYPED],
  ["cortexcode", null, ".snowflake/cortex/mcp.json", ["mcpServers"], TYPED],
  ["crush", "crush.json", ".config/crush/crush.json", ["mcp"], TYPED, { disabled: true }],
  ["cursor", ".cursor/mcp.json", ".cursor/mcp.json", ["mcpServers"], PLAIN],
  ["deepagents", ".deepagents/.mcp.json", ".deepagents/.mcp.json", ["mcpServers"], PLAIN],
  ["devin", ".devin/mcp_config.json", ".config/devin/mcp_config.json", ["mcpServers"], PLAIN, {
    disabled: true,
  }],
  ["factorydroid", ".factory/mcp.json", ".factory/mcp.json", ["mcpServers"], PLAIN, { disabled: true }],
  ["goose", ".agents/plugins/rulesync/.mcp.json", null, ["mcpServers"], { local }],
  ["goose", null, ".config/goose/config.yaml", ["extensions"], {
    local: { name: "local", type: "stdio", cmd: "run", args: ["a"], enabled: true },
    remote: { name: "remote", type: "streamable_http", uri: url, enabled: true },
  }, { enabled: false }],
  ["grokcli", ".grok/config.toml", ".grok/config.toml", ["mcp_servers"], PLAIN, { enabled: false }],
  ["hermesagent", null, ".hermes/config.yaml", ["mcp_servers"], { local, remote: { url } }, {
    enabled: false,
  }],
  ["junie", ".junie/mcp/mcp.json", ".junie/mcp/mcp.json", ["mcpServers"], PLAIN],
  ["kilo", "kilo.jsonc", ".config/kilo/kilo.jsonc", ["mcp"], OPENCODE, { enabled: false }],
  ["kimi-code", ".kimi-code/mcp.json", ".kimi-code/mcp.json", ["mcpServers"], BY_TRANSPORT, {
    enabled: false,
  }],
  ["kiro kiro-cli kiro-ide", ".kiro/settings/mcp.json", ".kiro/settings/mcp.json", ["mcpServers"], PLAIN, {
    disabled: true,
  }],
  ["musecode", null, ".config/muse/settings.json", ["mcp_servers"], {
    ...BY_TRANSPORT,
    remote: { transport: "streamable_http", url },
  }, { enabled: false }],
  ["opencode", "opencode.jsonc", ".config/opencode/opencode.jsonc", ["mcp"], OPENCODE, { enabled: false }],
  ["pool", ".poolside/settings.yaml", ".config/poolside/settings.yaml", ["mcp_servers"], {
    local,
    remote: { transport: remote },
  }, { disabled: true }],
  ["qwencode", ".qwen/settings.json", ".qwen/settings.json", ["mcpServers"], {
    local,
    remote: { type: "http", httpUrl: url },
  }],
  ["reasonix", "reasonix.toml", ".reasonix/config.toml", ["plugins"], [{ name: "local", ...TYPED.local }, {
    name: "remote",
    ...remote,
  }], { auto_start: false }],
  ["roo zoocode", ".roo/mcp.json", null, ["mcpServers"], STREAMABLE, { disabled: true }],
  ["rovodev", ".rovodev/mcp.json", ".rovodev/mcp.json", ["mcpServers"], { ...BY_TRANSPORT, local }, {}],
  ["tabnine", ".tabnine/agent/settings.json", ".tabnine/agent/settings.json", ["mcpServers"], PLAIN],
  ["vibe", ".vibe/config.toml", ".vibe/config.toml", ["mcp_servers"], [{
    name: "local",
    ...BY_TRANSPORT.local,
  }, { name: "remote", ...BY_TRANSPORT.remote }], { disabled: true }],
  ["warp", ".warp/.mcp.json", ".warp/.mcp.json", ["mcpServers"], PLAIN],
  ["zcode", ".zcode/config.json", ".zcode/cli/config.json", ["mcp", "servers"], PLAIN, { enable: false }],
  [
    "zed",
    ".zed/settings.json",
    ".config/zed/settings.json",
    ["context_servers"],
    { local, remote: { url } },
    { enabled: false },
  ],
];

for (const [ids, project, home, keys, servers, off] of TOOLS) {
  for (const id of ids.split(" ")) {
    for (const [path, setup] of [[project, {}], [home, GLOBAL]].filter(([path]) => path)) {
      Deno.test(`mcp: ${id} writes and reads ${setup.global ? "~/" : ""}${path}`, () => {
        const { data, files } = write(id, SOURCE, setup);
        assert.deepEqual(valueAt(data[path], keys), servers);
        const read = ingested(id, "mcp", files, setup).source.mcpServers;
        assert.deepEqual([read.local.command, read.local.args], ["run", ["a"]]);
        assert.equal(read.remote?.url, Object.keys(servers).length > 1 ? url : undefined);

        const disabled = write(id, { mcpServers: { local: { ...local, disabled: true } } }, setup);
        const entries = Object.values(valueAt(disabled.data[path], keys) ?? {});
        assert.deepEqual(entries, off ? [{ ...Object.values(servers)[0], ...off }] : []);
        if (off) {
          assert.equal(ingested(id, "mcp", disabled.files, setup).source.mcpServers.local.disabled, true);
        } else assert.match(disabled.notes, /disabled servers are left out: local/);
      });
    }
  }
}

/** One server as a tool gets it, and as it is read back. */
function translate(id, server, setup = {}) {
  const [, , , keys] = TOOLS.find((row) => row[0].split(" ").includes(id) && row[setup.global ? 2 : 1]);
  const { first, files, notes } = write(id, { mcpServers: { s: server } }, setup);
  const source = ingested(id, "mcp", files, setup).source;
  return { entry: Object.values(valueAt(first, keys))[0], back: source?.mcpServers.s, source, first, notes };
}

Deno.test("mcp: blocks replace and remove, and enabled and targets filter", () => {
  const source = {
    mcpServers: {
      a: local,
      b: local,
      off: { ...local, enabled: false },
      only: { ...local, targets: ["cursor"] },
    },
    cursor: { mcpServers: { a: null, b: remote, off: local } },
    commandcode: { mcpServers: { c: local } },
    kiro: { mcpServers: { a: null } },
  };
  assert.deepEqual(write("cursor", source).first.mcpServers, { b: remote, off: local, only: local });
  const names = (id, setup) => Object.keys(write(id, source, setup).first.mcpServers);
  assert.deepEqual(names("claudecode"), ["a", "b", "c"]);
  assert.deepEqual(names("claudecode", GLOBAL), ["a", "b"]);
  assert.deepEqual(names("kiro-cli"), ["b"]);
});

Deno.test("mcp: an overlay joins servers by name, and replaces each whole", () => {
  assert.deepEqual(
    mcp.overlay(
      { mcpServers: { a: local, b: local }, cursor: { mcpServers: { c: local }, other: 1 } },
      { mcpServers: { b: remote }, cursor: { mcpServers: { a: null } } },
      { note() {} },
    ),
    { mcpServers: { a: local, b: remote }, cursor: { mcpServers: { c: local, a: null }, other: 1 } },
  );
});

Deno.test("mcp: a bad source names the key and the fix, and never a value", () => {
  const fails = (source, message) => assert.throws(() => write("cursor", source), message);
  fails(
    { mcpServers: { a: { type: "htp" } } },
    /mcp\.jsonc:\d.*"mcpServers\.a\.type" cannot be "htp".*"http"/,
  );
  fails({ mcpServers: { a: { args: "-y x" } } }, /"mcpServers\.a\.args": must be a list/);
  fails({ mcpServers: [] }, /"mcpServers": must be an object/);
  fails({ mcpServers: {}, cursor: { mcpServers: { a: "x" } } }, /"cursor\.mcpServers\.a": must be a server/);
  fails({ servers: { a: local } }, /has no "mcpServers"/);
  fails({ mcpServers: { a: { headers: "Bearer hunter2" } } }, ({ message }) => !message.includes("hunter2"));
  assert.match(JSON.stringify(toJsonSchema(mcp.schema)), /"streamable-http"/);
});

Deno.test("mcp: a list as the command is split, and a bare address gets the type that the tool needs", () => {
  const server = { type: "local", command: ["npx", "-y"], args: ["pkg"], env: { PORT: 80 } };
  const split = { command: "npx", args: ["-y", "pkg"], env: { PORT: "80" } };
  assert.deepEqual(translate("codexcli", server).entry, split);
  assert.deepEqual(translate("claudecode", server).entry, { type: "stdio", ...split });
  assert.deepEqual(translate("claudecode", { httpUrl: url }).entry, remote);
  assert.deepEqual(translate("roo", { url }).entry, STREAMABLE.remote);
});

Deno.test("mcp: variables take each tool's spelling, and come back", () => {
  const server = { command: "run", args: ["${A}"], env: { KEY: "x${B}" } };
  for (
    const [id, spell, setup] of [
      ["copilot", "${env:%}"],
      ["cursor", "${env:%}"],
      ["roo", "${env:%}"],
      ["cline", "${env:%}", GLOBAL],
      ["opencode", "{env:%}"],
      ["kilo", "{env:%}", GLOBAL],
      ["claudecode", "${%}"],
    ]
  ) {
    const { entry, back } = translate(id, server, setup);
    assert.deepEqual(entry.args ?? entry.command.slice(1), [spell.replace("%", "A")]);
    assert.deepEqual(entry.env ?? entry.environment, { KEY: `x${spell.replace("%", "B")}` });
    assert.deepEqual([back.args, back.env], [server.args, server.env]);
  }
  const foreign = translate("claudecode", { command: "pwsh", args: ["${env:A}"], env: { KEY: "{env:B}" } });
  assert.deepEqual(foreign.entry, { command: "pwsh", args: ["${env:A}"], env: { KEY: "${B}" } });
  const bare = translate("qwencode", { command: "${A:-run}" });
  assert.deepEqual([bare.entry.command, /must be set: s/.test(bare.notes)], ["${A}", true]);
  assert.match(translate("cursor", { command: "${A:-run}" }).notes, /must be set: s/);
});

Deno.test("mcp: tools that expand nothing get the variable's name", () => {
  const process = { command: "run", env: { KEY: "${KEY}", MODE: "ci" } };
  const address = {
    ...remote,
    headers: { "Authorization": "Bearer ${TOKEN}", "X-Org": "${ORG}", "X-Fixed": "1" },
  };
  const check = (id, server, entry, setup) => {
    const result = translate(id, server, setup);
    assert.deepEqual(result.entry, entry);
    assert.deepEqual([result.back.env, result.back.headers], [server.env, server.headers]);
    return result.notes;
  };
  assert.equal(check("codexcli", process, { command: "run", env: { MODE: "ci" }, env_vars: ["KEY"] }), "");
  check("codexcli", address, {
    url,
    bearer_token_env_var: "TOKEN",
    env_http_headers: { "X-Org": "ORG" },
    http_headers: { "X-Fixed": "1" },
  });
  const notes = check("vibe", address, {
    name: "s",
    transport: "http",
    url,
    headers: { "X-Org": "${ORG}", "X-Fixed": "1" },
    api_key_env: "TOKEN",
    api_key_header: "Authorization",
    api_key_format: "Bearer {token}",
  });
  assert.match(notes, /stays plain text in these servers: s/);
  check("goose", process, {
    name: "s",
    type: "stdio",
    cmd: "run",
    envs: { MODE: "ci" },
    env_keys: ["KEY"],
    enabled: true,
  }, GLOBAL);
  assert.deepEqual(translate("goose", address, GLOBAL).entry.env_keys, ["TOKEN", "ORG"]);
  assert.deepEqual(translate("zed", process).entry.env, { MODE: "ci" });
  assert.deepEqual(translate("kilo", process).entry.environment, { MODE: "ci" });
});

Deno.test("mcp: timeouts are in each tool's unit", () => {
  for (
    const [id, setup] of [["roo"], ["crush"], ["cline", GLOBAL], ["goose", GLOBAL], ["hermesagent", GLOBAL]]
  ) {
    const { entry, back } = translate(id, { ...local, timeout: 30000 }, setup);
    assert.deepEqual([entry.timeout, back.timeout], [30, 30000]);
    assert.equal(translate(id, { ...local, timeout: 600 }, setup).entry.timeout, 600);
  }
  const { entry } = translate("codexcli", { ...local, timeout: 1500, networkTimeout: -1 });
  assert.deepEqual(entry, { ...local, tool_timeout_sec: 1.5 });
});

Deno.test("mcp: tool filters take each tool's keys, or their loss is reported", () => {
  const server = { ...local, enabledTools: ["read"], disabledTools: ["drop"] };
  for (
    const [id, allow, deny] of [
      ["codexcli", "enabled_tools", "disabled_tools"],
      ["crush", "enabled_tools", "disabled_tools"],
      ["qwencode", "includeTools", "excludeTools"],
      ["tabnine", "includeTools", "excludeTools"],
      ["pool", "enabled_tools", "deny"],
      ["kimi-code", "enabledTools", "disabledTools"],
    ]
  ) {
    const { entry, back } = translate(id, server);
    assert.deepEqual([entry[allow], entry[deny], back.enabledTools, back.disabledTools], [
      ["read"],
      ["drop"],
      ["read"],
      ["drop"],
    ]);
  }
  assert.deepEqual(translate("hermesagent", server, GLOBAL).entry.tools, {
    include: ["read"],
    exclude: ["drop"],
  });
  const opencode = translate("opencode", server);
  assert.deepEqual(Object.entries(opencode.first.tools), [["s_*", false], ["s_read", true], [
    "s_drop",
    false,
  ]]);
  assert.deepEqual([opencode.back.enabledTools, opencode.back.disabledTools], [["read"], ["drop"]]);
  assert.deepEqual(translate("copilotcli", server).entry.tools, ["read"]);
  assert.match(translate("cursor", server).notes, /no enabledTools.*\n.*no disabledTools/);
  assert.equal(translate("deepagents", server).entry, undefined);
  assert.match(translate("continue", { ...local, cwd: "x" }).notes, /no place for cwd/);
  const everything = { ".github/mcp.json": { mcpServers: { s: { ...local, tools: ["*"] } } } };
  assert.deepEqual(ingested("copilotcli", "mcp", everything).source.mcpServers.s, local);
});

Deno.test("mcp: one tool's fields reach that tool alone", () => {
  const server = {
    ...local,
    envVars: ["A"],
    poolAllow: ["p"],
    crushOauthClientId: "i",
    musecodeMode: "optional",
    rovodevEnableInstructions: false,
  };
  assert.deepEqual(translate("cursor", server).entry, local);
  assert.deepEqual(translate("codexcli", server).entry, { ...local, env_vars: ["A"] });
  assert.deepEqual(translate("pool", server).entry, { ...local, allow: ["p"] });
  assert.deepEqual(translate("crush", server).entry, { ...TYPED.local, oauth_client_id: "i" });
  assert.deepEqual(translate("rovodev", server).entry, { ...local, enable_instructions: false });
  assert.equal(translate("musecode", server, GLOBAL).entry.mode, "optional");
  assert.deepEqual(translate("kiro", { ...local, kiroAutoApprove: ["a"], kiroAutoBlock: ["b"] }).entry, {
    ...local,
    autoApprove: ["a"],
    disabledTools: ["b"],
  });
  const oauth = { ...remote, oauth: { clientId: "id" } };
  assert.deepEqual(translate("bob", oauth).entry, { ...STREAMABLE.remote, oauth: true, clientId: "id" });
  assert.deepEqual(translate("codexcli", { ...oauth, env: { A: "1" } }).entry, {
    url,
    oauth: { client_id: "id" },
  });
  const { source } = translate("hermesagent", { ...local, lazy: true }, GLOBAL);
  assert.deepEqual([source.mcpServers.s, source.hermesagent.mcpServers.s], [local, { ...local, lazy: true }]);
  const timeouts = write("kimi-code", { "mcpServers": {}, "kimi-code": { toolTimeoutMs: 5 } }, GLOBAL);
  assert.deepEqual(timeouts.data[".kimi-code/config.toml"], { mcp: { tool_timeout_ms: 5 } });
});

Deno.test("mcp: Codex gets valid names, and no two servers share one", () => {
  const { first } = write("codexcli", {
    mcpServers: { "My DB!": local, "a.b": local, "a_b": remote, "日本": local },
  });
  assert.match(Object.keys(first.mcp_servers).join(" "), /^my_db a_b_[\da-f]{8} a_b mcp_cf2abf0c$/);
});

Deno.test("mcp: Takt opens only the transports that are in use", () => {
  const { first } = write("takt", { mcpServers: { local, old: { type: "sse", url, disabled: true } } });
  assert.deepEqual(first, { workflow_mcp_servers: { stdio: true, sse: false, http: false } });
});

Deno.test("mcp: Rovo Dev is pointed at our file unless that would hide the user's servers", () => {
  const config = (setup) => write("rovodev", SOURCE, setup).data[".rovodev/config.yml"];
  assert.deepEqual(config({}), { mcp: { mcpConfigPath: ".rovodev/mcp.json" } });
  assert.deepEqual(config(GLOBAL), { mcp: { mcpConfigPath: "~/.rovodev/mcp.json" } });
  assert.equal(
    config({ existing: { ".rovodev/config.yml": "mcp:\n  mcpConfigPath: mine.json\n" } }),
    undefined,
  );
  assert.equal(
    config({ ...GLOBAL, existing: { ".rovodev/mcp_config.json": { mcpServers: PLAIN } } }),
    undefined,
  );
});

Deno.test("mcp: files are read as people write them", () => {
  const opencode = ingested("opencode", "mcp", {
    ".opencode/opencode.jsonc": `{ // mine
      "mcp": { "a_b": { "type": "remote", "url": "${url}" }, "elsewhere": { "enabled": false } },
      "tools": { "a_b_drop": false, "bash": false },
    }`,
  }).source;
  assert.deepEqual(opencode.mcpServers, { a_b: { ...remote, disabledTools: ["drop"] } });
  assert.deepEqual(opencode.opencode.mcpServers, { elsewhere: { disabled: true } });

  const zed = '// mine\n{ "context_servers": { "s": { "command": { "path": "run", "args": ["a"] } }, } }';
  assert.deepEqual(ingested("zed", "mcp", { ".zed/settings.json": zed }).source.mcpServers, { s: local });

  const goose = "extensions:\n  developer: { type: builtin }\n  s: { type: stdio, cmd: run }\n";
  assert.deepEqual(
    Object.keys(ingested("goose", "mcp", { ".config/goose/config.yaml": goose }, GLOBAL).source.mcpServers),
    ["s"],
  );

  const { source, problems } = ingested("cursor", "mcp", {
    ".cursor/mcp.json": { mcpServers: { bad: { args: 1 }, local } },
  });
  assert.deepEqual(source.mcpServers, { local });
  assert.match(problems[0], /mcp\.json \(server "bad"\).*must be a list/);
});

Deno.test("mcp: a field of the wrong type in a tool's file is never a crash", () => {
  const fields = [
    "command",
    "args",
    "env",
    "environment",
    "url",
    "headers",
    "type",
    "transport",
    "oauth",
    "tools",
    "timeout",
  ];
  for (const [ids, project, home, keys, servers] of TOOLS) {
    for (const value of [null, 7, "x", [1], { a: null }]) {
      const entries = fields.flatMap((field) =>
        Object.values(servers).map((server) => ({ ...server, [field]: value }))
      );
      const held = Array.isArray(servers) ? entries : { ...entries };
      const text = stringifyData(nest(keys, held), "json");
      const path = project ?? home;
      if (formatOf(path) === "toml" && text.includes("null")) continue;
      const file = formatOf(path) === "toml" ? stringifyData(nest(keys, held), "toml") : text;
      const { source, problems } = ingested(ids.split(" ")[0], "mcp", { [path]: file }, { global: !project });
      assert.ok(source || problems.length > 0, path);
    }
  }
});
