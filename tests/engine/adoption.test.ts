import assert from "node:assert/strict";
import { init } from "../../src/operations/sync/init.ts";
import { share } from "../../src/operations/sync/share.ts";
import { invoke } from "../../src/operations/invoke.ts";
import { createContext } from "../../src/host/context.ts";
import { project } from "../support/project.ts";

const toolFiles = (place) =>
  Object.fromEntries(Object.entries(place.snapshot()).filter(([path]) => !/^\.?rulesync/.test(path)));
const sourcesOf = (place) => Object.values(place.snapshot(".rulesync")).join("\n");
const dataOf = (place, ...args) => JSON.parse(place.ok("--json", ...args).stdout).data;

/** Adopts, and checks that `generate` leaves every tool file as it was. */
function adopted(place, ...args) {
  const before = toolFiles(place);
  const data = dataOf(place, "init", ...args);
  place.ok("generate");
  assert.deepEqual(toolFiles(place), before);
  return data;
}

const AWKWARD = {
  "AGENTS.md": "Root MARK. See [the guide](./docs/guide.md).\n",
  "docs/guide.md": "Guide.\n",
  "pkg/api/AGENTS.md": "---\nowner: api\n---\n\nNested MARK.\n",
  "pkg/web/.cursor/rules/cents.mdc": "---\nalwaysApply: true\n---\nCents MARK.\n",
  ".cursorrules": "Old place MARK.",
  ".cursor/rules/idle.mdc": "---\ndescription:\nglobs: *.ts, *.tsx\nalwaysApply: false\n---\nTyped MARK.\n",
  ".claude/CLAUDE.md": "Second root MARK.\n",
  ".claude/commands/ship.md": "Ship carefully MARK.\n",
  ".cursor/commands/ship.md": "Ship fast MARK.\n",
  ".agents/skills/map/SKILL.md": "---\ndescription: Maps\n---\nNo name MARK.\n",
  ".codex/agents/scout.toml": 'developer_instructions = """\nScout\nahead MARK.\n"""\n',
  ".roo/rules-code/saving.md": "One mode MARK.\n",
  ".github/agents/plain.md": "---\ndescription: Plain\n---\nOther ending MARK.\n",
};

Deno.test("awkward files are adopted unchanged, and each follows its source", () => {
  const place = project(AWKWARD).link("CLAUDE.md", "AGENTS.md");
  place.link(".claude/skills/map", "../../.agents/skills/map");
  assert.deepEqual(adopted(place).leftAlone, []);
  assert.equal(sourcesOf(place).split("Root MARK").length, 2);
  for (const [path, text] of Object.entries(place.snapshot(".rulesync"))) {
    place.write({ [`.rulesync/${path}`]: text.replace("MARK", "EDITED") });
  }
  assert.doesNotMatch(place.ok("generate").stderr, /backed up/);
  const stale = Object.keys(AWKWARD).filter((path) => place.read(path).includes("MARK"));
  assert.deepEqual(stale, []);
  assert.match(place.read(".cursor/rules/idle.mdc"), /^globs: \*\.ts, \*\.tsx$/m);
});

const SECRET = "k9Qw3Zr7Lm2Xv8Tb5Nc1Hy4D";
const hook = (command) => ({ hooks: [{ type: "command", command }] });
const RUNNING = {
  "CLAUDE.md": "Keep every answer as short as it can be.\n",
  ".claude/settings.json": {
    permissions: { allow: ["Bash(ls:*)", `Bash(PGPASSWORD=${SECRET} psql:*)`], deny: ["Bash(dd:*)"] },
    hooks: { Stop: [hook(".claude/hooks/done.sh"), hook(`API_TOKEN=${SECRET} notify`)] },
  },
  ".mcp.json": {
    mcpServers: {
      docs: { command: "docs" },
      bank: { type: "http", url: `https://bank.test/?api_key=${SECRET}` },
    },
  },
  ".claude/rules/deploy.md": `Deploy with API_TOKEN=${SECRET}\n`,
  ".cursor/rules/tabs.mdc": "---\nalwaysApply: true\n---\nIndent every line with tabs, never spaces.\n",
};

