import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { convertFromTool, generate, importFromTool } from "../../mod.ts";
import { BINARY, project } from "../support/project.ts";
import { SAMPLE } from "../support/sample.ts";
import { POSIX_ONLY } from "../support/system.ts";

const RULE = { ".rulesync/rules/a.md": "A rule.\n" };

Deno.test("an unknown command, flag, target or feature is an error with the nearest name", () => {
  const place = project(RULE);
  const cases = [
    [["generat"], /"generate"/],
    [["generate", "--dryrun"], /"--dry-run"/],
    [["generate", "-t", "curser"], /"cursor"/],
    [["generate", "-f", "rule"], /"rules"/],
    [["generate", "-t"], /needs a value/],
    [["generate", "-t", "cursor", "bob"], /Unexpected argument "bob"/],
    [["generate", "--check", "--dry-run"], /cannot be combined/],
    [["generate", "--watch", "--check"], /cannot be combined/],
    [["convert", "--from", "cursor"], /--to is required/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = place.run(...args);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(place.snapshot(), RULE);
});

Deno.test("a bad config gives its line, and every removed target with its successor", () => {
  const failure = (text) => project({ ...RULE, "rulesync.jsonc": text }).run("generate").stderr;
  assert.match(failure('{\n  "targets": ["cursor"\n}'), /rulesync\.jsonc:3:1/);
  assert.match(failure('{\n  "delete": "yes"\n}'), /rulesync\.jsonc:2.*"delete"/);
  assert.match(
    failure('{\n  "targets": ["windsurf", "antigravity"]\n}'),
    /jsonc:2.*"windsurf".*devin.*\n.*"antigravity".*antigravity-ide/,
  );
  assert.match(failure('{ "targets": { "cursor": ["rules"] }, "features": ["rules"] }'), /object form/);
});

Deno.test("a removed target or a misspelt key in a source is a warning", () => {
  const { stderr } = project({ ".rulesync/rules/a.md": "---\ntargets: [windsurf]\nglob: src/**\n---\nx" })
    .ok("generate");
  assert.match(stderr, /a\.md:2: Target "windsurf" no longer exists/);
  assert.match(stderr, /a\.md:3: .*Did you mean "globs"/);
});

Deno.test("flags win over the local config, which wins over the main one", () => {
  const place = project({
    ...SAMPLE,
    "rulesync.jsonc": { targets: ["cursor"], features: ["mcp"] },
    "rulesync.local.jsonc": { targets: ["bob"], silent: true },
  });
  assert.equal(place.ok("generate").output, "");
  assert.match(
    place.ok("generate", "-Vt", "claudecode").stdout,
    /^\+ \.mcp\.json\nclaudecode {2}mcp 1\nWrote 1 file\n$/,
  );
  assert.deepEqual([".cursor", ".bob/mcp.json"].map(place.exists), [false, true]);
});

Deno.test("object-form targets choose features, options and output roots per tool", () => {
  const targets = { claudecode: { ignore: { fileMode: "local" }, rules: false }, cursor: ["commands"] };
  const place = project({ ...SAMPLE, "rulesync.jsonc": { targets, outputRoots: { cursor: ["a", "b"] } } });
  place.ok("generate");
  assert.deepEqual(Object.keys(place.snapshot()).filter((path) => !(path in SAMPLE)), [
    ".claude/settings.local.json",
    "a/.cursor/commands/renew.md",
    "b/.cursor/commands/renew.md",
    "rulesync.jsonc",
  ]);
});

Deno.test("later input roots and local sources win over earlier and installed ones", () => {
  const place = project({
    ".rulesync/rules/a.md": "Team.",
    ".rulesync/rules/b.MD": "Local.",
    ".rulesync/rules/.curated/b.md": "Installed.",
    ".rulesync/rules/.curated/c.md": "Installed.",
    ".rulesync/mcp.json": { mcpServers: { one: { command: "a" } } },
    ".rulesyncignore": "old/\n",
    "mine/rules/a.md": "Mine.",
    "mine/mcp.jsonc": { mcpServers: { two: { command: "b" } } },
  });
  place.ok("generate", "--input-roots", ".rulesync", "mine", "absent", "-t", "claudecode", "-f", "*");
  assert.deepEqual(place.snapshot(".claude/rules"), {
    "a.md": "Mine.\n",
    "b.md": "Local.\n",
    "c.md": "Installed.\n",
  });
  assert.deepEqual(Object.keys(place.json(".mcp.json").mcpServers), ["one", "two"]);
  assert.match(place.read(".claude/settings.json"), /Read\(old\//);
});

Deno.test("--json prints one document, with the plan, and a failure on stderr", () => {
  const place = project(SAMPLE);
  const { stdout, stderr } = place.ok("--json", "generate", "-t", "claudecode", "-f", "skills,mcp");
  const { success, command, data } = JSON.parse(stdout);
  assert.deepEqual([success, command, stderr, data.totalFiles, data.features.skills.count], [
    true,
    "generate",
    "",
    2,
    1,
  ]);
  assert.deepEqual(data.plan.operations[0], {
    action: "write",
    kind: "file",
    feature: "mcp",
    path: ".mcp.json",
  });
  place.remove(".rulesync/skills");
  const failed = place.run("generate", "--json", "--check", "-t", "claudecode", "-f", "skills");
  const { code, details } = JSON.parse(failed.stderr).error;
  assert.deepEqual([failed.status, failed.stdout, code], [1, "", "GENERATION_FAILED"]);
  assert.deepEqual(details.plan.operations, [{
    action: "delete",
    kind: "directory",
    feature: "skills",
    path: ".claude/skills/catalogue",
  }]);
});

Deno.test("* warns only of the restrictions that a tool lacks, and every tool settles in one run", () => {
  const place = project(SAMPLE);
  const { stderr } = place.ok("generate", "-t", "agentsskills", "-f", "*");
  assert.deepEqual(stderr.match(/(?<=Has no )\w+/g).sort(), ["hooks", "ignore", "permissions"]);
  assert.match(place.ok("generate", "-t", "agentsskills", "-f", "mcp").stderr, /agentsskills: Has no mcp/);
  for (const scope of [[], ["--global"]]) {
    place.ok("generate", "-t", "*", "-f", "*", ...scope);
    place.ok("generate", "-t", "*", "-f", "*", "--check", "--delete", ...scope);
  }
});

Deno.test("output is coloured on a terminal, unless NO_COLOR is set", POSIX_ONLY, () => {
  const place = project({ ...RULE, "rulesync.jsonc": { targets: ["cursor"] } });
  const onTerminal = (env) =>
    spawnSync("python3", ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", BINARY, "generate"], {
      cwd: place.dir,
      env: { ...place.env, ...env },
      encoding: "utf8",
    }).stdout;
  assert.ok(onTerminal({ NO_COLOR: "" }).includes("\x1b[32mWrote"));
  assert.equal(onTerminal({}).trim(), "All files are up to date");
});

Deno.test("the binary runs no bunfig.toml and reads no .env", () => {
  const place = project({
    ...RULE,
    "bunfig.toml": 'preload = ["./ran.js"]',
    "ran.js": 'console.log("ran")',
    ".env": "KIMI_CODE_HOME=/\n",
  });
  assert.doesNotMatch(place.ok("generate", "-g", "-t", "kimi-code").output, /\bran\b/);
});

Deno.test(
  "--watch follows new folders and the config, outlives an error, and stops on a signal",
  POSIX_ONLY,
  async () => {
    const place = project({ ...RULE, "rulesync.jsonc": { targets: ["claudecode"] } });
    const run = spawn(BINARY, ["generate", "--watch"], {
      cwd: place.dir,
      env: place.env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    let errors = "";
    run.stderr.on("data", (chunk) => {
      errors += chunk;
    });
    const until = async (condition) => {
      for (let tries = 0; !condition(); tries++) {
        assert.ok(tries < 1000, `${condition}\n${errors}`);
        await sleep(20);
      }
    };
    try {
      await until(() => place.exists(".claude/rules/a.md"));
      place.write({ ".rulesync/rules/new/b.md": "---\nroot: [1]\n---\n" });
      await until(() => errors.includes("b.md:2"));
      place.write({ ".rulesync/rules/new/b.md": "B." });
      await until(() => place.exists(".claude/rules/new/b.md"));
      place.write({ "rulesync.jsonc": { targets: ["cursor"] } });
      await until(() => place.exists(".cursor/rules/a.mdc"));
    } finally {
      process.kill(run.pid, "SIGTERM");
    }
    assert.deepEqual(await once(run, "close"), [0, null]);
  },
);

Deno.test("the library generates, imports and converts", async () => {
  const place = project({ ...RULE, ".rulesync/mcp.jsonc": "{", ".claude/commands/go.md": "Go." });
  const cwd = process.cwd();
  process.chdir(place.dir);
  try {
    const result = await generate({ targets: ["cursor"], features: ["rules"] });
    assert.deepEqual([result.rulesCount, result.rulesPaths, result.hasDiff], [
      1,
      [".cursor/rules/a.mdc"],
      true,
    ]);
    assert.equal((await generate({ targets: ["bob"], check: true })).hasDiff, true);
    assert.deepEqual((await generate({ targets: ["cursor"], features: ["mcp"] })).sourceLoadFailedFeatures, [
      "mcp",
    ]);
    assert.equal((await importFromTool({ target: "claudecode", features: ["commands"] })).commandsCount, 1);
    assert.equal((await convertFromTool({ from: "cursor", to: ["copilot"] })).rulesCount, 1);
    await assert.rejects(convertFromTool({ from: "cursor", to: [] }), /destination/);
    await assert.rejects(generate({ targets: ["nope"] }), /Unknown target/);
  } finally {
    process.chdir(cwd);
  }
});
