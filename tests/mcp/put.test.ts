import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { DOCUMENT_FEATURES, ITEM_FEATURES } from "../../src/frontends/mcp/offer.ts";
import { connect } from "../support/mcp.ts";
import { project } from "../support/project.ts";
import { POSIX_ONLY } from "../support/system.ts";

const CONFIG = { "rulesync.jsonc": { targets: ["claudecode", "cursor"], features: ["*"] }, "src/a.ts": "" };

Deno.test("each refusal shows a put that is accepted, has no finding, and generates", async () => {
  const place = project(CONFIG);
  await using mcp = await connect(place);
  for (const feature of [...Object.keys(ITEM_FEATURES), ...DOCUMENT_FEATURES]) {
    const [, example] = (await mcp.refused(feature, "put")).split("A valid put: ");
    assert.equal((await mcp.call(feature, "put", JSON.parse(example))).diagnostics, undefined, feature);
  }
  const { result } = await mcp.run("generate");
  assert.deepEqual(
    Object.keys(result).filter((name) => result[name] === 0),
    ["activationCount"].filter((name) => name in result),
  );
});

Deno.test("put refuses what generate would, and what no tool would get", async () => {
  const place = project({ "rulesync.jsonc": { targets: ["takt", "opencode"], features: ["*"] } });
  await using mcp = await connect(place);
  const rule = (frontmatter) => ({ targetPathFromCwd: "a.md", frontmatter, body: "A rule." });
  const refusals = [
    ["mcp", { content: '{"servers":{"notes":{"command":"notes"}}}' }, /"mcpServers"/],
    ["hooks", { content: '{"stop":[{"command":"true"}]}' }, /"hooks"/],
    ["permissions", { content: "{" }, /permissions\.jsonc:1/],
    ["rule", rule({ root: "perhaps" }), /root/],
    ["rule", rule({ takt: { facet: "nope" } }), /a\.md:3:3: "takt.facet"/],
    ["hooks", { content: '{"hooks":{"preToolUse":[{"matcher":"(","command":"true"}]}}' }, /matcher/],
    ["rule", rule({ targets: [] }), /"targets" is empty/],
  ];
  for (const [feature, args, reason] of refusals) {
    const [refusal, example] = (await mcp.refused(feature, "put", args)).split("A valid put: ");
    assert.match(refusal, reason);
    assert.ok(example, refusal);
  }
  assert.match(await mcp.refused("generate", "run", { generateOptions: { targets: [] } }), /is empty/);
  assert.ok(!place.exists(".rulesync"));
});

Deno.test("put returns doctor's findings for its own file", async () => {
  const slip = { descripton: "A slip" };
  await using mcp = await connect(project({ ...CONFIG, ".rulesync/rules/b.md": "---\nglobbs: x\n---\nB." }));
  const { diagnostics } = await mcp.call("rule", "put", {
    targetPathFromCwd: "a.md",
    frontmatter: slip,
    body: "A.",
  });
  assert.deepEqual(diagnostics.map(({ file, line }) => [file, line]), [[".rulesync/rules/a.md", 2]]);
  assert.match(diagnostics[0].hint, /"description"/);
});

Deno.test(
  "a skill's new script is executable, and a file keeps its mode unless put says otherwise",
  POSIX_ONLY,
  async () => {
    const place = project(CONFIG);
    await using mcp = await connect(place);
    const skill = {
      targetPathFromCwd: "ship",
      frontmatter: { name: "ship", description: "Ships" },
      body: "Run go.sh",
    };
    const script = { name: "go.sh", body: "#!/bin/sh\n" };
    const runsAfter = async (file) => {
      await mcp.call("skill", "put", { ...skill, otherFiles: [file] });
      await mcp.run("generate");
      return Boolean(statSync(place.path(`.claude/skills/ship/${file.name}`)).mode & 0o100);
    };
    assert.equal(await runsAfter(script), true);
    assert.equal(
      (await mcp.call("skill", "get", { targetPathFromCwd: "ship" })).otherFiles[0].executable,
      true,
    );
    assert.equal(await runsAfter({ ...script, executable: false }), false);
    assert.equal(await runsAfter({ ...script, body: "#!/bin/bash\n" }), false);
    assert.equal(await runsAfter({ name: "notes.txt", body: "Text" }), false);
    assert.equal(await runsAfter({ name: "tool", body: "x", executable: true }), true);
  },
);

Deno.test("configPath cannot leave inputRoot", async () => {
  await using mcp = await connect(
    project({ ...CONFIG, "sub/.rulesync/rules/a.md": "A." }).link("sub/up.jsonc", "../rulesync.jsonc"),
  );
  const generateOptions = { inputRoot: "sub", configPath: "up.jsonc" };
  assert.match(await mcp.refused("generate", "run", { generateOptions }), /leads outside inputRoot/);
});
