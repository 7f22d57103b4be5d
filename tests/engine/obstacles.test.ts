import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "pathe";
import { applyEdits } from "../../src/engine/state/edits.ts";
import { planGenerate } from "../../src/engine/generate.ts";
import { parseMarkdown, renderMarkdown } from "../../src/formats/markdown.ts";
import { BINARY, project } from "../support/project.ts";
import { POSIX_ONLY } from "../support/system.ts";

const CLAUDE = { "rulesync.jsonc": { targets: ["claudecode"], features: ["*"] } };
const SKILL = { ".rulesync/skills/map/SKILL.md": "Draw it." };

Deno.test("a folder of ours gives way to a file in one run, unless it holds someone's work", () => {
  for (const foreign of [{}, { ".claude/skills/map/key/mine.txt": "Mine." }]) {
    const place = project({ ...CLAUDE, ...SKILL, ".rulesync/skills/map/key/roads.txt": "Roads." });
    place.ok("generate");
    place.remove(".rulesync/skills/map/key");
    const { status } = place.write({ ...foreign, ".rulesync/skills/map/key": "One file." }).run("generate");
    const [path = ".claude/skills/map/key", text = "One file."] = Object.entries(foreign)[0] ?? [];
    assert.deepEqual([status, place.read(path)], [Object.keys(foreign).length, text]);
  }
});

Deno.test("restore brings back a file whose place a folder has taken, and that can be undone", () => {
  const place = project({
    ".clinerules": "By hand.\n",
    ".rulesync/rules/tabs.md": "Tabs.",
    "rulesync.jsonc": { targets: ["cline"] },
  });
  place.ok("generate");
  place.write({ ".clinerules/later.md": "Later." });
  const generated = place.snapshot();
  place.ok("restore");
  assert.equal(place.read(".clinerules"), "By hand.\n");
  place.ok("restore");
  assert.deepEqual(place.snapshot(), generated);
});

Deno.test("a source that is linked under a second name is written once, under its own", () => {
  const place = project({ ...CLAUDE, ...SKILL, ".rulesync/rules/tabs.md": "Tabs." })
    .link(".rulesync/rules/alias.md", "tabs.md").link(".rulesync/skills/plan", "map");
  place.ok("generate");
  assert.deepEqual(Object.keys(place.snapshot(".claude")), ["rules/tabs.md", "skills/map/SKILL.md"]);
});

Deno.test("a misspelt tool in outputRoots is an error, and nothing lands in the wrong root", () => {
  const config = { targets: ["claudecode"], features: ["*"], outputRoots: { claudcode: "app" } };
  const place = project({ ...SKILL, "rulesync.jsonc": config });
  assert.match(
    place.run("generate").stderr,
    /rulesync\.jsonc:\d+:\d+: Unknown target "claudcode".*"claudecode"/,
  );
  assert.ok(!place.exists(".claude"));
});

Deno.test("neither an output root nor a linked source folder leads into Git's state", async () => {
  const place = project({ ...CLAUDE, ...SKILL, ".git/objects/ab": "Object." }).link(
    ".rulesync/rules",
    "../.git",
  );
  assert.match(place.run("generate", "-f", "skills", "-o", ".git").stderr, /Git's or our own state/);
  const removal = { root: place.path(".rulesync/rules"), path: "objects/ab", content: null };
  await assert.rejects(
    () => applyEdits(place.context(), "delete", () => [removal]),
    /Git's or our own state/,
  );
  assert.deepEqual(place.snapshot(".git"), { "objects/ab": "Object." });
});

Deno.test("within a boundary, the config alone sends nothing to the home folder", () => {
  const place = project({
    ".rulesync/subagents/scout.md": "---\nname: scout\ndescription: Looks\n---\nLook.",
  });
  const plan = (config, options) => {
    const context = place.write({ "rulesync.jsonc": { features: ["*"], ...config } }).context({
      boundary: [place.dir],
    });
    const { changes } = planGenerate(context, options);
    return {
      atHome: changes.filter(({ real }) => real.startsWith(place.home)),
      warnings: [...context.warnings].join(),
    };
  };
  assert.throws(() => plan({ targets: ["claudecode"], global: true }), /leads outside the project/);
  assert.equal(plan({ targets: ["claudecode"] }, { global: true }).atHome.length, 1);
  const { atHome, warnings } = plan({ targets: ["hermesagent"] });
  assert.deepEqual(atHome, []);
  assert.match(warnings, /config\.yaml is outside the project.*--allow-path/);
});

Deno.test("a body that opens like frontmatter stays a body", () => {
  const body = "---\nroot: true\n---\nText.";
  assert.deepEqual(parseMarkdown(renderMarkdown({}, body), "a.md"), { frontmatter: {}, body });
});

Deno.test("a read-only checkout that is up to date needs no record", POSIX_ONLY, () => {
  const place = project({ ...CLAUDE, ...SKILL });
  place.ok("generate");
  place.remove(".rulesync-state");
  // Modes do not bind root, so that run is made as nobody.
  const uid = Deno.uid() === 0 ? 65534 : undefined;
  const binary = join(place.base, "rulesync");
  fs.copyFileSync(BINARY, binary);
  for (const dir of [dirname(place.base), place.base]) fs.chmodSync(dir, 0o755);
  fs.chmodSync(place.dir, 0o555);
  const { status, stdout } = spawnSync(binary, ["generate"], {
    cwd: place.dir,
    env: place.env,
    uid,
    encoding: "utf8",
  });
  fs.chmodSync(place.dir, 0o755);
  assert.deepEqual([status, stdout, place.exists(".rulesync-state")], [
    0,
    "All files are up to date\n",
    false,
  ]);
});
