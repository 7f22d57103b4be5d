import assert from "node:assert/strict";
import { posix } from "node:path";
import matcher from "ignore";
import { ignore } from "../../src/features/ignore/mod.ts";
import { parseData } from "../../src/formats/data.ts";
import { generated, ingested } from "../support/memory.ts";
import { memoryProject } from "../support/memory-project.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";
import { wildcard } from "./permissions/harness.ts";

const TEXT = "# Keys\n*.pem\n!public.pem\n\nsecrets/\n";
const FILES = {
  aiassistant: [".aiignore"],
  "antigravity-cli": [".geminiignore"],
  augmentcode: [".augmentignore"],
  bob: [".bobignore"],
  cline: [".clineignore"],
  continue: [".continueignore", ".continue/.continueignore"],
  crush: [".crushignore"],
  cursor: [".cursorignore"],
  devin: [".devinignore", ".codeium/.codeiumignore"],
  junie: [".aiignore"],
  kiro: [".kiroignore", ".kiro/settings/kiroignore"],
  "kiro-cli": [".kiroignore", ".kiro/settings/kiroignore"],
  "kiro-ide": [".kiroignore", ".kiro/settings/kiroignore"],
  qwencode: [".qwenignore"],
  roo: [".rooignore"],
  tabnine: [".tabnineignore"],
  vibe: [".vibeignore"],
  warp: [".warpindexingignore"],
  zoocode: [".rooignore"],
};

Deno.test("ignore: each tool's file is a copy of the source", () => {
  for (const [id, paths] of Object.entries(FILES)) {
    paths.forEach((path, scope) => {
      const setup = { global: scope === 1 };
      const { files } = generated(id, "ignore", { ".aiignore": TEXT }, setup);
      assert.deepEqual(Object.entries(files).filter(([name]) => !name.includes("/hooks/")), [[path, TEXT]]);
      assert.deepEqual(ingested(id, "ignore", { [path]: TEXT }, setup).source.lines, TEXT.trim().split("\n"));
    });
  }
  assert.deepEqual(ingested("devin", "ignore", { ".windsurfignore": "a\n" }).source, { lines: ["a"] });
  assert.equal(generated("cursor", "ignore", { ".aiignore": "./.env\n" }).files[".cursorignore"], "/.env\n");
});

Deno.test("ignore: settings files get a list", () => {
  const files = (id, setup) =>
    generated(id, "ignore", { ".aiignore": "# Keys\nb/\n *.pem\nb/\n" }, setup).files;
  const claude = {
    $schema: "https://json.schemastore.org/claude-code-settings.json",
    permissions: { deny: ["Read(*.pem)", "Read(b/)"] },
  };
  assert.deepEqual(JSON.parse(files("claudecode")[".claude/settings.json"]), claude);
  const local = files("claudecode-legacy", { options: { fileMode: "local" } });
  assert.deepEqual(JSON.parse(local[".claude/settings.local.json"]), claude);
  assert.throws(() => files("claudecode", { options: { fileMode: "lokal" } }), /Use "shared" or "local"/);
  assert.deepEqual(JSON.parse(files("zed")[".zed/settings.json"]), {
    private_files: ["**/b/**", "*.pem", "b/"],
  });
  assert.ok("AppData/Roaming/Zed/settings.json" in files("zed", { global: true, os: "win32" }));
  assert.match(generated("zed", "ignore", { ".aiignore": TEXT }).notes.join(), /exempt nothing: !public.pem/);
});

const SAMPLE = ["*.pem", ".env", "secrets/", "/top", "docs/draft", "a/**/z"];
const SAMPLE_PATHS = `a.pem x/a.pem .env x/.env a.env secrets/k x/secrets/k top top/k x/top docs/draft/k
  a/z a/b/z/k readme`.split(/\s+/);

Deno.test("ignore: a tool with another syntax hides all that the source does", () => {
  const textOf = (id) => Object.values(generated(id, "ignore", { ".aiignore": SAMPLE.join("\n") }).files)[0];
  const reasonix = parseData(textOf("reasonix"), "toml", "").permissions.deny.map((entry) =>
    entry.slice("read_file(".length, -1)
  );
  const kilo = textOf("kilo").trim().split("\n");
  const grok = parseData(textOf("grokcli"), "toml", "").profiles.rulesync;
  assert.equal(grok.extends, "workspace");
  for (const path of SAMPLE_PATHS) {
    const isIgnored = matcher().add(SAMPLE).ignores(path);
    assert.equal(kilo.some((line) => wildcard(line, path)), isIgnored, `kilo ${path}`);
    assert.equal(grok.deny.some((glob) => posix.matchesGlob(path, glob)), isIgnored, `grok ${path}`);
    for (const typed of isIgnored ? [path, `/srv/${path}`] : []) {
      assert.ok(reasonix.some((pattern) => wildcard(pattern, typed)), `reasonix ${typed}`);
    }
  }
  assert.ok(!reasonix.some((pattern) => wildcard(pattern, "/srv/a.env")));
});

Deno.test("ignore: Kilo, where any ! wins, gets none that a later line overrules", () => {
  const { files } = generated("kilo", "ignore", { ".aiignore": "!late.key\n*.key\n!open.key\n" }, {
    global: true,
  });
  assert.deepEqual(files[".kilocode/.kilocodeignore"].match(/^!.*/gm), ["!open.key"]);
});

