// Where each tool's rules go, and how a root file is put together.
import assert from "node:assert/strict";
import { generated, ingested } from "../support/memory.ts";

const md = (frontmatter, body) => `---\n${frontmatter}\n---\n${body}\n`;
const ROOT = { "rules/main.md": md("root: true", "Main.") };
const BASIC = { ...ROOT, "rules/oven.md": md("description: Ovens", "Oven.") };
const PERSONAL = { ...BASIC, "rules/me.md": md("localRoot: true", "Mine.") };
const inFolder = (path, more = "") => md(`agentsmd: { subprojectPath: '${path}' }\n${more}`, "Api.");
const files = (id, sources, setup) => generated(id, "rules", sources, setup).files;
const notes = (id, sources, setup) => generated(id, "rules", sources, setup).notes.join("\n");
const GLOBAL = { global: true };

// The file of the root rule and that of the other rule, for a project and then for the home folder.
// "=" means folded into the root file.
const PLACES = {
  agentsmd: "AGENTS.md .agents/memories/oven.md",
  aiassistant: ".aiassistant/rules/main.md .aiassistant/rules/oven.md",
  amp: "AGENTS.md .agents/memories/oven.md .config/amp/AGENTS.md =",
  "antigravity-cli": "AGENTS.md .agents/rules/oven.md .gemini/GEMINI.md .gemini/config/rules/oven.md",
  "antigravity-ide": "AGENTS.md .agents/rules/oven.md .gemini/GEMINI.md .gemini/config/rules/oven.md",
  "antigravity-plugin": "rules/AGENTS.md rules/oven.md",
  augmentcode: ".augment/rules/main.md .augment/rules/oven.md .augment/rules/main.md .augment/rules/oven.md",
  "augmentcode-legacy": ".augment-guidelines .augment/rules/oven.md",
  bob: "AGENTS.md .bob/rules/oven.md .bob/AGENTS.md .bob/rules/oven.md",
  claudecode: "CLAUDE.md .claude/rules/oven.md .claude/CLAUDE.md .claude/rules/oven.md",
  "claudecode-legacy": "CLAUDE.md .claude/memories/oven.md .claude/CLAUDE.md =",
  cline: "AGENTS.md .clinerules/oven.md .agents/AGENTS.md Documents/Cline/Rules/oven.md",
  codebuddy: "CODEBUDDY.md .codebuddy/rules/oven.md .codebuddy/CODEBUDDY.md .codebuddy/rules/oven.md",
  codexcli: "AGENTS.md = .codex/AGENTS.md =",
  commandcode: "AGENTS.md = .commandcode/AGENTS.md =",
  continue: "AGENTS.md .continue/rules/oven.md .continue/rules/AGENTS.md .continue/rules/oven.md",
  "copilot copilotcli": ".github/copilot-instructions.md .github/instructions/oven.instructions.md " +
    ".copilot/copilot-instructions.md .copilot/instructions/oven.instructions.md",
  "cortexcode musecode": "AGENTS.md =",
  crush: "CRUSH.md = .config/crush/CRUSH.md =",
  cursor: ".cursor/rules/main.mdc .cursor/rules/oven.mdc",
  deepagents: ".deepagents/AGENTS.md = .deepagents/agent/AGENTS.md =",
  devin: "AGENTS.md .devin/rules/oven.md .config/devin/AGENTS.md .devin/rules/oven.md",
  dsh: "AGENTS.md = .dsh/AGENTS.md =",
  factorydroid: "AGENTS.md .factory/rules/oven.md .factory/AGENTS.md =",
  goose: ".goosehints = .config/goose/.goosehints =",
  grokcli: "AGENTS.md .grok/rules/oven.md .grok/AGENTS.md .grok/rules/oven.md",
  hermesagent: ".hermes.md =",
  junie: ".junie/AGENTS.md = .junie/AGENTS.md =",
  kilo: "AGENTS.md .kilo/rules/oven.md .config/kilo/AGENTS.md .kilo/rules/oven.md",
  "kimi-code": ".kimi-code/AGENTS.md = .kimi-code/AGENTS.md =",
  "kiro kiro-cli kiro-ide":
    "AGENTS.md .kiro/steering/oven.md .kiro/steering/product.md .kiro/steering/oven.md",
  opencode:
    "AGENTS.md .opencode/memories/oven.md .config/opencode/AGENTS.md .config/opencode/memories/oven.md",
  pi: "AGENTS.md = .pi/agent/AGENTS.md =",
  pool: "AGENTS.md = .config/poolside/AGENTS.md =",
  qwencode: "QWEN.md .qwen/rules/oven.md .qwen/QWEN.md .qwen/rules/oven.md",
  reasonix: "REASONIX.md = .reasonix/REASONIX.md =",
  replit: "replit.md =",
  "roo zoocode": "AGENTS.md .roo/rules/oven.md .roo/rules/AGENTS.md .roo/rules/oven.md",
  rovodev: ".rovodev/AGENTS.md .rovodev/.rulesync/modular-rules/oven.md .rovodev/AGENTS.md =",
  tabnine: "TABNINE.md .tabnine/guidelines/oven.md .tabnine/agent/TABNINE.md .tabnine/guidelines/oven.md",
  takt: ".takt/facets/policies/main.md .takt/facets/policies/oven.md ".repeat(2).trim(),
  vibe: "AGENTS.md = .vibe/AGENTS.md =",
  warp: "AGENTS.md = .agents/AGENTS.md =",
  zcode: "AGENTS.md = .zcode/AGENTS.md =",
  zed: ".rules = .config/zed/AGENTS.md =",
};

