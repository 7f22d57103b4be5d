import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { connect } from "../support/mcp.ts";
import { project, REPOSITORY } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";

function diagnose(files, ...args) {
  const { status, stdout, stderr } = project(files).run("--json", "doctor", ...args);
  const { diagnostics } = status === 0 ? JSON.parse(stdout).data : JSON.parse(stderr).error.details;
  for (const { hint } of diagnostics) assert.ok(hint);
  return {
    status,
    found: diagnostics.filter(({ severity }) => severity !== "info").map(({ code, file, line }) =>
      `${code} ${file}:${line}`
    ),
  };
}

Deno.test("doctor finds every problem in the config, each at its line", () => {
  const config = `{
    "target": [],
    "targets": ["curser", "claudecode", "claudecode-legacy"],
    "features": ["rule", "ignore"],
    "delete": 1,
    "inputRoots": ["nowhere", "./nowhere"],
    "sources": [{ "source": "pkg", "transport": "npm", "tokenEnv": "NPM_TOKEN_UNSET" }]
  }`;
  const expected = [
    "unknown-key 2",
    "unknown-target 3",
    "conflicting-targets 3",
    "unknown-feature 4",
    "invalid-value 5",
    "input-root-not-found 6",
    "deprecated-feature 4",
    "token-env-not-set 7",
    "input-roots-duplicate 6",
  ];
  assert.deepEqual(diagnose({ "rulesync.jsonc": config }), {
    status: 1,
    found: expected.map((text) => `config/${text.replace(" ", " rulesync.jsonc:")}`),
  });
  assert.deepEqual(diagnose({ "rulesync.jsonc": "{\n,}" }).found, ["config/parse-error rulesync.jsonc:2"]);
  assert.deepEqual(
    diagnose({
      "rulesync.jsonc": '{"features":["rules"]}',
      "rulesync.local.jsonc": '{"targets":{"cursor":["mcp"]}}',
    }).found,
    [
      "config/targets-features-conflict rulesync.jsonc:1",
    ],
  );
  assert.deepEqual(diagnose(SAMPLE).found, ["source/dead-glob .rulesync/rules/loans.md:3"]);
});

Deno.test("doctor checks the sources, and fails on warnings only with --strict", () => {
  const hooks = [
    "./there.sh --x",
    "bash scripts/gone.sh",
    '"$CLAUDE_PROJECT_DIR"/gone.sh',
    "npm test",
    "/bin/true",
  ].map((command) => JSON.stringify({ command }));
  const files = {
    "there.sh": "",
    ".rulesync/rules/a.md": "---\nglob: src/**\ntargets: [curser]\n---\n",
    ".rulesync/mcp.jsonc":
      '{ "mcpServers": { "a": { "command": "a",\n"env": { "API_KEY": "k9Qw3Zr7Lm2Xv8Tb5Nc1Hy4D" },\n"arg": [] } } }',
    ".rulesync/hooks.jsonc": `{ "hooks": { "stop": [${hooks.join(",\n")}] } }`,
  };
  const found = [
    "source/script-not-executable .rulesync/hooks.jsonc:1",
    "source/missing-script .rulesync/hooks.jsonc:2",
    "source/missing-script .rulesync/hooks.jsonc:3",
    "source/literal-credential .rulesync/mcp.jsonc:2",
    "source/unknown-key .rulesync/mcp.jsonc:3",
    "source/unknown-key .rulesync/rules/a.md:2",
    "source/unknown-target .rulesync/rules/a.md:3",
  ];
  assert.deepEqual([diagnose(files), diagnose(files, "--strict").status], [{ status: 0, found }, 1]);
  assert.doesNotMatch(project(files).ok("doctor").output, /k9Qw3/);
  assert.deepEqual(
    diagnose({ ".rulesync/rules/a.md": "---\nroot: [1]\n---\n", ".rulesync/permissions.jsonc": "{\n?}" })
      .found,
    [
      "source/parse-error .rulesync/permissions.jsonc:2",
      "source/invalid-value .rulesync/rules/a.md:2",
    ],
  );
});

Deno.test("docs lists, prints and searches the embedded manual", () => {
  const place = project();
  const pages = readdirSync(`${REPOSITORY}/docs`).map((name) => name.slice(0, -3)).sort();
  assert.deepEqual(place.ok("docs").stdout.trim().split("\n"), pages);
  assert.equal(
    place.ok("docs", "docs/ownership.md").stdout,
    readFileSync(`${REPOSITORY}/docs/ownership.md`, "utf8"),
  );
  assert.match(place.ok("docs", "--search", "restore backups").stdout, /^ownership — .*restore/);
  for (
    const args of [["../README"], ["nope"], ["--search", "zzzqqq"], ["--search", " "], [
      "cli",
      "--search",
      "x",
    ]]
  ) assert.equal(place.run("docs", ...args).status, 1);
});

Deno.test("over MCP, a failed diagnosis and an empty search are results", async () => {
  await using mcp = await connect(project({ "rulesync.jsonc": { features: ["ignore"] } }));
  assert.deepEqual([
    (await mcp.run("doctor")).result.passed,
    (await mcp.run("doctor", { strict: true })).result.passed,
  ], [true, false]);
  assert.match(
    await mcp.refused("doctor", "run", { doctorOptions: { configPath: "/rulesync.jsonc" } }),
    /outside the project/,
  );
  assert.deepEqual((await mcp.run("docs", { search: "zzzqqq" })).result.matches, []);
  assert.equal((await mcp.run("docs", { document: "mcp" })).result.id, "mcp");
  assert.ok((await mcp.run("docs")).result.documents.includes("mcp"));
});

Deno.test("the JSON Schemas accept good files and refuse bad ones", () => {
  const cases = {
    config: [{ targets: { cursor: ["rules"] } }, { targets: ["curser"] }],
    mcp: [JSON.parse(SAMPLE[".rulesync/mcp.jsonc"]), { mcpServers: { a: { args: 1 } } }],
    hooks: [JSON.parse(SAMPLE[".rulesync/hooks.jsonc"]), { hooks: { stop: [{ timeout: "x" }] } }],
    permissions: [JSON.parse(SAMPLE[".rulesync/permissions.jsonc"]), {
      permission: { bash: { ls: "maybe" } },
    }],
  };
  for (const [name, files] of Object.entries(cases)) {
    const check = new AjvJsonSchemaValidator().getValidator(
      JSON.parse(readFileSync(`${REPOSITORY}/schemas/${name}-schema.json`, "utf8")),
    );
    assert.deepEqual(files.map((file) => check(file).valid), [true, false], name);
  }
});
