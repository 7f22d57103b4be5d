import assert from "node:assert/strict";
import { CATALOG, consumer, githubApi, repository, serve, skill } from "./support.ts";

const SKILLS = ".rulesync/skills/.curated";
const config = (entry) => ({ "rulesync.jsonc": { sources: [{ source: "acme/skills", ...entry }] } });
const routes = ({ requests }) =>
  requests.splice(0).map(({ path }) => path.replace("/repos/acme/skills", "").replace(/\/[\da-f]{40}$/, ""));
const MANY = {
  ...Object.fromEntries(
    Array.from({ length: 12 }, (_, index) => [`skills/s${index}/SKILL.md`, skill(`s${index}`)]),
  ),
  ".gitattributes": "skills/s3 export-ignore\n",
};

Deno.test("a few files come one by one, and an install with nothing to do makes no request", async () => {
  await using github = await serve(githubApi({ "acme/skills": repository() }));
  const p = consumer(config({ skills: ["review"] }), github);
  await p.ok("install");
  assert.deepEqual(routes(github), ["", "/commits/main", "/git/trees", "/git/blobs"]);
  assert.deepEqual(p.snapshot(SKILLS), { "review/SKILL.md": skill("review") });
  await p.ok("install");
  assert.deepEqual(routes(github), []);
});

Deno.test("many files come as one archive, and the token does not follow its redirect", async () => {
  const api = githubApi({ "acme/skills": repository(MANY) });
  await using github = await serve(api);
  await using archives = await serve(api);
  github.intercept = ({ path }) =>
    path.includes("/tarball/")
      ? { status: 302, headers: { location: archives.url + path.replace("tarball", "archive") } }
      : undefined;
  const p = consumer(config({ ref: "main" }), github);
  p.env.GH_TOKEN = "secret-token";
  await p.ok("install");
  assert.ok(github.requests.every(({ headers }) => headers.authorization === "Bearer secret-token"));
  assert.deepEqual(archives.requests.map(({ headers }) => headers.authorization), [undefined]);
  // The one blob is the file that the archive leaves out.
  assert.deepEqual(routes(github), [
    "/commits/main",
    "/commits/tags/main",
    "/git/trees",
    "/tarball",
    "/git/blobs",
  ]);
  assert.equal(Object.keys(p.snapshot(SKILLS)).length, 12);
  assert.doesNotMatch(JSON.stringify(p.snapshot()), /secret-token/);
});

Deno.test("a truncated listing is walked by folder, and refused if that is cut too", async () => {
  const repo = Object.assign(repository({ ...CATALOG, "a/b/one/SKILL.md": "One" }), { treeLimit: 3 });
  await using github = await serve(githubApi({ "acme/skills": repo }));
  const p = consumer(config({ source: "acme/skills@main:a/b" }), github);
  await p.ok("install");
  assert.deepEqual(p.snapshot(SKILLS), { "one/SKILL.md": "One" });
  assert.match(await consumer(config(), github).refused("install"), /cannot list all of "skills"/);
});

Deno.test("each failure of the server is explained, retried only if it may pass, and changes nothing", async () => {
  await using github = await serve(githubApi({ "acme/skills": repository() }));
  const p = consumer(config({ skills: ["review"] }), github);
  const exhausted = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "4102444800" };
  for (
    const [answer, message, tries] of [
      [
        { status: 401, body: { message: "Bad credentials: secret-token" } },
        /401 \(Bad credentials: \*\*\*\)/,
        1,
      ],
      [{ status: 403, body: { message: "No access" } }, /403 \(No access\).*token may read/, 1],
      [{ status: 403, headers: exhausted }, /rate limit .* Retry after 2100-01-01 00:00:00 UTC/, 1],
      [{ status: 404 }, /acme\/skills: .* answered 404/, 1],
      [{ status: 429, headers: { "retry-after": "120" } }, /rate limit .* Retry after \d{4}-/, 1],
      [{ status: 500 }, /answered 500.*Run again later/, 3],
      [{ body: skill("review"), cutOff: true }, /The connection to .* failed/, 3],
      [{ body: "Something else" }, /does not match its checksum/, 1],
      [{ status: 302, headers: { location: "/blobs/again" } }, /redirects more than 5 times/, 6],
    ]
  ) {
    github.intercept = ({ path }) => path.includes("/blobs/") ? answer : undefined;
    const output = await p.refused("install", "--token", "secret-token");
    assert.match(output, message);
    assert.doesNotMatch(output, /secret-token/);
    assert.equal(routes(github).filter((route) => route.includes("/blobs")).length, tries, output);
  }
  github.intercept = () => ({ body: "<html>" });
  assert.match(await p.refused("install"), /Unexpected answer .* not JSON/);
  const passing = [{ status: 502 }, { status: 429, headers: { "retry-after": "0" } }];
  github.intercept = () => passing.shift();
  assert.equal((await p.data("install")).skillsFetched, 1);
});

Deno.test("when the archive is blocked or damaged, the files come one by one", async () => {
  await using github = await serve(githubApi({ "acme/skills": repository(MANY) }));
  for (const answer of [{ status: 403 }, { body: "<html>Blocked</html>" }]) {
    github.intercept = ({ path }) => path.includes("/tarball/") ? answer : undefined;
    const p = consumer(config(), github);
    assert.equal((await p.data("install")).skillsFetched, 12);
  }
});
