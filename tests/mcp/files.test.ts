import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { connect } from "../support/mcp.ts";
import { project } from "../support/project.ts";

const at = (targetPathFromCwd, more = {}) => ({ targetPathFromCwd, ...more });
const plain = { frontmatter: { description: "d" }, body: "text" };
const skill = { frontmatter: { name: "map", description: "d" }, body: "text" };

Deno.test("an agent puts a rule, generates, and the tool's file holds it", async () => {
  const place = project();
  await using mcp = await connect(place);
  await mcp.call("rule", "put", at("overview.md", { frontmatter: { root: true }, body: "We lend books." }));
  const { success, result } = await mcp.run("generate", { targets: ["claudecode"], features: ["rules"] });
  assert.deepEqual([success, result.rulesCount, result.totalCount], [true, 1, 1]);
  assert.equal(place.read("CLAUDE.md"), "We lend books.\n");
});

Deno.test("every Markdown feature lists, gets, puts and deletes by its exact path", async () => {
  const place = project({ "auto/a.ts": "" });
  await using mcp = await connect(place);
  for (const feature of ["rule", "command", "subagent", "check"]) {
    const [top, nested] = [`.rulesync/${feature}s/a.md`, `.rulesync/${feature}s/be/a.md`];
    const frontmatter = {
      "x-team": { z: 1, a: [2] },
      description: "one: two",
      agentsmd: { subprojectPath: "auto" },
    };
    await mcp.call(feature, "put", at(top, plain));
    assert.deepEqual(
      await mcp.call(feature, "put", { relativePathFromCwd: nested, frontmatter, body: "nested" }),
      { relativePathFromCwd: nested, frontmatter, body: "nested" },
    );
    const got = await mcp.call(feature, "get", at(nested));
    assert.equal(
      JSON.stringify(got),
      JSON.stringify({ relativePathFromCwd: nested, frontmatter, body: "nested" }),
    );
    assert.deepEqual((await mcp.call(feature, "list"))[`${feature}s`], [
      { relativePathFromCwd: top, frontmatter: plain.frontmatter },
      { relativePathFromCwd: nested, frontmatter },
    ]);
    assert.deepEqual(await mcp.call(feature, "delete", at(nested)), { relativePathFromCwd: nested });
    assert.deepEqual([place.exists(top), place.exists(nested)], [true, false]);
    assert.match(await mcp.refused(feature, "get", at(nested)), /No such file/);
  }
});

Deno.test("a body that looks like frontmatter stays the body", async () => {
  await using mcp = await connect(project());
  const { diagnostics, ...put } = await mcp.call(
    "rule",
    "put",
    at("a.md", { frontmatter: {}, body: "---\nroot: true\n---\nText" }),
  );
  assert.deepEqual(await mcp.call("rule", "get", at("a.md")), put);
  assert.match(diagnostics[0].message, /read as text/);
});

Deno.test("a path that is not exactly one item is refused", async () => {
  const place = project({ ".rulesync/skills/map/SKILL.md": "Map.", ".rulesync/rules/a.md": "A." });
  const before = place.snapshot();
  await using mcp = await connect(place);
  const subagents = [
    "planner.md",
    ".rulesync/rules/a.md",
    ".rulesync/subagents/a.txt",
    ".rulesync/subagents/.x/a.md",
    ".rulesync/subagents",
    ".rulesync/subagents/../rules/a.md",
  ];
  for (const path of subagents) {
    assert.match(await mcp.refused("subagent", "put", at(path, plain)), /Invalid path/);
  }
  for (const path of ["../a.md", "/etc/a.md", "rules/be/a.md", "docs/a.md"]) {
    await mcp.refused("rule", "delete", at(path));
  }
  for (
    const path of [
      ".",
      "",
      ".rulesync/skills",
      ".rulesync/skills/",
      ".rulesync/skills/.",
      ".rulesync/skills/map/SKILL.md",
    ]
  ) {
    await mcp.refused("skill", "delete", at(path));
  }
  assert.deepEqual(place.snapshot(), before);
});

Deno.test("list shows an unreadable file with its error, and put refuses what generate would", async () => {
  const place = project({
    ".rulesync/rules/bad.md": "---\nroot: [1]\n---\nx",
    ".rulesync/rules/good.md": "Good.",
  });
  await using mcp = await connect(place);
  const { rules: [bad, good] } = await mcp.call("rule", "list");
  assert.match(bad.error, /bad\.md:2/);
  assert.deepEqual(good.frontmatter, {});
  assert.match(
    await mcp.refused("rule", "put", at("x.md", { frontmatter: { root: [1] }, body: "" })),
    /root/,
  );
  assert.match(
    await mcp.refused("rule", "put", at("x.md", { frontmatter: { targets: ["curser"] }, body: "" })),
    /Did you mean "cursor"/,
  );
  assert.ok(!place.exists(".rulesync/rules/x.md"));
});

