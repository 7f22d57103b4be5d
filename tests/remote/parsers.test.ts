import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { RulesyncError } from "../../src/base/errors.ts";
import { parseChoice } from "../../src/operations/remote/choose-skills.ts";
import { unpack } from "../../src/remote/archive.ts";
import { apiAccess } from "../../src/remote/github-api.ts";
import { lookalikes } from "../../src/remote/lookalikes.ts";
import { pathProblem } from "../../src/remote/names.ts";
import { isNewer } from "../../src/remote/self-update.ts";
import { lockKey, parseRepository } from "../../src/remote/address.ts";
import { parseSource } from "../../src/remote/source.ts";
import { random } from "../support/random.ts";
import { CATALOG, tarball } from "./support.ts";

const env = (name) => ({ GITHUB_API_URL: "https://code.example.com/api/v3" })[name];
const PIECES = [
  "a",
  "B",
  "/",
  "/",
  "..",
  ".",
  "\\",
  ":",
  "@",
  "-",
  " ",
  "\n",
  "%2e",
  "%",
  "?",
  "#",
  "nul",
  "~1",
  "\u202e",
  "é",
];
const noise = (rng) => rng.list(6, () => rng.pick(PIECES)).join("");

Deno.test("every spelling of a repository is read", () => {
  for (
    const [text, ref, path] of [
      ["acme/kit"],
      ["github:acme/kit.git"],
      ["acme/kit@release/1", "release/1"],
      ["acme/kit:a/b/", undefined, "a/b"],
      ["acme/kit@v1:./a", "v1", "a"],
      ["https://www.github.com/acme/kit.git"],
      ["https://github.com/acme/kit/tree/main/a%20b/c?tab=readme", "main", "a b/c"],
      ["https://code.example.com/acme/kit/"],
    ]
  ) {
    const isOnGitHubCom = text.includes("github.com");
    assert.deepEqual(parseRepository(text, env), {
      transport: "github",
      address: "acme/kit",
      isOnGitHubCom,
      ref,
      path,
    }, text);
  }
  for (const text of ["acme", "acme/..", "a/b/c", "https://example.org/acme/kit"]) {
    assert.throws(() => parseRepository(text, env), /not a GitHub repository/, text);
  }
  assert.equal(lockKey("https://GitHub.com/Acme/Kit.git/"), "acme/kit");
});

Deno.test("a source that is accepted holds no option and no way out", () => {
  const rng = random(7);
  let accepted = 0;
  for (let round = 0; round < 6000; round++) {
    const [transport, start] = rng.pick([
      ["github", "a/b"],
      ["github", "https://github.com/a/b/tree/"],
      ["git", "ssh://"],
      ["git", "git@h:"],
      ["git", ""],
      ["npm", ""],
    ]);
    const entry = {
      source: start + noise(rng),
      transport,
      ...rng.chance() && { [rng.pick(["ref", "path"])]: noise(rng) },
    };
    let source;
    try {
      source = parseSource(entry, { env });
    } catch (error) {
      assert.ok(error instanceof RulesyncError, JSON.stringify(entry));
      continue;
    }
    accepted++;
    assert.doesNotMatch(source.address, /^-|^ssh:\/\/-|\n/);
    assert.doesNotMatch(source.ref ?? "", /^-|\s|\.\./);
    assert.match(`${posix.resolve("/root", source.skills.dir ?? "")}/`, /^\/root\//);
    if (transport === "github") {
      assert.equal(new URL(`http://h/repos/${source.address}`).pathname, `/repos/${source.address}`);
    }
  }
  assert.ok(accepted > 300);
});

Deno.test("a remote path that is accepted means the same on every system", () => {
  const rng = random(8);
  const accepted = Array.from({ length: 6000 }, () => noise(rng)).filter((path) => !pathProblem(path));
  assert.ok(accepted.length > 300);
  for (const path of accepted) {
    assert.equal(posix.resolve("/root", path), `/root/${path}`);
    assert.equal(win32.resolve("C:\\root", path), `C:\\root\\${path.replaceAll("/", "\\")}`);
  }
  for (const path of ["a/.GIT/x", "nul .md", "com¹", "scripts~1/x", "pd\u200df", "\u0301a", "\u3164"]) {
    assert.ok(pathProblem(path), path);
  }
  for (
    const path of ["data~2parser", "console", "com10", "می\u200cخواهم", "👩\u200d💻", "1️⃣", "設定 ガイド"]
  ) {
    assert.equal(pathProblem(path), undefined, path);
  }
});

Deno.test("a mangled archive is read or refused, and nothing else", async () => {
  const rng = random(9);
  const tar = new Uint8Array(
    await new Response(
      new Blob([await tarball(CATALOG)]).stream().pipeThrough(new DecompressionStream("gzip")),
    ).arrayBuffer(),
  );
  assert.deepEqual([...(await unpack(tar)).keys()], Object.keys(CATALOG));
  for (let round = 0; round < 150; round++) {
    const mangled = tar.slice(0, rng.chance() ? undefined : rng.int(tar.length));
    mangled[rng.int(mangled.length)] = rng.int(256);
    await unpack(mangled).catch((error) => assert.ok(error instanceof RulesyncError));
  }
});

Deno.test("names that could pass for others are pointed out", () => {
  const doubtful = ["ѕkill", "forrnat", "ruIes", "сору", "ｐｄｆ", " pad", "a\u00a0b"];
  const marked = lookalikes([...doubtful, "review", "текст", "設定 guide"], [
    "format",
    "rules",
    "pdf",
    "review",
  ]);
  assert.deepEqual([...marked.keys()], doubtful);
});

Deno.test("choices and versions are read", () => {
  assert.deepEqual(["a", "3, 1-2", "0", "2-4", "x"].map((answer) => parseChoice(answer, 3)), [
    [0, 1, 2],
    [0, 1, 2],
    undefined,
    undefined,
    undefined,
  ]);
  assert.deepEqual(["1.10.0", "1.2.0", "1.2.0-rc.1", "0.9.9"].map((version) => isNewer(version, "1.2.0")), [
    true,
    false,
    false,
    false,
  ]);
});

Deno.test("a URL on github.com goes there, and the token of GITHUB_API_URL stays behind", () => {
  const both = (name) => name === "GITHUB_TOKEN" ? "secret" : env(name);
  const accessTo = (text) => {
    const { base, token } = apiAccess(both, parseRepository(text, both));
    return [base.host, token];
  };
  assert.deepEqual(accessTo("https://github.com/acme/kit"), ["api.github.com", undefined]);
  assert.deepEqual(accessTo("acme/kit"), ["code.example.com", "secret"]);
});
