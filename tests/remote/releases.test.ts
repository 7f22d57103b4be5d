import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { assetName } from "../../src/host/executable.ts";
import { REPOSITORY } from "../support/project.ts";
import { consumer, githubApi, serve } from "./support.ts";

/** v250 down to v1, a day apart from 2026-01-01. Every tenth is a prerelease, and v249 is a draft. */
const releases = Array.from({ length: 250 }, (_, index) => 250 - index).map((number) => ({
  tag_name: `v${number}`,
  name: `Release ${number}`,
  body: `Notes\x1b[2J ${number}`,
  html_url: `https://example.com/v${number}`,
  published_at: new Date(Date.UTC(2026, 0, number, 12)).toISOString(),
  prerelease: number % 10 === 0,
  draft: number === 249,
}));

Deno.test("release-notes applies each filter, and reads no more pages than it needs", async () => {
  await using github = await serve(githubApi({ "acme/tool": { releases } }));
  const p = consumer({}, github);
  for (
    const [flags, tags, pages] of [
      ["--latest 2", "v248 v247", 1],
      ["--latest 2 --include-prereleases", "v250 v248", 1],
      ["--since 2026-01-09 --until 2026-01-11", "v11 v9", 3],
      ["--until 2026-01-02T11:00:00Z", "v1", 3],
      ["--tag v10", "v10", 1],
      ["--from v149 --to v152", "v152 v151 v149", 2],
      ["--since 2030-01-01", "", 3],
    ]
  ) {
    const data = await p.data("release-notes", "acme/tool", ...flags.split(" "));
    assert.deepEqual([
      data.releases.map(({ tagName }) => tagName).join(" "),
      github.requests.splice(0).length,
    ], [tags, pages]);
  }
  assert.equal((await p.data("release-notes", `${p.env.GITHUB_API_URL}/acme/tool`)).totalReleases, 10);
  assert.equal(
    (await p.ok("release-notes", "acme/tool", "--tag", "v10")).stdout,
    "# Releases of acme/tool\n\n## v10 — Release 10\n\nPublished: 2026-01-10 | Prerelease | https://example.com/v10\n\nNotes[2J 10\n",
  );
  for (
    const [words, message] of [
      ["acme/tool --latest 0", /whole number/],
      ["acme/tool --latest 1 --tag v1", /cannot be combined/],
      ["acme/tool --from v1", /go together/],
      ["acme/tool --from v1 --to v999", /no release tagged \\"v999/],
      ["acme/tool --since 2026-02-30", /is not a date/],
      ["acme/tool@v1", /without a ref/],
    ]
  ) {
    const output = await p.refused("--json", "release-notes", ...words.split(" "));
    assert.match(output, message);
    assert.match(output, /RELEASE_NOTES_FAILED/);
  }
});

Deno.test("update says how to upgrade a build that names no release repository", async () => {
  assert.match((await consumer({}).ok("update")).stdout, /names no release repository/);
});

Deno.test("update replaces a release binary only with content that matches its checksum", async () => {
  const next = "#!/bin/sh\necho next\n";
  const assets = [`${createHash("sha256").update(next).digest("hex")}  ${assetName()}\n`, "Damaged"];
  const release = {
    tag_name: "v0.0.1",
    assets: ["SHA256SUMS", assetName()].map((name, id) => ({ name, id })),
  };
  await using github = await serve(githubApi({ "acme/tool": { releases: [release] } }));
  github.intercept = ({ path }) => path.includes("/assets/") ? { body: assets[path.at(-1)] } : undefined;
  const p = consumer({}, github);
  p.binary = p.path("~/rulesync");
  execFileSync("npx", [
    ...["-y", "bun@1.5.0", "build", "cli.ts", "--compile", "--outfile", p.binary],
    ...["--define", 'RULESYNC_RELEASE_REPOSITORY="acme/tool"'],
  ], { cwd: REPOSITORY, stdio: "pipe" });
  const { ino } = fs.statSync(p.binary);

  assert.equal((await p.data("update")).updateAvailable, false);
  assert.match(await p.refused("update", "--force"), /does not match its checksum/);
  release.tag_name = "v999.0.0";
  assets[1] = next;
  assert.match((await p.ok("update", "--check")).stdout, /999\.0\.0 is out/);
  assert.equal(fs.statSync(p.binary).ino, ino);
  assert.equal((await p.data("update")).updated, true);
  assert.deepEqual([(await p.ok()).stdout, fs.readdirSync(p.home)], ["next\n", ["rulesync"]]);
});
