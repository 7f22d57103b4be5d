import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { TARGETS } from "../../src/targets/mod.ts";
import { project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";
import { POSIX_ONLY } from "../support/system.ts";

const PLUGIN = { name: "shelf", version: "1.0.0", description: "Lends books" };
const PLUGINS = TARGETS.filter(({ status }) => status === "plugin");

function bundling(ids, hooks, files = {}) {
  const outputRoots = Object.fromEntries(ids.map((id) => [id, `out/${id}`]));
  return project({
    ...SAMPLE,
    "rulesync.jsonc": { targets: ids, features: ["*"], outputRoots, plugin: PLUGIN },
    ".rulesync/hooks.jsonc": { hooks: { preToolUse: hooks } },
    ...files,
  });
}

Deno.test("each plugin target writes its manifest and its hooks' scripts, and nothing personal", () => {
  const place = bundling(PLUGINS.map(({ id }) => id), [{ command: "sh scripts/gate.sh" }], {
    "scripts/gate.sh": "exit 0\n",
    "scripts/release.sh": "exit 1\n",
    ".rulesync/rules/mine.md": "---\nlocalRoot: true\n---\nCall me Reader.\n",
    ".rulesync.local/skills/mine/SKILL.md": "Call me Reader.\n",
  });
  place.ok("generate");
  place.ok("generate", "--check");
  for (const { id, bundle, hooks } of PLUGINS) {
    const files = place.snapshot(`out/${id}`);
    assert.partialDeepStrictEqual(JSON.parse(files[bundle.manifest]), PLUGIN, id);
    const scripts = Object.keys(files).filter((path) => path.startsWith("scripts/"));
    assert.deepEqual(scripts, hooks ? ["scripts/gate.sh"] : [], id);
    assert.doesNotMatch(Object.values(files).join(), /Call me Reader/, id);
  }
  assert.equal(place.json("out/kimi-code-plugin/kimi.plugin.json").systemPromptPath, "./SYSTEM.md");
  assert.equal(place.json("out/agent-plugin/mcp.json").mcpServers.isbn.type, "streamable-http");
});

Deno.test("a bundled hook runs from another project, and leaves with its source", POSIX_ONLY, () => {
  const commands = [
    "./scripts/gate.sh one",
    'sh "$CLAUDE_PROJECT_DIR/scripts/gate.sh" two',
    "sh 'my scripts/b.sh'",
  ];
  const place = bundling(["claudecode-plugin"], commands.map((command) => ({ command })), {
    "scripts/gate.sh": '#!/bin/sh\necho "gate $1"\n',
    "my scripts/b.sh": "echo b\n",
    "out/claudecode-plugin/.claude-plugin/plugin.json": { name: "old", license: "MIT" },
  });
  chmodSync(place.path("scripts/gate.sh"), 0o755);
  place.ok("generate");
  const root = "out/claudecode-plugin";
  assert.deepEqual(place.json(`${root}/.claude-plugin/plugin.json`), { ...PLUGIN, license: "MIT" });
  const env = { ...place.env, CLAUDE_PLUGIN_ROOT: place.path(root), CLAUDE_PROJECT_DIR: place.home };
  const said = place.json(`${root}/hooks/hooks.json`).hooks.PreToolUse[0].hooks
    .map(({ command }) =>
      spawnSync("sh", ["-c", command], { cwd: place.home, env, encoding: "utf8" }).stdout
    );
  assert.deepEqual(said, ["gate one\n", "gate two\n", "b\n"]);

  place.write({ ".rulesync/hooks.jsonc": { hooks: {} } }).ok("generate");
  assert.ok(!place.exists(`${root}/scripts/gate.sh`) && place.exists("scripts/gate.sh"));
});

Deno.test(
  "a bundle takes no file from outside the project, and owns no script of the project",
  POSIX_ONLY,
  () => {
    const place = bundling(["claudecode-plugin"], [{ command: "sh scripts/link.sh" }], {
      "~/secret.sh": "hidden\n",
    });
    place.link("scripts/link.sh", place.path("~/secret.sh")).ok("generate");
    assert.doesNotMatch(Object.values(place.snapshot("out")).join(), /hidden/);

    const inPlace = bundling(["claudecode-plugin"], [{ command: "sh scripts/gate.sh" }], {
      "scripts/gate.sh": "exit 0\n",
    });
    inPlace.ok("generate", "--output-roots", ".");
    inPlace.write({ ".rulesync/hooks.jsonc": { hooks: {} } }).ok("generate", "--output-roots", ".");
    assert.ok(inPlace.exists("scripts/gate.sh"));
  },
);

Deno.test("two bundles that would share a hooks file are refused", () => {
  const place = bundling(["antigravity-plugin", "devin-plugin"], [{ command: "true" }]);
  assert.match(place.run("generate", "--output-roots", "out").stderr, /out\/hooks\.json.*cannot share/);
  assert.ok(!place.exists("out"));
});
