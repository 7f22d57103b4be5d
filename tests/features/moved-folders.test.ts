import assert from "node:assert/strict";
import { FEATURE_NAMES } from "../../src/config/features.ts";
import { words } from "../../src/features/name-lists.ts";
import { foldersOf, parseMover } from "../../src/targets/folders.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { bindings, generated } from "../support/memory.ts";
import { project } from "../support/project.ts";

const SERVERS = { "mcp.jsonc": { mcpServers: { till: { command: "till" } } } };
const serverFile = (id, env, os) =>
  Object.keys(generated(id, "mcp", SERVERS, { global: true, env, os }).files);

Deno.test("with its variable set, no tool writes in its usual folder", () => {
  for (const target of TARGETS.filter((target) => foldersOf(target).globalEnv)) {
    const { global: usual, globalEnv } = foldersOf(target);
    const env = { [parseMover(words(globalEnv)[0]).variable]: "/moved" };
    const claims = bindings(target.id, FEATURE_NAMES, { global: true, env }, {})
      .flatMap((binding) => binding?.adapter.claims ?? []);
    assert.ok(claims.some(({ path }) => path.startsWith("/moved/")), target.id);
    const stale = claims.filter(({ path, importOnly }) => !importOnly && path.startsWith(`${usual}/`));
    assert.deepEqual(stale, [], target.id);
  }
});

Deno.test("a variable may move one file, or count on some systems only", () => {
  assert.deepEqual(serverFile("claudecode", {}), [".claude.json"]);
  assert.deepEqual(serverFile("claudecode", { CLAUDE_CONFIG_DIR: "/work" }), ["/work/.claude.json"]);
  assert.deepEqual(serverFile("cline", { CLINE_DATA_DIR: "/data" }), [
    "/data/settings/cline_mcp_settings.json",
  ]);
  assert.deepEqual(serverFile("zed", { XDG_CONFIG_HOME: "/xdg" }, "linux"), ["/xdg/zed/settings.json"]);
  assert.deepEqual(serverFile("zed", { XDG_CONFIG_HOME: "/xdg" }, "darwin"), [".config/zed/settings.json"]);
});

Deno.test("--global follows the variable, and retracts what it wrote at the old place", () => {
  const place = project({
    ".rulesync/rules/main.md": "---\nroot: true\n---\nBe brief.\n",
    ".rulesync/mcp.jsonc": SERVERS["mcp.jsonc"],
    "~/.claude.json": { theme: "dark" },
  });
  const args = ["generate", "--global", "-t", "claudecode", "-f", "rules,mcp"];
  place.ok(...args);
  place.env.CLAUDE_CONFIG_DIR = place.path("~/work");
  place.ok(...args);
  assert.equal(place.read("~/work/CLAUDE.md"), "Be brief.\n");
  assert.equal(place.json("~/work/.claude.json").mcpServers.till.command, "till");
  assert.equal(place.exists("~/.claude/CLAUDE.md"), false);
  assert.deepEqual(place.json("~/.claude.json"), { theme: "dark" });
  place.ok(...args, "--check");
});
