import assert from "node:assert/strict";
import { project } from "../support/project.ts";

const API = "packages/api/.rulesync";
const WEB = "packages/web/.rulesync";
const monorepo = (files, config = {}) =>
  project({
    "rulesync.jsonc": {
      targets: ["claudecode", "codexcli"],
      features: ["*"],
      packages: ["packages/*"],
      ...config,
    },
    ".rulesync/rules/overview.md": "---\nroot: true\n---\nAll",
    ...files,
  });

Deno.test("a package's root rule becomes its nested file or a scoped rule, with its links", () => {
  const body = "See [it](docs/a.md), [up](../web/b.md), [web](https://example.com) and `[code](x.md)`.";
  const p = monorepo({
    [`${API}/rules/overview.md`]: `---\nroot: true\n---\n${body}`,
    "packages/api/docs/a.md": "A",
    "packages/web/b.md": "B",
    [`${WEB}/rules/overview.md`]: '---\nglobs: ["src/**", "*.css"]\n---\nWeb',
  });
  p.ok("generate");
  assert.doesNotMatch(p.read("AGENTS.md"), /See|Web$/m);
  assert.equal(p.read("packages/api/AGENTS.md"), `${body}\n`);
  const scoped = p.read(".claude/rules/packages/api/overview.md");
  assert.match(scoped, /- packages\/api\/\*\*\/\*\n/);
  assert.ok(
    scoped.includes(
      "[it](../../../../packages/api/docs/a.md), [up](../../../../packages/web/b.md), [web](https://example.com) and `[code](x.md)`",
    ),
  );
  assert.match(
    p.read(".claude/rules/packages/web/overview.md"),
    /web\/src\/\*\*\n.*packages\/web\/\*\*\/\*\.css/,
  );
  p.ok("generate", "--check");
  p.write({ [`${WEB}/rules/overview.md`]: "Changed" });
  assert.equal(p.run("generate", "--check").status, 1);
  p.remove("packages/api/.rulesync");
  p.ok("generate");
  assert.equal(p.exists("packages/api/AGENTS.md"), false);
});

Deno.test("names that clash are kept apart, and a server's rules follow its name", () => {
  const skill = "---\nname: test\ndescription: Tests\n---\nRun";
  const p = monorepo({
    ".rulesync/commands/deploy.md": "All",
    [`${API}/commands/deploy.md`]: "Api",
    [`${API}/commands/seed.md`]: "Seed",
    [`${API}/skills/test/SKILL.md`]: skill,
    [`${WEB}/skills/test/SKILL.md`]: skill,
    [`${API}/mcp.jsonc`]: {
      mcpServers: { db: { command: "node", args: ["./db.js"] }, docs: { command: "docs" } },
    },
    [`${WEB}/mcp.jsonc`]: { mcpServers: { db: { command: "other" }, docs: { command: "docs" } } },
    [`${API}/permissions.jsonc`]: { permission: { mcp__db__drop: "deny" } },
  });
  p.ok("generate");
  assert.deepEqual(Object.keys(p.snapshot(".claude/commands")), ["api-deploy.md", "deploy.md", "seed.md"]);
  assert.match(p.read(".claude/skills/web-test/SKILL.md"), /^name: web-test$/m);
  assert.deepEqual(p.json(".mcp.json").mcpServers, {
    "api-db": { command: "node", args: ["./packages/api/db.js"] },
    docs: { command: "docs" },
    "web-db": { command: "other" },
  });
  assert.deepEqual(p.json(".claude/settings.json").permissions.deny, ["mcp__api-db__drop"]);
});

Deno.test("a package's paths, ignore lines and scripts start at its folder", () => {
  const p = monorepo({
    [`${API}/.aiignore`]: ".env\n/dist/\n",
    [`${API}/permissions.jsonc`]: { permission: { edit: { "migrations/**": "deny" } } },
    [`${API}/hooks.jsonc`]: { hooks: { stop: [{ command: "node ./scripts/lint.js --fix" }] } },
  }, { targets: ["cursor"] });
  p.ok("generate");
  assert.equal(p.read(".cursorignore"), "packages/api/**/.env\npackages/api/dist/\n");
  assert.deepEqual(p.json(".cursor/cli.json").permissions.deny, ["Write(packages/api/migrations/**)"]);
  assert.equal(
    p.json(".cursor/hooks.json").hooks.stop[0].command,
    "node ./packages/api/scripts/lint.js --fix",
  );
});

Deno.test("import carries an edit back to the package", () => {
  const p = monorepo({
    [`${API}/rules/overview.md`]: "---\nroot: true\n---\nSee [it](docs/a.md)\n",
    [`${API}/commands/deploy.md`]: "Api\n",
    [`${WEB}/commands/deploy.md`]: "Web\n",
    [`${API}/mcp.jsonc`]: { mcpServers: { db: { command: "node", args: ["./db.js"] } } },
  });
  p.ok("generate");
  const before = p.snapshot(".rulesync");
  const append = (path, line) => p.write({ [path]: `${p.read(path)}${line}\n` });
  append("packages/api/AGENTS.md", "Nested");
  p.ok("import", "--targets", "codexcli", "--features", "*");
  p.ok("generate");
  append(".claude/rules/packages/api/overview.md", "Scoped");
  append(".claude/commands/web-deploy.md", "Twice");
  p.write({ ".mcp.json": p.read(".mcp.json").replace('"node"', '"bun"') });
  p.ok("import", "--targets", "claudecode", "--features", "*");
  assert.equal(
    p.read(`${API}/rules/overview.md`),
    "---\nroot: true\n---\nSee [it](docs/a.md)\nNested\nScoped\n",
  );
  assert.equal(p.read(`${WEB}/commands/deploy.md`), "Web\nTwice\n");
  assert.deepEqual(p.json(`${API}/mcp.jsonc`), { mcpServers: { db: { command: "bun", args: ["./db.js"] } } });
  assert.deepEqual(p.snapshot(".rulesync"), before);
});

Deno.test("doctor reports a nested tree that nothing reads", () => {
  const p = monorepo({
    [`${API}/rules/a.md`]: "Read",
    [`${WEB}/rules/a.md`]: "Left out on purpose",
    "apps/site/.rulesync/rules/a.md": "Forgotten",
    "apps/own/.rulesync/rules/a.md": "Another project's",
    "apps/own/rulesync.jsonc": {},
  }, { packages: ["packages/*", "!packages/web"] });
  const { output } = p.run("doctor");
  assert.deepEqual(output.match(/[\w/]+\/\.rulesync/g), ["apps/site/.rulesync", "packages/web/.rulesync"]);
  p.ok("generate");
  assert.equal(p.exists("packages/web/AGENTS.md"), false);
});

Deno.test("a package outside the project is refused at its line", () => {
  const { status, stderr } = monorepo({}, { packages: ["../other"] }).run("generate");
  assert.equal(status, 1);
  assert.match(stderr, /rulesync\.jsonc:\d+: A package cannot be at "\.\.\/other"/);
});
