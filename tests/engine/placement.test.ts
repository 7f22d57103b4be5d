import assert from "node:assert/strict";
import { project } from "../support/project.ts";
import { memoryProject } from "../support/memory-project.ts";
import { POSIX_ONLY } from "../support/system.ts";

const md = (frontmatter, body) => `---\n${frontmatter}\n---\n${body}\n`;
const FOUR = ["claudecode", "cursor", "copilot", "codexcli"];
const ROOT = "Keep the kiln's door shut while it fires.";
const RULES = {
  ".rulesync/rules/main.md": md("root: true", ROOT),
  ".rulesync/rules/tidy.md": "Sweep the floor of the studio each evening.\n",
  ".rulesync/rules/glaze.md": md('globs: ["glazes/**"]', "Weigh every oxide twice before mixing it."),
};
const SKILL = { ".rulesync/skills/throw/SKILL.md": md("description: Throws a pot", "Centre the clay.") };

const shared = (targets, files = RULES) =>
  project({ "rulesync.jsonc": { targets, features: ["*"], layout: "shared" }, ...files });

/** The tools' files, from a run in memory. */
function outputs(config, files) {
  const place = memoryProject({ "rulesync.jsonc": JSON.stringify({ features: ["*"], ...config }), ...files });
  place.generate({});
  assert.deepEqual(place.plan({}).changes, [], "one run settles");
  const written = [...place.files].map(([path, { content }]) => [
    path.slice("/project/".length),
    typeof content === "string" ? content : new TextDecoder().decode(content),
  ]);
  return Object.fromEntries(written.filter(([path]) => !/^\.?rulesync/.test(path) && !(path in files)));
}

const inShared = (targets, files) => outputs({ targets, layout: "shared" }, files);
const holders = (files, text) => Object.keys(files).filter((path) => files[path].includes(text)).sort();
const repeats = (place) =>
  JSON.parse(place.ok("--json", "analyze").stdout).data.findings.filter(({ kind }) =>
    kind === "loaded-twice"
  );

Deno.test("analyze offers the shared layout, which loads nothing twice and removes the old files", () => {
  const place = project({ "rulesync.jsonc": { targets: FOUR, features: ["*"] }, ...RULES, ...SKILL });
  place.ok("generate");
  assert.match(repeats(place)[0].message, /"layout": "shared"/);
  place.write({ "rulesync.jsonc": { targets: FOUR, features: ["*"], layout: "shared" } }).ok("generate");
  assert.deepEqual(repeats(place), []);
  const files = place.snapshot();
  assert.deepEqual(Object.keys(files).filter((path) => !/^\.?rulesync/.test(path)), [
    ".agents/memories/glaze.md",
    ".agents/skills/throw/SKILL.md",
    ".claude/rules/glaze.md",
    ".claude/skills/throw/SKILL.md",
    ".cursor/rules/glaze.mdc",
    "AGENTS.md",
    "CLAUDE.md",
  ]);
  assert.equal(files["CLAUDE.md"], "@AGENTS.md\n");
  assert.match(files["AGENTS.md"], /\.agents\/memories\/glaze\.md[^]*glazes\/\*\*[^]*kiln[^]*Sweep/);
  assert.doesNotMatch(files["AGENTS.md"], /oxide|@/);
  place.ok("generate", "--check", "--targets", "cursor");
});

Deno.test("an edit to any file of the shared layout is imported, whichever tool is named", () => {
  const place = shared(["claudecode", "cursor", "opencode"], { ...RULES, ...SKILL });
  place.ok("generate");
  const edit = (path, from, to) => place.write({ [path]: place.read(path).replace(from, to) });
  edit("AGENTS.md", "each evening", "each morning");
  edit(".claude/skills/throw/SKILL.md", "Centre", "Wedge");
  place.ok("import", "--targets", "cursor", "--features", "*");
  edit(".agents/memories/glaze.md", "twice", "thrice");
  place.ok("import");
  assert.deepEqual(place.snapshot(".rulesync"), {
    "rules/glaze.md": RULES[".rulesync/rules/glaze.md"].replace("twice", "thrice"),
    "rules/main.md": RULES[".rulesync/rules/main.md"],
    "rules/tidy.md": "Sweep the floor of the studio each morning.\n",
    "skills/throw/SKILL.md": md("description: Throws a pot", "Wedge the clay."),
  });
});

Deno.test("a tool imports the shared file only when all of it is meant for that tool", () => {
  const own = (id) => ({ ...RULES, ".rulesync/rules/own.md": md(`root: true\ntargets: [${id}]`, "Own.") });
  assert.equal(inShared(FOUR, own("claudecode"))["CLAUDE.md"], "@AGENTS.md\n\nOwn.\n");
  const files = inShared(["claudecode", "codexcli"], own("codexcli"));
  assert.equal(files["CLAUDE.md"], `${ROOT}\n`);
  assert.deepEqual(holders(files, "Own."), ["AGENTS.md"]);
});

