import assert from "node:assert/strict";
import { generated, ingested } from "../support/memory.ts";
import { random } from "../support/random.ts";

const md = (frontmatter, body = "Ship it.") => `---\n${JSON.stringify(frontmatter)}\n---\n${body}\n`;
const BASE = { name: "ship", description: "Ships" };
const source = (more = {}) => ({ "skills/ship/SKILL.md": md({ ...BASE, ...more }) });
const text = (lines = "") => `---\nname: ship\ndescription: Ships\n${lines}---\nShip it.\n`;
const emitted = (id, more, setup) => generated(id, "skills", source(more), setup);
const imported = (id, files, setup) => ingested(id, "skills", files, setup);

const LICENSE = "license: MIT\n";
const MANUAL = "disable-model-invocation: true\n";
const HIDDEN = "user-invocable: false\n";

// The folder in a project, the folder at home (`=` for the same), and what the shared defaults become.
const TOOLS = {
  agentsmd: [".agents/skills", null, LICENSE],
  agentsskills: [".agents/skills", "=", LICENSE],
  aiassistant: [".agents/skills", null, ""],
  amp: [".agents/skills", ".config/agents/skills", ""],
  "antigravity-cli": [".agents/skills", ".gemini/antigravity-cli/skills", MANUAL],
  "antigravity-ide": [".agents/skills", ".gemini/config/skills", MANUAL],
  "antigravity-plugin": ["skills", null, MANUAL],
  augmentcode: [".augment/skills", "=", ""],
  bob: [".bob/skills", "=", ""],
  claudecode: [".claude/skills", "=", MANUAL + HIDDEN + LICENSE],
  "claudecode-legacy": [".claude/skills", "=", MANUAL + HIDDEN + LICENSE],
  "claudecode-plugin": ["skills", null, MANUAL + HIDDEN + LICENSE],
  cline: [".cline/skills", "=", ""],
  codebuddy: [".codebuddy/skills", "=", MANUAL + HIDDEN],
  codexcli: [".agents/skills", "=", MANUAL],
  commandcode: [".commandcode/skills", "=", LICENSE + MANUAL + HIDDEN],
  continue: [".continue/skills", "=", ""],
  copilot: [".github/skills", ".copilot/skills", LICENSE + HIDDEN + MANUAL],
  copilotcli: [".github/skills", ".copilot/skills", LICENSE + HIDDEN + MANUAL],
  cortexcode: [".cortex/skills", ".snowflake/cortex/skills", ""],
  crush: [".crush/skills", ".config/crush/skills", HIDDEN + MANUAL + LICENSE],
  cursor: [".cursor/skills", "=", MANUAL + HIDDEN],
  deepagents: [".deepagents/skills", ".deepagents/agent/skills", LICENSE],
  devin: [".devin/skills", ".config/devin/skills", "triggers: []\n"],
  dsh: [".dsh/skills", "=", MANUAL + HIDDEN],
  factorydroid: [".factory/skills", "=", LICENSE + MANUAL + HIDDEN],
  goose: [".goose/skills", ".config/goose/skills", ""],
  grokcli: [".grok/skills", "=", HIDDEN + MANUAL + LICENSE],
  hermesagent: [null, ".hermes/skills"],
  junie: [".junie/skills", "=", ""],
  kilo: [".kilo/skills", "=", LICENSE],
  "kimi-code": [".kimi-code/skills", "=", "disableModelInvocation: true\n"],
  kiro: [".kiro/skills", null, LICENSE],
  "kiro-cli": [".kiro/skills", "=", LICENSE],
  "kiro-ide": [".kiro/skills", "=", LICENSE],
  musecode: [".agents/skills", ".config/muse/skills", LICENSE],
  opencode: [".opencode/skills", ".config/opencode/skills", LICENSE + MANUAL],
  pi: [".pi/skills", ".pi/agent/skills", LICENSE + MANUAL],
  pool: [".poolside/skills", ".config/poolside/skills", ""],
  qwencode: [".qwen/skills", "=", HIDDEN + MANUAL],
  reasonix: [".reasonix/skills", "=", `${MANUAL}${HIDDEN}invocation: manual\n`],
  replit: [".agents/skills", "=", LICENSE],
  roo: [".roo/skills", "=", ""],
  rovodev: [".rovodev/skills", "=", LICENSE],
  tabnine: [".tabnine/agent/skills", "=", ""],
  vibe: [".vibe/skills", "=", LICENSE + HIDDEN + MANUAL],
  warp: [".warp/skills", "=", ""],
  zcode: [".zcode/skills", "=", LICENSE],
  zed: [".agents/skills", "=", MANUAL],
  zoocode: [".roo/skills", "=", ""],
};

