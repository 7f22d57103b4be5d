import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import {
  CATALOG,
  consumer,
  githubApi,
  registryApi,
  repository,
  serve,
  skill,
  tarball,
} from "../remote/support.ts";
import { connect } from "../support/mcp.ts";

const config = (...sources) => ({ "rulesync.jsonc": { sources } });
const installed = (place) => Object.keys(place.snapshot(".rulesync"));
const refusal = (mcp, feature, options) => mcp.refused(feature, "run", { [`${feature}Options`]: options });

Deno.test("add starts a file, and replaces one only with force", async () => {
  const place = consumer({ ".rulesync/rules/style.md": "Mine." });
  await using mcp = await connect(place);
  const { success, message, result } = await mcp.run("add", { source: "skill", name: "map" });
  assert.deepEqual([success, result.created], [true, [".rulesync/skills/map/SKILL.md"]]);
  assert.match(message, /^Created/);
  assert.match(await refusal(mcp, "add", { source: "rule", name: "style" }), /already exists/);
  assert.equal(place.read(".rulesync/rules/style.md"), "Mine.");
  await mcp.run("add", { source: "rule", name: "style", force: true });
  assert.notEqual(place.read(".rulesync/rules/style.md"), "Mine.");
  assert.match(await refusal(mcp, "add", { source: "rul", name: "x" }), /Did you mean "rules"/);
});

Deno.test("add takes each option, and its tokens from the server's environment alone", async () => {
  const repo = repository({
    "s/pdf/SKILL.md": skill("pdf"),
    "s/no/SKILL.md": skill("no"),
    "r/style.md": "Tabs.",
  });
  repo.git("tag", "v1");
  await using github = await serve(githubApi({ "acme/skills": repo }));
  await using registry = await serve(registryApi({ kit: { "1.0.0": await tarball(CATALOG) } }));
  const place = consumer({ "alt.jsonc": {} }, github);
  const env = { GH_TOKEN: "for-github", KIT: "for-npm", KIT_REGISTRY: registry.url };
  await using mcp = await connect(place, { env });
  const entry = {
    source: "acme/skills",
    skills: ["pdf"],
    rules: ["*"],
    ref: "v1",
    path: "s",
    rulesPath: "r",
  };
  const fromNpm = {
    source: "kit",
    transport: "npm",
    registry: registry.url,
    tokenEnv: "KIT",
    skills: ["review"],
  };
  for (const source of [entry, fromNpm]) await mcp.run("add", { ...source, configPath: "alt.jsonc" });
  assert.deepEqual(place.json("alt.jsonc").sources, [entry, fromNpm]);
  assert.deepEqual(installed(place), [
    "rules/.curated/style.md",
    "skills/.curated/pdf/SKILL.md",
    "skills/.curated/review/SKILL.md",
  ]);
  const tokensOf = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];
  assert.deepEqual([github, registry].map(tokensOf), [["Bearer for-github"], ["Bearer for-npm"]]);
  for (const feature of ["add", "fetch", "install", "releaseNotes"]) {
    const source = feature === "install" ? undefined : "acme/skills";
    assert.match(await refusal(mcp, feature, { source, token: "x" }), /Unknown key "token"/);
  }
});

Deno.test("a file:// source must be inside the project, as Git would read it", async () => {
  const outside = repository();
  const history = outside.path(".git");
  const head = "ref: refs/heads/main\n";
  const place = consumer({
    ...config(),
    "worktree/.git": `gitdir: ${history}\n`,
    "detour/.git": "gitdir: ../deep/../.git\n",
    "linked/HEAD": head,
    "common/HEAD": head,
    "common/commondir": `${history}\n`,
    "borrower/HEAD": head,
    "borrower/refs/heads/main": `${outside.first}\n`,
    "borrower/objects/info/alternates": `${history}/objects\n`,
  });
  place.link("a link", outside.dir).link("bare.git", history).link("deep", outside.path("skills"));
  place.link("linked/objects", `${history}/objects`).link("linked/refs", `${history}/refs`);
  await using mcp = await connect(place);
  const inside = `file://${place.dir}`;
  const cases = [
    [/outside the project.*--allow-path/, ["a%20link", "bare", "worktree", "detour", "common"]],
    [/history from another place/, ["linked", "borrower"]],
    [/cannot hold/, [
      "%2e%2e/x",
      "a?b",
      "a#b",
      "a\\b",
      "a%5Cb",
      `a@[b]${outside.dir}`,
      `a%40%5Bb]${outside.dir}`,
    ]],
    [/starts no escape/, ["100%"]],
  ];
  const add = (source) => refusal(mcp, "add", { source, transport: "git" });
  for (const [expected, names] of cases) {
    for (const name of names) assert.match(await add(`${inside}/${name}`), expected, name);
  }
  assert.match(await add(outside.url), /outside the project/);
  assert.match(await add(`file://localhost${place.dir}`), /cannot hold a host/);
  assert.deepEqual([place.exists(".rulesync"), place.json("rulesync.jsonc").sources], [false, []]);

  cpSync(outside.dir, place.path("my vendor"), { recursive: true });
  await mcp.run("add", { source: `${inside}/my%20vendor`, transport: "git", skills: ["review"] });
  assert.deepEqual(installed(place), ["skills/.curated/review/SKILL.md"]);

  place.write(config({ source: outside.url, transport: "git" }));
  assert.match(await refusal(mcp, "install", {}), /outside the project/);
  assert.match((await mcp.run("install", { outdated: true })).result.sources[0].error, /outside the project/);
  assert.equal((await mcp.run("workspaceHealth")).result.lockDrift[0].status, "not-locked");
  await using allowed = await connect(place, { args: ["--allow-path", outside.dir] });
  assert.equal((await allowed.run("install")).result.skillsFetched, 2);
});

