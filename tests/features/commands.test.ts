import assert from "node:assert/strict";
import { nameFiles } from "../../src/features/file-names.ts";
import { generated, ingested } from "../support/memory.ts";
import { assertFile, AWKWARD, byName, markdown, SAME } from "../support/prompts.ts";
import { random } from "../support/random.ts";

const SOURCE = { "commands/git/fix.md": markdown({ description: "Fix it" }, "Fix $ARGUMENTS") };
const PLAIN = "Fix $ARGUMENTS\n";
const USUAL = `---\ndescription: Fix it\n---\n${PLAIN}`;
const SKILL = `---\nname: fix\ndescription: Fix it\n---\n${PLAIN}`;
const AS_SKILL = `---\nname: fix\ndescription: Fix it\n---\n${PLAIN}`;

// The tool, its file's text, its path in a project, and its path in the home folder.
const FILES = [
  ["agentsmd", USUAL, ".agents/commands/fix.md"],
  ["antigravity-cli", AS_SKILL, ".agents/skills/fix/SKILL.md", ".gemini/antigravity-cli/skills/fix/SKILL.md"],
  ["antigravity-ide", AS_SKILL, ".agents/skills/fix/SKILL.md", ".gemini/config/skills/fix/SKILL.md"],
  ["augmentcode", USUAL, ".augment/commands/git/fix.md", SAME],
  ["bob", USUAL, ".bob/commands/git/fix.md", SAME],
  ["claudecode", USUAL, ".claude/commands/git/fix.md", SAME],
  ["claudecode-legacy", USUAL, ".claude/commands/git/fix.md", SAME],
  ["claudecode-plugin", USUAL, "commands/git/fix.md"],
  ["cline", PLAIN, ".clinerules/workflows/fix.md", "Documents/Cline/Workflows/fix.md"],
  ["codebuddy", USUAL, ".codebuddy/commands/git/fix.md", SAME],
  ["codexcli", USUAL, undefined, ".codex/prompts/fix.md"],
  ["commandcode", PLAIN, ".commandcode/commands/git/fix.md", SAME],
  [
    "continue",
    `---\nname: fix\ndescription: Fix it\ninvokable: true\n---\n${PLAIN}`,
    ".continue/prompts/fix.md",
    SAME,
  ],
  ["copilot", USUAL, ".github/prompts/fix.prompt.md"],
  ["cursor", USUAL, ".cursor/commands/fix.md", SAME],
  ["devin", SKILL, ".devin/skills/fix/SKILL.md", ".config/devin/skills/fix/SKILL.md"],
  ["factorydroid", USUAL, ".factory/commands/fix.md", SAME],
  [
    "goose",
    `version: 1.0.0\ntitle: fix\ndescription: Fix it\nprompt: ${PLAIN}`,
    ".goose/recipes/fix.yaml",
    ".config/goose/recipes/fix.yaml",
  ],
  ["grokcli", USUAL, ".grok/commands/fix.md", SAME],
  [
    "hermesagent",
    '{\n  "slug": "fix",\n  "description": "Fix it",\n  "prompt": "Fix $ARGUMENTS"\n}\n',
    undefined,
    ".hermes/rulesync/commands/fix.json",
  ],
  [
    "junie",
    USUAL.replace("\n---", "\nallowPromptArgument: true$&").replace("$ARGUMENTS", "$$prompt"),
    ".junie/commands/fix.md",
    SAME,
  ],
  ["kilo", USUAL, ".kilo/commands/fix.md", ".config/kilo/commands/fix.md"],
  ["kiro", PLAIN, ".kiro/prompts/fix.md"],
  ["kiro-cli", PLAIN, ".kiro/prompts/fix.md", SAME],
  ["kiro-ide", PLAIN, ".kiro/prompts/fix.md"],
  ["opencode", USUAL, ".opencode/commands/git/fix.md", ".config/opencode/commands/git/fix.md"],
  ["pi", USUAL, ".pi/prompts/fix.md", ".pi/agent/prompts/fix.md"],
  ["qwencode", "---\ndescription: Fix it\n---\nFix {{args}}\n", ".qwen/commands/git/fix.md", SAME],
  ["reasonix", USUAL, ".reasonix/commands/git/fix.md", SAME],
  ["roo", USUAL, ".roo/commands/git/fix.md", SAME],
  ["rovodev", PLAIN, ".rovodev/prompts/fix.md", SAME],
  [
    "tabnine",
    'description = "Fix it"\nprompt = "Fix {{args}}\\n"\n',
    ".tabnine/agent/commands/git/fix.toml",
    SAME,
  ],
  ["takt", PLAIN, ".takt/facets/instructions/fix.md", SAME],
  ["warp", SKILL, ".warp/skills/fix/SKILL.md", SAME],
  ["zcode", USUAL, ".zcode/commands/fix.md", SAME],
  ["zoocode", USUAL, ".roo/commands/git/fix.md", SAME],
];