for (const [id, [local, home, defaults]] of Object.entries(TOOLS)) {
  Deno.test(`skills: ${id} writes and reads its folders`, () => {
    for (const [global, dir] of [[false, local], [true, home === "=" ? local : home]]) {
      const run = () => generated(id, "skills", { ...source(), "skills/ship/a/b.txt": "b\r\n" }, { global });
      if (!dir) {
        assert.throws(run, /in this scope/);
        continue;
      }
      const files = { [`${dir}/ship/SKILL.md`]: text(), [`${dir}/ship/a/b.txt`]: "b\r\n" };
      assert.deepEqual(run().files, files);
      if (id === "agentsmd") continue;
      const [skill] = imported(id, files, { global }).source;
      assert.deepEqual(skill.frontmatter, { ...BASE, targets: ["*"] });
      assert.deepEqual([skill.name, skill.body, skill.files[0].path], ["ship", "Ship it.", "a/b.txt"]);
    }
    if (!local) return;
    const shared = { license: "MIT", "disable-model-invocation": true, "user-invocable": false };
    assert.equal(emitted(id, shared).files[`${local}/ship/SKILL.md`], text(defaults));
  });
}

Deno.test("skills: a block overrides the shared defaults, in the tool's own forms", () => {
  const only = (...args) => Object.values(emitted(...args).files)[0];
  const off = { "disable-model-invocation": true, cursor: { "disable-model-invocation": false } };
  assert.equal(only("cursor", off), text("disable-model-invocation: false\n"));
  assert.equal(only("cursor", { description: "Ships\n" }), text());
  assert.equal(only("qwencode", { qwencode: { paths: "src/**" } }), text("paths:\n  - src/**\n"));
  assert.equal(only("pi", { pi: { "allowed-tools": ["Bash", "Read"] } }), text("allowed-tools: Bash Read\n"));
  assert.match(only("zoocode", { roo: { modeSlugs: ["code"] } }), /^---\nmodeSlugs:\n {2}- code\nname/);
  const standard = {
    metadata: { rank: 1 },
    agentsskills: { compatibility: { git: 2 }, "allowed-tools": [] },
  };
  assert.equal(only("agentsskills", standard), text("compatibility: 'git: 2'\nmetadata:\n  rank: '1'\n"));
  assert.equal(
    only("hermesagent", { ...standard, hermesagent: { author: "Me" } }, { global: true }),
    "---\ncompatibility: 'git: 2'\nmetadata:\n  rank: 1\nauthor: Me\n" + text().slice(4),
  );
});

Deno.test("skills: a missing name and description are derived", () => {
  const bare = "# Title\n\nShips the\nbuild.\n\nMore.\n";
  const expected = `---\nname: ship\ndescription: Ships the build.\n---\n${bare}`;
  const { files } = generated("claudecode", "skills", { "skills/ship/SKILL.md": bare });
  assert.equal(files[".claude/skills/ship/SKILL.md"], expected);
  const [skill] = imported("junie", { ".junie/skills/ship/skill.md": bare }).source;
  assert.deepEqual(skill.frontmatter, { name: "ship", description: "Ships the build.", targets: ["*"] });
});

