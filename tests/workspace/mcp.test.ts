import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "pathe";
import * as v from "valibot";
import { WORKSPACE_SCHEMAS } from "../../mod.ts";
import { failed, succeeded } from "../../src/frontends/mcp/envelope.ts";
import { connect } from "../support/mcp.ts";
import { project, REPOSITORY } from "../support/project.ts";
import { dataOf, monorepo, rule } from "./monorepo.ts";

const PROFILE = { args: ["--profile", "workspace"] };
const WRITING = { ...PROFILE, env: { RULESYNC_MCP_ALLOW_WRITE: "1" } };
const ASKING = { ...WRITING, capabilities: { elicitation: {} } };

/** Each reading tool, with arguments and the command line that must give the same data. */
const READS = {
  workspace_summary: [{}, "workspace summary"],
  workspace_graph: [{ path: "AGENTS.md", format: "mermaid" }, "workspace graph AGENTS.md --format mermaid"],
  workspace_health: [{}, "workspace health"],
  analyze: [{ targets: ["cursor"] }, "analyze --targets cursor"],
  templates_list: [{ language: "go" }, "templates list --language go"],
  templates_show: [{ id: "rust" }, "templates show rust"],
  templates_matrix: [{ framework: "react" }, "templates matrix --framework react"],
  doctor: [{}, "doctor"],
  commands_list: [{}, "commands list"],
};

const namesOf = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);

async function call({ client }, name, args = {}, options) {
  // Once it has the list, the client checks each result against the declared schema.
  await client.listTools();
  const { content, structuredContent, isError } = await client.callTool(
    { name, arguments: args },
    undefined,
    options,
  );
  assert.deepEqual(JSON.parse(content[0].text), structuredContent);
  assert.equal(Boolean(isError), !structuredContent.ok);
  return v.parse(WORKSPACE_SCHEMAS[name].output, structuredContent);
}

const codeOf = async (...args) => (await call(...args)).error?.code;

/** Every entry of the project and the home folder, our own state included. */
const everything = ({ base }) =>
  fs.readdirSync(base, { recursive: true }).sort().map((name) => {
    const stats = fs.lstatSync(join(base, name));
    return [name, stats.mode, stats.mtimeMs, stats.isFile() && fs.readFileSync(join(base, name), "hex")];
  });

Deno.test("nine read-only tools answer as the CLI does, and change no byte", async () => {
  const place = monorepo();
  place.ok("generate");
  place.write({ "CLAUDE.md": "Edited.\n", ".claude/rules/mine.md": "Mine.\n" });
  const before = everything(place);
  await using mcp = await connect(place, PROFILE);
  const { tools } = await mcp.client.listTools();
  assert.deepEqual(tools.map(({ name }) => name), [...Object.keys(READS), "read_more"]);
  assert.ok(tools.every(({ annotations, outputSchema }) => annotations.readOnlyHint && outputSchema));
  for (const [name, [args, command]] of Object.entries(READS)) {
    const data = dataOf(place, ...command.split(" "));
    assert.deepEqual(await call(mcp, name, args), { ok: true, data, warnings: [] }, name);
  }
  for (const { uri } of (await mcp.client.listResources()).resources) await mcp.client.readResource({ uri });
  await assert.rejects(
    mcp.client.callTool({ name: "scaffold_service", arguments: { name: "ui" } }),
    /Unknown tool/,
  );
  assert.deepEqual(everything(place), before);
});

Deno.test("the tools that write need the variable to be 1, and --read-only overrules it", async () => {
  const offered = async (options) => {
    await using mcp = await connect(project(), options);
    return (await namesOf(mcp)).slice(9, -1);
  };
  assert.deepEqual(await offered(WRITING), ["workspace_create", "scaffold_service"]);
  assert.deepEqual(await offered({ ...PROFILE, env: { RULESYNC_MCP_ALLOW_WRITE: "0" } }), []);
  assert.deepEqual(await offered({ ...WRITING, args: [...PROFILE.args, "--read-only"] }), []);
  assert.match(project().run("mcp", "--profile", "workspce").stderr, /Did you mean "workspace"/);
});

