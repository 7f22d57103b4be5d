// What the snapshots cannot show of the tools with a little code of their own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { generated, ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";
import { POSIX_ONLY } from "../support/system.ts";

function servers(id, mcpServers, setup) {
  const { files, notes } = generated(id, "mcp", { "mcp.jsonc": { mcpServers } }, setup);
  return { file: JSON.parse(Object.values(files)[0]), notes: notes.join("\n") };
}

Deno.test("Xum's command line keeps text as text, and expands only variables", POSIX_ONLY, () => {
  const text = 'it\'s $(false) `false` "${A:-`false`}" ';
  const server = {
    command: "sh",
    args: ["-c", 'printf "%s|%s" "$1" "$E"', "sh", text],
    env: { E: `${text}\${B}` },
  };
  const { command } = servers("xum", { server }).file.servers.server;
  const { stdout } = spawnSync("bash", ["-c", command], {
    encoding: "utf8",
    env: { B: "b", PATH: "/usr/bin:/bin" },
  });
  assert.equal(stdout, `${text}|${text}b`);
});

Deno.test("Xum imports a server that is only a line", () => {
  const { source, notes } = ingested("xum", "mcp", { ".xum/mcp.jsonc": { servers: { a: "npx index" } } });
  assert.deepEqual([source.mcpServers, notes], [{ a: { command: "npx", args: ["index"] } }, []]);
});

Deno.test("in Xum a heading for one model ends with its rule", () => {
  const rules = {
    "rules/a.md": "---\nroot: true\n---\n## Model: small\n\nBe brief.",
    "rules/b.md": "For all.",
  };
  assert.match(generated("xum", "rules", rules).files[".xum/AGENTS.md"], /Be brief\.\n\n# b\n\nFor all\./);
});

Deno.test("a server that would void the whole file is left out or renamed", () => {
  const fine = { command: "a" };
  const deepcode = servers("deepcode", {
    "my db": fine,
    bad: { command: "b", env: { API_KEY: "${OTHER}" } },
  });
  assert.deepEqual(Object.keys(deepcode.file.mcpServers), ["my-db"]);
  assert.match(deepcode.notes, /left out: bad/);
  const codebuff = servers("codebuff", { fine, bad: { command: "b", env: { PRICE: "$5" } } });
  assert.deepEqual(Object.keys(codebuff.file.mcpServers), ["fine"]);
  const none = servers("openclaw", { a: { ...fine, enabledTools: [] } }, { global: true });
  assert.deepEqual(none.file.mcp.servers.a.toolFilter, { exclude: ["*"] });
});

Deno.test("jcode keeps to the key that its file has", () => {
  const existing = { ".jcode/mcp.json": { servers: {} } };
  assert.deepEqual(servers("jcode", { a: { command: "a" } }, { existing }).file, {
    servers: { a: { command: "a" } },
  });
});

Deno.test("OpenHands imports its hooks in each spelling", () => {
  const group = [{ matcher: "terminal", hooks: [{ command: "guard" }] }];
  for (const file of [{ pre_tool_use: group }, { PreToolUse: group }, { hooks: { pre_tool_use: group } }]) {
    const { source } = ingested("openhands", "hooks", { ".openhands/hooks.json": file });
    assert.deepEqual(source?.hooks, { preToolUse: [{ type: "command", command: "guard", matcher: "Bash" }] });
  }
});

Deno.test("Theia imports only the templates that are commands", () => {
  const files = {
    ".prompts/ship.prompttemplate":
      "---\nisCommand: true\ncommandName: ship\ncommandDescription: Ship\n---\nShip it.",
    ".prompts/system.prompttemplate": "You are Coder.",
  };
  const { source } = ingested("theia", "commands", files);
  assert.deepEqual(source.map(({ name, frontmatter }) => [name, frontmatter.description]), [[
    "ship",
    "Ship",
  ]]);
});

Deno.test("a tool that has shut down stops no run", () => {
  const place = project({ ...SAMPLE, "rulesync.jsonc": { targets: ["firebender", "codexcli"] } });
  assert.match(place.ok("generate").output, /firebender: The tool has shut down/);
  assert.ok(place.exists("AGENTS.md"));
});