Deno.test("skills: a manual-only skill stays so from any tool to any other", () => {
  const spellings = {
    claudecode: { ".claude/skills/ship/SKILL.md": text(MANUAL) },
    dsh: { ".dsh/skills/ship/SKILL.md": text("disable-model-invocation: yes\n") },
    devin: { ".devin/skills/ship/SKILL.md": text("triggers:\n  - user\n") },
    "kimi-code": { ".kimi-code/skills/ship/SKILL.md": text("disableModelInvocation: true\n") },
    codexcli: {
      ".agents/skills/ship/SKILL.md": text(),
      ".agents/skills/ship/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
    },
  };
  // Other tools read Codex's folder, and know only the flag.
  const written = {
    ...spellings,
    codexcli: { ...spellings.codexcli, ".agents/skills/ship/SKILL.md": text(MANUAL) },
  };
  for (const [from, files] of Object.entries(spellings)) {
    const { frontmatter } = imported(from, files).source[0];
    for (const to of ["claudecode", "devin", "kimi-code", "codexcli"]) {
      assert.deepEqual(emitted(to, frontmatter).files, written[to], `${from} to ${to}`);
    }
    assert.match(emitted("goose", frontmatter).notes.join(), /the model may start: ship/);
  }
});

Deno.test("skills: keys that a tool does not document survive import and generate", () => {
  const files = { ".claude/skills/ship/SKILL.md": text("model: opus\norigin: elsewhere\n") };
  assert.deepEqual(emitted("claudecode", imported("claudecode", files).source[0].frontmatter).files, files);
  const [skill] =
    imported("pi", { ".pi/skills/a/SKILL.md": text("allowed-tools: Bash(git add:*) Read\n") }).source;
  assert.deepEqual(skill.frontmatter.pi, { "allowed-tools": ["Bash(git add:*)", "Read"] });
});

Deno.test("skills: Codex's sidecar joins the block with the skill's own file", () => {
  const sidecar = ".agents/skills/ship/agents/openai.yaml";
  const own = { "skills/ship/agents/openai.yaml": "# mine\nextra: 1\n" };
  assert.equal(generated("codexcli", "skills", { ...source(), ...own }).files[sidecar], "# mine\nextra: 1\n");
  const codexcli = { "short-description": "Short", interface: { display_name: "Ship" } };
  const { files } = generated("codexcli", "skills", { ...source({ codexcli }), ...own });
  assert.deepEqual(files, {
    ".agents/skills/ship/SKILL.md": text("metadata:\n  short-description: Short\n"),
    [sidecar]: "interface:\n  display_name: Ship\n  short_description: Short\nextra: 1\n",
  });
  const [skill] = imported("codexcli", files).source;
  assert.deepEqual(skill.frontmatter.codexcli, {
    "short-description": "Short",
    interface: { display_name: "Ship", short_description: "Short" },
  });
  assert.deepEqual(skill.files.map(({ path }) => path), ["agents/openai.yaml"]);
});

Deno.test("skills: a scheduled task goes to Claude Code's home folder alone", () => {
  const task = { claudecode: { "scheduled-task": true } };
  const { files } = emitted("claudecode", task, { global: true });
  assert.deepEqual(files, { ".claude/scheduled-tasks/ship/SKILL.md": text() });
  assert.deepEqual(imported("claudecode", files).source[0].frontmatter.claudecode, task.claudecode);
  assert.deepEqual(emitted("cursor", task, { global: true }).files, {});
  assert.deepEqual(emitted("claudecode", task).files, {});
  assert.match(emitted("claudecode", task).notes.join(), /only with --global: ship/);
});

Deno.test("skills: other roots are imported by precedence, and one bad skill hides no other", () => {
  const { source: skills, notes, problems } = imported("warp", {
    ".warp/skills/ship/SKILL.md": text(),
    ".warp/skills/bad/SKILL.md": new Uint8Array([0xff]),
    ".agents/skills/Ship/SKILL.md": md(BASE, "Other."),
    ".agents/skills/test/SKILL.md": text(),
  });
  assert.deepEqual(skills.map(({ name }) => name), ["ship", "test"]);
  assert.match(notes.join(), /Ship\/SKILL.md is not imported/);
  assert.match(problems.join(), /bad\/SKILL.md: The file is not UTF-8/);

  const names = (...args) => imported(...args).source.map(({ name }) => name);
  const opencode = {
    "opencode.json": { skills: { paths: ["./team", "../outside", "/outside"] } },
    ".opencode/skill/a/SKILL.md": text(),
    "team/b/SKILL.md": text(),
    "/outside/c/SKILL.md": text(),
  };
  assert.deepEqual(names("opencode", opencode), ["a", "b"]);
  const kimi = { ".kimi-code/skills/x/SKILL.md": text(), ".agents/skills/Flat Note.md": "# Head\nText\n" };
  assert.deepEqual(names("kimi-code", kimi), ["ship", "kimi-flat%20note"]);
  assert.equal(imported("kimi-code", kimi).source[1].frontmatter.description, "# Head");
});

