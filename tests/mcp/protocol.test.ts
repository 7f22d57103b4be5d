import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { connect } from "../support/mcp.ts";
import { BINARY, project } from "../support/project.ts";

const PUT = { targetPathFromCwd: "a.md", frontmatter: {}, body: "A rule." };
const rootsOf = (...dirs) => ({ roots: dirs.map((dir) => ({ uri: pathToFileURL(dir).href })) });

/** The server's answers to these messages, piped in at once. */
function exchange({ dir, env }, messages, ...args) {
  const lineOf = (message) =>
    typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", ...message });
  const input = messages.map((message) => `${lineOf(message)}\r\n`).join("");
  const { stdout } = spawnSync(BINARY, ["mcp", ...args], { cwd: dir, env, input, encoding: "utf8" });
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

function greeting(protocolVersion, rest = {}) {
  const params = { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" }, ...rest };
  return { id: 0, method: "initialize", params };
}

Deno.test("the opening is answered as the SDK answers it, in every revision", () => {
  const place = project();
  const list = [{ method: "notifications/initialized" }, { id: 1, method: "tools/list" }];
  for (const revision of ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]) {
    const args = revision === "2025-11-25" ? ["--profile", "workspace"] : [];
    const early = exchange(place, [greeting(revision), ...list], ...args);
    // A greeting with `_meta` is left to the SDK.
    assert.deepEqual(early, exchange(place, [greeting(revision, { _meta: {} }), ...list], ...args));
    assert.equal(early[0].result.protocolVersion, revision);
  }
  assert.equal(exchange(place, [greeting("2099-01-01")])[0].result.protocolVersion, "2025-11-25");
});

Deno.test("a line that is no message, or too long, is refused and the server goes on", () => {
  const answers = exchange(project(), [greeting("2025-11-25"), "{", "", "x".repeat(17 << 20), {
    id: 1,
    method: "ping",
  }]);
  assert.deepEqual(answers.map(({ id, error }) => id ?? error.code).sort(), [-32600, -32700, 0, 1]);
});

Deno.test("a client of revision 2026-07-28 is asked for its root and a missing name in one round", async () => {
  const place = project({ "go.work": "use ./pay\n", "pay/go.mod": "module pay\n", "pay/main.go": "" });
  const client = new Client({ name: "test", version: "1" }, {
    capabilities: { roots: {}, elicitation: {} },
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  client.setRequestHandler("roots/list", () => rootsOf(place.dir));
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { name: "pay" } }));
  const env = { ...place.env, RULESYNC_MCP_ALLOW_WRITE: "1" };
  const args = ["mcp", "--profile", "workspace"];
  await client.connect(new StdioClientTransport({ command: BINARY, args, cwd: place.home, env }));
  try {
    assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
    const { structuredContent } = await client.callTool({ name: "scaffold_service" });
    assert.ok(place.exists(structuredContent.data.path));
    const { contents } = await client.readResource({ uri: "rulesync://workspace/summary" });
    assert.match(contents[0].text, /"pay"/);
  } finally {
    await client.close();
  }
});

Deno.test("started in the home folder, the server writes there only for a global call", async () => {
  const place = project({ "~/.rulesync/rules/mine.md": "---\nroot: true\n---\nMine." });
  const generateOptions = { targets: ["claudecode"], features: ["rules"] };
  const before = place.snapshot("..");
  await using mcp = await connect(place, { cwd: place.home });
  const writes = [["init", "run"], ["rule", "put", PUT], ["ignore", "delete"], ["generate", "run", {
    generateOptions,
  }]];
  for (const call of writes) assert.match(await mcp.refused(...call), /outside a project.*"--cwd"/);
  assert.match((await mcp.call("rule", "list")).warnings[0], /home folder stands in/);
  assert.deepEqual(place.snapshot(".."), before);
  await mcp.run("generate", { ...generateOptions, global: true });
  assert.match(place.read("~/.claude/CLAUDE.md"), /Mine/);
});

Deno.test("the project is --cwd, then the start folder, then the first usable root as it is now", async () => {
  const [place, other] = [project({ "with space/x": "" }), project()];
  const put = async (options, ...roots) => {
    await using mcp = await connect(place, { capabilities: { roots: {} }, ...options });
    for (const [index, answer] of roots.entries()) {
      mcp.client.setRequestHandler(ListRootsRequestSchema, () => answer);
      await mcp.call("rule", "put", { ...PUT, targetPathFromCwd: `${options.name}${index}.md` });
    }
  };
  await put({ name: "flag", cwd: place.home, args: ["--cwd", place.dir] }, rootsOf(other.dir));
  await put({ name: "start" }, rootsOf(other.dir));
  const unusable = [place.home, place.path("gone")];
  await put(
    { name: "root", cwd: place.home },
    rootsOf(...unusable, place.path("with space")),
    rootsOf(other.dir),
  );
  assert.deepEqual(Object.keys(place.snapshot(".rulesync/rules")), ["flag0.md", "start0.md"]);
  assert.ok(place.exists("with space/.rulesync/rules/root0.md") && other.exists(".rulesync/rules/root1.md"));
  assert.match(place.run("mcp", "--cwd", "${workspaceFolder}").stderr, /--cwd needs a folder that exists/);
});

Deno.test("a call that waits for the lock blocks no ping, and writes nothing once cancelled", async () => {
  const place = project({ ".rulesync-state/lock": "1 another-machine" });
  await using mcp = await connect(place);
  const caller = new AbortController();
  const request = { name: "rulesyncTool", arguments: { feature: "rule", operation: "put", ...PUT } };
  const waiting = mcp.client.callTool(request, undefined, { signal: caller.signal });
  await setTimeout(300);
  await mcp.client.ping();
  caller.abort();
  await assert.rejects(waiting, /abort/i);
  await mcp.client.ping();
  place.remove(".rulesync-state/lock");
  await mcp.call("rule", "put", { ...PUT, targetPathFromCwd: "b.md" });
  await setTimeout(200);
  assert.deepEqual(Object.keys(place.snapshot(".rulesync")), ["rules/b.md"]);
});
