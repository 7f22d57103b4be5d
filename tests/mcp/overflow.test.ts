import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { CUT_MARK, Overflow } from "../../src/frontends/mcp/overflow.ts";
import { connect } from "../support/mcp.ts";
import { project } from "../support/project.ts";

const lines = (amount, line) => Array.from({ length: amount }, (_, index) => line(index)).join("\n");
const noise = (bytes) =>
  Buffer.from(Array.from({ length: bytes }, (_, index) => Math.imul(index * index, 2654435761) >>> 24));

/** Puts a cut result together again, as an agent would. Each page must fit. */
async function whole({ truncated, ...body }, more) {
  const tokens = encode(JSON.stringify({ truncated, ...body })).length;
  assert.ok(tokens <= 20_000, `${tokens} tokens`);
  for (const cut of truncated?.cuts ?? []) {
    const path = cut.field.split(".");
    const key = path.pop();
    const parent = path.reduce((data, step) => data[step], body);
    const { rest } = await whole(await more(cut.more), more);
    const start = typeof rest === "string" ? parent[key].slice(0, cut.shown) : parent[key];
    parent[key] = start.concat ? start.concat(rest) : { ...start, ...rest };
  }
  return body;
}

Deno.test("any long result is cut to fit, and its parts make it whole again", async () => {
  const prose = lines(3000, (index) => `Line ${index} says "this" and that.`);
  const results = [
    {
      success: true,
      diff: prose,
      plan: { operations: Array.from({ length: 3000 }, (_, id) => ({ id, path: `a/${id}.md` })) },
    },
    { body: "規則を読む😀".repeat(6000) },
    { releases: [{ tag: "v2", body: prose }, { tag: "v1", body: noise(50_000).toString("base64") }] },
    { table: Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`key${index}`, [index]])) },
  ];
  for (const result of results) {
    const overflow = new Overflow();
    const page = (body) => JSON.parse(overflow.fit(body, "").text);
    assert.ok(page(result).truncated);
    assert.deepEqual(await whole(page(result), (more) => page({ rest: overflow.rest(more) })), result);
  }
  const short = { body: prose.slice(0, 30_000) };
  assert.equal(new Overflow().fit(short, "").body, short);
});

Deno.test("a long rule is read in parts, and its first part cannot be put in its place", async () => {
  const text = lines(4000, (index) => `Rule number ${index} holds here.`);
  const place = project({ ".rulesync/rules/a.md": text });
  await using mcp = await connect(place);
  const first = await mcp.call("rule", "get", { targetPathFromCwd: "a.md" });
  assert.match(first.body, CUT_MARK);
  assert.match(first.truncated.hint, /"feature":"more"/);
  assert.equal((await whole(first, (more) => mcp.call("more", "get", { more }))).body, text);
  const put = { targetPathFromCwd: "a.md", frontmatter: {}, body: `${first.body}\nOne more.` };
  assert.match(await mcp.refused("rule", "put", put), /only the start of a file/);
  assert.equal(place.read(".rulesync/rules/a.md"), text);
});

Deno.test("a large attachment hides neither SKILL.md nor the small files, and survives a round trip", async () => {
  const dir = ".rulesync/skills/print";
  const manual = lines(2500, (index) => `Step ${index} of the manual.`);
  const place = project({
    [`${dir}/SKILL.md`]: "---\nname: print\ndescription: Prints\n---\nUse the house font.",
    [`${dir}/a.txt`]: "x".repeat(9 << 20),
    [`${dir}/docs/manual.md`]: manual,
    [`${dir}/z.md`]: "Small.",
  });
  await using mcp = await connect(place);
  const { warnings, ...skill } = await mcp.call("skill", "get", { targetPathFromCwd: dir });
  assert.equal(skill.body, "Use the house font.");
  assert.deepEqual(skill.otherFiles, [
    { name: "a.txt", bytes: 9 << 20, omitted: true },
    { name: "docs/manual.md", bytes: manual.length, omitted: true },
    { name: "z.md", body: "Small.", encoding: "utf-8" },
  ]);
  assert.match(warnings[0], /get \.rulesync\/skills\/print\/<name>/);
  await mcp.call("skill", "put", { ...skill, body: "Use any font." });
  const one = await mcp.call("skill", "get", { targetPathFromCwd: `${dir}/docs/manual.md` });
  assert.equal((await whole(one, (more) => mcp.call("more", "get", { more }))).otherFiles[0].body, manual);
  assert.match(await mcp.refused("skill", "get", { targetPathFromCwd: `${dir}/none.md` }), /No such file/);
});
