import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { diagnoseAll, diagnoseUnwritten } from "../../src/workspace/doctor/mod.ts";
import { project } from "../support/project.ts";

const CONFIG = { targets: ["claudecode", "copilot"], features: ["*"] };
const TOKEN = `ghp_${"q7W3e9".repeat(6)}`;
const markdown = (frontmatter, body = "Text.") => `---\n${frontmatter}\n---\n${body}\n`;
const skill = (name, body) => markdown(`name: ${name}\ndescription: Ships`, body);
const hook = (fields) =>
  `{ "hooks": { "preToolUse": [\n${JSON.stringify({ command: "true", ...fields })}] } }`;

/** A project from its sources, with two files of code. */
function withSources(sources, config = {}) {
  const files = Object.entries(sources).map(([path, content]) => [`.rulesync/${path}`, content]);
  const code = { "src/a.ts": "", "guard.sh": "" };
  return project({ "rulesync.jsonc": { ...CONFIG, ...config }, ...code, ...Object.fromEntries(files) });
}

function brief(diagnostics) {
  for (const { hint } of diagnostics) assert.ok(hint);
  return diagnostics.map(({ code, file, line }) =>
    `${code} ${file}:${line}`.replace(/source\/|\.rulesync\//g, "")
  );
}

const findings = async (place) => brief((await diagnoseAll(place.context())).diagnostics);

/** The code, the file that holds the mistake, the line, its text, and any other sources. */
const MISTAKES = [
  ["dead-link", "rules/a.md", 2, "Fine: [a](src/a.ts).\nGone: [b](src/b.ts)."],
  ["dead-link", "rules/a.md", 1, "See @docs/style.md"],
  ["dead-link", "skills/s/notes.md", 1, "[a](gone.md)", { "skills/s/SKILL.md": skill("s", "[n](notes.md)") }],
  ["dead-glob", "rules/a.md", 4, markdown("globs:\n  - src/**\n  - lib/**")],
  ["hidden-unicode", "commands/a.md", 2, "One\ntwo\u200b"],
  ["merge-conflict", "rules/a.md", 2, "A\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> x\n"],
  ["merge-conflict", ".aiignore", 1, "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n"],
  ["literal-credential", "rules/a.md", 1, `Use ${TOKEN}`],
  ["literal-credential", "hooks.jsonc", 2, hook({ command: `notify ${TOKEN}` })],
  ["literal-credential", "skills/s/run.sh", 2, `\ncurl -u ${TOKEN}`, { "skills/s/SKILL.md": skill("s") }],
  ["unknown-key", "subagents/a.md", 3, markdown("claudecode:\n  tool: [Read]")],
  ["unknown-key", "subagents/a.md", 2, markdown("claude:\n  tools: [Read]")],
  ["unknown-key", "rules/a.md", 3, markdown("cursor:\n  alwaysAply: true")],
  ["unknown-key", "hooks.jsonc", 2, hook({ match: "Bash" })],
  [
    "unknown-key",
    "permissions.jsonc",
    2,
    '{ "permission": {}, "cursor": {\n"permissions": { "bash": "deny" } } }',
  ],
  ["misplaced-key", "skills/s/SKILL.md", 2, markdown("model: haiku")],
  ["misplaced-key", "rules/a.md", 3, markdown("globs: src/**\nalwaysApply: true")],
  ["misplaced-key", "mcp.jsonc", 2, '{ "mcpServers": {},\n"db": { "command": "db" } }'],
  ["misplaced-key", "mcp.jsonc", 2, '{ "mcpServers": {}, "cursor": {\n"db": { "command": "db" } } }'],
  ["unknown-name", "permissions.jsonc", 2, '{ "permission": {\n"bsah": "deny" } }'],
  ["unknown-name", "hooks.jsonc", 2, hook({ matcher: "Edit|Wirte" })],
  ["unknown-name", "hooks.jsonc", 2, hook({ matcher: "bash" })],
  ["unknown-name", "subagents/a.md", 3, markdown("claudecode:\n  tools: Read, Grpe")],
  ["unknown-name", "subagents/a.md", 3, markdown("claudecode:\n  skills: [gone]")],
  ["unknown-name", "subagents/a.md", 3, markdown("claudecode:\n  mcpServers: [gone]")],
  ["unknown-name", "permissions.jsonc", 2, '{ "permission": {\n"mcp__gihtub__push": "deny" } }', {
    "mcp.jsonc": { mcpServers: { github: { command: "gh" } } },
  }],
  ["unknown-name", "subagents/a.md", 3, markdown("claudecode:\n  tools: [read]")],
  ["unknown-name", "subagents/a.md", 3, markdown("qwencode:\n  tools: [run_shel_command, read_many_files]")],
  ["missing-endpoint", "mcp.jsonc", 2, '{ "mcpServers": {\n"a": { "args": ["-y", "a"] } } }'],
  ["skill-description", "skills/s/SKILL.md", 3, markdown(`zed:\n  description: ${"a".repeat(1025)}`)],
  ["invalid-matcher", "hooks.jsonc", 2, hook({ matcher: "*Edit" })],
  ["invalid-matcher", "hooks.jsonc", 2, hook({ matcher: "Bash(git *)" })],
  ["missing-script", "hooks.jsonc", 2, hook({ command: "./gone.sh" })],
  ["missing-script", "hooks.jsonc", 5, {
    hooks: { stop: [{ command: "./gone.sh a" }, { command: "./gone.sh b" }] },
  }],
  ["script-not-executable", "hooks.jsonc", 2, hook({ command: "./guard.sh" })],
  ["invalid-url", "mcp.jsonc", 2, '{ "mcpServers": { "a": {\n"url": "localhost:3000/mcp" } } }'],
  ["duplicate-name", "subagents/b.md", 2, markdown("name: a"), { "subagents/a.md": markdown("name: a") }],
  ["skill-name", "skills/s/SKILL.md", 2, skill("other")],
  ["skill-name", "skills/My_Skill/SKILL.md", 2, skill("My_Skill")],
  ["skill-description", "skills/s/SKILL.md", 2, markdown(`description: ${"a".repeat(1025)}`)],
  ["cut-description", "commands/a.md", 2, markdown("description: Explains the # operator")],
  ["missing-description", "rules/a.md", 2, markdown("activation: requested")],
  ["unread-frontmatter", "rules/a.md", 1, "--\nglobs: src/**\n--\nText."],
  ["unread-frontmatter", "rules/a.md", 1, "root: true\n---\nText."],
  ["unread-frontmatter", "rules/a.md", 4, markdown("description: A", markdown("globs: src/**"))],
  ["skipped-file", "rules/a.md.txt", 1, "Text."],
  ["skipped-file", "skills/ship.md", 1, skill("ship")],
  ["skipped-file", "hooks.yaml", 1, "hooks: {}"],
  ["skipped-file", "hooks.json", 1, hook({}), { "hooks.jsonc": hook({}) }],
];

Deno.test("each mistake is reported once, at its line", async () => {
  for (const [code, file, line, text, others] of MISTAKES) {
    assert.deepEqual(
      await findings(withSources({ [file]: text, ...others })),
      [`${code} ${file}:${line}`],
      text,
    );
  }
});

Deno.test("what only looks like a mistake is not reported", async () => {
  const place = withSources({
    "rules/root.md": markdown(
      "root: true",
      "[a](../src/a.ts) [b](CLAUDE.md) [c](dist/x.js) [d](url) [e](/docs/api)",
    ),
    "rules/words.md": "Ask @someone about @types/node and `@gone.md`.\n```\n<<<<<<< a\n>>>>>>> b\n```\n",
    "rules/scoped.md": markdown("globs: ['**/*.ts', '**/*.tsx']"),
    "skills/s/SKILL.md": skill("s"),
    "subagents/a.md": markdown(
      "name: a\ntargets: [claudecode]\nclaudecode:\n  tools: Read, Bash(git add:*), mcp__own\n  skills: [s, kit:x]",
    ),
    "subagents/b.md": markdown("name: a\ntargets: [copilot]\ncopilot:\n  tools: [read, edit, web_fetch]"),
    "hooks.jsonc": hook({ matcher: "^(Edit|Write)$|mcp__.*", command: "./guard.sh" }),
    "mcp.jsonc": { mcpServers: { a: { url: "${ADDRESS}/mcp" } } },
    "mcp.json.example": "{}",
    "permissions.jsonc": {
      permission: { task: "ask" },
      claudecode: { permissions: { defaultMode: "plan" } },
    },
  }).write({ ".gitignore": "dist\n" });
  chmodSync(place.path("guard.sh"), 0o755);
  assert.deepEqual(await findings(place), []);
});

Deno.test("a file past a tool's limit is reported at its longest rule", async () => {
  const rules = { "rules/a.md": markdown("root: true", "a".repeat(9000)), "rules/b.md": "b".repeat(25_000) };
  assert.deepEqual(await findings(withSources(rules, { targets: ["codexcli"] })), [
    "over-limit rules/b.md:1",
  ]);
  assert.deepEqual(await findings(withSources(rules)), []);
});

Deno.test("a skill's name is checked against those of a configured tool", async () => {
  const sources = { "skills/skill-creator/SKILL.md": skill("skill-creator") };
  assert.deepEqual(await findings(withSources(sources, { targets: ["vibe"] })), [
    "skill-name skills/skill-creator/SKILL.md:2",
  ]);
  assert.deepEqual(await findings(withSources(sources)), []);
});

Deno.test("the config silences a warning everywhere or for a path, and never an error", async () => {
  const sources = {
    "rules/a.md": "[a](gone.md)",
    "rules/old/b.md": "[b](gone.md)\u200b",
    "hooks.jsonc": "{",
  };
  const left = async (...ignore) => (await findings(withSources(sources, { doctor: { ignore } }))).slice(1);
  assert.deepEqual(await left("dead-link"), ["hidden-unicode rules/old/b.md:1"]);
  assert.deepEqual(await left({ path: ".rulesync/rules/old" }), ["dead-link rules/a.md:1"]);
  assert.deepEqual(await left({ code: "source/dead-link", path: "**/old/*.md" }), [
    "dead-link rules/a.md:1",
    "hidden-unicode rules/old/b.md:1",
  ]);
  const place = withSources({ "hooks.jsonc": "{" }, { doctor: { ignore: ["parse-error"] } });
  assert.deepEqual(await findings(place), [
    "parse-error hooks.jsonc:1",
    "config/unused-ignore rulesync.jsonc:11",
  ]);
});

Deno.test("content is diagnosed before it is written, and alone", async () => {
  const place = withSources({ "rules/other.md": "[a](gone.md)" });
  const found = await diagnoseUnwritten(place.context(), {
    ".rulesync/skills/s/SKILL.md": skill("s", "[a](a.md)\n[b](b.md)"),
    ".rulesync/skills/s/a.md": "Text.",
  });
  assert.deepEqual(brief(found), ["dead-link skills/s/SKILL.md:6"]);
  assert.equal(place.exists(".rulesync/skills"), false);
});

Deno.test("after init in an empty folder, doctor says nothing", () => {
  const place = project();
  place.ok("init");
  assert.equal(place.ok("doctor", "--strict").output, "No problems found\n");
});

Deno.test("a rule pasted from a tool keeps its scope", () => {
  const place = withSources({
    "rules/paths.md": markdown("paths: ['src/**']"),
    "rules/apply.md": markdown("applyTo: 'src/**,*.ts'"),
    "rules/pasted.mdc": markdown("description: Money\nglobs:\nalwaysApply: false"),
    "rules/always.md": markdown("description: All\ntrigger: always_on"),
  }, { targets: ["cursor"] });
  assert.doesNotMatch(place.ok("generate").output, /warning/);
  const headerOf = (name) => place.read(`.cursor/rules/${name}.mdc`).split("---")[1].trim();
  assert.match(headerOf("paths"), /^globs: src\/\*\*$/m);
  assert.match(headerOf("apply"), /^globs: src\/\*\*,\*\.ts$/m);
  assert.equal(headerOf("pasted"), "description: Money");
  assert.match(headerOf("always"), /^alwaysApply: true$/m);
});

Deno.test("a guard outside its key is refused, and the tools keep theirs", () => {
  const permissions = { permission: { bash: { "rm *": "deny" } } };
  const place = withSources({ "hooks.jsonc": hook({}), "permissions.jsonc": permissions });
  place.ok("generate");
  const before = place.read(".claude/settings.json");
  const broken = [
    [
      "hooks.jsonc",
      { preToolUse: [{ command: "true" }] },
      /hooks\.jsonc:2:3: "preToolUse" stands outside "hooks"/,
    ],
    ["hooks.jsonc", { hook: { stop: [{ command: "true" }] } }, /Did you mean "hooks"/],
    ["hooks.jsonc", { claudecode: { stop: [{ command: "true" }] } }, /"stop" stands outside "hooks"/],
    ["permissions.jsonc", { permission: {}, bash: { "rm *": "deny" } }, /"bash" stands outside "permission"/],
    ["permissions.jsonc", { permission: {}, deny: ["Bash(rm *)"] }, /No tool gets the "deny" list/],
  ];
  for (const [name, content, message] of broken) {
    const good = place.read(`.rulesync/${name}`);
    const { status, stderr } = place.write({ [`.rulesync/${name}`]: content }).run("generate");
    assert.deepEqual([status, place.read(".claude/settings.json")], [1, before]);
    assert.match(stderr, message);
    place.write({ [`.rulesync/${name}`]: good });
  }
});

Deno.test("generate warns about what it does not read, in the sources and in the config", () => {
  const { stderr } = withSources({
    "agents/a.md": "Text.",
    "mcp.jsonc": { mcpServers: {}, db: { command: "db" } },
  }, { features: undefined, targets: { cursor: { mcp: true, rules: { includeLocalroot: false } } } }).ok(
    "generate",
  );
  assert.match(stderr, /\.rulesync\/agents: .*Rename it to subagents/);
  assert.match(stderr, /mcp\.jsonc:3: "db" stands outside "mcpServers"/);
  assert.match(stderr, /rulesync\.jsonc:6: .*Did you mean "includeLocalRoot"/);
  const misnamed = project({ "rulesync.json": CONFIG, ".rulesync/rules/a.md": "Text." });
  assert.match(misnamed.ok("generate").stderr, /rulesync\.json: .*Rename it to rulesync\.jsonc/);
});
