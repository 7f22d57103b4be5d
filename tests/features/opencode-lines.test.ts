import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { parseMarkdown } from "../../src/formats/markdown.ts";
import { ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { POSIX_ONLY } from "../support/system.ts";

const DOCS = { url: "https://docs.example/mcp", timeout: 9000, oauth: { clientId: "app" }, disabled: true };
const NESTED_DOCS = {
  type: "remote",
  url: DOCS.url,
  oauth: { client_id: "app" },
  disabled: true,
  timeout: { startup: 9000, catalog: 9000, execution: 9000 },
};
const OWN = { type: "local", command: ["own"] };

const withServers = (mcp, settings = true) =>
  project({
    "rulesync.jsonc": { targets: { opencode: { mcp: settings } } },
    "opencode.json": { mcp },
    ".rulesync/mcp.jsonc": { mcpServers: { docs: DOCS } },
  });

Deno.test("servers follow the form of the file, and replace their namesake in the other form", () => {
  const p = withServers({ timeout: { startup: 5 }, docs: OWN, servers: { own: OWN } });
  p.ok("generate");
  assert.deepEqual(p.json("opencode.json").mcp, {
    timeout: { startup: 5 },
    servers: { own: OWN, docs: NESTED_DOCS },
  });
  p.ok("generate", "--delete");
  assert.deepEqual(p.json("opencode.json").mcp, { timeout: { startup: 5 }, servers: { docs: NESTED_DOCS } });

  const flat = withServers({ servers: { docs: OWN, own: OWN } }, { configShape: "v1" });
  flat.ok("generate");
  const { servers, docs } = flat.json("opencode.json").mcp;
  assert.deepEqual([servers, docs.enabled, docs.timeout], [{ own: OWN }, false, 9000]);
});

Deno.test("import reads servers, commands, agents and skill folders in the form of OpenCode 2", () => {
  const files = {
    "opencode.json": {
      mcp: { timeout: { startup: 5 }, own: OWN, servers: { docs: NESTED_DOCS } },
      commands: { fix: { template: "Fix it." } },
      agents: { scout: { system: "Look." } },
      skills: ["./team"],
    },
    "team/ship/SKILL.md": "---\nname: ship\ndescription: Ships\n---\nShip it.\n",
  };
  const read = (feature) => ingested("opencode", feature, files).source;
  assert.deepEqual(read("mcp").mcpServers, {
    own: { type: "stdio", command: "own" },
    docs: { type: "http", ...DOCS },
  });
  const bodies = ["commands", "subagents", "skills"].flatMap(read).map(({ body }) => body);
  assert.deepEqual(bodies, ["Fix it.", "Look.", "Ship it."]);
});

Deno.test("a server that is only switched off also has its tools hidden, for OpenCode 2", () => {
  const p = project({ ".rulesync/mcp.jsonc": { mcpServers: { shared: { disabled: true } } } });
  p.ok("generate", "-t", "opencode", "-f", "mcp");
  assert.deepEqual(p.json("opencode.jsonc"), {
    mcp: { shared: { enabled: false } },
    tools: { "shared_*": false },
  });
});

const markdown = (frontmatter) => `---\n${JSON.stringify(frontmatter)}\n---\nText.\n`;
const frontmatterOf = (p, path) => parseMarkdown(p.read(path), path).frontmatter;

Deno.test("the keys of OpenCode 2 in a block are written as both lines read them", () => {
  const permissions = [{ action: "shell", resource: "*", effect: "deny" }];
  const p = project({
    ".rulesync/commands/fix.md": markdown({ opencode: { subagent: true, model: "acme/big#high" } }),
    ".rulesync/subagents/scout.md": markdown({
      name: "scout",
      opencode: { permissions, disabled: false, request: { body: { temperature: 0.2, seed: 1 } } },
    }),
  });
  p.ok("generate", "-t", "opencode", "-f", "commands,subagents");
  assert.deepEqual(frontmatterOf(p, ".opencode/commands/fix.md"), {
    subtask: true,
    model: "acme/big",
    variant: "high",
  });
  assert.deepEqual(frontmatterOf(p, ".opencode/agents/scout.md"), {
    name: "scout",
    mode: "subagent",
    disable: false,
    temperature: 0.2,
    options: { seed: 1 },
    permission: { bash: "deny" },
  });
});

Deno.test("opencodev1 takes the place of opencode, and lays its blocks over that tool's", () => {
  const p = project({
    ".rulesync/subagents/scout.md": markdown({
      targets: ["opencode"],
      opencode: { model: "acme/big", steps: 3 },
      opencodev1: { steps: 5 },
    }),
    ".rulesync/permissions.jsonc": { permission: {}, opencodev1: { permission: { bash: "deny" } } },
    ".rulesync/hooks.jsonc": { hooks: { stop: [{ command: "true" }] } },
  });
  assert.match(p.run("generate", "-t", "opencode,opencodev1").stderr, /cannot be used together/);
  p.ok("generate", "-t", "*,opencodev1", "-f", "subagents,permissions,hooks");
  const { model, steps } = frontmatterOf(p, ".opencode/agents/scout.md");
  assert.deepEqual([model, steps], ["acme/big", 5]);
  assert.deepEqual(p.json("opencode.jsonc").permission, { bash: "deny" });
  assert.doesNotMatch(p.read(".opencode/plugins/rulesync-hooks.js"), /export default/);
});

Deno.test("a server's sampling reaches MiMo Code as a word, and Hermes as a table", () => {
  const mcpServers = {
    word: { command: "own", sampling: "deny" },
    table: { command: "own", sampling: { enabled: false } },
  };
  const p = project({ ".rulesync/mcp.jsonc": { mcpServers } });
  p.ok("generate", "-t", "mimocode", "-f", "mcp");
  const { word, table } = p.json(".mimocode/mimocode.jsonc").mcp;
  assert.deepEqual([word.sampling, table.sampling], ["deny", undefined]);
  p.ok("generate", "--global", "-t", "hermesagent", "-f", "mcp");
  assert.deepEqual(p.read("~/.hermes/config.yaml").match(/sampling:\s+.*/g), [
    "sampling:\n      enabled: false",
  ]);
});

Deno.test("mimocode keeps its config in its folder, and refuses the form of OpenCode 2", () => {
  const p = project({ ".rulesync/mcp.jsonc": { mcpServers: { own: { command: "own", sampling: "deny" } } } });
  p.ok("generate", "-t", "mimocode", "-f", "mcp");
  assert.deepEqual(p.json(".mimocode/mimocode.jsonc").mcp, {
    own: { ...OWN, enabled: true, sampling: "deny" },
  });
  p.write({ "rulesync.jsonc": { targets: { mimocode: { mcp: { configShape: "v2" } } } } });
  assert.match(p.run("generate").stderr, /mimocode cannot read "configShape": "v2"/);
});

Deno.test(
  "in OpenCode 2, a Bash hook blocks its shell tool and a failure reaches the model",
  POSIX_ONLY,
  async () => {
    const hooks = {
      preToolUse: [{ matcher: "Bash", command: "echo No shell >&2; exit 2" }],
      postToolUse: [{ command: "echo Lint >&2; exit 1" }],
      afterFileEdit: [{ command: "cat > edit.json" }],
    };
    const p = project({ ".rulesync/hooks.jsonc": { hooks } });
    p.ok("generate", "-t", "opencode", "-f", "hooks");
    const { default: plugin } = await import(
      pathToFileURL(p.path(".opencode/plugins/rulesync-hooks.js")).href
    );
    const on = {};
    const domain = { hook: (name, handler) => Object.assign(on, { [name]: handler }) };
    await plugin.setup({
      location: { directory: p.dir },
      tool: domain,
      session: domain,
      event: { subscribe: () => [] },
    });

    await assert.rejects(on["execute.before"]({ tool: "shell", input: { command: "ls" } }), /No shell/);
    const call = { tool: "edit", input: { path: "a.txt" }, status: "completed", result: { content: "Done" } };
    await on["execute.before"](call);
    await on["execute.after"](call);
    assert.deepEqual(call.result.content.map(({ text }) => text), ["Done", "A hook failed: Lint"]);
    assert.equal(p.json("edit.json").file, p.path("a.txt"));
  },
);