Deno.test("a tool writes its rules where it reads them, and imports the same text", () => {
  const rows = Object.entries(PLACES).flatMap(([ids, row]) =>
    ids.split(" ").map((id) => [id, row.split(" ")])
  );
  for (const [id, paths] of rows) {
    for (const [setup, [root, other]] of [[{}, paths], [GLOBAL, paths.slice(2)]]) {
      if (!root) {
        assert.throws(() => files(id, BASIC, setup), /has no rules in this scope/);
        continue;
      }
      const written = files(id, BASIC, setup);
      if (other === "=") assert.deepEqual(written, { [root]: "Main.\n\nOven.\n" }, id);
      else {
        assert.match(written[root], /(^|\n)Main\.\n$/, id);
        assert.match(written[other], /(^|\n)Oven\.\n$/, id);
      }
      const bodies = ingested(id, "rules", written, setup).source.map(({ body }) => body).sort();
      assert.deepEqual(bodies, other === "=" ? ["Main.\n\nOven."] : ["Main.", "Oven."], id);
    }
  }
});

Deno.test("a tool's home variable and the system move the global file", () => {
  const pathOf = (id, setup) => Object.keys(files(id, ROOT, { ...GLOBAL, ...setup }));
  assert.deepEqual(pathOf("kimi-code", { env: { KIMI_CODE_HOME: "/data/kimi" } }), ["/data/kimi/AGENTS.md"]);
  assert.deepEqual(pathOf("deepagents", { env: { DEEPAGENTS_HOME: "/d" } }), ["/d/agent/AGENTS.md"]);
  assert.deepEqual(pathOf("zed", { os: "win32" }), ["AppData/Roaming/Zed/AGENTS.md"]);
});

Deno.test("a folded file has the roots first and the personal rule last, and names its sources", () => {
  const { artifacts } = generated("codexcli", "rules", { ...PERSONAL, "rules/z.md": md("root: true", "Z.") });
  assert.equal(artifacts[0].content, "Main.\n\nZ.\n\nOven.\n\nMine.\n");
  assert.deepEqual(artifacts[0].sources, ["rules/main.md", "rules/z.md", "rules/oven.md", "rules/me.md"]);
});

Deno.test("a personal rule has its own file where the tool has one", () => {
  const places = {
    claudecode: "CLAUDE.local.md",
    codebuddy: "CODEBUDDY.local.md",
    crush: "CRUSH.local.md",
    devin: "AGENTS.local.md",
    qwencode: ".qwen/QWEN.local.md",
    roo: "AGENTS.local.md",
    rovodev: "AGENTS.local.md",
  };
  for (const [id, path] of Object.entries(places)) {
    const holders = Object.entries(files(id, PERSONAL)).filter(([, text]) => text.includes("Mine."));
    assert.deepEqual(holders, [[path, "Mine.\n"]]);
    assert.deepEqual(ingested(id, "rules", { [path]: "Mine.\n" }).source[0].frontmatter, {
      root: false,
      localRoot: true,
      targets: [id],
      globs: [],
    });
  }
});

Deno.test("a personal rule is left out on request, in the home folder, and where nothing can hold it", () => {
  const options = { includeLocalRoot: false };
  assert.deepEqual(files("codexcli", PERSONAL, { options }), { "AGENTS.md": "Main.\n\nOven.\n" });
  assert.deepEqual(files("claudecode", PERSONAL, GLOBAL), files("claudecode", BASIC, GLOBAL));
  assert.match(notes("claudecode", PERSONAL, GLOBAL), /skipped: me/);
  assert.match(notes("cursor", PERSONAL), /skipped: me/);
  assert.throws(
    () => files("bob", BASIC, { options: { includeLocalRoot: "no" } }),
    /includeLocalRoot" cannot be/,
  );
});

