import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { invoke } from "../../src/operations/invoke.ts";
import { fetch } from "../../src/operations/remote/fetch.ts";
import { CATALOG, consumer, githubApi, repository, serve, skill } from "./support.ts";

const repo = repository({
  ...CATALOG,
  "mcp.json": "{}",
  "commands/ship.md": "---\ndescription: Ship\n---\nShip it.\n",
  "tool/.claude/commands/fix.md": "---\ndescription: Fix\n---\nFix it.\n",
  "odd/skills/review/SKILL.md": "R",
  "odd/skills/review/a:b": "x",
  "odd/skills/c0py/SKILL.md": "C",
  "odd/skills/aux/SKILL.md": "A",
});
const start = () => serve(githubApi({ "acme/skills": repo }));

Deno.test("fetch copies skills by default, and any feature by name", async () => {
  await using github = await start();
  const p = consumer({}, github);
  assert.deepEqual(await p.data("fetch", "acme/skills"), {
    source: "acme/skills",
    created: ["skills/pdf/SKILL.md", "skills/pdf/scripts/run.sh", "skills/review/SKILL.md"],
    overwritten: [],
    skipped: [],
    deleted: [],
    totalFetched: 3,
  });
  assert.ok(statSync(p.path(".rulesync/skills/pdf/scripts/run.sh")).mode & 0o100);
  await p.ok("fetch", `${p.env.GITHUB_API_URL}/acme/skills/tree/main`, "-f", "rules,mcp", "-o", "out");
  assert.deepEqual(Object.keys(p.snapshot("out")), ["mcp.json", "rules/style.md", "rules/testing.md"]);
  const { stdout, stderr } = await p.ok("fetch", "acme/skills@main:tool");
  assert.equal(stdout, "Fetched 0 files from acme/skills@main\n");
  assert.match(stderr, /Nothing was fetched for skills.*--path/);
});

Deno.test("what fetch overwrites or prunes is backed up, and --conflict skip and --no-prune keep it", async () => {
  await using github = await start();
  const dir = ".rulesync/skills";
  const mine = {
    [`${dir}/pdf/SKILL.md`]: "Mine",
    [`${dir}/pdf/old/a.md`]: "Old",
    [`${dir}/review/b.md`]: "B",
  };
  const p = consumer(mine, github).link(`${dir}/pdf/link.md`, "../review/b.md");
  const fetching = (...flags) => p.data("fetch", "acme/skills", "--skills", "pdf", ...flags);
  const { skipped, deleted } = await fetching("--conflict", "skip");
  assert.deepEqual([skipped, deleted, p.read(`${dir}/pdf/SKILL.md`)], [["skills/pdf/SKILL.md"], [], "Mine"]);
  assert.deepEqual((await fetching()).deleted, ["skills/pdf/old/a.md"]);
  assert.deepEqual(
    [p.read(`${dir}/pdf/SKILL.md`), p.exists(`${dir}/pdf/old`), p.read(`${dir}/review/b.md`)],
    [skill("pdf"), false, "B"],
  );
  await p.ok("restore");
  for (const [path, text] of Object.entries(mine)) assert.equal(p.read(path), text);
  assert.deepEqual((await fetching("--no-prune")).deleted, []);
});

Deno.test("fetch skips unsafe names, spares an incomplete skill and points out lookalikes", async () => {
  await using github = await start();
  const p = consumer(
    { ".rulesync/skills/review/mine.md": "Mine", ".rulesync/skills/copy/SKILL.md": "Copy" },
    github,
  );
  const { stderr } = await p.ok("fetch", "acme/skills:odd");
  assert.deepEqual(Object.keys(p.snapshot(".rulesync/skills")), [
    "c0py/SKILL.md",
    "copy/SKILL.md",
    "review/SKILL.md",
    "review/mine.md",
  ]);
  for (const message of [/skill "aux"/, /review\/a:b/, /"c0py" looks like the local "copy"/]) {
    assert.match(stderr, message);
  }
});

Deno.test("fetch --target converts a tool's files, in its own layout or in the features' folders", async () => {
  await using github = await start();
  const p = consumer({}, github);
  for (const [path, name] of [["tool", "fix"], [".", "ship"]]) {
    const { created } = await p.data(
      "fetch",
      "acme/skills",
      "-p",
      path,
      "-t",
      "claudecode",
      "-f",
      "commands",
    );
    assert.deepEqual(created, [`commands/${name}.md`]);
  }
  assert.match(p.read(".rulesync/commands/fix.md"), /targets:[^]*description: Fix[^]*Fix it\./);
});

Deno.test("fetch --interactive takes the numbered skills, and asks again after a bad answer", async () => {
  await using github = await start();
  const p = consumer({}, github);
  const [answers, questions] = [["7", "2"], []];
  const ask = (question) => Promise.resolve(answers[questions.push(question) - 1]);
  const { data } = await invoke(fetch, { source: "acme/skills", interactive: true }, p.context({ ask }));
  assert.match(questions[0], /1 \[ \] "pdf"\n +2 \[ \] "review"/);
  assert.deepEqual(data.created, ["skills/review/SKILL.md"]);
});

Deno.test("fetch refuses bad requests", async () => {
  await using github = await start();
  const p = consumer({}, github);
  p.link("away", p.home);
  for (
    const [words, message] of [
      ["acme/skills --skills pfd", /no skill named "pfd"\. There is "pdf", "review"/],
      ["acme/skills -f rules --skills pdf", /need the skills feature/],
      ["acme/skills -i", /needs a terminal/],
      ["acme/skills -o away", /leads outside the project/],
      ["acme/skills -o ../x", /leads outside the project/],
      ["acme/skills@none", /no branch, tag or commit "none"/],
      ["acme/none", /404.*set GITHUB_TOKEN/],
      ["gitlab:acme/skills", /give its Git URL/],
    ]
  ) assert.match(await p.refused("fetch", ...words.split(" ")), message);
});