Deno.test("install reports what is behind as data, and takes frozen, update and mode", async () => {
  const repo = repository({ ...CATALOG, ".apm/instructions/a.instructions.md": "A." });
  await using github = await serve(githubApi({ "acme/skills": repo }));
  const place = consumer(config({ source: "acme/skills" }), github);
  await using mcp = await connect(place);
  const outdated = async () => {
    const before = place.snapshot();
    const { success, result: { upToDate, sources } } = await mcp.run("install", { outdated: true });
    assert.deepEqual(place.snapshot(), before);
    return [success, upToDate, sources[0].status];
  };
  assert.deepEqual(await outdated(), [true, false, "not-locked"]);
  assert.match(await refusal(mcp, "install", { frozen: true }), /needs a lock/);
  assert.equal((await mcp.run("install")).message, "Installed 2 skills from 1 source");
  assert.deepEqual(await outdated(), [true, true, "up-to-date"]);
  repo.commit({ "skills/review/SKILL.md": skill("review", "Newer") });
  assert.deepEqual(await outdated(), [true, false, "outdated"]);
  assert.match(await refusal(mcp, "install", { outdated: true, update: true }), /cannot be combined/);
  await mcp.run("install", { update: true });
  assert.match(place.read(".rulesync/skills/.curated/review/SKILL.md"), /Newer/);
  place.write({ "apm.yml": "dependencies:\n  apm: [acme/skills]\n" });
  await mcp.run("install", { mode: "apm" });
  assert.equal(place.read(".github/instructions/a.instructions.md"), "A.");
});

Deno.test("install in gh mode leaves the home folder alone, whatever the config or the lock says", async () => {
  await using github = await serve(githubApi({ "acme/skills": repository() }));
  const own = { source: "acme/skills", skills: ["review"] };
  const place = consumer(config(own, { ...own, scope: "user" }), github);
  await using mcp = await connect(place);
  assert.match(await refusal(mcp, "install", { mode: "gh" }), /jsonc:\d+.*"scope": "user".*command line/);
  assert.deepEqual([github.requests, place.snapshot("~/"), place.exists(".agents")], [[], {}, false]);
  await place.ok("install", "--mode", "gh");
  place.write(config(own)).remove(".agents");
  await mcp.run("install", { mode: "gh" });
  assert.ok(
    place.exists(".agents/skills/review/SKILL.md") && place.exists("~/.copilot/skills/review/SKILL.md"),
  );
});

Deno.test("fetch takes each option, and writes only inside the project", async () => {
  const repo = repository({ ...CATALOG, "app/.claude/commands/ship.md": "Ship it." });
  await using github = await serve(githubApi({ "acme/skills": repo }));
  const place = consumer(
    { ".rulesync/skills/review/SKILL.md": "Mine.", ".rulesync/skills/review/x": "" },
    github,
  );
  await using mcp = await connect(place.link("out", place.home));
  const source = "acme/skills";
  const fetched = async (options) => (await mcp.run("fetch", { source, ...options })).result;
  const [skills, main] = [["review"], ["skills/review/SKILL.md"]];
  assert.deepEqual((await fetched({ skills, conflict: "skip" })).skipped, main);
  const { overwritten, deleted } = await fetched({ skills, prune: false });
  assert.deepEqual([overwritten, deleted], [main, []]);
  assert.deepEqual((await fetched({ skills })).deleted, ["skills/review/x"]);
  await fetched({ target: "claudecode", features: ["commands"], ref: "main", path: "app", output: "vendor" });
  assert.match(place.read("vendor/commands/ship.md"), /Ship it/);
  for (const output of ["out", "out/new", place.home, "../home"]) {
    assert.match(await refusal(mcp, "fetch", { source, output }), /outside the project|"\.\."/);
  }
  assert.match(await refusal(mcp, "fetch", { source, interactive: true }), /Unknown key "interactive"/);

  const linked = consumer({ "~/dotfiles/x": "" }, github);
  await using closed = await connect(linked.link(".rulesync", linked.path("~/dotfiles")));
  assert.match(await refusal(closed, "fetch", { source }), /--allow-path/);
  await using open = await connect(linked, { args: ["--allow-path", "~/dotfiles"] });
  await open.run("fetch", { source, skills });
  assert.deepEqual(Object.keys(linked.snapshot("~/dotfiles")), [...main, "x"]);
});