Deno.test("the root file lists the files that a tool would not find", () => {
  const sources = {
    ...BASIC,
    "rules/web.md": md('description: "Web: pages"\nglobs: "*.{ts,css}, a/**"', "Web."),
  };
  const [root] = generated("agentsmd", "rules", sources).artifacts;
  assert.deepEqual(root.content.split("\n\n").slice(1), [
    "rules[2]:\n  - path: .agents/memories/oven.md\n    description: Ovens\n" +
    '  - path: .agents/memories/web.md\n    description: "Web: pages"\n    applyTo[2]: "*.{ts,css}",a/**',
    "Main.\n",
  ]);
  assert.deepEqual([root.sources, root.mentions], [["rules/main.md"], ["rules/oven.md", "rules/web.md"]]);
  assert.match(
    files("claudecode-legacy", BASIC)["CLAUDE.md"],
    /\n@\.claude\/memories\/oven\.md description: "Ovens"/,
  );
  assert.match(
    files("tabnine", BASIC, GLOBAL)[".tabnine/agent/TABNINE.md"],
    / ~\/\.tabnine\/guidelines\/oven\.md/,
  );
  assert.match(notes("agentsmd", { "rules/a.md": "A." }), /no file tells the tool/);
});

Deno.test("ruleDiscoveryMode turns the list on and off", () => {
  const mode = (ruleDiscoveryMode) => ({ options: { ruleDiscoveryMode } });
  assert.match(
    files("claudecode", BASIC, mode("explicit"))["CLAUDE.md"],
    /\n {2}\.claude\/rules\/oven\.md\n/,
  );
  assert.equal(files("opencode", BASIC, mode("none"))["AGENTS.md"], "Main.\n");
  assert.throws(() => files("claudecode", BASIC, mode("explict")), /Did you mean "explicit"/);
});

Deno.test("simulated features are explained in the root file, and import takes that off again", () => {
  const sources = {
    ...BASIC,
    "commands/bake.md": md("description: Bake", "Bake."),
    "subagents/taster.md": md("name: taster\ndescription: Tastes", "Taste."),
    "skills/knead/SKILL.md": md("name: knead\ndescription: Knead, well", "Knead."),
  };
  const settings = { simulateCommands: true, simulateSubagents: true, simulateSkills: true };
  const written = files("agentsmd", sources, { settings });
  assert.match(written["AGENTS.md"], /\n {2}bake,Bake,\.agents\/commands\/bake\.md\n/);
  assert.match(written["AGENTS.md"], /\n {2}taster,Tastes,\.agents\/\w+\/taster\.md\n/);
  assert.match(written["AGENTS.md"], /\n {2}knead,"Knead, well",\.agents\/skills\/knead\/SKILL\.md\n/);
  assert.equal(ingested("agentsmd", "rules", written).source.at(-1).body, "Main.");
  assert.doesNotMatch(files("agentsmd", sources)["AGENTS.md"], /Simulated/);
});

Deno.test("the language ends the first root file, or is a setting", () => {
  const setup = { settings: { language: "pt-BR" } };
  assert.match(
    files("codexcli", BASIC, setup)["AGENTS.md"],
    /Oven\.\n\n---\n\nWrite .* in Brazilian Portuguese\./,
  );
  const cursor = files("cursor", { ...BASIC, "rules/z.md": md("root: true", "Z.") }, setup);
  assert.deepEqual(Object.keys(cursor).filter((path) => cursor[path].includes("Portuguese")), [
    ".cursor/rules/main.mdc",
  ]);
  const claude = files("claudecode", ROOT, setup);
  assert.equal(claude["CLAUDE.md"], "Main.\n");
  assert.equal(JSON.parse(claude[".claude/settings.local.json"]).language, "brazilian portuguese");
  assert.match(files("claudecode", ROOT, { ...setup, ...GLOBAL })[".claude/settings.json"], /brazilian/);
});