Deno.test("single-file features keep their text, their spelling and their limits", async () => {
  const place = project({ ".rulesync/hooks.json": '{"hooks":{}}' });
  await using mcp = await connect(place);
  const cases = {
    ignore: [".rulesync/.aiignore", "tmp/"],
    mcp: [".rulesync/mcp.jsonc", '{ "mcpServers": {}, } // note'],
    permissions: [".rulesync/permissions.jsonc", '{ "permission": { "bash": { "ls": "allow" } } }'],
    hooks: [".rulesync/hooks.json", '{ "hooks": { "stop": [{ "command": "true" }] } }'],
  };
  for (const [feature, [relativePathFromCwd, content]] of Object.entries(cases)) {
    assert.deepEqual(await mcp.call(feature, "put", { content }), { relativePathFromCwd, content });
    if (feature !== "ignore") assert.match(await mcp.refused(feature, "put", { content: "{\n  oops" }), /:2/);
    assert.match(
      await mcp.refused(feature, "put", { content: "é".repeat(feature === "ignore" ? 51_201 : 524_289) }),
      /exceeds the maximum/,
    );
    assert.deepEqual(await mcp.call(feature, "get"), { relativePathFromCwd, content });
    assert.deepEqual(await mcp.call(feature, "delete"), { relativePathFromCwd });
    assert.ok(!place.exists(relativePathFromCwd));
    assert.match(await mcp.refused(feature, "list"), /It accepts get, put, delete/);
  }
});

Deno.test("a skill's other files round-trip byte for byte", async () => {
  const place = project();
  await using mcp = await connect(place);
  const bytes = Buffer.from([0xff, 0xfe, 0, 0xfb, 0xef]);
  const otherFiles = [{ name: "logo.png", body: bytes.toString("base64url"), encoding: "base64" }, {
    name: "notes/a.txt",
    body: "\uFEFFone\r\ntwo",
  }];
  await mcp.call("skill", "put", at("map", { ...skill, otherFiles }));
  const got = await mcp.call("skill", "get", at(".rulesync/skills/map"));
  assert.deepEqual(got, {
    relativeDirPathFromCwd: ".rulesync/skills/map",
    ...skill,
    otherFiles: [{ ...otherFiles[0], body: bytes.toString("base64") }, {
      ...otherFiles[1],
      encoding: "utf-8",
    }],
  });
  const before = place.snapshot();
  await mcp.call("skill", "put", got);
  const put = (file) =>
    mcp.refused("skill", "put", at("map", { ...skill, body: "changed", otherFiles: [file] }));
  for (const body of ["a", "ab=", "!!!!", "QR=="]) {
    assert.match(await put({ name: "x", body, encoding: "base64" }), /Invalid base64 body for other file x/);
  }
  for (const name of ["../x", "/x", "SKILL.md", "logo.png/x"]) await put({ name, body: "" });
  const clashing = [{ name: "a", body: "" }, { name: "a/b", body: "" }];
  assert.match(
    await mcp.refused("skill", "put", at("map", { ...skill, otherFiles: clashing })),
    /both a file and a folder/,
  );
  assert.match(
    await put({ name: "x", body: Buffer.alloc(1 << 20).toString("base64"), encoding: "base64" }),
    /exceeds the maximum/,
  );
  assert.deepEqual(place.snapshot(), before);
  await mcp.call(
    "skill",
    "put",
    at("map", {
      ...skill,
      otherFiles: [{ name: "x", body: Buffer.alloc(1_000_000).toString("base64"), encoding: "base64" }],
    }),
  );
  await mcp.call("skill", "delete", at("map"));
  assert.ok(!place.exists(".rulesync/skills/map"));
});

Deno.test("an item is at most 1 MiB, and a feature at most 1,000 items", async () => {
  const place = project(
    Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`.rulesync/rules/r${i}.md`, "x"])),
  );
  await using mcp = await connect(place);
  assert.match(
    await mcp.refused("rule", "put", at("r1.md", { frontmatter: {}, body: "é".repeat(524_289) })),
    /exceeds the maximum/,
  );
  assert.match(await mcp.refused("rule", "put", at("more.md", plain)), /maximum number of rules/);
  await mcp.call("rule", "put", at("r1.md", plain));
});