for (const row of FILES) {
  Deno.test(`commands: ${row[0]} gets its own format`, () => assertFile("commands", SOURCE, row));
}

const sourcesNamed = (...names) => Object.fromEntries(names.map((name) => [`commands/${name}.md`, name]));

Deno.test("commands: folders are joined only where names collide, unless the setting asks for it", () => {
  const sources = sourcesNamed("a/start", "b/Start", "start", "ops/deploy");
  assert.deepEqual(generated("cursor", "commands", sources).files, {
    ".cursor/commands/a-start.md": "a/start\n",
    ".cursor/commands/b-Start.md": "b/Start\n",
    ".cursor/commands/deploy.md": "ops/deploy\n",
    ".cursor/commands/start.md": "start\n",
  });
  const { files, notes } = generated("cursor", "commands", sourcesNamed("a/b", "a-b"), {
    settings: { flattenedCommandNaming: "path" },
  });
  assert.deepEqual(files, { ".cursor/commands/a-b.md": "a-b\n", ".cursor/commands/a-b-2.md": "a/b\n" });
  assert.match(notes[0], /a\/b\.md as "a-b-2"/);
});

Deno.test("commands: any set of names gets distinct stems, and a free top-level name is kept", () => {
  for (let seed = 0; seed < 300; seed++) {
    const { list, pick, chance } = random(seed);
    const part = () => pick(["a", "A", "b", "a-b", "a-2", "a-x", "b-a"]);
    const paths = list(12, () => [...list(2, part), part()].join("/"));
    const items = [...new Map(paths.map((name) => [name.toLowerCase(), { name, source: name }])).values()];
    const reserved = { stems: list(2, part), ending: "x" };
    const named = nameFiles(items, { joinsFolders: chance(), reserved }, { note() {} });
    const held = new Set(reserved.stems.map((stem) => stem.toLowerCase()));
    assert.deepEqual(named.map(({ item }) => item), items);
    assert.equal(
      new Set([...held, ...named.map(({ stem }) => stem.toLowerCase())]).size,
      held.size + items.length,
    );
    for (const { item: { name }, stem } of named) {
      if (!name.includes("/") && !held.has(name.toLowerCase())) assert.equal(stem, name);
    }
  }
});

Deno.test("commands: a skill or a built-in keeps its name, and the command is not lost", () => {
  const sources = {
    ...sourcesNamed("ship", "goal"),
    "skills/ship/SKILL.md": markdown({ name: "ship", description: "d" }),
  };
  const paths = (id, setup) => Object.keys(generated(id, "commands", sources, setup).files).slice(0, 2);
  assert.deepEqual(paths("kilo"), [".kilo/commands/goal-command.md", ".kilo/commands/ship.md"]);
  assert.deepEqual(paths("warp"), [".warp/skills/goal/SKILL.md", ".warp/skills/ship-command/SKILL.md"]);
  assert.equal(paths("hermesagent", { global: true })[1], ".hermes/rulesync/commands/ship-command.json");
  assert.equal(ingested("warp", "commands", { ".warp/skills/ship/SKILL.md": SKILL }).source, undefined);
});

