import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { CATALOG, consumer, registryApi, serve, tarball } from "./support.ts";

const SKILLS = ".rulesync/skills/.curated";
const config = ({ url }, entry) => ({
  "rulesync.jsonc": { sources: [{ source: "@acme/kit", transport: "npm", registry: url, ...entry }] },
});
const PACKAGE = await tarball(CATALOG);

Deno.test("a package is pinned by version and checksum", async () => {
  const versions = { "1.0.0": PACKAGE };
  await using registry = await serve(registryApi({ "@acme/kit": versions }));
  const p = consumer(config(registry, { skills: ["pdf"], rules: ["*"] }));
  await p.ok("install");
  assert.deepEqual(registry.requests.splice(0).map(({ path }) => path), [
    "/@acme%2Fkit",
    "/@acme/kit/-/1.0.0.tgz",
  ]);
  const { requestedVersion, resolvedVersion, integrity } =
    p.json("rulesync-npm.lock.json").sources["@acme/kit"];
  assert.deepEqual([requestedVersion, resolvedVersion, integrity.slice(0, 7)], [
    "latest",
    "1.0.0",
    "sha512-",
  ]);
  assert.deepEqual(Object.keys(p.snapshot(SKILLS)), ["pdf/SKILL.md", "pdf/scripts/run.sh"]);
  await p.ok("install");
  assert.deepEqual([registry.requests, p.exists("rulesync.lock")], [[], false]);

  versions["2.0.0"] = await tarball({ ...CATALOG, "skills/pdf/SKILL.md": "Two" });
  versions["1.0.0"] = versions["2.0.0"];
  assert.match((await p.run("install", "--outdated")).stdout, /outdated +@acme\/kit +1\.0\.0 -> 2\.0\.0/);
  p.remove(SKILLS);
  assert.match(await p.refused("install", "--frozen"), /version 1\.0\.0 does not match its checksum/);
  await p.ok("install", "--update");
  assert.equal(p.read(`${SKILLS}/pdf/SKILL.md`), "Two");
  assert.match(
    await p.write(config(registry, { ref: "1.x" })).refused("install"),
    /ranges are not supported/,
  );
});

Deno.test("a package that is one skill goes by its name, without its links", async () => {
  const archive = await tarball({
    "SKILL.md": "One",
    "docs/a.md": "A",
    link: { type: "symlink", linkname: "../outside" },
  });
  await using registry = await serve(registryApi({ "@acme/kit": { "1.0.0": archive } }));
  const p = consumer(config(registry));
  assert.match((await p.ok("install")).stderr, /"link" \(a link that is not followed\)/);
  assert.deepEqual(p.snapshot(SKILLS), { "kit/SKILL.md": "One", "kit/docs/a.md": "A" });
});

Deno.test("a damaged, escaping or oversized archive is refused", async () => {
  const versions = {};
  await using registry = await serve(registryApi({ "@acme/kit": versions }));
  const p = consumer(config(registry));
  const zeros = gzipSync(new Uint8Array(1 << 20));
  for (
    const [archive, message] of [
      [PACKAGE.subarray(0, 200), /archive is damaged/],
      [await tarball({ ...CATALOG, "skills/pdf/../../../x": "x" }), /path that leads out/],
      [new Uint8Array(Array.from({ length: 200 }, () => [...zeros]).flat()), /more than the limit/],
    ]
  ) {
    versions["1.0.0"] = archive;
    assert.match(await p.refused("install"), message);
  }
});

Deno.test("a token goes only to the registry that the environment pairs it with", async () => {
  const api = registryApi({ "@acme/kit": { "1.0.0": PACKAGE } });
  await using registry = await serve(api);
  await using mirror = await serve(api);
  const sent = async (entry, env) => {
    const p = consumer(config(registry, entry));
    Object.assign(p.env, env);
    const { output } = await p.ok("install");
    assert.doesNotMatch(output + JSON.stringify(p.snapshot()), /secret/);
    return registry.requests.splice(0).map(({ headers }) => headers.authorization).join();
  };
  assert.equal(await sent({}, { NPM_TOKEN: "secret" }), ",");
  assert.equal(
    await sent({ tokenEnv: "CLOUD_KEY" }, { CLOUD_KEY: "secret", NPM_TOKEN_REGISTRY: registry.url }),
    ",",
  );
  assert.equal(await sent({ tokenEnv: "KIT" }, { KIT: "secret", KIT_REGISTRY: mirror.url }), ",");
  const paired = [{ tokenEnv: "KIT" }, { KIT: "secret", KIT_REGISTRY: `${registry.url}/npm/` }];
  assert.equal(await sent(...paired), "Bearer secret,Bearer secret");

  registry.intercept = (request) => api({ ...request, headers: { host: new URL(mirror.url).host } });
  assert.equal(await sent(...paired), "Bearer secret");
  assert.deepEqual(mirror.requests.map(({ headers }) => headers.authorization), [undefined]);
  registry.intercept = () => ({ status: 401 });
  assert.match(
    await consumer(config(registry)).refused("install"),
    /set NPM_TOKEN and NPM_TOKEN_REGISTRY=http/,
  );
});