Deno.test("skills: another feature's folders are neither imported nor written", () => {
  const agent = { ".reasonix/skills/ship/SKILL.md": text("invocation: manual\nrunAs: subagent\n") };
  assert.equal(imported("reasonix", agent).source, undefined);
  const guidelines = { ".factory/skills/review-guidelines/SKILL.md": text() };
  assert.equal(imported("factorydroid", guidelines).source, undefined);
  assert.equal(imported("factorydroid", guidelines, { global: true }).source.length, 1);
  const { files, notes } = generated("factorydroid", "skills", {
    "skills/review-guidelines/SKILL.md": text(),
  });
  assert.deepEqual(files, {});
  assert.match(notes.join(), /Rename them/);
});

Deno.test("skills: Takt gets flat facets, and no file replaces another", () => {
  const { files } = generated("takt", "skills", {
    "skills/a/SKILL.md": md({ takt: { name: "first", extends: "base" } }, "A"),
    "skills/a/notes.txt": "of a",
    "skills/b/SKILL.md": "B",
    "skills/b/notes.txt": "of b",
  });
  assert.deepEqual(files, {
    ".takt/facets/knowledge/first.md": "{extends:base}\n\nA\n",
    ".takt/facets/knowledge/b.md": "B\n",
    ".takt/facets/knowledge/notes.txt": "of b",
    ".takt/facets/knowledge/first/notes.txt": "of a",
  });
});

Deno.test("skills: a tool's home variable moves its folder", () => {
  const paths = (id, env) => Object.keys(emitted(id, {}, { global: true, env }).files);
  assert.deepEqual(paths("hermesagent", { HERMES_HOME: "/p" }), ["/p/skills/ship/SKILL.md"]);
  assert.deepEqual(paths("kimi-code", { KIMI_CODE_HOME: "/p" }), ["/p/skills/ship/SKILL.md"]);
  assert.deepEqual(paths("deepagents", { DEEPAGENTS_HOME: "/p" }), ["/p/agent/skills/ship/SKILL.md"]);
});

Deno.test("skills: names that a tool would not load are reported", () => {
  assert.match(emitted("zed", { name: "Ship It" }).notes.join(), /lower-case.*: ship/);
  assert.match(emitted("pool", { name: "other" }).notes.join(), /differs from its folder/);
  assert.match(emitted("vibe", { name: "skill-creator" }).notes.join(), /built-in/);
  assert.deepEqual(emitted("zed").notes, []);
});

Deno.test("skills: whatever the names, each skill gets a folder of its own that matches its name", () => {
  for (let seed = 0; seed < 100; seed++) {
    const { pick } = random(seed);
    const names = ["a", "b", "B", "c", "new", "../up", "x/y", ".", "with space"];
    const sources = Object.fromEntries(
      ["a", "b", "c"].map((dir) => [`skills/${dir}/SKILL.md`, md({ name: pick(names) }, `Of ${dir}`)]),
    );
    const skills = imported("cline", generated("cline", "skills", sources).files).source;
    assert.deepEqual(skills.map(({ body }) => body).sort(), ["Of a", "Of b", "Of c"], `seed ${seed}`);
    for (const { name, frontmatter } of skills) assert.equal(frontmatter.name, name);
  }
});

Deno.test("skills: Claude Code's skills in subfolders are imported with their scope", () => {
  const { source: skills } = imported("claudecode", {
    ".claude/skills/ship/SKILL.md": text(),
    "app/[slug]/.claude/skills/page/SKILL.md": text(),
    "web/.claude/skills/own/SKILL.md": text("paths: src/**\n"),
    "web/.claude/skills/ship/SKILL.md": text(),
    "node_modules/a/.claude/skills/theirs/SKILL.md": text(),
  });
  assert.deepEqual(skills.map(({ name, frontmatter }) => [name, frontmatter.claudecode?.paths]), [
    ["ship", undefined],
    ["page", ["app/\\[slug\\]/**"]],
    ["own", "src/**"],
  ]);
});