Deno.test("commands: brackets in an argument hint stay text", () => {
  for (const hint of ["[id]", "[a] [b]", "[pr, title]"]) {
    for (
      const [id, path] of [["claudecode", ".claude/commands/a.md"], [
        "copilot",
        ".github/prompts/a.prompt.md",
      ]]
    ) {
      const { a } = byName(ingested(id, "commands", { [path]: `---\nargument-hint: ${hint}\n---\nBody` }));
      assert.deepEqual(a[id], { "argument-hint": hint });
      const { files } = generated(id, "commands", {
        "commands/a.md": `---\n${id}:\n  argument-hint: ${hint}\n---\nBody`,
      });
      assert.equal(files[path], `---\nargument-hint: '${hint}'\n---\nBody\n`);
    }
  }
});

Deno.test("commands: what a tool cannot take is named, and a block that is no map is an error", () => {
  const sources = {
    "commands/a.md": markdown({ model: "m", factorydroid: { "allowed-tools": "Read" }, pi: "fast" }),
  };
  const { files, notes } = generated("factorydroid", "commands", sources);
  assert.equal(files[".factory/commands/a.md"], "Body\n");
  assert.match(notes.join("\n"), /No tool reads model at the top level.*\nNo place for allowed-tools/);
  assert.throws(() => generated("pi", "commands", sources), /commands\/a\.md:2:\d+: "pi" must hold settings/);
});

Deno.test("commands: Tabnine's placeholders translate both ways", () => {
  const body = "Use !`awk '{print}' $ARGUMENTS` and $ARGUMENTS_FILE with @{a.md}";
  const { files } = generated("tabnine", "commands", { "commands/a.md": body });
  assert.equal(
    files[".tabnine/agent/commands/a.toml"],
    `prompt = "Use !{awk '{print}' {{args}}} and $ARGUMENTS_FILE with @{a.md}\\n"\n`,
  );
  assert.equal(byName(ingested("tabnine", "commands", files)).a.body, body);
});

Deno.test("commands: Qwen Code's placeholders translate both ways, and prose never becomes a command", () => {
  const prose = "Say `done!` and `more`, or !`tr -d '}'`";
  const body = `!\`git log $ARGUMENTS\`\n${prose}`;
  const { files } = generated("qwencode", "commands", { "commands/a.md": body });
  assert.equal(files[".qwen/commands/a.md"], `!{git log {{args}}}\n${prose}\n`);
  assert.equal(byName(ingested("qwencode", "commands", files)).a.body, body);
});

Deno.test("commands: awkward text survives each data format", () => {
  for (let seed = 0; seed < 40; seed++) {
    const { list, pick } = random(seed);
    const body = `a${list(10, () => pick(AWKWARD)).join("")}z`;
    for (const id of ["goose", "tabnine", "hermesagent", "rovodev", "claudecode"]) {
      const { files } = generated(
        id,
        "commands",
        { "commands/a.md": markdown({ description: body }, body) },
        { global: true },
      );
      const { a } = byName(ingested(id, "commands", files, { global: true }));
      assert.deepEqual([a.description, a.body], [body, body], `${id}, seed ${seed}`);
    }
  }
});

Deno.test("commands: an Antigravity trigger names the skill, and a retired workflow is still imported", () => {
  const source = markdown({ antigravity: { trigger: "/ship it", turbo: false } });
  const { files, notes } = generated("antigravity-ide", "commands", { "commands/a.md": source });
  assert.deepEqual(Object.keys(files), [".agents/skills/ship-it/SKILL.md"]);
  assert.match(notes.join(), /No place for turbo/);
  const found = { ...files, ".agents/workflows/fix.md": USUAL };
  assert.deepEqual(Object.keys(byName(ingested("antigravity-ide", "commands", found))), ["fix"]);
});