Deno.test("releaseNotes gives each release's tag, name, date, address and text, by every filter", async () => {
  const releases = [3, 2, 1].map((n) => ({
    tag_name: `v${n}`,
    name: `Release ${n}`,
    body: `- Change ${n}`,
    html_url: `https://example.com/v${n}`,
    published_at: `2026-0${n}-01T00:00:00Z`,
    prerelease: n === 3,
  }));
  await using github = await serve(githubApi({ "acme/app": { releases } }));
  await using mcp = await connect(consumer({}, github), { args: ["--read-only"] });
  const found = async (filter) =>
    (await mcp.run("releaseNotes", { source: "acme/app", ...filter })).result.releases;
  assert.deepEqual(await found({ latest: 1 }), [{
    tagName: "v2",
    name: "Release 2",
    publishedAt: "2026-02-01T00:00:00Z",
    prerelease: false,
    url: "https://example.com/v2",
    body: "- Change 2",
  }]);
  const cases = [
    [{ tag: "v1" }, "v1"],
    [{ since: "2026-01-15", until: "2026-02-01" }, "v2"],
    [{ from: "v1", to: "v3", includePrereleases: true }, "v3,v2,v1"],
  ];
  for (const [filter, tags] of cases) {
    assert.equal((await found(filter)).map(({ tagName }) => tagName).join(), tags);
  }
  assert.match(await refusal(mcp, "releaseNotes", { source: "acme/gone" }), /404/);
});

Deno.test("a read-only server changes no byte, and makes a request only for a call that asks for one", async () => {
  await using github = await serve(githubApi({ "acme/skills": repository() }));
  const place = consumer({ ...config({ source: "acme/skills" }), ".rulesync/rules/a.md": "A." }, github);
  const before = place.snapshot("..");
  await using mcp = await connect(place, { args: ["--read-only"] });
  await using typed = await connect(place, { args: ["--profile", "workspace"] });
  for (const { uri } of (await mcp.client.listResources()).resources) await mcp.client.readResource({ uri });
  for (const { name } of (await typed.client.listTools()).tools.filter(({ name }) => name !== "read_more")) {
    const { isError } = await typed.client.callTool({
      name,
      arguments: name === "templates_show" ? { id: "go" } : {},
    });
    assert.ok(!isError, name);
  }
  assert.match(await refusal(mcp, "generate", { diff: true }), /rulesync install/);
  await mcp.run("restore", { list: true });
  await mcp.run("workspaceScaffold", { name: ".rulesync", dryRun: true });
  const source = "acme/other";
  for (
    const [feature, options] of [["add", { source }], ["fetch", { source }], ["install", { outdated: false }]]
  ) {
    assert.match(await refusal(mcp, feature, options), /--read-only/);
  }
  assert.deepEqual(github.requests, []);
  assert.equal((await mcp.run("install", { outdated: true })).result.upToDate, false);
  assert.deepEqual([place.snapshot(".."), place.exists(".rulesync-state")], [before, false]);
});

Deno.test("a cancelled install writes nothing, and holds up no later call", async () => {
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const api = githubApi({ "acme/skills": repository() });
  await using github = await serve(async (request) => {
    asked.resolve();
    await released.promise;
    return api(request);
  });
  const place = consumer(config({ source: "acme/skills" }), github);
  await using mcp = await connect(place);
  const caller = new AbortController();
  const call = { name: "rulesyncTool", arguments: { feature: "install", operation: "run" } };
  const pending = mcp.client.callTool(call, undefined, { signal: caller.signal });
  await asked.promise;
  caller.abort();
  await assert.rejects(pending);
  assert.deepEqual(await mcp.call("rule", "list"), { rules: [] });
  released.resolve();
  assert.equal((await mcp.run("install", { outdated: true })).result.sources[0].status, "not-locked");
});