Deno.test("a subproject's rules share a file in its folder, but never in the home folder", () => {
  const sources = {
    "rules/a.md": inFolder("./pkg/api/", "globs: [a]"),
    "rules/b.md": inFolder("pkg/api", "globs: [b]"),
  };
  assert.deepEqual(files("vibe", sources), { "pkg/api/AGENTS.md": "Api.\n\nApi.\n" });
  assert.deepEqual(files("reasonix", sources), { "pkg/api/REASONIX.md": "Api.\n\nApi.\n" });
  assert.equal(files("amp", sources)["pkg/api/AGENTS.md"], "---\nglobs:\n  - a\n  - b\n---\nApi.\n\nApi.\n");
  for (const id of ["kilo", "opencode", "kiro", "pool", "amp"]) {
    assert.deepEqual(Object.keys(files(id, sources, GLOBAL)).filter((path) => path[0] !== "."), [], id);
  }
});

Deno.test("a subprojectPath cannot leave the project", () => {
  for (const path of ["../up", "a/../../up", "/etc", "~/x", "C:/x", "a\\..\\..\\b"]) {
    assert.throws(
      () => files("agentsmd", { "rules/a.md": inFolder(path) }),
      /rules\/a\.md:2.*inside the project/,
      path,
    );
  }
  const own = { "rules/a.md": md("claudecode: { subprojectPath: ../up }", "A.") };
  assert.throws(() => files("claudecode", own), /rules\/a\.md.*inside the project/);
});

Deno.test("a subproject's folder follows from the globs", () => {
  const settings = { deriveSubprojectPathFromGlobs: true };
  const cases = [
    [["packages/api/**/*.ts", "./packages/api/*.md"], "packages/api/AGENTS.md"],
    [["packages/api"], "packages/AGENTS.md"],
    [["a/{b,c}/**"], "a/AGENTS.md"],
    ...[[], ["**/*.ts"], ["a/**", "b/**"], ["!a/**"], ["/a/**"], ["a/../b/**"], ["{a,b}/**"]]
      .map((globs) => [globs, ".agents/memories/a.md"]),
  ];
  for (const [globs, path] of cases) {
    const line = `globs: ${JSON.stringify(globs)}`;
    assert.deepEqual(Object.keys(files("agentsmd", { "rules/a.md": md(line, "A.") }, { settings })), [path]);
    assert.deepEqual(Object.keys(files("agentsmd", { "rules/a.md": inFolder("auto", line) })), [path]);
  }
  const optedOut = { "rules/a.md": inFolder("", "globs: [a/**]") };
  assert.deepEqual(Object.keys(files("agentsmd", optedOut, { settings })), [".agents/memories/a.md"]);
  assert.match(notes("agentsmd", { "rules/a.md": inFolder("auto") }), /rules\/a\.md: "auto" needs globs/);
});

Deno.test("tool blocks route a rule to another file", () => {
  const routed = (id, block) => files(id, { "rules/a.md": md(block, "A.") });
  assert.deepEqual(routed("pi", "pi: { systemPrompt: append }"), { ".pi/APPEND_SYSTEM.md": "A.\n" });
  assert.deepEqual(routed("pi", "root: true\npi: { contextFile: override }"), {
    "AGENTS.override.md": "A.\n",
  });
  assert.deepEqual(routed("pi", "pi: { contextFile: override }"), { "AGENTS.md": "A.\n" });
  assert.deepEqual(routed("factorydroid", "factorydroid: { channel: design }"), { "DESIGN.md": "A.\n" });
  assert.deepEqual(routed("zoocode", "roo: { mode: code }"), { ".roo/rules-code/a.md": "A.\n" });
  assert.deepEqual(routed("roo", "roo: { mode: ../up }"), { ".roo/rules/a.md": "A.\n" });
  assert.deepEqual(routed("takt", "takt: { name: b, extends: base, facet: output-contracts }"), {
    ".takt/facets/output-contracts/b.md": "{extends:base}\n\nA.\n",
  });
  assert.throws(() => routed("takt", "takt: { facet: personas }"), /rules\/a\.md.*takt\.facet/);
});

Deno.test("no rule takes another's file, the root file or another feature's folder", () => {
  const paths = (id, names, setup) =>
    Object.keys(files(id, Object.fromEntries(names.map((name) => [`rules/${name}.md`, "Text."])), setup))
      .sort();
  assert.deepEqual(paths("takt", ["api/errors"]), [".takt/facets/policies/api-errors.md"]);
  assert.deepEqual(paths("devin", ["a/b", "aB"]), [".devin/rules/a-b-2.md", ".devin/rules/a-b.md"]);
  assert.deepEqual(paths("kiro", ["product"], GLOBAL), [".kiro/steering/product-rule.md"]);
  assert.deepEqual(paths("cline", ["workflows/ship"]), [".clinerules/workflows-ship.md"]);
});