Deno.test("commands: Takt takes a name and a parent, and refuses a path as either", () => {
  const run = (takt) => generated("takt", "commands", { "commands/my fix.md": markdown({ takt }) }).files;
  assert.deepEqual(run({ extends: "base" }), {
    ".takt/facets/instructions/my-fix.md": "{extends:base}\n\nBody\n",
  });
  assert.deepEqual(Object.keys(run({ name: "other" })), [".takt/facets/instructions/other.md"]);
  assert.throws(() => run({ name: "../x" }), /my fix\.md:2:\d+: "takt.name" cannot be/);
});

Deno.test("commands: Goose's config and Rovo Dev's manifest list each command", () => {
  const sources = { "commands/Fix.md": markdown({ description: "Fix it" }) };
  assert.equal(
    generated("goose", "commands", sources, { global: true }).files[".config/goose/config.yaml"],
    "slash_commands:\n  - command: fix\n    recipe_path: /home/user/.config/goose/recipes/Fix.yaml\n",
  );
  assert.equal(
    generated("rovodev", "commands", sources).files[".rovodev/prompts.yml"],
    "prompts:\n  - name: Fix\n    description: Fix it\n    content_file: prompts/Fix.md\n",
  );
  const files = {
    ".rovodev/prompts.yml": "prompts: [{name: a, description: d, content_file: a.md}]",
    ".rovodev/a.md": "A",
  };
  assert.deepEqual(byName(ingested("rovodev", "commands", files)), {
    a: { targets: ["*"], description: "d", body: "A" },
  });
});

Deno.test("commands: OpenCode's are read from both folders and from each config", () => {
  const result = ingested("opencode", "commands", {
    ".opencode/commands/a.md": "A",
    ".opencode/command/b.md": "B",
    ".opencode/opencode.jsonc": '// Mine\n{"command": {"c": {"template": "C", "subtask": true}}}',
    "opencode.json": { command: { A: { template: "Hidden" }, "../up": { template: "Up" } } },
  });
  assert.deepEqual(byName(result), {
    a: { targets: ["*"], body: "A" },
    b: { targets: ["*"], body: "B" },
    c: { targets: ["*"], opencode: { subtask: true }, body: "C" },
  });
  assert.match(result.notes[0], /"A" in opencode\.json is not imported/);
  assert.match(result.problems[0], /"command\.\.\.\/up" cannot be imported/);
});

Deno.test("commands: import keeps every setting, and one broken file hides no other", () => {
  const read = (id, path, text) => byName(ingested(id, "commands", { [path]: text })).a;
  assert.deepEqual(read("copilot", ".github/prompts/a.prompt.md", markdown({ mode: "ask" })).copilot, {
    agent: "ask",
  });
  assert.equal(read("cline", ".clinerules/workflows/a.md", USUAL).description, "Fix it");
  assert.deepEqual(read("goose", ".goose/recipes/a.yaml", "prompt: P\ninstructions: I").goose, {
    instructions: "I",
  });
  const result = ingested("tabnine", "commands", {
    ".tabnine/agent/commands/a.toml": "prompt = 1",
    ".tabnine/agent/commands/b.toml": 'prompt = "B"',
  });
  assert.deepEqual(Object.keys(byName(result)), ["b"]);
  assert.match(result.problems[0], /a\.toml: "prompt" must be text/);
});

Deno.test("commands: a flattened copy in the shared folder is not imported again", () => {
  const files = {
    ".augment/commands/git/fix.md": "Fix",
    ".agents/commands/fix.md": "Fix",
    ".agents/commands/b.md": "B",
  };
  assert.deepEqual(Object.keys(byName(ingested("augmentcode", "commands", files))), ["git/fix", "b"]);
});

Deno.test("commands: a description that a tool has no place for is not worth a note", () => {
  const { files, notes } = generated("cline", "commands", {
    "commands/a.md": "---\ndescription: A\n---\nRun",
  });
  assert.deepEqual([Object.values(files), notes], [["Run\n"], []]);
});