Deno.test("the import moves away from a tool that would load both files", () => {
  const nested = md('globs: ["shop/**"]\nagentsmd: { subprojectPath: shop }', "Wrap each mug.");
  const files = { ...RULES, ".rulesync/rules/shop.md": nested };
  const plain = inShared(["claudecode", "cursor"], files);
  assert.deepEqual([plain["shop/CLAUDE.md"], holders(plain, "mug")], ["@AGENTS.md\n", ["shop/AGENTS.md"]]);
  const moved = inShared(["claudecode", "copilotcli"], files);
  assert.deepEqual([moved["CLAUDE.md"], moved[".claude/CLAUDE.md"]], [undefined, "@../AGENTS.md\n"]);
  assert.equal(moved["shop/CLAUDE.md"], moved["shop/AGENTS.md"]);
  assert.deepEqual(holders(moved, "oxide"), [".claude/rules/glaze.md"]);
});

Deno.test("a tool that falls back on the shared file gets its own when an earlier file would hide it", () => {
  assert.deepEqual(holders(inShared(["zed", "codexcli"], RULES), "kiln"), ["AGENTS.md"]);
  const hidden = inShared(["zed", "codexcli"], { ...RULES, ".windsurfrules": "Old." });
  assert.deepEqual(holders(hidden, "kiln"), [".rules", "AGENTS.md"]);
});

Deno.test("a root file that links to the shared one stays a link", POSIX_ONLY, () => {
  const place = shared(["claudecode", "codexcli"]).link("CLAUDE.md", "AGENTS.md");
  place.write({ "AGENTS.md": "" }).ok("generate");
  assert.match(place.read("CLAUDE.md"), /kiln/);
  assert.doesNotMatch(place.read("AGENTS.md"), /@/);
});

Deno.test("includeRoot false leaves out the root and personal files, in either layout", () => {
  const targets = { claudecode: { rules: { includeRoot: false } }, codexcli: ["rules"] };
  for (const layout of [undefined, "shared"]) {
    const files = outputs({ targets, layout, features: undefined }, RULES);
    assert.deepEqual([files["CLAUDE.md"], holders(files, "kiln")], [undefined, ["AGENTS.md"]]);
    assert.ok(files[".claude/rules/glaze.md"]);
  }
});

Deno.test("a skill goes to the fewest folders, and to none that a tool outside its targets reads", () => {
  const folders = (targets, files = SKILL) =>
    holders(inShared(targets, files), "clay").map((path) => path.split("/")[0]);
  assert.deepEqual(folders(["claudecode", "cursor", "opencode"]), [".claude"]);
  assert.deepEqual(folders(["cursor", "opencode", "copilot"]), [".agents"]);
  const two = { ".rulesync/skills/a/SKILL.md": md("description: A\ntargets: [cursor, opencode]", "clay") };
  assert.deepEqual(folders(["cursor", "opencode", "codexcli"], two), [".cursor", ".opencode"]);
});

Deno.test("a shared SKILL.md and a shared root file carry what each tool needs, in any order", () => {
  const files = {
    ".rulesync/skills/a/SKILL.md": md(
      "description: A\nzed: { icon: pot }\nagentsskills: { license: MIT }",
      "A.",
    ),
    ".rulesync/rules/main.md": RULES[".rulesync/rules/main.md"],
    ".rulesync/rules/listed.md": md("targets: [factorydroid]", "Listed."),
    ".rulesync/rules/folded.md": md("targets: [codexcli]", "Folded."),
  };
  const targets = ["zed", "agentsskills", "factorydroid", "codexcli"];
  const [one, other] = [targets, targets.toReversed()].map((targets) => outputs({ targets }, files));
  assert.deepEqual(one, other);
  assert.match(one[".agents/skills/a/SKILL.md"], /license: MIT\nicon: pot\n/);
  assert.match(one["AGENTS.md"], /\.factory\/rules\/listed\.md[^]*kiln[^]*Folded\./);
});

Deno.test("a folded rule says where it applies, and an edit to it is imported without the label", () => {
  const place = project({ "rulesync.jsonc": { targets: ["codexcli"] }, ...RULES });
  place.ok("generate");
  const text = place.read("AGENTS.md");
  assert.match(text, /only to `glazes\/\*\*`\.\n\nWeigh .*\n\nThe next rule applies to all files\.\n\nSweep/);
  place.write({ "AGENTS.md": text.replace("mixing it.", "mixing it.\nWear a mask.") }).ok("import");
  assert.equal(place.read(".rulesync/rules/glaze.md"), `${RULES[".rulesync/rules/glaze.md"]}Wear a mask.\n`);
  assert.equal(place.read(".rulesync/rules/tidy.md"), RULES[".rulesync/rules/tidy.md"]);
});

