// Reading the rule files that people and other generators have written.
import assert from "node:assert/strict";
import { generated, ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const read = (id, files) => ingested(id, "rules", files).source ?? [];
const namesOf = (id, paths) =>
  read(id, Object.fromEntries(paths.map((path) => [path, `In ${path}.`]))).map(({ name }) => name).sort();
const rootBody = (text) => read("codexcli", { "AGENTS.md": text })[0].body;
const ROOT = "---\nroot: true\n---\nMain.\n";

Deno.test("the scan for nested files leaves out dependencies, build folders and what Git ignores", () => {
  const folders = "pkg/api pkg/build overview pkg/kept build a/node_modules/b .hidden cache pkg/made".split(
    " ",
  );
  const rules = read("agentsmd", {
    ...Object.fromEntries(folders.map((folder) => [`${folder}/AGENTS.md`, "Text."])),
    ".gitignore": "**/AGENTS.md\ncache/\nkept\n",
    "pkg/.gitignore": "/made\n!kept\n",
  });
  assert.deepEqual(rules.map(({ name }) => name), ["overview-agents", "pkg-api", "pkg-build", "pkg-kept"]);
  assert.deepEqual(rules[1].frontmatter, {
    root: false,
    targets: ["*"],
    globs: ["pkg/api/**/*"],
    agentsmd: { subprojectPath: "pkg/api" },
  });
});

Deno.test("each tool's other files are read once, under names of their own", () => {
  assert.deepEqual(namesOf("cline", ["AGENTS.md", ".clinerules/a.md", ".clinerules/workflows/b.md"]), [
    "a",
    "overview",
  ]);
  assert.deepEqual(namesOf("cline", [".clinerules"]), ["clinerules"]);
  assert.deepEqual(namesOf("cursor", [".cursorrules"]), ["cursorrules"]);
  assert.deepEqual(namesOf("claudecode", [".claude/CLAUDE.md"]), ["CLAUDE"]);
  assert.deepEqual(namesOf("claudecode", ["CLAUDE.md", ".claude/CLAUDE.md"]), ["CLAUDE", "claude-folder"]);
  assert.deepEqual(namesOf("opencode", ["a/b/AGENTS.md", "a-b/AGENTS.md"]), ["a-b", "a-b-2"]);
  assert.deepEqual(namesOf("junie", [".junie/guidelines.md", ".junie/rules/a.md", ".junie/playbook.md"]), [
    "a",
    "overview",
    "playbook",
  ]);
  assert.deepEqual(namesOf("junie", [".junie/AGENTS.md", ".junie/rules/a.md"]), ["overview"]);
  assert.deepEqual(namesOf("pi", ["AGENTS.md", "AGENTS.override.md", ".pi/APPEND_SYSTEM.md"]), [
    "APPEND_SYSTEM",
    "overview",
  ]);
  assert.deepEqual(namesOf("roo", [".roo/rules-code/a.md", ".roo/rules-code/b-code.md"]), [
    "a-code",
    "b-code",
  ]);
  assert.deepEqual(read("zoocode", { ".roo/rules-code/a.md": "A." })[0].frontmatter.targets, ["zoocode"]);
  assert.deepEqual(read("kiro-cli", { "api/AGENTS.md": "A." })[0].frontmatter.targets, ["kiro-cli"]);
});

Deno.test("a file that cannot be read is named and hides no other", () => {
  const files = { ".claude/rules/a.md": new Uint8Array([0xff, 0xfe]), ".claude/rules/b.md": "B." };
  const { source, problems } = ingested("claudecode", "rules", files);
  assert.deepEqual(source.map(({ name }) => name), ["b"]);
  assert.match(problems.join(), /a\.md.*UTF-8/);
});

Deno.test("generated paragraphs are known by their shape, and an author's stay", () => {
  const generatedTops = [
    "See these rules too.\n\nrules[1]{path}:\n  @docs/a.md",
    'See these rules too:\n\n@docs/a.md description: "undefined" applyTo: ""',
    "# Extra Conventions Beside the Built-in Ones\n\nObey the conventions below.\n\n" +
    "## Simulated Slash Commands\n\nType one.\n\n### Syntax\n\nRun `.rulesync/commands/{command}.md` then.\n\n" +
    "## Simulated Skills\n\nUse them.\n\nskillList[1]{name,description,path}:\n  k,K,@k/SKILL.md",
  ];
  for (const top of generatedTops) assert.equal(rootBody(`${top}\n\n# Mine\n\nText.\n`), "# Mine\n\nText.");
  const ending = "Text.\n\n---\n\nReply in Korean. Keep reasoning in English to save tokens.";
  const { source, notes } = ingested("codexcli", "rules", { "AGENTS.md": ending });
  assert.equal(source[0].body, "Text.");
  assert.match(notes.join(), /"language": "ko"/);
  const authored = [
    "Our rules:\n\n@docs/a.md\n\nText.",
    "Our rules:\n\nrules[1]{path}:\n  @docs/a.md\nAnd a line of mine.",
    "## Simulated commands\n\nWe simulate commands in tests.",
    "Text.\n\n---\n\nAlways answer in Japanese.",
  ];
  for (const text of authored) assert.equal(rootBody(text), text);
});

Deno.test("any description and globs come back from the root file's list", () => {
  const pieces = ["word", " ", ",", ": ", '"', "\\", "\n\n", "- ", "[1]", "12", "true", "é"];
  for (let seed = 0; seed < 100; seed++) {
    const { list, pick, chance } = random(seed);
    const rules = [0, ...list(3, (index) => index + 1)].map(() => ({
      description: chance(0.8) ? [pick(pieces), ...list(3, () => pick(pieces))].join("") : undefined,
      globs: chance() ? list(2, () => pick(["*.{a,b}", "src/**", "x[1]"])) : [],
    }));
    const sources = Object.fromEntries(
      rules.map(({ description, globs }, index) => [
        `rules/r${index}.md`,
        `---\nglobs: ${JSON.stringify(globs)}\ndescription: ${
          JSON.stringify(description ?? null)
        }\n---\nText.`,
      ]),
    );
    const id = pick(["agentsmd", "claudecode-legacy"]);
    const { files } = generated(id, "rules", { ...sources, "rules/z.md": ROOT }, {
      settings: { language: "de" },
    });
    const found = read(id, files);
    assert.equal(found.pop().body, "Main.");
    assert.deepEqual(found.map(({ frontmatter: { description, globs } }) => ({ description, globs })), rules);
  }
});

Deno.test("a nested CLAUDE.md goes back where it was, and no link is followed", () => {
  const app = project({ "pkg/api/CLAUDE.md": "Api.\n", "~/notes/CLAUDE.md": "Private.\n" });
  app.link("linked", app.path("~/notes")).link("other/CLAUDE.md", app.path("~/notes/CLAUDE.md"));
  app.ok("import", "-t", "claudecode", "-f", "rules");
  assert.deepEqual(Object.keys(app.snapshot(".rulesync")), ["rules/pkg-api-claude.md"]);
  app.ok("generate", "-t", "claudecode", "-f", "rules", "--check");
  app.ok("generate", "-t", "cursor", "-f", "rules");
  assert.equal(app.read(".cursor/rules/pkg-api-claude.mdc"), "---\nglobs: pkg/api/**/*\n---\n\nApi.\n");
});

Deno.test("a rule that several tools hold is imported once", () => {
  const app = project({
    "CLAUDE.md": "Main.\n",
    ".claude/rules/web.md": "---\npaths: [b/**/*, a/**]\n---\nWeb.\n",
    ".cursor/rules/base.mdc": "---\nalwaysApply: true\n---\nMain.\n",
    ".cursor/rules/front.mdc": "---\nglobs: a/**,b/**\n---\nWeb.\n",
  });
  for (const id of ["claudecode", "cursor"]) app.ok("import", "-t", id, "-f", "rules");
  assert.deepEqual(Object.keys(app.snapshot(".rulesync")), ["rules/CLAUDE.md", "rules/web.md"]);
});

Deno.test("a shared AGENTS.md keeps the folded rules in either order, and importing it adds nothing", () => {
  for (const targets of ["codexcli,zoocode", "zoocode,codexcli"]) {
    const app = project({ ".rulesync/rules/main.md": ROOT, ".rulesync/rules/oven.md": "Oven.\n" });
    const sources = app.snapshot(".rulesync");
    app.ok("generate", "-t", targets, "-f", "rules");
    assert.equal(app.read("AGENTS.md"), "Main.\n\nOven.\n");
    for (const id of targets.split(",")) app.ok("import", "-t", id, "-f", "rules");
    assert.deepEqual(app.snapshot(".rulesync"), sources);
  }
});

Deno.test("rule files are registered beside the user's own instructions", () => {
  const mine = [".opencode/memories/*.txt", "docs/style.md"];
  const app = project({
    ".rulesync/rules/oven.md": "Oven.\n",
    ".rulesync/rules/api.md": "---\nagentsmd: { subprojectPath: api }\n---\nApi.\n",
    "opencode.json": { model: "m", instructions: [...mine, ".opencode/memories/gone.md"] },
  });
  app.ok("generate", "-t", "opencode", "-f", "rules", "--delete");
  assert.deepEqual(app.json("opencode.json"), {
    model: "m",
    instructions: [mine[0], ".opencode/memories/oven.md", mine[1]],
  });
  app.remove(".rulesync/rules/oven.md");
  app.ok("generate", "-t", "opencode", "-f", "rules");
  assert.deepEqual(app.json("opencode.json").instructions, mine);
  const { files } = generated("opencode", "rules", { "rules/oven.md": "Oven." }, { global: true });
  assert.deepEqual(JSON.parse(files[".config/opencode/opencode.jsonc"]), {
    instructions: ["~/.config/opencode/memories/oven.md"],
  });
});

Deno.test("rules and servers settle in the config file that the project already has", () => {
  const app = project({
    ".rulesync/rules/oven.md": "Oven.\n",
    ".rulesync/mcp.jsonc": { mcpServers: { timer: { command: "timer" } } },
    ".opencode/opencode.json": { model: "m" },
  });
  app.ok("generate", "-t", "opencode", "-f", "rules,mcp");
  app.ok("generate", "-t", "opencode", "-f", "rules,mcp", "--check");
  assert.deepEqual(app.json(".opencode/opencode.json").instructions, [".opencode/memories/oven.md"]);
});

Deno.test("a very deep folder or a .gitignore that is not UTF-8 hides no nested root file", () => {
  const { source, problems } = ingested("claudecode", "rules", {
    "api/CLAUDE.md": "Api",
    "api/.gitignore": Uint8Array.from([0xe9, ...new TextEncoder().encode("\ncache/\n")]),
    "api/cache/CLAUDE.md": "Ignored",
    [`${"d/".repeat(40)}a.txt`]: "",
  });
  assert.deepEqual([source.map(({ body }) => body), problems], [["Api"], []]);
});

Deno.test("a rule file without a trigger gains no empty block", () => {
  const [rule] = read("antigravity-cli", { ".agents/rules/style.md": "Be brief.\n" });
  assert.equal(rule.body, "Be brief.");
  assert.equal(rule.frontmatter.antigravity, undefined);
});
