import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import manifest from "../../deno.json" with { type: "json" };
import { COMMANDS } from "../../src/frontends/cli/commands.ts";
import { flagOf } from "../../src/operations/operation.ts";
import { withDeadline } from "../../src/frontends/mcp/limits.ts";
import { connect } from "../support/mcp.ts";
import { BINARY, project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";

const RULE = { ".rulesync/rules/a.md": "A rule." };
const CURSOR = { targets: ["cursor"], features: ["rules"] };

/** What the CLI has and MCP leaves out on purpose. */
const EXCLUDED = [
  "mcp",
  "update",
  "completions",
  "--json",
  "--verbose",
  "--silent",
  "--help",
  "--token",
  "generate --watch",
  "generate --staged",
  "fetch --interactive",
];

Deno.test("one tool, under 1,000 tokens, offers every CLI command and option that is not excluded", async () => {
  await using mcp = await connect(project());
  assert.equal(mcp.client.getServerVersion().version, manifest.version);
  const { tools } = await mcp.client.listTools();
  assert.deepEqual(tools.map(({ name }) => name), ["rulesyncTool"]);
  const tokens = encode(JSON.stringify(tools[0])).length;
  assert.ok(tokens < 1000, `${tokens} tokens`);
  const { properties } = tools[0].inputSchema;
  for (const { name, fields } of COMMANDS.filter(({ name }) => !EXCLUDED.includes(name))) {
    const feature = name.replace(/[- ](.)/g, (_, letter) => letter.toUpperCase());
    assert.ok(properties.feature.enum.includes(feature), name);
    const offered = properties[`${feature}Options`]?.description?.split(" ").map((word) =>
      /^\w+/.exec(word)[0]
    ) ?? [];
    // The description offers configPath once, for all.
    for (const field of fields.filter(({ name }) => name !== "configPath")) {
      const isExcluded = EXCLUDED.includes(`--${flagOf(field)}`) ||
        EXCLUDED.includes(`${name} --${flagOf(field)}`);
      assert.equal(offered.includes(field.name), !isExcluded, `${name} --${flagOf(field)}`);
    }
  }
});

Deno.test("the server exits when its input closes, having printed nothing", () => {
  const { status, stdout } = spawnSync(BINARY, ["mcp"], {
    cwd: project().dir,
    input: "",
    encoding: "utf8",
    timeout: 20_000,
  });
  assert.deepEqual([status, stdout], [0, ""]);
});

Deno.test("once its input closes, the server answers what it can and gives up a question to the user", () => {
  const clientInfo = { name: "test", version: "1" };
  const input = [
    ["initialize", { protocolVersion: "2025-06-18", capabilities: { elicitation: {} }, clientInfo }],
    ["tools/call", { name: "scaffold_service" }],
    ["tools/call", { name: "workspace_summary" }],
  ].map(([method, params], id) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`).join("");
  const { dir, env } = project();
  const { status, stdout } = spawnSync(BINARY, ["mcp", "--profile", "workspace"], {
    cwd: dir,
    env: { ...env, RULESYNC_MCP_ALLOW_WRITE: "1" },
    input,
    encoding: "utf8",
    timeout: 60_000,
  });
  assert.equal(status, 0);
  assert.match(stdout, /elicitation\/create/);
  assert.match(stdout, /"initialized":false/);
});

Deno.test("bad input is refused with what the operation accepts, and nothing is written", async () => {
  const place = project(RULE);
  await using mcp = await connect(place);
  assert.match(
    await mcp.refused("generate", "run", { generateOptions: { ...CURSOR, dryrun: true } }),
    /dryrun.*accepts: .*dryRun\?/,
  );
  assert.match(
    await mcp.refused("generate", "run", { generateOptions: CURSOR, dryRun: true }),
    /dryRun.*accepts generateOptions/,
  );
  assert.match(
    await mcp.refused("generate", "run", { generateOptions: { ...CURSOR, watch: true } }),
    /watch/,
  );
  assert.match(await mcp.refused("generate", "run", { generateOptions: { targets: "cursor" } }), /targets/);
  assert.match(await mcp.refused("generate", "list"), /It accepts run/);
  assert.match(await mcp.refused(undefined, "list"), /"feature" is required. Use one of: rule, /);
  assert.match(await mcp.refused("rule"), /"operation" is required. It accepts list/);
  assert.match(await mcp.refused("rules", "list"), /Did you mean "rule"/);
  assert.match(
    await mcp.refused("rule", "put", { targetPathFromCwd: "a.md" }),
    /accepts targetPathFromCwd, frontmatter, body/,
  );
  assert.deepEqual(place.snapshot(), RULE);
});

Deno.test("check and dryRun report upToDate and a plan, in compact JSON", async () => {
  const place = project({ ...RULE, "rulesync.jsonc": CURSOR });
  await using mcp = await connect(place);
  const write = { action: "write", kind: "file", feature: "rules", path: ".cursor/rules/a.mdc" };
  const { body, text } = await mcp.raw("generate", "run", { generateOptions: { check: true } });
  assert.equal(text, JSON.stringify(body));
  assert.deepEqual([body.success, body.upToDate, body.plan], [true, false, {
    version: 2,
    operations: [write],
  }]);
  const { dryRun, check, retireTargets, outputRoots, inputRoots } = body.config;
  assert.deepEqual([dryRun, check, retireTargets, outputRoots, inputRoots], [false, true, [], [place.dir], [
    place.path(".rulesync"),
  ]]);
  assert.ok(!place.exists(".cursor") && !place.exists(".rulesync-state"));
  const done = await mcp.run("generate");
  assert.deepEqual([done.upToDate, done.plan, done.warnings], [undefined, undefined, undefined]);
  assert.equal((await mcp.run("generate", { dryRun: true })).upToDate, true);
  place.remove(".rulesync/rules/a.md");
  const pending = await mcp.run("generate", { dryRun: true });
  assert.deepEqual([pending.upToDate, pending.plan.operations], [false, [{ ...write, action: "delete" }]]);
});

Deno.test("each option of generate has its effect", async () => {
  const place = project({
    ...SAMPLE,
    "other/.rulesync/rules/b.md": "B.",
    "other/alt.jsonc": CURSOR,
    ".cursor/rules/mine.mdc": "Mine.",
  });
  await using mcp = await connect(place);
  await mcp.run("generate", {
    targets: ["agentsmd"],
    features: ["*"],
    simulateCommands: true,
    simulateSubagents: true,
    simulateSkills: true,
  });
  await mcp.run("generate", { targets: ["claudecode"], features: ["rules"], global: true });
  await mcp.run("generate", {
    ...CURSOR,
    outputRoots: ["one"],
    inputRoots: [".rulesync", "other/.rulesync"],
  });
  await mcp.run("generate", { inputRoot: "other", configPath: "alt.jsonc", outputRoots: ["two"] });
  await mcp.run("generate", { ...CURSOR, delete: true });
  const written = [
    ".agents/commands/renew.md",
    ".agents/agents/archivist.md",
    ".agents/skills/catalogue/SKILL.md",
    "~/.claude/CLAUDE.md",
  ];
  for (
    const path of [
      ...written,
      "one/.cursor/rules/b.mdc",
      "one/.cursor/rules/loans.mdc",
      "two/.cursor/rules/b.mdc",
    ]
  ) assert.ok(place.exists(path), path);
  assert.ok(!place.exists(".cursor/rules/mine.mdc"));
  await mcp.run("generate", { retireTargets: ["cursor"], features: ["rules"] });
  assert.ok(!place.exists(".cursor"));
  for (
    const generateOptions of [{ retireTargets: ["cursor"] }, { retireTargets: ["bob"], ...CURSOR }, {
      inputRoot: "other",
      inputRoots: [".rulesync"],
    }]
  ) {
    await mcp.refused("generate", "run", { generateOptions });
  }
});

Deno.test("every path option, and every root in a config, stays inside the project", async () => {
  const place = project({
    ...RULE,
    "~/.rulesync/rules/secret.md": "Secret.",
    "~/rulesync.jsonc": CURSOR,
    "sub/x": "",
  });
  place.link("out", place.home).write({
    "far.jsonc": { outputRoots: [place.home] },
    "near.jsonc": { inputRoots: ["out/.rulesync"] },
  });
  const before = place.snapshot("..");
  await using mcp = await connect(place);
  for (const path of [place.home, "../home", "sub/../sub", "out", "out/new"]) {
    for (
      const options of [{ outputRoots: [path] }, { inputRoots: [path] }, { inputRoot: path }, {
        configPath: `${path}/rulesync.jsonc`,
      }]
    ) {
      assert.match(
        await mcp.refused("generate", "run", { generateOptions: { ...CURSOR, ...options } }),
        /outside the project|"\.\."/,
      );
    }
    await mcp.refused("import", "run", { importOptions: { target: "cursor", outputRoot: path } });
  }
  for (
    const options of [{ configPath: "far.jsonc" }, { configPath: "near.jsonc" }, {
      inputRoot: "sub",
      configPath: place.path("far.jsonc"),
    }]
  ) {
    await mcp.refused("generate", "run", { generateOptions: { ...CURSOR, ...options } });
  }
  assert.deepEqual(place.snapshot(".."), before);
});

Deno.test("import and convert take their options and report counts", async () => {
  const place = project({
    "pkg/.cursor/rules/a.mdc": "From a package.",
    "~/.claude/CLAUDE.md": "From home.",
    ".cursor/rules/b.mdc": "Here.",
  });
  await using mcp = await connect(place);
  const imported = await mcp.run("import", { targets: ["cursor"], features: ["rules"], outputRoot: "pkg" });
  assert.deepEqual([imported.result.rulesCount, imported.config.target], [1, "cursor"]);
  await mcp.run("import", { target: "claudecode", global: true });
  assert.deepEqual(Object.keys(place.snapshot(".rulesync")), ["rules/a.md"]);
  assert.ok(place.exists("~/.rulesync/rules/CLAUDE.md"));
  for (
    const importOptions of [{}, { target: "cursor", targets: ["cursor"] }, { targets: ["cursor", "bob"] }]
  ) await mcp.refused("import", "run", { importOptions });

  assert.equal(
    (await mcp.run("convert", { from: "cursor", to: ["bob"], dryRun: true })).result.rulesCount,
    1,
  );
  assert.ok(!place.exists(".bob"));
  await mcp.run("convert", { from: "cursor", to: ["bob"], features: ["rules"] });
  await mcp.run("convert", { from: "claudecode", to: ["bob"], global: true });
  assert.deepEqual([place.read(".bob/rules/b.md"), place.read("~/.bob/AGENTS.md")], [
    "Here.\n",
    "From home.\n",
  ]);
  for (
    const convertOptions of [{ from: "cursor", to: [] }, { from: "cursor", to: ["cursor"] }, {
      from: "nope",
      to: ["bob"],
    }]
  ) {
    await mcp.refused("convert", "run", { convertOptions });
  }
});

Deno.test("import warns of a machine-local file that it read", async () => {
  const place = project({ ".factory/settings.local.json": { commandAllowlist: ["ls"] } });
  await using mcp = await connect(place);
  const { warnings } = await mcp.run("import", { target: "factorydroid", features: ["permissions"] });
  assert.match(warnings.join(), /settings\.local\.json/);
});

Deno.test("doctor names a declared source that install would refuse, and not its secret", async () => {
  const sources = [{ source: "acme/skills" }, {
    source: "https://me:hunter2@example.com/a.git",
    transport: "git",
  }];
  await using mcp = await connect(project({ "rulesync.jsonc": { sources } }));
  const { body: { result }, text } = await mcp.raw("doctor", "run", { doctorOptions: { strict: true } });
  const [{ code, line }] = result.diagnostics;
  assert.deepEqual([result.passed, result.summary.warnings, code, line], [
    false,
    1,
    "config/invalid-source",
    6,
  ]);
  assert.doesNotMatch(text, /hunter2/);
});

Deno.test("warnings travel in the result, on failure too, within their caps", async () => {
  const noisy = Array.from(
    { length: 150 },
    (_, i) => [`.rulesync/rules/r${i}.md`, `---\ntargets: [${"z".repeat(i === 0 ? 2000 : 9)}]\n---\nx`],
  );
  const place = project({ ...Object.fromEntries(noisy), ".rulesync/mcp.jsonc": "{" });
  await using mcp = await connect(place);
  const { isError, body: { warnings, error } } = await mcp.raw("generate", "run", {
    generateOptions: { targets: ["cursor"], features: ["rules", "mcp"] },
  });
  assert.ok(isError);
  assert.match(error, /mcp\.jsonc:1/);
  assert.ok(
    warnings.length <= 100 && warnings.join("").length <= 8000 &&
      warnings.every((text) => text.length <= 1000),
  );
  assert.match(warnings.at(-1), /more warnings were omitted/);
});

Deno.test("init and gitignore run, and write through no link that leaves the project", async () => {
  const place = project();
  await using mcp = await connect(place);
  assert.deepEqual((await mcp.run("init")).result.created, [".rulesync/rules/overview.md", "rulesync.jsonc"]);
  assert.ok((await mcp.run("gitignore", CURSOR)).result.entriesAdded.includes("**/.cursor/rules/"));

  const linked = project({ "~/kept/x": "" });
  linked.link(".rulesync", linked.path("~/kept")).link("rulesync.jsonc", linked.path("~/config"));
  await using guarded = await connect(linked);
  await guarded.refused("init", "run");
  assert.deepEqual(Object.keys(linked.snapshot("~/")), ["kept/x"]);
  for (const name of [".gitignore", ".gitattributes"]) {
    const dangling = project();
    await using server = await connect(dangling.link(name, dangling.path("~/file")));
    await server.refused("gitignore", "run");
    assert.deepEqual(dangling.snapshot(".."), {});
  }
});

Deno.test("--read-only offers and runs only what writes nothing", async () => {
  const place = project(RULE);
  await using mcp = await connect(place, { args: ["--read-only"] });
  const [{ inputSchema: { properties }, annotations }] = (await mcp.client.listTools()).tools;
  assert.deepEqual([
    properties.operation.enum,
    annotations.readOnlyHint,
    properties.feature.enum.includes("init"),
  ], [["list", "get", "run"], true, true]);
  assert.equal((await mcp.call("rule", "get", { targetPathFromCwd: "a.md" })).body, "A rule.");
  assert.equal((await mcp.run("generate", { ...CURSOR, check: true })).upToDate, false);
  const writes = [
    ["rule", "delete", { targetPathFromCwd: "a.md" }],
    ["ignore", "put", { content: "x" }],
    ["init", "run"],
    ["restore", "run"],
    ["generate", "run", { generateOptions: CURSOR }],
  ];
  for (const call of writes) assert.match(await mcp.refused(...call), /--read-only/);
  assert.deepEqual(place.snapshot(), RULE);
  assert.ok(!place.exists(".rulesync-state"));
});

Deno.test("a call ends at its deadline or when cancelled", async () => {
  const endless = () => new Promise(() => {});
  await assert.rejects(withDeadline(endless, new AbortController().signal, 0.001), /took longer/);
  const caller = new AbortController();
  const call = withDeadline(endless, caller.signal);
  caller.abort();
  await assert.rejects(call, /cancelled/);
});