Deno.test("ignore: in Claude Code a ! follows its pattern, and lifts no other deny", () => {
  const memory = memoryProject({
    ".rulesync/.aiignore": ".env*\n!.env.example\n*.key\n!a.key\n",
    ".rulesync/permissions.jsonc": '{ "permission": { "read": { "*.key": "deny" } } }',
    ".claude/settings.json": '{ "permissions": { "deny": ["Read(!.env.example)", "Read(mine)"] } }',
  });
  const options = { targets: ["claudecode"], features: ["ignore", "permissions"] };
  memory.generate(options);
  assert.deepEqual(memory.plan(options).changes, []);
  const { deny } = JSON.parse(memory.files.get("/project/.claude/settings.json").content).permissions;
  assert.deepEqual(deny, ["Read(.env*)", "Read(!.env.example)", "Read(*.key)", "Read(mine)"]);
});

Deno.test("ignore: only a Read deny is imported as a line", () => {
  const settings = { permissions: { deny: ["Bash(rm *)", "Read(.env)", "Read", "Edit(a)", "Read(a\n!b)"] } };
  assert.deepEqual(ingested("claudecode", "ignore", { ".claude/settings.json": settings }).source, {
    lines: [".env"],
  });
});

Deno.test("ignore: Claude Code gets the denies of both features, and keeps its own", () => {
  const app = project({
    ".rulesync/.aiignore": "secrets/\n",
    ".rulesync/permissions.jsonc": { permission: { read: { ".env": "deny" } } },
    ".claude/settings.json": { permissions: { deny: ["Read(mine)"] } },
  });
  const args = ["generate", "-t", "claudecode", "-f", "ignore,permissions", "--delete"];
  const denies = () => app.json(".claude/settings.json").permissions.deny.sort();
  app.ok(...args);
  app.ok(...args, "--check");
  assert.deepEqual(denies(), ["Read(.env)", "Read(mine)", "Read(secrets/)"]);
  app.ok("import", "-t", "claudecode", "-f", "ignore");
  assert.equal(app.read(".rulesync/.aiignore"), "secrets/\nmine\n");
  app.write({ ".rulesync/.aiignore": "" }).ok(...args);
  assert.deepEqual(denies(), ["Read(.env)", "Read(mine)"]);
});

Deno.test("ignore: import carries an edit back, and joins a second tool's lines", () => {
  const app = project({ ".rulesync/.aiignore": "# Mine\na\nb\n", ".rooignore": "a\nz\n" });
  app.ok("generate", "-t", "cursor", "-f", "ignore");
  app.write({ ".cursorignore": "# Mine\nc\nb\n" }).ok("import", "-t", "cursor", "-f", "ignore");
  assert.equal(app.read(".rulesync/.aiignore"), "# Mine\nc\nb\n");
  app.ok("import", "-t", "roo", "-f", "ignore");
  assert.equal(app.read(".rulesync/.aiignore"), "# Mine\nc\nb\na\nz\n");
});

const LINES = ["", "# note", "*.pem", "!a.pem", "a.pem", "logs/", "!logs/", "*.log", "!x.log"];
const PATHS = ["a.pem", "b.pem", "logs/y", "x.log", "y.log"];
const denied = (lines) => PATHS.filter((path) => matcher().add(lines).ignores(path));

Deno.test("ignore: generate settles, keeps hand-written patterns and denies all that the source does", () => {
  const options = { targets: ["cursor"], features: ["ignore"] };
  for (let seed = 0; seed < 150; seed++) {
    const { list, pick } = random(seed);
    const some = () => list(6, () => pick(LINES));
    const memory = memoryProject({ ".cursorignore": `${[...some(), "handmade"].join("\n")}\n` });
    for (const lines of [some(), some()]) {
      memory.files.set("/project/.rulesync/.aiignore", { content: lines.join("\n") });
      memory.generate(options);
      assert.deepEqual(memory.plan(options).changes, [], `seed ${seed}`);
      const written = memory.files.get("/project/.cursorignore").content.split("\n");
      assert.ok(written.includes("handmade"));
      for (const path of denied(lines)) assert.ok(denied(written).includes(path), `seed ${seed}: ${path}`);
    }
  }
});

Deno.test("ignore: a merge keeps every line, lifts no deny and is idempotent", () => {
  const merge = (source, imported) => ignore.merge({ source, imported }, { note() {} });
  for (let seed = 0; seed < 300; seed++) {
    const { list, pick } = random(seed);
    const [source, imported] = [0, 1].map(() => ({ lines: list(6, () => pick(LINES)) }));
    const merged = merge(source, imported);
    for (const line of [...source.lines, ...imported.lines]) assert.ok(!line || merged.lines.includes(line));
    for (const path of denied(source.lines)) assert.ok(denied(merged.lines).includes(path), `seed ${seed}`);
    assert.deepEqual(merge(merged, imported), merged);
  }
});

Deno.test("ignore: a source with no pattern creates Claude Code's settings, and none in a Zed project", () => {
  const { changes } = memoryProject({ ".rulesync/.aiignore": "" })
    .plan({ targets: ["claudecode", "zed"], features: ["ignore"] });
  assert.deepEqual(changes.map(({ real }) => real), ["/project/.claude/settings.json"]);
});
