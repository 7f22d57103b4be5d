import assert from "node:assert/strict";
import { OPERATIONS } from "../../src/operations/registry.ts";
import { project } from "../support/project.ts";
import { dataOf, monorepo } from "./monorepo.ts";

const ids = (...args) => dataOf(project(), "templates", "list", ...args).templates.map(({ id }) => id);

Deno.test("templates are filtered by language and framework", () => {
  assert.deepEqual(ids("--language", "Python"), ["python", "fastapi", "django"]);
  assert.deepEqual(ids("--language", "typescript", "--framework", "nextjs"), ["nextjs"]);
  assert.deepEqual(ids("--language", "go", "--framework", "react"), []);
  assert.match(project().run("templates", "show", "pyton").stderr, /Did you mean "python"/);
});

Deno.test("every template is added as it is shown, passes doctor and generates", () => {
  const config = { targets: ["claudecode"], features: ["*"], doctor: { ignore: ["dead-glob"] } };
  const place = project({ "rulesync.jsonc": config });
  for (const id of ids()) {
    const { path, content } = dataOf(place, "templates", "show", id);
    assert.deepEqual(dataOf(place, "add", "--template", id).created, [path]);
    assert.equal(place.read(path), content);
  }
  place.ok("doctor", "--strict");
  place.ok("generate");
  assert.equal(Object.keys(place.snapshot(".claude")).length, ids().length);
});

Deno.test("add --template takes a name, and replaces a file only with --force", () => {
  const place = project({ ".rulesync/rules/go.md": "Mine.\n" });
  assert.match(place.run("add", "--template", "go").stderr, /already exists/);
  assert.match(place.run("add", "rule", "--template", "go").stderr, /either <source> or --template/);
  assert.match(place.run("add").stderr, /either <source> or --template/);
  assert.equal(place.read(".rulesync/rules/go.md"), "Mine.\n");
  place.ok("add", "--template", "go", "--force");
  assert.match(place.read(".rulesync/rules/go.md"), /^# Go$/m);
  place.ok("add", "--template", "debug", "--name", "triage");
  assert.match(place.read(".rulesync/skills/triage/SKILL.md"), /^name: triage$/m);
});

Deno.test("the matrix follows from what each adapter does", () => {
  const { templates } = dataOf(project(), "templates", "matrix");
  const levelOf = (id, tool) =>
    ["full", "partial", "none"].find((level) => templates.find((row) => row.id === id)[level].includes(tool));
  assert.deepEqual(
    [
      levelOf("go", "cursor"),
      levelOf("go", "codexcli"),
      levelOf("package", "codexcli"),
      levelOf("go", "agentsskills"),
    ],
    ["full", "partial", "full", "none"],
  );
  assert.match(project().ok("templates", "matrix", "--language", "go").stdout, /^codexcli +○$/m);
});

Deno.test("scaffold picks the template by dependency, then by language", () => {
  const place = monorepo({ "tools/sync/main.go": "", "notes/todo.txt": "" });
  const before = place.snapshot();
  const picked = (name) => dataOf(place, "workspace", "scaffold", name, "--dry-run").template;
  assert.deepEqual(["@shop/api", "ui", "./tools/sync/", "notes"].map(picked), [
    "node-api",
    "react",
    "go",
    "package",
  ]);
  for (const args of [["../home"], ["nothing"], ["ui", "--template", "reviewer"]]) {
    assert.equal(place.run("workspace", "scaffold", ...args).status, 1);
  }
  assert.deepEqual(place.snapshot(), before);
});

Deno.test("a scaffolded rule applies to its folder alone, whatever the folder is called", () => {
  const place = monorepo({ "apps/[x]*/main.py": "", "apps/xy/main.py": "" });
  const { path } = dataOf(place, "workspace", "scaffold", "apps/[x]*");
  const applies = (file) =>
    dataOf(place, "workspace", "graph", file).file.rules.some(({ source }) => source === path);
  assert.deepEqual([applies("apps/[x]*/main.py"), applies("apps/xy/main.py")], [true, false]);
  assert.ok(!dataOf(place, "analyze").findings.some(({ kind }) => kind === "dead-glob"));
  assert.match(place.run("workspace", "scaffold", "apps/[x]*").stderr, /already exists/);
});

Deno.test("the catalogue holds every operation, with its flags and schemas", () => {
  const { commands } = dataOf(project(), "commands", "list");
  assert.deepEqual(commands.map(({ name }) => name), OPERATIONS.map(({ name }) => name));
  const graph = commands.find(({ name }) => name === "workspace graph");
  assert.deepEqual(graph.options.map(({ usage }) => usage), ["<path>", "--format", "--config"]);
  assert.deepEqual(graph.inputSchema.properties.format.enum, ["text", "mermaid"]);
  assert.ok(graph.outputSchema.required.includes("outputs"));
});
