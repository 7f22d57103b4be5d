import assert from "node:assert/strict";
import * as v from "valibot";
import { omit } from "../../src/base/data.ts";
import { FEATURE_NAMES } from "../../src/config/features.ts";
import { featureSchemas } from "../../src/targets/custom/schema.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { connect } from "../support/mcp.ts";
import { project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";

const ACME = {
  name: "Acme",
  rules: { root: "ACME.md", folder: ".acme/rules" },
  skills: { dir: ".acme/skills" },
  mcp: { file: ".acme/mcp.json" },
};
const configWith = (acme, more = {}) => ({
  "rulesync.jsonc": { targets: ["acme"], features: ["*"], customTargets: { acme }, ...more },
});
const declaring = (acme, more) => project({ ...SAMPLE, ...configWith(acme, more) });
const outputsOf = (place) => Object.keys(place.snapshot()).filter((path) => !/^\.?rulesync/.test(path));

Deno.test("a declared tool is generated, checked, imported, analyzed and retracted", () => {
  const place = declaring(ACME).write({
    ".rulesync/rules/own.md": "---\ntargets: [acme]\n---\nOnly Acme.\n",
  });
  assert.doesNotMatch(place.ok("generate").output, /Unknown/);
  assert.deepEqual(outputsOf(place), [
    ".acme/mcp.json",
    ".acme/rules/loans.md",
    ".acme/rules/own.md",
    ".acme/rules/shelves/fiction.md",
    ".acme/skills/catalogue/SKILL.md",
    ".acme/skills/catalogue/references/card.md",
    "ACME.md",
  ]);
  assert.equal(place.json(".acme/mcp.json").mcpServers.index.command, "index-server");
  place.ok("generate", "--check");
  assert.doesNotMatch(place.run("doctor").output, /unknown-target/);
  assert.match(place.ok("analyze").stdout, /acme/);

  place.write({ "ACME.md": `${place.read("ACME.md")}\nReturn them dry.\n` }).ok("import");
  assert.match(place.read(".rulesync/rules/overview.md"), /Return them dry/);
  place.ok("gitignore");
  assert.match(place.read(".gitignore"), /ACME\.md/);
  place.remove(".gitignore");

  place.ok("generate");
  place.write(configWith(ACME, { targets: [] })).ok("generate");
  assert.deepEqual(outputsOf(place), []);
});

Deno.test("init adopts a declared tool's files, and convert reads them", () => {
  const files = { ...configWith(ACME), "ACME.md": "Lend books.\n" };
  const adopted = project(files);
  adopted.ok("init");
  assert.match(Object.values(adopted.snapshot(".rulesync")).join(), /Lend books/);
  const converted = project(files);
  converted.ok("convert", "--from", "acme", "--to", "codexcli");
  assert.equal(converted.read("AGENTS.md"), "Lend books.\n");
});

Deno.test("a fork writes its parent's formats in its own places", () => {
  const personal = { ".rulesync/rules/mine.md": "---\nlocalRoot: true\n---\nCall me Reader.\n" };
  const own = {
    extends: "claudecode",
    dir: ".acme",
    rules: { root: "ACME.md" },
    mcp: { file: "{dir}/mcp.json" },
  };
  const fork = declaring({ ...own, subagents: false }).write(personal);
  const parent = project({ ...SAMPLE, ...personal });
  fork.ok("generate");
  parent.ok(
    "generate",
    "-t",
    "claudecode",
    "-f",
    FEATURE_NAMES.filter((name) => name !== "subagents").join(),
  );
  const moved = (path) =>
    path.replace(/^\.claude|^(?=\.mcp)\./, (start) => start === "." ? ".acme/" : ".acme");
  assert.deepEqual(
    Object.fromEntries(outputsOf(fork).map((path) => [path, fork.read(path)])),
    Object.fromEntries(
      outputsOf(parent).map((path) => [moved(path).replace("CLAUDE", "ACME"), parent.read(path)]),
    ),
  );
});

Deno.test("a mistake in a declaration is refused at its line, by generate and doctor", () => {
  const mistakes = [
    [{ rules: { root: "../ACME.md" } }, /"customTargets.acme.rules.root": Write a path inside the project/],
    [{ rules: { root: "/etc/ACME.md" } }, /inside the project/],
    [{ dir: "~/.acme", rules: { root: "ACME.md" } }, /inside the project/],
    [{ skills: { dir: "." } }, /inside the project/],
    [{ commands: { dir: "c", suffix: "/../../x" } }, /Write an ending/],
    [{ hooks: { file: "h.json", events: "stop", projectDir: "A; rm x" } }, /name of a variable/],
    [
      { hooks: { file: "h.js", events: "stop", program: "run()" } },
      /Unknown key "customTargets.acme.hooks.program"/,
    ],
    [{ skills: { fields: "model" } }, /"acme.skills" needs "dir"/],
    [{ extends: "claudcode" }, /Did you mean "claudecode"/],
    [{ skills: { dir: "{dir}" } }, /but no "dir"/],
    [{ name: "Acme" }, /has no feature/],
  ];
  for (const [acme, message] of mistakes) {
    const place = declaring(acme);
    for (const { status, output } of [place.run("generate"), place.run("doctor")]) {
      assert.equal(status, 1);
      assert.match(output, /rulesync\.jsonc:(?:9|1\d):/);
      assert.match(output, message);
    }
    assert.deepEqual(outputsOf(place), []);
  }
});

Deno.test("a declared tool cannot write into Git, the sources, the config or our state", () => {
  for (
    const root of [".git/config", ".rulesync/rules/loans.md", "rulesync.jsonc", ".rulesync-state/record.json"]
  ) {
    const place = declaring({ rules: { root } });
    const before = place.snapshot();
    assert.equal(place.run("generate").status, 1, root);
    assert.deepEqual(omit(place.snapshot(), ["rulesync-outputs.lock"]), before, root);
    assert.ok(!place.exists(".git/config"));
  }
});

Deno.test("a declared tool reaches the home folder only with --global", async () => {
  const place = declaring({ dir: ".acme", rules: { root: "ACME.md" } }, { global: true });
  assert.match(place.ok("generate").output, /only with --global/);
  await using mcp = await connect(place);
  await mcp.call("generate", "run", { generateOptions: { global: true } });
  assert.deepEqual(place.snapshot("~/"), {});
  place.ok("generate", "--global");
  assert.match(place.read("~/.acme/ACME.md"), /We lend books/);
});

const hasCode = (value) =>
  typeof value === "function" || (value instanceof Object && Object.values(value).some(hasCode));

Deno.test("a user can declare whatever a built-in tool declares as data", () => {
  const schemas = featureSchemas();
  // These reach beyond one tool, or are fixed programs of ours.
  const ours = ["own", "simulated", "answersTo", "lockable", "program"];
  const refused = TARGETS.filter((target) => !hasCode(target)).flatMap((target) =>
    FEATURE_NAMES.filter((name) => target[name]).flatMap((name) => {
      // A variable sends files outside the project, in whichever scope it is stated.
      const text = JSON.stringify(
        omit(target[name], ours),
        (key, value) => {
          if (value === Infinity) return Number.MAX_VALUE;
          return key === "movedBy" ? undefined : value;
        },
      );
      const { issues } = v.safeParse(schemas[name], JSON.parse(text));
      return issues ? `${target.id}.${name}: ${JSON.stringify(v.flatten(issues[0].issues ?? issues))}` : [];
    })
  );
  assert.deepEqual(refused, []);
});
