// Runs the generated plugins as Hermes does: it imports each folder and calls the hooks that it registers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import matcher from "ignore";
import { ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

const HOST = `
import json, runpy, sys, types
hooks = {}
runpy.run_path(sys.argv[1])["register"](types.SimpleNamespace(register_hook=hooks.__setitem__))
results = []
for name, arguments in json.load(sys.stdin):
    if name == "write":
        open(arguments["path"], "w").write(arguments["text"])
    else:
        results.append(hooks[name](session_id="s", **arguments))
print(json.dumps(results))
`;

function pluginOf(feature, sources) {
  const app = project(sources);
  app.ok("generate", "-t", "hermesagent", "-f", feature);
  assert.match(app.read("~/.hermes/config.yaml"), new RegExp(`enabled:\\n +- rulesync-${feature}`));
  const call = (calls) => {
    const program = `.hermes/plugins/rulesync-${feature}/__init__.py`;
    const options = { cwd: app.dir, env: app.env, input: JSON.stringify(calls), encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync("python3", ["-c", HOST, program], options);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  };
  return { app, call };
}

const toolCall = (tool_name, args) => ["pre_tool_call", { tool_name, args }];

Deno.test("Hermes asks for the checks once, on a coding turn with changes", () => {
  const body = 'Mind """quotes""", `ticks`, $HOME, {braces}\\n and\nnewlines.';
  const { app, call } = pluginOf("checks", {
    ".rulesync/checks/a.md": `---\nseverity: high\ntools: [Read]\n---\n${body}\n`,
  });
  const turn = { coding: true, attempt: 0, changed_paths: ["src/a.py"] };
  const turns = [turn, { ...turn, attempt: 1 }, { ...turn, coding: false }, { ...turn, changed_paths: [] }];
  const [first, ...others] = call(turns.map((one) => ["pre_verify", one]));
  assert.equal(first.action, "continue");
  assert.ok(first.message.endsWith(`- src/a.py\n\n## a\nSeverity: high\nLook with: Read\n${body}`));
  assert.deepEqual(others, [null, null, null]);
  const [check] = ingested("hermesagent", "checks", app.snapshot()).source;
  assert.deepEqual([check.frontmatter, check.body], [
    { targets: ["*"], severity: "high", tools: ["Read"] },
    body,
  ]);
});

Deno.test("Hermes's file tools are kept from ignored paths", () => {
  const { app, call } = pluginOf("ignore", {
    ".rulesync/.aiignore": "*.pem\n!public.pem\nsecrets/\n",
    "secrets/a": "",
  });
  app.link("alias", "secrets/a");
  const blocked = call([
    toolCall("read_file", { path: "a/../key.pem" }),
    toolCall("read_file", { path: "alias" }),
    toolCall("write_file", { path: app.path("secrets/new") }),
    toolCall("patch", { patch: "*** Begin Patch\n*** Update File: ok\n*** Delete File: secrets/a\n" }),
    toolCall("patch", { patch: "*** Move File: key.pem -> ok\n" }),
  ]);
  assert.deepEqual(blocked.map((result) => result?.action), Array(5).fill("block"));
  const allowed = [
    toolCall("read_file", { path: "public.pem" }),
    toolCall("read_file", { path: "../key.pem" }),
  ];
  assert.deepEqual(call(allowed), [null, null]);

  const found = {
    total_count: 2,
    matches: [{ path: "key.pem" }, { path: "ok" }],
    files: ["./secrets/a", "ok"],
    counts: { "key.pem": 1, ok: 1 },
    matches_text: "key.pem\n  1: private\nok\n  2: fine",
  };
  const [result] = call([["transform_tool_result", {
    tool_name: "search_files",
    result: `${JSON.stringify(found)}\n\n[Hint]`,
  }]]);
  const [json, hint] = result.split("\n\n");
  assert.deepEqual(JSON.parse(json), {
    matches: [{ path: "ok" }],
    files: ["ok"],
    counts: { ok: 1 },
    matches_text: "ok\n  2: fine",
  });
  assert.equal(hint, "[Hint]");
});

Deno.test("Hermes's plugin matches as Git does", () => {
  const { call } = pluginOf("ignore", { ".rulesync/.aiignore": "" });
  const { list, pick } = random(1);
  const segments = ["a", "b", "*", "**", "*.x", "?", "[ab]", "[a-c].x", "\\#c", "a b"];
  const joined = (parts) => [pick(parts), ...list(2, () => pick(parts))].join("/");
  const [calls, expected] = [[], []];
  for (let round = 0; round < 150; round++) {
    const lines = list(
      4,
      () => pick(["", "", "!"]) + pick(["", "/"]) + joined(segments) + pick(["", "", "/"]),
    );
    calls.push(["write", {
      path: ".hermes/plugins/rulesync-ignore/patterns.gitignore",
      text: lines.join("\n"),
    }]);
    for (const path of list(10, () => joined(["a", "b", "c.x", "#c", "a b"]))) {
      calls.push(toolCall("read_file", { path }));
      expected.push([lines, path, matcher().add(lines).ignores(path)]);
    }
  }
  call(calls).forEach((result, index) => {
    const [lines, path, isIgnored] = expected[index];
    assert.equal(result !== null, isIgnored, JSON.stringify([lines, path]));
  });
});