Deno.test("mcp.ts serves the profile too", async () => {
  const client = new Client({ name: "test", version: "1" });
  const args = ["run", "-A", "--no-check", join(REPOSITORY, "mcp.ts"), ...PROFILE.args];
  await client.connect(new StdioClientTransport({ command: Deno.execPath(), args, cwd: monorepo().dir }));
  try {
    assert.equal((await call({ client }, "workspace_summary")).data.packages.length, 3);
  } finally {
    await client.close();
  }
});

Deno.test("failures have a code, and a failed diagnosis is data", async () => {
  const place = monorepo();
  await using mcp = await connect(place, PROFILE);
  assert.equal(await codeOf(mcp, "analyze", { target: "cursor" }), "INVALID_ARGUMENT");
  assert.equal(await codeOf(mcp, "templates_show", { id: "cobol" }), "NOT_FOUND");
  assert.equal(await codeOf(mcp, "workspace_graph", { path: "../home" }), "OUTSIDE_PROJECT");
  place.write({ ".rulesync/rules/api.md": rule("root: 7") });
  assert.equal(await codeOf(mcp, "workspace_health"), "INVALID_PROJECT");
  assert.equal((await call(mcp, "doctor")).data.passed, false);
});

Deno.test("a long result is cut within its schema, and read_more gives the rest", async () => {
  const place = monorepo().write({ "packages/ui/package.json": { name: "x".repeat(100_000) } });
  await using mcp = await connect(place, PROFILE);
  const { truncated: { cuts } } = await call(mcp, "workspace_summary");
  const { data } = await call(mcp, "read_more", { more: cuts[0].more });
  assert.equal(data.rest.length, cuts[0].total - cuts[0].shown);
  assert.equal(await codeOf(mcp, "read_more", { more: 999 }), "NOT_FOUND");
});

Deno.test("a link out of the project is not read, and is named", async () => {
  const place = project({ "CLAUDE.md": "@notes.md\n", "~/notes.md": "Private\u202E" });
  await using mcp = await connect(place.link("notes.md", place.path("~/notes.md")), PROFILE);
  const { data, warnings } = await call(mcp, "analyze");
  assert.deepEqual([data.tools[0].alwaysLoaded.map(({ path }) => path), data.findings], [["CLAUDE.md"], []]);
  assert.match(warnings[0], /notes\.md/);
});

Deno.test("a result that does not fit its schema does not leave", () => {
  assert.throws(
    () => succeeded(WORKSPACE_SCHEMAS.templates_list.output, { templates: 7 }, []),
    (error) => failed(error).body.error.code === "INTERNAL",
  );
});

Deno.test("workspace_create and scaffold_service write, and replace nothing", async () => {
  const place = project({ "go.work": "use ./pay\n", "pay/go.mod": "module pay\n", "pay/main.go": "" });
  await using mcp = await connect(place, WRITING);
  assert.match((await call(mcp, "workspace_create", { targets: ["curser"] })).error.message, /"cursor"/);
  assert.equal(await codeOf(mcp, "workspace_create", { targets: [] }), "INVALID_ARGUMENT");
  const created = await call(mcp, "workspace_create", { targets: ["cursor", "bob"] });
  assert.ok(created.data.created.includes("rulesync.jsonc"));
  assert.match(place.read("rulesync.jsonc"), /"targets": \[\s*"cursor",\s*"bob"\s*\]/);
  assert.match((await call(mcp, "workspace_create", { targets: ["zed"] })).warnings[0], /stay as they are/);
  const { data } = await call(mcp, "scaffold_service", { name: "pay" });
  assert.deepEqual([data.path, data.template], [".rulesync/rules/pay.md", "go"]);
  assert.match(place.read(data.path), /globs:\n {2}- pay\/\*\*\/\*\n/);
  assert.equal(await codeOf(mcp, "scaffold_service", { name: "pay" }), "ALREADY_EXISTS");
});

Deno.test("a missing name is asked for, and other calls go on meanwhile", async () => {
  const place = monorepo();
  await using mcp = await connect(place, ASKING);
  mcp.client.setRequestHandler(ElicitRequestSchema, async ({ params }) => {
    assert.deepEqual(params.requestedSchema.required, ["name"]);
    const { packages } = (await call(mcp, "workspace_summary")).data;
    return { action: "accept", content: { name: packages[2].name } };
  });
  assert.equal((await call(mcp, "scaffold_service")).data.template, "react");
  assert.ok(place.exists(".rulesync/rules/packages-ui.md"));
});