Deno.test("generate warns about a file that a tool would cut off", () => {
  const place = project({ ".rulesync/rules/main.md": "Count the shelves.\n".repeat(2000) });
  assert.match(
    place.ok("generate", "-t", "codexcli").stderr,
    /codexcli: Reads only part of AGENTS\.md.*32768/,
  );
});

Deno.test("a hook runs once in a tool that also runs another's", () => {
  const hooks = { hooks: { stop: [{ command: "./ring.sh" }], afterError: [{ command: "./sigh.sh" }] } };
  const sources = { ".rulesync/hooks.jsonc": JSON.stringify(hooks) };
  const files = outputs({ targets: ["copilotcli", "cursor", "claudecode"] }, sources);
  assert.deepEqual(holders(files, "ring.sh"), [".claude/settings.json", ".cursor/hooks.json"]);
  assert.deepEqual(holders(files, "sigh.sh"), [".github/hooks/copilotcli-hooks.json"]);
  assert.equal(
    JSON.parse(files[".cursor/hooks.json"]).hooks.stop[0].command,
    JSON.parse(files[".claude/settings.json"]).hooks.Stop[0].hooks[0].command,
  );
  const both = outputs({ targets: ["copilotcli", "copilot"] }, sources);
  assert.deepEqual(holders(both, "ring.sh"), [".github/hooks/copilot-hooks.json"]);
  const three = project(sources).ok("generate", "-t", "claudecode,copilot,copilotcli", "-f", "hooks");
  assert.match(three.stderr, /copilotcli: .* runs hooks twice on: stop/);
});

Deno.test("links that resolve follow the text, and the rest stay as typed", () => {
  const rest =
    "[gone](../../none.md) [top](docs/a.md) `[code](../../docs/a.md)` [web](https://example.com/a.md)";
  const files = outputs({ targets: ["claudecode", "cursor", "tabnine"] }, {
    "docs/a.md": "A",
    "docs/a b.md": "B",
    ".rulesync/rules/main.md": md(
      "root: true",
      `[a](../../docs/a.md#x) @../../docs/a.md [b](../../docs/a%20b.md) [c](c.md) ${rest}`,
    ),
    ".rulesync/rules/c.md": "C",
    ".rulesync/skills/a/SKILL.md": md(
      "description: A",
      "[own](n.md) [next](../b/SKILL.md) [d](../../../docs/)",
    ),
    ".rulesync/skills/a/n.md": "N",
    ".rulesync/skills/b/SKILL.md": md("description: B", "B"),
  });
  assert.equal(
    files["CLAUDE.md"],
    `[a](docs/a.md#x) @docs/a.md [b](docs/a%20b.md) [c](.claude/rules/c.md) ${rest}\n`,
  );
  assert.ok(files[".cursor/rules/main.mdc"].includes("[a](../../docs/a.md#x) @../../docs/a.md"));
  assert.ok(files[".cursor/rules/main.mdc"].includes("[c](c.mdc)"));
  assert.ok(
    files[".tabnine/agent/skills/a/SKILL.md"].includes(
      "[own](n.md) [next](../b/SKILL.md) [d](../../../../docs/)",
    ),
  );
});

Deno.test("import turns links back, for the source that each line goes to", () => {
  const typed = "See [a](./docs/a.md), [b](docs/../docs/a.md) and @docs/a.md first.\n";
  const place = project({
    "rulesync.jsonc": { targets: ["codexcli"] },
    "docs/a.md": "A",
    "AGENTS.md": typed,
  });
  place.ok("import", "--targets", "codexcli");
  assert.match(
    place.read(".rulesync/rules/overview.md"),
    /\(\.\/\.\.\/\.\.\/docs\/a\.md\).*@\.\.\/\.\.\/docs\/a\.md/,
  );
  place.write({ ".rulesync/rules/deep/kiln.md": "Fire it [slowly](../../../docs/a.md) at first.\n" }).ok(
    "generate",
  );
  assert.equal(place.read("AGENTS.md"), `${typed}\nFire it [slowly](docs/a.md) at first.\n`);
  place.write({ "AGENTS.md": `${typed}\nFire it [slowly](docs/a.md) at night.\nRead [more](docs/).\n` }).ok(
    "import",
  );
  assert.equal(
    place.read(".rulesync/rules/deep/kiln.md"),
    "Fire it [slowly](../../../docs/a.md) at night.\nRead [more](../../../docs/).\n",
  );
});