Deno.test("what holds a credential is left alone, and what runs spreads only when named", () => {
  const place = project(RUNNING);
  const { leftAlone, lacks } = adopted(place);
  assert.ok(!sourcesOf(place).includes(SECRET) && !JSON.stringify(leftAlone).includes(SECRET));
  assert.deepEqual(leftAlone.map(({ path, entries }) => [path, entries?.toSorted()]), [
    [".claude/rules/deploy.md", undefined],
    [".claude/settings.json", ["bash", "stop"]],
    [".mcp.json", ["bank"]],
  ]);
  assert.match(sourcesOf(place), /done\.sh/);
  assert.deepEqual(lacks.find(({ target }) => target === "claudecode").sources, ["rules/tabs"]);

  const claude = dataOf(place, "share").tools.find(({ target }) => target === "claudecode");
  assert.ok(claude.tokensAfter > claude.tokensBefore);
  place.ok("generate");
  assert.match(JSON.stringify(place.json(".cursor/cli.json").permissions.deny), /dd/);
  assert.doesNotMatch(place.read(".cursor/cli.json"), /\(ls/);
  assert.ok(!place.exists(".cursor/mcp.json"));

  place.ok("share", "mcp/docs", "--targets", "cursor");
  place.ok("generate");
  assert.deepEqual(Object.keys(place.json(".cursor/mcp.json").mcpServers), ["docs"]);
  assert.match(place.run("share", "mcp/dosc").stderr, /Did you mean "mcp\/docs"/);
});

Deno.test("share replaces no hand-written file, and previews write nothing", async () => {
  const place = project({
    ".claude/commands/ship.md": "Ship it.\n",
    ".cursor/commands/ship.md": `Ship it with API_TOKEN=${SECRET}\n`,
  });
  const context = () => createContext({ cwd: place.dir, env: (name) => place.env[name] });
  const before = place.snapshot();
  assert.deepEqual((await invoke(init, { dryRun: true }, context())).data.adopted, ["claudecode", "cursor"]);
  assert.deepEqual(place.snapshot(), before);
  place.ok("init");
  const { withheld, changes } = (await invoke(share, {}, context())).data;
  assert.deepEqual([withheld.map(({ source }) => source), changes], [["commands/ship"], []]);
});

Deno.test("a tool that is added later gets the project's instructions, and no other tool's own", () => {
  const place = project({
    "AGENTS.md": "For all.\n",
    "CLAUDE.md": "@AGENTS.md\n",
    ".cursor/rules/own.mdc": "---\nalwaysApply: true\n---\nFor Cursor.\n",
  });
  adopted(place);
  place.write({
    "rulesync.jsonc": { targets: ["agentsmd", "claudecode", "cursor", "qwencode"], features: ["*"] },
  });
  place.ok("generate");
  assert.equal(place.read("QWEN.md"), "For all.\n");
  assert.ok(!place.exists(".qwen/rules/own.md"));
});

Deno.test("common folders are no sign of a rare tool", () => {
  const skill = "---\nname: map\ndescription: Maps\n---\nDraw it.\n";
  const place = project({
    "AGENTS.md": "Notes.\n",
    ".agents/skills/map/SKILL.md": skill,
    ".agents/commands/go.md": "Go.\n",
    "skills/other/SKILL.md": skill,
  });
  const { targets, leftAlone } = dataOf(place, "init", "--dry-run");
  assert.deepEqual([targets, leftAlone.map(({ path }) => path)], [["agentsmd", "agentsskills"], [
    ".agents/commands/go.md",
  ]]);
});

Deno.test("an output's file must be one of the tool's own places", () => {
  const place = project({
    "rulesync.jsonc": { targets: ["cursor"] },
    ".rulesync/rules/a.md": "---\noutput:\n  cursor:\n    file: package.json\n---\nText.\n",
  });
  assert.match(place.run("generate").stderr, /a\.md.*reads no rules from package\.json/);
  assert.ok(!place.exists("package.json"));
});

Deno.test("in an empty project init asks which tools, and the config's schema is there", async () => {
  const place = project({});
  const answers = ["cursr", "1, zed"];
  const asked = [];
  const ask = (question) => Promise.resolve(answers[asked.push(question) - 1]);
  const { message } = await invoke(
    init,
    {},
    createContext({ cwd: place.dir, env: (name) => place.env[name], ask }),
  );
  assert.match(asked[1], /Did you mean "cursor"/);
  assert.match(message, /^Set up claudecode, zed /);
  const config = place.json("rulesync.jsonc");
  assert.deepEqual([config.targets, config.layout], [["claudecode", "zed"], "shared"]);
  assert.ok(place.json(config.$schema).properties.targets);
});