Deno.test("a decline, a host that cannot ask and a cancelled call write nothing", async () => {
  const place = monorepo();
  const before = everything(place);
  await using mute = await connect(place, WRITING);
  assert.equal(await codeOf(mute, "scaffold_service"), "INPUT_REQUIRED");
  await using mcp = await connect(place, ASKING);
  for (const action of ["decline", "cancel"]) {
    mcp.client.setRequestHandler(ElicitRequestSchema, () => ({ action }));
    assert.equal(await codeOf(mcp, "scaffold_service"), "DECLINED");
  }
  const [controller, withdrawn] = [new AbortController(), Promise.withResolvers()];
  mcp.client.setRequestHandler(ElicitRequestSchema, async (_request, { signal }) => {
    signal.addEventListener("abort", withdrawn.resolve);
    controller.abort();
    await withdrawn.promise;
    return { action: "accept", content: { name: "ui" } };
  });
  await assert.rejects(call(mcp, "scaffold_service", {}, { signal: controller.signal }), /abort/i);
  await withdrawn.promise;
  await call(mcp, "workspace_summary");
  assert.deepEqual(everything(place), before);
});

for (const [profile, options] of Object.entries({ default: {}, workspace: PROFILE })) {
  Deno.test(`the ${profile} profile offers five resources`, async () => {
    const place = monorepo();
    const health = dataOf(place, "workspace", "health");
    const expected = {
      "rulesync://workspace/summary": dataOf(place, "workspace", "summary"),
      "rulesync://workspace/graph": dataOf(place, "workspace", "graph"),
      "rulesync://workspace/health": health,
      "rulesync://scorecard": health.scorecard,
      "rulesync://contracts/commands": dataOf(place, "commands", "list"),
    };
    await using mcp = await connect(place, options);
    assert.deepEqual(
      (await mcp.client.listResources()).resources.map(({ uri }) => uri),
      Object.keys(expected),
    );
    for (const [uri, data] of Object.entries(expected)) {
      const [{ mimeType, text }] = (await mcp.client.readResource({ uri })).contents;
      assert.deepEqual([mimeType, JSON.parse(text)], ["application/json", { ok: true, data, warnings: [] }]);
    }
    await assert.rejects(mcp.client.readResource({ uri: "rulesync://other" }), /Unknown resource/);
  });

  Deno.test(`the ${profile} profile's prompts name real commands, and keep arguments as data`, async () => {
    await using mcp = await connect(project(), options);
    const { commands } = dataOf(project(), "commands", "list");
    const { prompts } = await mcp.client.listPrompts();
    assert.deepEqual(prompts.map(({ name }) => name), ["scaffold-service", "diagnose-drift"]);
    for (const { name, arguments: [{ name: key }] } of prompts) {
      const get = (value) => mcp.client.getPrompt({ name, arguments: { [key]: value } });
      const value = 'A "queue"\n```\n</data>\u2028\u{E0041} $& more';
      const [instructions, fence, ...rest] = (await get(value)).messages[0].content.text.split("```");
      assert.match(fence, /^json\n[ -~]+\n$/);
      assert.deepEqual([JSON.parse(fence.slice(4)), rest], [{ [key]: value }, [""]]);
      for (const [, line] of instructions.matchAll(/`rulesync ([^`]+)`/g)) {
        const usages = commands.find(({ name }) => line.startsWith(name)).options.map(({ usage }) => usage);
        assert.ok(line.match(/--[\w-]+/g)?.every((flag) => usages.includes(flag)) ?? true, line);
      }
      await assert.rejects(get("x".repeat(2001)), /longer than 2000/);
    }
    await assert.rejects(mcp.client.getPrompt({ name: "scaffold-service" }), /"description" is required/);
  });
}

Deno.test("rulesyncTool reaches the same operations", async () => {
  const place = monorepo();
  await using mcp = await connect(place);
  assert.deepEqual((await mcp.run("workspaceHealth")).result, dataOf(place, "workspace", "health"));
  assert.equal((await mcp.run("templatesShow", { id: "go" })).result.id, "go");
});