Deno.test("what put replaces and delete removes can be restored", async () => {
  const place = project({ ".rulesync/rules/a.md": "---\n# why\ndescription: old\n---\nFirst.\n" });
  await using mcp = await connect(place);
  await mcp.call("rule", "put", at("a.md", plain));
  assert.match(place.read(".rulesync/rules/a.md"), /# why/);
  await mcp.call("rule", "delete", at("a.md"));
  await mcp.run("restore", { id: "1" });
  assert.match(place.read(".rulesync/rules/a.md"), /First\./);
});

Deno.test("parallel puts are whole and in order", async () => {
  const place = project();
  await using mcp = await connect(place);
  const bodies = [..."abcdefgh"].map((letter) => letter.repeat(50_000));
  await Promise.all(bodies.map((body) => mcp.call("rule", "put", at("a.md", { frontmatter: {}, body }))));
  assert.equal(place.read(".rulesync/rules/a.md").trim(), bodies.at(-1));
});

Deno.test("a link below a feature's folder is not listed, read, written or deleted through", async () => {
  const place = project({
    "secret.md": "secret",
    "other/a.md": "secret",
    "other/SKILL.md": "secret",
    ".rulesync/skills/map/SKILL.md": "Map.",
  });
  for (const feature of ["rules", "commands", "subagents", "checks"]) {
    place.link(`.rulesync/${feature}/link.md`, "../../secret.md").link(
      `.rulesync/${feature}/dir`,
      "../../other",
    );
  }
  for (const file of [".aiignore", "mcp.jsonc", "hooks.jsonc", "permissions.jsonc"]) {
    place.link(`.rulesync/${file}`, "../secret.md");
  }
  place.link(".rulesync/skills/linked", "../../other").link(
    ".rulesync/skills/map/deep/note",
    "../../../../secret.md",
  );
  const before = place.snapshot();
  await using mcp = await connect(place);
  const refused = async (...args) => assert.match(await mcp.refused(...args), /symbolic link/);
  for (const feature of ["rule", "command", "subagent", "check"]) {
    assert.deepEqual(await mcp.call(feature, "list"), { [`${feature}s`]: [] });
    for (const path of ["link.md", "dir/a.md"].map((name) => `.rulesync/${feature}s/${name}`)) {
      await refused(feature, "get", at(path));
      await refused(feature, "put", at(path, plain));
      await refused(feature, "delete", at(path));
    }
  }
  for (const feature of ["ignore", "mcp", "hooks", "permissions"]) {
    await refused(feature, "get");
    await refused(feature, "put", { content: "{}" });
  }
  assert.deepEqual(await mcp.call("skill", "list"), { skills: [] });
  await refused("skill", "get", at("map"));
  await refused("skill", "put", at("linked", skill));
  await refused("skill", "put", at("map", { ...skill, otherFiles: [{ name: "deep/note", body: "x" }] }));
  assert.deepEqual(place.snapshot(), before);
});

Deno.test("a linked source folder is followed inside the project, and outside it only with --allow-path", async () => {
  const inside = project({ "shared/a.md": "Inside." }).link(".rulesync/rules", "../shared");
  await using local = await connect(inside);
  assert.equal((await local.call("rule", "get", at("a.md"))).body, "Inside.");
  await local.call("rule", "put", at("b.md", plain));
  assert.ok(inside.exists("shared/b.md"));

  for (const [link, target] of [[".rulesync", "dotfiles"], [".rulesync/rules", "dotfiles/rules"]]) {
    const place = project({ "~/dotfiles/rules/a.md": "Outside.", ".cursor/rules/new.mdc": "New." });
    place.link(link, place.path(`~/${target}`));
    await using closed = await connect(place);
    const options = { targets: ["cursor"], features: ["rules"] };
    const calls = [
      ["rule", "list"],
      ["rule", "get", at("a.md")],
      ["rule", "put", at("b.md", plain)],
      ["rule", "delete", at("a.md")],
      ["generate", "run", { generateOptions: options }],
      ["import", "run", { importOptions: options }],
    ];
    for (const call of calls) assert.match(await closed.refused(...call), /--allow-path/);
    assert.deepEqual(Object.keys(place.snapshot("~/")), ["dotfiles/rules/a.md"]);
    await using open = await connect(place, { args: ["--allow-path", place.path("~/dotfiles")] });
    for (const call of calls) await open.call(...call);
    assert.ok(place.exists("~/dotfiles/rules/new.md"));
  }
});
