import { encode } from "gpt-tokenizer/encoding/o200k_base";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "pathe";
import { findTarget } from "../../src/engine/names.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { findHidden } from "../../src/base/hidden.ts";
import { TEMPLATES } from "../../src/workspace/templates/catalog.ts";
import { estimateTokens } from "../../src/workspace/tokens.ts";
import { project, REPOSITORY } from "../support/project.ts";
import { dataOf, monorepo, OVERVIEW, rule } from "./monorepo.ts";

const findings = (place, kind, ...args) =>
  dataOf(place, "analyze", ...args).findings.filter((finding) => finding.kind === kind);
const alwaysLoaded = (place, ...args) =>
  Object.fromEntries(
    dataOf(place, "analyze", ...args).tools.map((tool) => [
      tool.target,
      tool.alwaysLoaded.map(({ path }) => path).sort(),
    ]),
  );

Deno.test("estimates are within 15% of o200k on English prose", () => {
  const texts = [
    ...["LICENSE", "docs/ownership.md", "docs/workspace.md"].map((path) =>
      readFileSync(join(REPOSITORY, path), "utf8")
    ),
    ...TEMPLATES.map(({ points }) => points.join(" ")),
  ];
  for (const text of texts) {
    const ratio = estimateTokens(text) / encode(text).length;
    assert.ok(Math.abs(ratio - 1) <= 0.15, `${ratio} for ${text.slice(0, 40)}`);
  }
});

Deno.test("the facts of loading are about tools that exist", () => {
  const ids = TARGETS.flatMap(({ loading }) => loading?.borrows?.from ?? []);
  assert.deepEqual(ids.filter((id) => !findTarget(id)), []);
});

Deno.test("a scoped rule is on demand only where the tool can make it so", () => {
  const loaded = (target) => alwaysLoaded(monorepo(), "--targets", target)[target];
  assert.deepEqual(loaded("claudecode"), ["CLAUDE.md"]);
  assert.deepEqual(loaded("agentsmd"), ["AGENTS.md"]);
  assert.deepEqual(loaded("opencode"), [
    ".opencode/memories/api.md",
    ".opencode/memories/sql.md",
    "AGENTS.md",
  ]);
});

Deno.test("a skill costs its description always, and its text on demand", () => {
  const [before] = dataOf(monorepo(), "analyze").tools;
  const skill = rule("name: deploy\ndescription: Ship a release", "word ".repeat(500));
  const [after] = dataOf(monorepo({ ".rulesync/skills/deploy/SKILL.md": skill }), "analyze").tools;
  assert.equal(after.alwaysTokens - before.alwaysTokens, estimateTokens("deploy: Ship a release"));
  assert.equal(after.onDemandTokens - before.onDemandTokens, 500);
});

Deno.test("a shared file counts in the variant that wins, the same before and after generate", () => {
  const body = "Check the tenant of every row that a query returns.";
  const place = monorepo({
    "rulesync.jsonc": { targets: ["codexcli", "roo"] },
    ".rulesync/rules/tenants.md": rule("description: Tenants", body),
  });
  const planned = dataOf(place, "analyze");
  const [twice] = findings(place, "loaded-twice");
  assert.deepEqual([twice.targets, twice.paths.sort()], [["roo"], [".roo/rules/tenants.md", "AGENTS.md"]]);
  place.ok("generate");
  assert.ok(place.read("AGENTS.md").includes(body));
  assert.deepEqual(dataOf(place, "analyze"), planned);
  assert.deepEqual(findings(place.write({ "rulesync.jsonc": { targets: ["roo"] } }), "loaded-twice"), []);
});

Deno.test("a tool that also reads another's file loads the text twice, unless it skips copies", () => {
  const place = project({
    "rulesync.jsonc": { targets: ["claudecode", "cursor", "copilotcli"] },
    ".rulesync/rules/overview.md": rule("root: true", OVERVIEW),
  });
  assert.deepEqual(findings(place, "loaded-twice").map(({ targets }) => targets), [["cursor"]]);
  assert.match(place.ok("analyze").stdout, /^cursor +\d+ +0 +█+$/m);
});

Deno.test("without sources, the detected tools are analysed, with their imports and nested files", () => {
  const place = project({
    "CLAUDE.md": "See @docs/style.md, not `@docs/other.md`, nor @../home/private.md.\n",
    "docs/style.md": "Back to @../CLAUDE.md\n",
    "docs/other.md": "Other\n",
    "~/private.md": "Private\n",
    "services/pay/CLAUDE.md": "one two three",
  });
  assert.deepEqual(alwaysLoaded(place), { claudecode: ["CLAUDE.md", "docs/style.md"] });
  assert.equal(dataOf(place, "analyze").tools[0].onDemandTokens, 3);
});

Deno.test("losses, size limits and packages without a rule are found", () => {
  const place = monorepo({ ".rulesync/rules/long.md": rule("description: Long", "é".repeat(17_000)) });
  assert.deepEqual(
    dataOf(place, "analyze").findings.map(({ kind, targets, paths }) => [kind, targets, paths]),
    [
      ["over-limit", ["codexcli"], ["AGENTS.md"]],
      ["translation-loss", ["codexcli"], []],
      ["uncovered-package", [], ["packages/ui"]],
    ],
  );
});

Deno.test("a glob is dead when its rule never applies or its folder is gone, and not otherwise", () => {
  const globs = {
    never: ["**/*.go"],
    moved: ["packages/api/**", "packages/web/**"],
    foresight: ["**/*.ts", "**/*.mts"],
    ignored: ["dist/**/*.js"],
    hidden: [".env"],
    folder: ["./packages/ui/"],
    route: ["app/(shop)/[id]/*.ts"],
    negated: ["**/*.ts", "!nothing/**"],
  };
  const place = monorepo({
    ...Object.fromEntries(
      Object.entries(globs).map((
        [name, list],
      ) => [`.rulesync/rules/${name}.md`, rule(`globs: ${JSON.stringify(list)}`)]),
    ),
    ".gitignore": "dist\n.env\n",
    "dist/a/b.js": "",
    ".env": "",
    "app/(shop)/[id]/page.ts": "",
  });
  assert.deepEqual(findings(place, "dead-glob").map(({ message }) => message), [
    ".rulesync/rules/moved.md: no file matches packages/web/**",
    ".rulesync/rules/never.md never applies: no file matches **/*.go",
  ]);
  for (const folder of ["packages", "dist", "app", ".env"]) place.remove(folder);
  assert.deepEqual(findings(place, "dead-glob").map(({ paths }) => paths.length), [10]);
});

Deno.test("hidden characters are named once, where they were written", () => {
  const place = monorepo({
    ".rulesync/rules/api.md": rule("description: API", "Fine.\nBe kind\u{E0041}\u{E0042}"),
    ".claude/rules/mine.md": "Left\u202Eright",
  });
  place.ok("generate");
  assert.deepEqual(findings(place, "hidden-unicode").map(({ message }) => message), [
    ".rulesync/rules/api.md:6 holds 2 invisible characters (U+E0041, U+E0042)",
    ".claude/rules/mine.md:1 holds 1 invisible character (U+202E)",
  ]);
});

Deno.test("emoji, flags and joining scripts are not hidden text", () => {
  const scotland = "\u{1F3F4}\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}";
  assert.equal(findHidden(`⚠\uFE0F 1\uFE0F\u20E3 ❤\uFE0F\u200D🔥 ${scotland} می\u200Cروم`), undefined);
  for (const text of ["pass\u200Dword", "😀\uFE01\uFE02\uFE03", "a\u200Bb"]) {
    assert.equal(findHidden(text).line, 1);
  }
});
